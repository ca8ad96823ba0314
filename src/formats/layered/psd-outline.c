/* An outline is a list of records of one size: a header for each path, followed by its knots. Each
 * header says how its path combines with what came before. */
#include "formats/layered/psd-outline.h"

#include "base/parallel.h"
#include "io/packing.h"
#include "io/values.h"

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

GByteArray *scu_psd_outline_moved(ScuReader block, const ScuMatrix *matrix, uint32_t flags)
{
    const double farthest = 16;
    g_autoptr(GByteArray) moved = g_byte_array_new();
    scu_put_u32(moved, scu_read_u32(&block));
    scu_put_u32(moved, (scu_read_u32(&block) & PSD_OUTLINE_INVERTED) | flags);
    while (block.left >= RECORD_SIZE) {
        ScuReader record = scu_read_part(&block, RECORD_SIZE);
        uint16_t kind = scu_read_u16(&record);
        scu_put_u16(moved, kind);
        if (!is_knot(kind)) {
            scu_put_reader(moved, record);
            continue;
        }
        Knot knot = read_knot(record, (ScuRect){0, 0, 1, 1});
        for (int i = 0; i < 3; i++) {
            ScuPoint point = scu_matrix_project(matrix, (ScuPoint){knot.x[i], knot.y[i]});
            if (!(fabs(point.x) < farthest && fabs(point.y) < farthest))
                return NULL;
            scu_put_u32(moved, (uint32_t)lrint(ldexp(point.y, 24)));
            scu_put_u32(moved, (uint32_t)lrint(ldexp(point.x, 24)));
        }
    }
    return g_steal_pointer(&moved);
}

static void add_curve(GArray *points, const Knot *from, const Knot *to)
{
    scu_flatten_curve(points, (ScuPoint[]){{from->x[1], from->y[1]},
                                           {from->x[2], from->y[2]},
                                           {to->x[0], to->y[0]},
                                           {to->x[1], to->y[1]}});
}

typedef struct {
    bool closed, even_odd;
    int operation;
    GArray *points; /* of ScuPoint, with straight pieces between */
} Path;

static void path_clear(Path *path)
{
    g_clear_pointer(&path->points, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Path, path_clear)

/* Takes one off the front, in place of the one before. False after the last. */
static bool next_path(ScuReader *records, ScuRect canvas, Path *path)
{
    enum { NONZERO_WINDING = 2 };
    ScuReader header;
    int kind;
    do {
        header = scu_read_part(records, RECORD_SIZE);
        kind = scu_read_u16(&header);
    } while (!header.failed && !is_path(kind));
    if (header.failed)
        return false;
    int count = scu_read_u16(&header);
    path_clear(path);
    *path = (Path){kind == CLOSED_PATH, .operation = scu_read_i16(&header),
                   g_array_new(false, false, sizeof(ScuPoint))};
    path->even_odd = scu_read_u16(&header) != NONZERO_WINDING;
    Knot first = {0}, last = {0};
    for (int i = 0; i < count && records->left >= RECORD_SIZE; i++) {
        scu_read_u16(records);
        Knot knot = read_knot(scu_read_part(records, RECORD_SIZE - 2), canvas);
        if (i == 0) {
            first = knot;
            g_array_append_vals(path->points, &(ScuPoint){knot.x[1], knot.y[1]}, 1);
        } else {
            add_curve(path->points, &last, &knot);
        }
        last = knot;
    }
    if (path->closed && path->points->len > 0)
        add_curve(path->points, &last, &first);
    return true;
}

static double length_of(const PsdOutline *outline)
{
    double length = 0;
    g_auto(Path) path = {0};
    for (ScuReader records = outline->records; next_path(&records, outline->canvas, &path);) {
        const ScuPoint *points = (const ScuPoint *)path.points->data;
        for (guint i = 1; i < path.points->len; i++)
            length += hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
    }
    return length;
}

/* 1 or 2 if a setting has that word in it, and otherwise 0. */
static int choice_in(json_object *stroke, const char *key, const char *first, const char *second)
{
    const char *value = scu_member_text(stroke, key, "");
    return strstr(value, first) ? 1 : strstr(value, second) ? 2 : 0;
}

bool scu_psd_outline_add_stroke(PsdOutline *outline, json_object *stroke)
{
    const double widest = 2000, most_dashes = MAX_RECORDS, longest_miter = 12;
    double width = scu_member_number(stroke, "strokeStyleLineWidth", 0);
    PsdStrokeSide side = choice_in(stroke, "strokeStyleLineAlignment", "Inside", "Outside");
    json_object *dashes = scu_member(stroke, "strokeStyleLineDashSet");
    ScuLineStyle style = {
        side == PSD_STROKE_CENTER ? width : 2 * width,
        CLAMP(scu_member_number(stroke, "strokeStyleMiterLimit", longest_miter), 1, longest_miter),
        choice_in(stroke, "strokeStyleLineCapType", "Round", "Square"),
        choice_in(stroke, "strokeStyleLineJoinType", "Round", "Bevel"),
        MIN(scu_json_length(dashes), SCU_MAX_DASH_LENGTHS),
        .dash_offset = fmod(scu_member_number(stroke, "strokeStyleLineDashOffset", 0), 1e6) * width,
    };
    double period = 0;
    for (int i = 0; i < style.dash_count; i++) {
        style.dashes[i] = fmin(fmax(json_object_get_double(scu_item(dashes, i)), 0), 1e6) * width;
        period += style.dashes[i];
    }
    if (width <= 0 || width > widest ||
        (style.dash_count > 0 && period * most_dashes <= length_of(outline)))
        return false;
    outline->stroke = style;
    outline->stroke_side = side;
    double reach = style.width / 2 * (style.join == SCU_JOIN_MITER ? longest_miter : 2);
    outline->rect =
        scu_rect_intersect(scu_rect_grow(outline->rect, (int)reach + 1), outline->canvas);
    return true;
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
    g_autoptr(ScuPathFill) fill = scu_path_fill_new(rect);
    Cover cover = {rect, values, stride, fill, COMBINE, true};
    if (starts_full(outline->records))
        invert(&cover);
    g_auto(Path) path = {0};
    for (ScuReader records = outline->records; next_path(&records, outline->canvas, &path);) {
        if (path.operation >= EXCLUDE && path.operation <= INTERSECT) {
            apply_path(&cover);
            cover.operation = path.operation;
            cover.even_odd = path.even_odd;
        }
        scu_path_fill_add_polygon(fill, (const ScuPoint *)path.points->data, path.points->len);
    }
    apply_path(&cover);
    if (outline->flags & PSD_OUTLINE_INVERTED)
        invert(&cover);
}

static void draw_stroke(const PsdOutline *outline, ScuRect rect, uint8_t *values, size_t stride)
{
    g_autoptr(ScuPathFill) fill = scu_path_fill_new(rect);
    g_auto(Path) path = {0};
    for (ScuReader records = outline->records; next_path(&records, outline->canvas, &path);)
        scu_path_stroke(fill, &outline->stroke, (const ScuPoint *)path.points->data,
                        path.points->len, path.closed);
    apply_path(&(Cover){rect, values, stride, fill, COMBINE});
}

typedef struct {
    const PsdOutline *outline;
    ScuTileMap **map;
    ScuRect tiles;
    ScuPixel shades[UINT8_MAX + 1]; /* the colour at each coverage */
    GMutex lock;                    /* of the map */
} Drawing;

/* Over the fill's pixel, given the coverage of both. */
static ScuPixel stroked(const PsdOutline *outline, ScuPixel pixel, int filled, int stroke)
{
    if (outline->stroke_side != PSD_STROKE_CENTER)
        stroke =
            MIN(stroke, outline->stroke_side == PSD_STROKE_INSIDE ? filled : UINT8_MAX - filled);
    ScuColor color = outline->stroke_color;
    color.a *= (double)stroke / UINT8_MAX;
    ScuPixel ink = scu_pixel_from_color(color);
    /* Outside, the two share a pixel side by side. */
    double kept = outline->stroke_side == PSD_STROKE_OUTSIDE ? 1 : 1 - color.a;
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        pixel.channel[channel] =
            (uint16_t)MIN(ink.channel[channel] + pixel.channel[channel] * kept, SCU_FIX15_ONE);
    return pixel;
}

/* `stroke` may be NULL. */
static ScuTile *make_tile(const Drawing *drawing, const uint8_t *coverage, const uint8_t *stroke,
                          size_t stride)
{
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        size_t at = i / SCU_TILE_SIDE * stride + i % SCU_TILE_SIDE;
        ScuPixel shade = drawing->shades[coverage[at]];
        if (stroke && stroke[at] > 0)
            shade = stroked(drawing->outline, shade, coverage[at], stroke[at]);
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
    g_autofree uint8_t *stroke =
        drawing->outline->stroke.width > 0 ? g_malloc0(scu_rect_area(area)) : NULL;
    int corner = (rect.y - area.y) * area.width + rect.x - area.x;
    draw_coverage(drawing->outline, rect, coverage + corner, area.width);
    if (stroke)
        draw_stroke(drawing->outline, rect, stroke + corner, area.width);

    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuRect own = scu_tile_rect(pos);
        corner = (own.y - area.y) * area.width + own.x - area.x;
        ScuTile *tile =
            make_tile(drawing, coverage + corner, stroke ? stroke + corner : NULL, area.width);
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
