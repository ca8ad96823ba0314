/* An outline is a list of records of one size: a header for each path, followed by its knots. Each
 * header says how its path combines with what came before. */
#include "formats/layered/psd-outline.h"

#include "base/parallel.h"
#include "formats/layered/path-fill.h"

#include <math.h>

enum { RECORD_SIZE = 26, MAX_RECORDS = 20000 };
enum {
    CLOSED_PATH,
    CLOSED_KNOT,
    CLOSED_CORNER,
    OPEN_PATH,
    OPEN_KNOT,
    OPEN_CORNER,
    STARTS_FULL = 8
};
enum { CONTINUE = -1, EXCLUDE, COMBINE, SUBTRACT, INTERSECT };

/* The handle before the anchor, the anchor, and the handle after it. */
typedef struct {
    double x[3], y[3];
} Knot;

static bool is_path(int kind)
{
    return kind == CLOSED_PATH || kind == OPEN_PATH;
}

static bool is_knot(int kind)
{
    return kind <= OPEN_CORNER && !is_path(kind);
}

/* Places are shares of the canvas, with 24 bits after the point. */
static Knot read_knot(ScuReader record, ScuRect canvas)
{
    Knot knot;
    for (int i = 0; i < 3; i++) {
        knot.y[i] = ldexp(scu_read_i32(&record), -24) * canvas.height;
        knot.x[i] = ldexp(scu_read_i32(&record), -24) * canvas.width;
    }
    return knot;
}

/* Whether everything is covered before the first path: an outline may only take away. */
static bool starts_full(ScuReader records)
{
    bool full = false;
    while (records.left >= RECORD_SIZE) {
        ScuReader record = scu_read_part(&records, RECORD_SIZE);
        int kind = scu_read_u16(&record), first = scu_read_u16(&record);
        if (kind == STARTS_FULL)
            full = first != 0;
        if (is_path(kind))
            return scu_read_i16(&record) >= SUBTRACT;
    }
    return full;
}

bool scu_psd_outline_parse(PsdOutline *outline, ScuReader block, ScuRect canvas)
{
    scu_read_u32(&block); /* the version */
    *outline = (PsdOutline){.flags = scu_read_u32(&block), .canvas = canvas};
    outline->records = block;
    if (block.failed || block.left > (size_t)MAX_RECORDS * RECORD_SIZE)
        return false;
    if (outline->flags & PSD_OUTLINE_INVERTED || starts_full(block))
        outline->rect = canvas;
    while (block.left >= RECORD_SIZE) {
        ScuReader record = scu_read_part(&block, RECORD_SIZE);
        if (!is_knot(scu_read_u16(&record)))
            continue;
        Knot knot = read_knot(record, canvas);
        for (int i = 0; i < 3; i++) {
            if (fabs(knot.x[i]) > SCU_MAX_COORDINATE || fabs(knot.y[i]) > SCU_MAX_COORDINATE)
                return false;
            ScuRect pixel = {(int)floor(knot.x[i]), (int)floor(knot.y[i]), 1, 1};
            outline->rect = scu_rect_union(outline->rect, pixel);
        }
    }
    outline->rect = scu_rect_intersect(outline->rect, canvas);
    return true;
}

static void add_curve(ScuPathFill *fill, const Knot *from, const Knot *to)
{
    scu_path_fill_add_curve(fill, (ScuPoint[]){{from->x[1], from->y[1]},
                                               {from->x[2], from->y[2]},
                                               {to->x[0], to->y[0]},
                                               {to->x[1], to->y[1]}});
}

static void trace_path(ScuPathFill *fill, ScuReader *records, int count, bool closed,
                       ScuRect canvas)
{
    Knot first = {0}, last = {0};
    for (int i = 0; i < count && records->left >= RECORD_SIZE; i++) {
        scu_read_u16(records);
        Knot knot = read_knot(scu_read_part(records, RECORD_SIZE - 2), canvas);
        if (i == 0)
            first = knot;
        else
            add_curve(fill, &last, &knot);
        last = knot;
    }
    if (closed)
        add_curve(fill, &last, &first);
    else
        scu_path_fill_add_line(fill, (ScuPoint){last.x[1], last.y[1]},
                               (ScuPoint){first.x[1], first.y[1]});
}

/* The coverage of a part of the canvas, and the path that is to join it next. */
typedef struct {
    ScuRect rect;
    uint8_t *values;
    size_t stride;
    ScuPathFill *fill;
    int operation;
    bool even_odd;
} Cover;

static float combine(int operation, float old, float path)
{
    switch (operation) {
    case EXCLUDE:
        return old + path - 2 * old * path;
    case SUBTRACT:
        return old - old * path;
    case INTERSECT:
        return old * path;
    default:
        return old + path - old * path;
    }
}

static void apply_path(const Cover *cover)
{
    for (int y = 0; y < cover->rect.height; y++) {
        const float *path = scu_path_fill_row(cover->fill, cover->rect.y + y, cover->even_odd);
        uint8_t *row = cover->values + y * cover->stride;
        if (!path && cover->operation == INTERSECT)
            memset(row, 0, cover->rect.width);
        for (int x = 0; path && x < cover->rect.width; x++) {
            float old = (float)row[x] / UINT8_MAX;
            row[x] = (uint8_t)lrintf(UINT8_MAX * combine(cover->operation, old, path[x]));
        }
    }
    scu_path_fill_clear(cover->fill);
}

static void invert(const Cover *cover)
{
    for (int y = 0; y < cover->rect.height; y++) {
        for (int x = 0; x < cover->rect.width; x++)
            cover->values[y * cover->stride + x] ^= UINT8_MAX;
    }
}

/* The values start at 0. */
static void draw_coverage(const PsdOutline *outline, ScuRect rect, uint8_t *values, size_t stride)
{
    enum { NONZERO_WINDING = 2 };
    g_autoptr(ScuPathFill) fill = scu_path_fill_new(rect);
    Cover cover = {rect, values, stride, fill, COMBINE, true};
    if (starts_full(outline->records))
        invert(&cover);
    for (ScuReader records = outline->records; records.left >= RECORD_SIZE;) {
        ScuReader header = scu_read_part(&records, RECORD_SIZE);
        int kind = scu_read_u16(&header), count = scu_read_u16(&header);
        int operation = scu_read_i16(&header);
        if (!is_path(kind))
            continue;
        if (operation >= EXCLUDE && operation <= INTERSECT) {
            apply_path(&cover);
            cover.operation = operation;
            cover.even_odd = scu_read_u16(&header) != NONZERO_WINDING;
        }
        trace_path(fill, &records, count, kind == CLOSED_PATH, outline->canvas);
    }
    apply_path(&cover);
    if (outline->flags & PSD_OUTLINE_INVERTED)
        invert(&cover);
}

typedef struct {
    const PsdOutline *outline;
    ScuTileMap **map;
    ScuRect tiles;
    ScuPixel shades[UINT8_MAX + 1]; /* the colour at each coverage */
    GMutex lock;                    /* of the map */
} Drawing;

static ScuTile *make_tile(const Drawing *drawing, const uint8_t *coverage, size_t stride)
{
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        ScuPixel shade = drawing->shades[coverage[i / SCU_TILE_SIDE * stride + i % SCU_TILE_SIDE]];
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            pixels->plane[channel][i] = shade.channel[channel];
    }
    return scu_draft_freeze(draft);
}

/* Each task draws a block of so many tiles. */
enum { BLOCK_WIDTH = 16, BLOCK_HEIGHT = 4 };

static ScuRect blocks_of(ScuRect tiles)
{
    return (ScuRect){0, 0, (tiles.width + BLOCK_WIDTH - 1) / BLOCK_WIDTH,
                     (tiles.height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT};
}

static bool draw_block(void *context, size_t index, G_GNUC_UNUSED GError **error)
{
    Drawing *drawing = context;
    ScuTilePos block = scu_nth_tile(blocks_of(drawing->tiles), index);
    ScuRect tiles =
        scu_rect_intersect(drawing->tiles, (ScuRect){drawing->tiles.x + block.x * BLOCK_WIDTH,
                                                     drawing->tiles.y + block.y * BLOCK_HEIGHT,
                                                     BLOCK_WIDTH, BLOCK_HEIGHT});
    ScuRect area = scu_tiles_rect(tiles), rect = scu_rect_intersect(area, drawing->outline->rect);
    g_autofree uint8_t *coverage = g_malloc0(scu_rect_area(area));
    draw_coverage(drawing->outline, rect,
                  coverage + (rect.y - area.y) * area.width + rect.x - area.x, area.width);

    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuRect own = scu_tile_rect(pos);
        ScuTile *tile = make_tile(
            drawing, coverage + (own.y - area.y) * area.width + own.x - area.x, area.width);
        g_mutex_lock(&drawing->lock);
        scu_tile_map_set(drawing->map, pos, tile);
        g_mutex_unlock(&drawing->lock);
    }
    return true;
}

bool scu_psd_outline_draw(const PsdOutline *outline, ScuTileMap **tiles, ScuProgress *progress,
                          GError **error)
{
    Drawing drawing = {outline, tiles, scu_tiles_touching(outline->rect)};
    for (int i = 0; i <= UINT8_MAX; i++) {
        ScuColor shade = outline->color;
        shade.a *= (double)i / UINT8_MAX;
        drawing.shades[i] = scu_pixel_from_color(shade);
    }
    g_mutex_init(&drawing.lock);
    bool done = scu_parallel_try(scu_rect_area(blocks_of(drawing.tiles)), draw_block, &drawing,
                                 progress, error);
    g_mutex_clear(&drawing.lock);
    return done;
}
