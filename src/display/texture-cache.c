#include "display/texture-cache.h"

#include "base/mix.h"
#include "display/placement.h"
#include "display/sharing.h"

#include <string.h>

/* A texture, as a grid of cells: tile x, y of an image goes in cell x mod columns, y mod rows. */
typedef struct {
    ScuRect cells;
    uint64_t *held; /* the signature of what is in each */
} Texture;

struct ScuTextureCache {
    ScuTextureStore store;
    Texture textures[SCU_TEXTURE_COUNT];
    uint64_t selection; /* the signature of all that its texture was made from */
    ScuUniforms uniforms;
    ScuRect window;
};

ScuTextureCache *scu_texture_cache_new(ScuTextureStore store)
{
    ScuTextureCache *cache = g_new0(ScuTextureCache, 1);
    cache->store = store;
    return cache;
}

void scu_texture_cache_free(ScuTextureCache *cache)
{
    for (int which = 0; which < SCU_TEXTURE_COUNT; which++)
        g_free(cache->textures[which].held);
    g_free(cache);
}

static bool resize(ScuTextureCache *cache, int which, ScuRect cells, GError **error)
{
    Texture *texture = &cache->textures[which];
    if (scu_rect_equal(texture->cells, cells))
        return true;
    g_free(texture->held);
    *texture = (Texture){0};
    cache->selection = 0;
    if (!cache->store.resize(cache->store.context, which, cells.width * SCU_TILE_SIDE,
                             cells.height * SCU_TILE_SIDE, error))
        return false;
    *texture = (Texture){cells, g_new0(uint64_t, scu_rect_area(cells))};
    return true;
}

/* A texture grows in steps and shrinks only by a lot, as either means filling it again. */
static int cells_for(int needed, int present)
{
    const int step = 8;
    return needed <= present && present <= 4 * (needed + step) ? present
                                                               : (needed + step - 1) / step * step;
}

static bool make_room(ScuTextureCache *cache, int which, const ScuFrameImage *image, GError **error)
{
    ScuRect cells = cache->textures[which].cells;
    return resize(cache, which,
                  (ScuRect){0, 0, cells_for(image->rect.width, cells.width),
                            cells_for(image->rect.height, cells.height)},
                  error);
}

static const ScuFrameImage *image_of(const ScuFrame *frame, int which)
{
    return which == SCU_OVERVIEW ? &frame->overview : &frame->detail;
}

/* The selection's tiles under one of the detail's. */
static GArray *coverage_under(const ScuFrame *frame, ScuTilePos pos)
{
    return scu_tile_map_list(frame->selection,
                             scu_rect_enlarge((ScuRect){pos.x, pos.y, 1, 1},
                                              frame->detail.shift - frame->selection_shift));
}

static uint64_t sign_cell(const ScuFrame *frame, int which, ScuTilePos pos)
{
    const ScuFrameImage *image = image_of(frame, which);
    if (which != SCU_SELECTION)
        return image->tiles[scu_index_in_rect(image->rect, pos)]->revision;
    g_autoptr(GArray) entries = coverage_under(frame, pos);
    uint64_t signature = scu_mix(image->shift, frame->selection_shift);
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        signature = scu_mix(scu_mix(scu_mix(signature, entry.pos.x), entry.pos.y),
                            scu_tile_revision(entry.tile));
    }
    return signature;
}

/* By the greatest of each square, so that a thin selection can be seen from any distance. */
static void shrink_coverage(uint8_t *to, size_t stride, const ScuTile *tile, int shift)
{
    int side = SCU_TILE_SIDE >> shift;
    ScuCoverage scratch;
    const uint8_t *from = scu_coverage_tile_values(tile, &scratch)->value;
    for (int y = 0; y < side; y++, to += stride) {
        if (scu_coverage_tile_is_full(tile)) {
            memset(to, UINT8_MAX, side);
            continue;
        }
        uint8_t greatest[SCU_TILE_SIDE] = {0};
        for (int row = 0; row < 1 << shift; row++, from += SCU_TILE_SIDE) {
            for (int x = 0; x < SCU_TILE_SIDE; x++)
                greatest[x] = MAX(greatest[x], from[x]);
        }
        for (int x = 0; x < SCU_TILE_SIDE; x++)
            to[x >> shift] = MAX(to[x >> shift], greatest[x]);
    }
}

static void write_cell(const ScuFrame *frame, int which, ScuTilePos pos, uint8_t *to, size_t stride)
{
    const ScuFrameImage *image = image_of(frame, which);
    if (which != SCU_SELECTION) {
        const uint32_t *from = image->tiles[scu_index_in_rect(image->rect, pos)]->pixels;
        for (int y = 0; y < SCU_TILE_SIDE; y++)
            memcpy(to + y * stride, from + y * SCU_TILE_SIDE, SCU_SCREEN_TILE_STRIDE);
        return;
    }
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        memset(to + y * stride, 0, SCU_TILE_SIDE);
    int shift = image->shift - frame->selection_shift;
    int side = SCU_TILE_SIDE >> shift;
    g_autoptr(GArray) entries = coverage_under(frame, pos);
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        size_t x = entry.pos.x * side % SCU_TILE_SIDE;
        size_t y = entry.pos.y * side % SCU_TILE_SIDE;
        shrink_coverage(to + y * stride + x, stride, entry.tile, shift);
    }
}

/* Notes that a tile's cell is to hold it, and is false if it does already. */
static bool claim_cell(Texture *texture, const ScuFrame *frame, int which, ScuTilePos pos)
{
    ScuTilePos cell = {pos.x % texture->cells.width, pos.y % texture->cells.height};
    uint64_t *held = &texture->held[scu_index_in_rect(texture->cells, cell)];
    uint64_t before = *held;
    *held = sign_cell(frame, which, pos);
    return *held != before;
}

/* Tiles to write, as rectangles. Neighbours in a row go together, since a call to GL costs more
 * than a tile's bytes do. */
typedef struct {
    const ScuTextureCache *cache;
    const ScuFrame *frame;
    int which;
    GArray *runs;
} Upload;

static void write_run(void *context, size_t index)
{
    const Upload *upload = context;
    const ScuTextureStore *store = &upload->cache->store;
    int which = upload->which;
    ScuRect run = g_array_index(upload->runs, ScuRect, index);
    ScuRect cells = upload->cache->textures[which].cells;
    ScuRect part = scu_rect_enlarge(
        (ScuRect){run.x % cells.width, run.y % cells.height, run.width, 1}, SCU_TILE_SHIFT);
    size_t stride;
    uint8_t *to = store->open(store->context, which, part, &stride);
    for (int i = 0; i < run.width; i++) {
        write_cell(upload->frame, which, (ScuTilePos){run.x + i, run.y},
                   to + i * SCU_TILE_SIDE * scu_texture_channels(which), stride);
    }
    if (store->close)
        store->close(store->context, which, part);
}

/* On the canvas: some of an image's tiles, and the pixels whose footprints reach them. */
static ScuRect reach_of(const ScuFrameImage *image, ScuRect tiles)
{
    return scu_rect_enlarge(scu_rect_grow(scu_rect_enlarge(tiles, SCU_TILE_SHIFT), 2),
                            image->shift);
}

static bool is_in_view(const ScuFrameImage *image, ScuTilePos pos, const ScuView *view)
{
    return !scu_rect_is_empty(
        scu_window_rect(view, reach_of(image, (ScuRect){pos.x, pos.y, 1, 1}), 0));
}

/* The tiles of an image's row that the window shows, which in a turned view may be few. */
static ScuRect part_in_view(const ScuFrameImage *image, ScuRect row, const ScuView *view)
{
    while (row.width > 0 && !is_in_view(image, (ScuTilePos){row.x, row.y}, view))
        row = (ScuRect){row.x + 1, row.y, row.width - 1, 1};
    while (row.width > 0 && !is_in_view(image, (ScuTilePos){scu_rect_right(row) - 1, row.y}, view))
        row.width--;
    return row;
}

/* Gives the bounds, on the canvas, of what was written. With no view, it writes every tile. */
static ScuRect write_changes(ScuTextureCache *cache, const ScuFrame *frame, int which,
                             const ScuView *view)
{
    enum { FEWEST_TILES_TO_SHARE = 128 };
    Texture *texture = &cache->textures[which];
    const ScuFrameImage *image = image_of(frame, which);
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(ScuRect));
    ScuRect written = {0};
    int count = 0;
    for (int y = image->rect.y; y < scu_rect_bottom(image->rect); y++) {
        ScuRect row = {image->rect.x, y, image->rect.width, 1}, run = {.y = y, .height = 1};
        row = view ? part_in_view(image, row, view) : row;
        for (int x = row.x, right = scu_rect_right(row); x < right; x++) {
            bool claimed = claim_cell(texture, frame, which, (ScuTilePos){x, y});
            count += claimed;
            if (claimed && run.width++ == 0)
                run.x = x;
            if (run.width > 0 &&
                (!claimed || x + 1 == right || (x + 1) % texture->cells.width == 0)) {
                g_array_append_val(runs, run);
                written = scu_rect_union(written, run);
                run.width = 0;
            }
        }
    }
    scu_share_if(!cache->store.close && count >= FEWEST_TILES_TO_SHARE, runs->len, write_run,
                 &(Upload){cache, frame, which, runs});
    return scu_rect_is_empty(written) ? written : reach_of(image, written);
}

static bool update_selection(ScuTextureCache *cache, const ScuFrame *frame, ScuRect *written,
                             GError **error)
{
    if (!resize(cache, SCU_SELECTION, cache->textures[SCU_DETAIL].cells, error))
        return false;
    ScuRect rect = frame->detail.rect;
    const uint64_t parts[] = {scu_tile_map_revision(frame->selection),
                              frame->selection_shift,
                              frame->detail.shift,
                              rect.x,
                              rect.y,
                              rect.width,
                              rect.height};
    uint64_t signature = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        signature = scu_mix(signature, parts[i]);
    if (signature != cache->selection)
        *written = scu_rect_union(*written, write_changes(cache, frame, SCU_SELECTION, NULL));
    cache->selection = signature;
    return true;
}

static bool update_textures(ScuTextureCache *cache, const ScuFrame *frame, const ScuView *view,
                            ScuUniforms *uniforms, ScuRect *written, GError **error)
{
    ScuPlacement *placements[] = {
        [SCU_DETAIL] = &uniforms->detail, [SCU_OVERVIEW] = &uniforms->overview};
    for (int which = SCU_DETAIL; which <= SCU_OVERVIEW; which++) {
        const ScuFrameImage *image = image_of(frame, which);
        if (which == SCU_OVERVIEW && scu_detail_covers(frame, view))
            break;
        if (!make_room(cache, which, image, error))
            return false;
        *placements[which] = scu_place_image(frame, image, cache->textures[which].cells, view);
        *written = scu_rect_union(*written, write_changes(cache, frame, which, view));
    }
    return (!uniforms->stripes && !uniforms->ants) ||
           update_selection(cache, frame, written, error);
}

/* If only the ants have marched, only their part of the window is drawn again. */
static ScuRect changed_by_uniforms(const ScuTextureCache *cache, ScuUniforms uniforms,
                                   const ScuFrame *frame, const ScuView *view)
{
    ScuRect window = {0, 0, view->width, view->height};
    bool marched = uniforms.ants_step != cache->uniforms.ants_step;
    uniforms.ants_step = cache->uniforms.ants_step;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst, -0 costs a redraw */
    bool alike = memcmp(&uniforms, &cache->uniforms, sizeof uniforms) == 0;
    if (!alike || !scu_rect_equal(window, cache->window))
        return window;
    if (!frame || !marched || !uniforms.ants)
        return (ScuRect){0};
    ScuRect selected = scu_rect_enlarge(scu_tile_map_bounds(frame->selection),
                                        SCU_TILE_SHIFT + frame->selection_shift);
    return scu_window_rect(view, selected, uniforms.scale);
}

bool scu_texture_cache_update(ScuTextureCache *cache, const ScuFrame *frame, const ScuView *view,
                              const ScuScreenStyle *style, ScuUniforms *uniforms, ScuRect *changed,
                              GError **error)
{
    *uniforms = scu_uniforms_for(frame, view, style);
    ScuRect written = {0};
    if (frame && !update_textures(cache, frame, view, uniforms, &written, error)) {
        cache->window = (ScuRect){0};
        return false;
    }
    *changed = scu_rect_union(changed_by_uniforms(cache, *uniforms, frame, view),
                              scu_window_rect(view, written, uniforms->scale));
    cache->uniforms = *uniforms;
    cache->window = (ScuRect){0, 0, view->width, view->height};
    return true;
}
