#include "formats/picture.h"

#include "base/parallel.h"
#include "compose/compose.h"
#include "tile/convert.h"

/* Interleaved pixels that stand for a rectangle of the canvas. */
typedef struct {
    ScuRect rect;
    uint8_t *pixels;
    size_t stride, pixel_size;
} Rows;

typedef struct {
    const ScuPicture *picture;
    ScuRect tiles;
    int depth;
    Rows rows;
    Rows on_paper; /* with a margin, if the inks depend on neighbours; otherwise empty */
} Reading;

static uint8_t *pixel_at(const Rows *rows, int x, int y)
{
    return rows->pixels + (y - rows->rect.y) * rows->stride + (x - rows->rect.x) * rows->pixel_size;
}

static void put_samples(const Reading *reading, const Rows *rows, void *to, size_t stride,
                        ScuTilePos pos, const ScuFloatPixels *tile)
{
    if (rows == &reading->on_paper)
        SCU_KERNELS(scu_color_table_kernels)->lay_on_paper(to, stride, tile);
    else
        scu_output_colors_put(reading->picture->colors, to, stride, reading->depth, pos, tile);
}

static void put_in_rows(const Reading *reading, const Rows *rows, ScuTilePos pos,
                        const ScuFloatPixels *tile)
{
    ScuRect shared = scu_rect_intersect(scu_tile_rect(pos), rows->rect);
    if (scu_rect_is_empty(shared))
        return;
    if (scu_rect_area(shared) == SCU_TILE_AREA) {
        put_samples(reading, rows, pixel_at(rows, shared.x, shared.y), rows->stride, pos, tile);
        return;
    }
    alignas(64) uint8_t whole[sizeof(ScuPixels)];
    put_samples(reading, rows, whole, SCU_TILE_SIDE * rows->pixel_size, pos, tile);
    for (int y = shared.y; y < scu_rect_bottom(shared); y++) {
        memcpy(pixel_at(rows, shared.x, y),
               whole + scu_index_in_tile(shared.x, y) * rows->pixel_size,
               shared.width * rows->pixel_size);
    }
}

static void put_tile(void *context, ScuTilePos pos, const ScuFloatPixels *tile)
{
    const Reading *reading = context;
    put_in_rows(reading, &reading->rows, pos, tile);
    put_in_rows(reading, &reading->on_paper, pos, tile);
}

static bool load_tile(ScuTile *tile, ScuFloatPixels *floats, GError **error)
{
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return false;
    scu_convert()->to_floats(floats, pixels);
    scu_tile_unpin(tile);
    return true;
}

static bool read_tile(void *context, size_t index, GError **error)
{
    const Reading *reading = context;
    const ScuPicture *picture = reading->picture;
    ScuTilePos pos = scu_nth_tile(reading->tiles, index);
    ScuFloatPixels floats;
    if (picture->plan ? !scu_compose_tile(picture->plan, pos, &floats, error)
                      : !load_tile(scu_tile_map_get(picture->tiles, pos), &floats, error))
        return false;
    put_tile(context, pos, &floats);
    return true;
}

static bool read_tiles(Reading *reading, ScuRect rect, GError **error)
{
    const ScuPicture *picture = reading->picture;
    const ScuComposer *composer = picture->plan ? picture->composer : NULL;
    reading->tiles = scu_tiles_touching(rect);
    if (composer) {
        return composer->compose(composer->context, picture->plan, reading->tiles, put_tile,
                                 reading, error);
    }
    return scu_parallel_try(scu_rect_area(reading->tiles), read_tile, reading, NULL, error);
}

static bool read_with_overprint(Reading *reading, int reach, GError **error)
{
    enum { WIDEST_VECTOR = 16 };
    const Rows *rows = &reading->rows;
    ScuRect all = scu_rect_grow(rows->rect, reach);
    ScuRect painted = scu_rect_intersect(all, reading->picture->rect);
    ptrdiff_t pitch = all.width + WIDEST_VECTOR;
    Rows margined = {all, .stride = pitch * sizeof(uint32_t), .pixel_size = sizeof(uint32_t)};
    g_autofree uint8_t *memory = margined.pixels = g_malloc(margined.stride * all.height);
    memset(memory, 0xff, margined.stride * all.height);
    reading->on_paper = (Rows){painted, pixel_at(&margined, painted.x, painted.y), margined.stride,
                               margined.pixel_size};
    if (!read_tiles(reading, painted, error))
        return false;
    for (int y = rows->rect.y; y < scu_rect_bottom(rows->rect); y++) {
        SCU_KERNELS(scu_color_table_kernels)
            ->overprint_edges(&reading->picture->colors->separation,
                              pixel_at(rows, rows->rect.x, y), reading->depth,
                              (const uint32_t *)pixel_at(&margined, rows->rect.x, y), pitch,
                              rows->rect.width);
    }
    return true;
}

bool scu_picture_read(const ScuPicture *picture, int first_row, int row_count, int depth,
                      void *pixels, size_t stride, GError **error)
{
    ScuRect rect = {picture->rect.x, picture->rect.y + first_row, picture->rect.width, row_count};
    Reading reading = {picture, .depth = depth,
                       .rows = {rect, pixels, stride, scu_rgba_size(depth)}};
    int reach = scu_output_colors_reach(picture->colors);
    return reach > 0 ? read_with_overprint(&reading, reach, error)
                     : read_tiles(&reading, rect, error);
}

void *scu_picture_pixels(const ScuPicture *picture, int depth, GError **error)
{
    size_t stride = picture->rect.width * scu_rgba_size(depth);
    g_autofree void *pixels = g_malloc(MAX(stride * picture->rect.height, 1));
    if (!scu_picture_read(picture, 0, picture->rect.height, depth, pixels, stride, error))
        return NULL;
    return g_steal_pointer(&pixels);
}

static bool make_cropped_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const ScuPicture *picture = context;
    ScuRect part = scu_part_of_tile(entry.pos, picture->rect);
    if (scu_rect_area(part) == SCU_TILE_AREA)
        return scu_compose_frozen(picture->plan, entry.pos, made, error);
    ScuFloatPixels floats;
    if (!scu_compose_tile(picture->plan, entry.pos, &floats, error))
        return false;
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        if (!scu_rect_contains(part, i % SCU_TILE_SIDE, i / SCU_TILE_SIDE))
            floats.plane[SCU_A][i] = 0;
    }
    ScuDraft *draft = scu_draft_new();
    scu_convert()->to_fix15(scu_draft_write(draft), &floats);
    *made = scu_draft_freeze(draft);
    return true;
}

bool scu_picture_tiles(const ScuPicture *picture, ScuTileMap **made, ScuProgress *progress,
                       GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, scu_tiles_touching(picture->rect));
    *made = NULL;
    return scu_tile_map_make(made, entries, make_cropped_tile, (void *)picture, progress, error);
}

/* A tile at the picture's edge need only be opaque inside it. */
static bool tile_covers(ScuTile *tile, ScuRect part)
{
    if (scu_tile_is_opaque(tile))
        return true;
    if (!tile || scu_rect_area(part) == SCU_TILE_AREA)
        return false;
    const ScuPixels *pixels = scu_tile_pin(tile, NULL);
    if (!pixels)
        return false;
    unsigned all = SCU_FIX15_ONE;
    for (int y = part.y; y < scu_rect_bottom(part); y++) {
        for (int x = part.x; x < scu_rect_right(part); x++)
            all &= pixels->plane[SCU_A][scu_index_in_tile(x, y)];
    }
    scu_tile_unpin(tile);
    return all != 0;
}

static bool map_covers(const ScuTileMap *map, ScuRect rect)
{
    ScuRect tiles = scu_tiles_touching(rect);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        if (!tile_covers(scu_tile_map_get(map, pos), scu_part_of_tile(pos, rect)))
            return false;
    }
    return true;
}

static bool keeps_alpha(ScuBlending how)
{
    return how.opacity == 1 && how.fill_opacity == 1 && how.mask_density == 0 && !how.atop &&
           !how.ranges;
}

/* No mode lowers alpha, so one opaque layer is enough if nothing thins it on its way down. */
bool scu_picture_is_opaque(const ScuPicture *picture)
{
    const ScuPlan *plan = picture->plan;
    if (!plan)
        return map_covers(picture->tiles, picture->rect);
    bool opaque[SCU_MAX_FRAMES] = {plan->background.a >= 1};
    int frame = 0;
    for (guint i = 0; i < plan->steps->len && !opaque[0]; i++) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        if (step->kind == SCU_STEP_PUSH) {
            opaque[++frame] = false;
            continue;
        }
        bool covers =
            step->kind == SCU_STEP_POP ? opaque[frame--] : map_covers(step->pixels, picture->rect);
        opaque[frame] = opaque[frame] || (covers && keeps_alpha(step->how));
    }
    return opaque[0];
}
