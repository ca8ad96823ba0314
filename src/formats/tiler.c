/* The cores take turns at the decoder. Each has it fill a band, the pixels of one row of tiles, and
 * makes those tiles while the next has its turn. */
#include "formats/image.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "tile/convert.h"

/* No decoder keeps more than these busy. */
enum { MAX_WORKERS = 4 };

typedef struct {
    ScuRowSource source;
    void *context;
    ScuRect rect, tiles;
    int depth;
    size_t stride;
    ScuProgress *progress;

    GMutex source_lock;
    int next_band;

    GMutex map_lock;
    ScuTileMap *map;
} Tiler;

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

/* What lies to the left and right of the image is never written, and stays transparent. */
static bool fill_band(const Tiler *tiler, int band, uint8_t *pixels, GError **error)
{
    ScuRect part =
        scu_part_of_tile((ScuTilePos){tiler->tiles.x, tiler->tiles.y + band}, tiler->rect);
    memset(pixels + scu_rect_bottom(part) * tiler->stride, 0,
           (SCU_TILE_SIDE - scu_rect_bottom(part)) * tiler->stride);
    int first_row = (tiler->tiles.y + band) * SCU_TILE_SIDE + part.y - tiler->rect.y;
    return scu_progress_report(tiler->progress, (double)band / tiler->tiles.height, error) &&
           tiler->source(tiler->context, first_row, part.height,
                         pixels + part.y * tiler->stride + part.x * scu_rgba_size(tiler->depth),
                         tiler->stride, error);
}

static void make_tiles(Tiler *tiler, int band, const uint8_t *pixels)
{
    void (*convert)(ScuPixels *, const void *, size_t) =
        tiler->depth == 8 ? scu_convert()->from_straight8 : scu_convert()->from_straight16;
    for (int column = 0; column < tiler->tiles.width; column++) {
        ScuDraft *draft = scu_draft_new();
        convert(scu_draft_write(draft),
                pixels + column * SCU_TILE_SIDE * scu_rgba_size(tiler->depth), tiler->stride);
        ScuTile *tile = scu_draft_freeze(draft);
        g_mutex_lock(&tiler->map_lock);
        scu_tile_map_set(&tiler->map, (ScuTilePos){tiler->tiles.x + column, tiler->tiles.y + band},
                         tile);
        g_mutex_unlock(&tiler->map_lock);
    }
}

static bool work_through_bands(void *context, size_t worker G_GNUC_UNUSED, GError **error)
{
    Tiler *tiler = context;
    g_autofree uint8_t *pixels = g_malloc0_n(SCU_TILE_SIDE, tiler->stride);
    while (true) {
        g_mutex_lock(&tiler->source_lock);
        int band = tiler->next_band++;
        bool at_end = band >= tiler->tiles.height;
        bool filled = !at_end && fill_band(tiler, band, pixels, error);
        if (!filled)
            tiler->next_band = tiler->tiles.height;
        g_mutex_unlock(&tiler->source_lock);
        if (!filled)
            return at_end;
        make_tiles(tiler, band, pixels);
        scu_parallel_yield();
    }
}

bool scu_tiles_from_source(ScuRowSource source, void *context, ScuRect rect, int depth,
                           ScuTileMap **made, ScuProgress *progress, GError **error)
{
    if (!check_place(rect, error))
        return false;
    ScuRect tiles = scu_tiles_touching(rect);
    /* The extra cache line keeps a tile's rows from all falling into one cache set. */
    size_t stride = tiles.width * SCU_TILE_SIDE * scu_rgba_size(depth) + 64;
    Tiler tiler = {source, context, rect, tiles, depth, stride, progress};
    g_mutex_init(&tiler.source_lock);
    g_mutex_init(&tiler.map_lock);
    int workers = MIN(MIN(scu_thread_count(), MAX_WORKERS), tiles.height);
    bool whole = scu_parallel_try(workers, work_through_bands, &tiler, NULL, error);
    g_mutex_clear(&tiler.map_lock);
    g_mutex_clear(&tiler.source_lock);
    if (whole)
        *made = g_steal_pointer(&tiler.map);
    scu_tile_map_unref(tiler.map);
    return whole;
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
