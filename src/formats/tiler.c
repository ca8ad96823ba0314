#include "formats/image.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "tile/convert.h"

/* A band is the pixels of one row of tiles, with transparency around the image. */
struct ScuTiler {
    ScuRect rect, tiles;
    int depth;
    size_t stride, left_margin;
    uint8_t *band;
    int band_y; /* in tiles */
    int next_y; /* in pixels */
    ScuTile **made;
    ScuTileMap *map;
};

static bool check_place(ScuRect rect, GError **error)
{
    if (rect.width < 0 || rect.height < 0 || rect.x < -SCU_MAX_COORDINATE ||
        rect.y < -SCU_MAX_COORDINATE || (int64_t)rect.x + rect.width > SCU_MAX_COORDINATE ||
        (int64_t)rect.y + rect.height > SCU_MAX_COORDINATE) {
        return scu_fail(error, SCU_ERROR_LIMIT, "Paint can lie at most %d pixels from the corner",
                        SCU_MAX_COORDINATE);
    }
    return scu_rect_is_empty(rect) || scu_image_check_size(rect.width, rect.height, error);
}

static uint8_t *band_new(const ScuTiler *tiler)
{
    return g_malloc0(MAX(tiler->stride * SCU_TILE_SIDE, 1));
}

ScuTiler *scu_tiler_new(ScuRect rect, int depth, GError **error)
{
    if (!check_place(rect, error))
        return NULL;
    ScuTiler *tiler = g_new(ScuTiler, 1);
    ScuRect tiles = scu_tiles_touching(rect);
    *tiler = (ScuTiler){
        .rect = rect,
        .tiles = tiles,
        .depth = depth,
        /* The extra cache line keeps a tile's rows from all falling into one cache set. */
        .stride = tiles.width * SCU_TILE_SIDE * scu_rgba_size(depth) + 64,
        .left_margin = (rect.x & (SCU_TILE_SIDE - 1)) * scu_rgba_size(depth),
        .band_y = tiles.y,
        .next_y = rect.y,
        .made = g_new(ScuTile *, tiles.width),
    };
    tiler->band = band_new(tiler);
    return tiler;
}

void scu_tiler_free(ScuTiler *tiler)
{
    if (!tiler)
        return;
    scu_tile_map_unref(tiler->map);
    g_free(tiler->band);
    g_free(tiler->made);
    g_free(tiler);
}

static void make_tile(void *context, size_t column)
{
    ScuTiler *tiler = context;
    const uint8_t *from = tiler->band + column * SCU_TILE_SIDE * scu_rgba_size(tiler->depth);
    ScuDraft *draft = scu_draft_new();
    if (tiler->depth == 8)
        scu_convert()->from_straight8(scu_draft_write(draft), from, tiler->stride);
    else
        scu_convert()->from_straight16(scu_draft_write(draft), from, tiler->stride);
    tiler->made[column] = scu_draft_freeze(draft);
}

static void keep_tiles(ScuTiler *tiler)
{
    for (int column = 0; column < tiler->tiles.width; column++) {
        if (tiler->made[column]) {
            scu_tile_map_set(&tiler->map, (ScuTilePos){tiler->tiles.x + column, tiler->band_y},
                             tiler->made[column]);
        }
    }
    tiler->band_y++;
}

/* Readies a band for the image's rows from `next_y` on, and gives their number. */
static int start_band(const ScuTiler *tiler, uint8_t *band)
{
    int top = tiler->next_y & (SCU_TILE_SIDE - 1);
    int rows = MIN(SCU_TILE_SIDE - top, scu_rect_bottom(tiler->rect) - tiler->next_y);
    memset(band + (top + rows) * tiler->stride, 0, (SCU_TILE_SIDE - top - rows) * tiler->stride);
    return rows;
}

static uint8_t *next_row_in(const ScuTiler *tiler, uint8_t *band)
{
    return band + (tiler->next_y & (SCU_TILE_SIDE - 1)) * tiler->stride + tiler->left_margin;
}

static void end_band(ScuTiler *tiler)
{
    scu_parallel_for(tiler->tiles.width, make_tile, tiler);
    keep_tiles(tiler);
}

void *scu_tiler_next_row(ScuTiler *tiler)
{
    if (tiler->next_y > tiler->rect.y && tiler->next_y % SCU_TILE_SIDE == 0) {
        end_band(tiler);
        start_band(tiler, tiler->band);
    }
    void *row = next_row_in(tiler, tiler->band);
    tiler->next_y++;
    return row;
}

ScuTileMap *scu_tiler_finish(ScuTiler *tiler)
{
    end_band(tiler);
    return g_steal_pointer(&tiler->map);
}

typedef struct {
    ScuTiler *tiler;
    ScuRowSource source;
    void *context;
    uint8_t *next_band;
    bool decoded;
    GError **error;
} Pipeline;

static void decode_band(Pipeline *pipeline)
{
    ScuTiler *tiler = pipeline->tiler;
    if (tiler->next_y == scu_rect_bottom(tiler->rect))
        return;
    int rows = start_band(tiler, pipeline->next_band);
    pipeline->decoded =
        pipeline->source(pipeline->context, tiler->next_y - tiler->rect.y, rows,
                         next_row_in(tiler, pipeline->next_band), tiler->stride, pipeline->error);
    tiler->next_y += rows;
}

static void decode_or_make(void *context, size_t index)
{
    Pipeline *pipeline = context;
    if (index == 0)
        decode_band(pipeline);
    else
        make_tile(pipeline->tiler, index - 1);
}

bool scu_tiles_from_source(ScuRowSource source, void *context, ScuRect rect, int depth,
                           ScuTileMap **made, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuTiler) tiler = scu_tiler_new(rect, depth, error);
    if (!tiler)
        return false;
    Pipeline pipeline = {tiler, source, context, band_new(tiler), true, error};
    if (!scu_rect_is_empty(rect))
        decode_band(&pipeline);
    bool going = pipeline.decoded;
    for (int band = 1; going && band <= tiler->tiles.height; band++) {
        uint8_t *spare = tiler->band;
        tiler->band = pipeline.next_band;
        pipeline.next_band = spare;
        scu_parallel_for(1 + tiler->tiles.width, decode_or_make, &pipeline);
        keep_tiles(tiler);
        going = pipeline.decoded &&
                scu_progress_report(progress, (double)band / tiler->tiles.height, error);
    }
    g_free(pipeline.next_band);
    if (going)
        *made = g_steal_pointer(&tiler->map);
    return going;
}

typedef struct {
    const uint8_t *pixels;
    size_t stride, row_size;
} Buffer;

static bool copy_rows(void *context, int first_row, int row_count, void *pixels, size_t stride,
                      GError **error G_GNUC_UNUSED)
{
    const Buffer *buffer = context;
    for (int y = 0; y < row_count; y++) {
        memcpy((uint8_t *)pixels + y * stride, buffer->pixels + (first_row + y) * buffer->stride,
               buffer->row_size);
    }
    return true;
}

bool scu_tiles_from_pixels(const void *pixels, size_t stride, ScuRect rect, int depth,
                           ScuTileMap **made, GError **error)
{
    Buffer buffer = {pixels, stride, rect.width * scu_rgba_size(depth)};
    return scu_tiles_from_source(copy_rows, &buffer, rect, depth, made, NULL, error);
}
