/* Each pixel of a look is the mean of the area that it covers. Most of a painting is often bare, so
 * only the painted tiles are composed, and what is summed is how they differ from the background.
 */
#include "look/look.h"

#include "base/error.h"
#include "compose/changes.h"
#include "compose/compose.h"
#include "compose/shrink.h"
#include "compose/window.h"
#include "document/drafts.h"
#include "document/layer-effects.h"
#include "document/planning.h"
#include "formats/picture.h"
#include "formats/profile.h"

struct ScuLookCache {
    ScuDocument *document;
    ScuPlan *plan; /* NULL while it remembers nothing */
    ScuRect source, rect;
    ScuTileMap *tiles; /* in the painting's own profile */
};

typedef struct {
    const ScuPlan *plan;
    ScuShrinkAxis x, y;
    const bool *stale; /* for each cell, row by row; NULL if all are */
} Shrinking;

static ScuRect cells_under(const Shrinking *shrinking, ScuTilePos pos)
{
    ScuShrinkAxis x = shrinking->x, y = shrinking->y;
    ScuRect tile = scu_tile_rect(pos);
    return scu_rect_intersect(
        scu_rect_from_edges((int)floor((tile.x - x.start) / x.step),
                            (int)floor((tile.y - y.start) / y.step),
                            (int)ceil((scu_rect_right(tile) - x.start) / x.step),
                            (int)ceil((scu_rect_bottom(tile) - y.start) / y.step)),
        (ScuRect){0, 0, x.count, y.count});
}

static bool has_stale_cell(const Shrinking *shrinking, ScuRect cells)
{
    bool found = !shrinking->stale;
    for (int y = cells.y; !found && y < scu_rect_bottom(cells); y++)
        found =
            memchr(shrinking->stale + (size_t)y * shrinking->x.count + cells.x, true, cells.width);
    return found;
}

static bool restore_unchanged_cells(const Shrinking *shrinking, ScuTileEntry earlier,
                                    ScuQuads *cells, GError **error)
{
    const ScuPixels *pixels = scu_tile_pin(earlier.tile, error);
    if (!pixels)
        return false;
    ScuRect part = scu_rect_intersect(scu_tile_rect(earlier.pos),
                                      (ScuRect){0, 0, shrinking->x.count, shrinking->y.count});
    for (int y = part.y; y < scu_rect_bottom(part); y++) {
        for (int x = part.x; x < scu_rect_right(part); x++) {
            int index = scu_index_in_tile(x, y);
            if (!shrinking->stale[(size_t)y * shrinking->x.count + x])
                cells->at[index] = scu_quad_of_pixel(scu_pixels_get(pixels, index));
        }
    }
    scu_tile_unpin(earlier.tile);
    return true;
}

/* The cells that fall in the look's tile that starts at `first`, and the source that they cover. */
static ScuShrinkAxis part_of(ScuShrinkAxis axis, int first)
{
    double start = axis.start + first * axis.step;
    int count = MIN(axis.count - first, SCU_TILE_SIDE);
    return (ScuShrinkAxis){start, axis.step, count, floor(start), ceil(start + count * axis.step)};
}

static bool make_shrunk(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Shrinking *shrinking = context;
    ScuQuad background = scu_quad_of_pixel(scu_pixel_from_color(shrinking->plan->background));
    ScuQuads cells;
    for (int i = 0; i < SCU_TILE_AREA; i++)
        cells.at[i] = background;
    ScuRect own = scu_tile_rect(entry.pos);
    ScuShrink shrink = {cells.at, SCU_TILE_SIDE, part_of(shrinking->x, own.x),
                        part_of(shrinking->y, own.y)};
    ScuRect covered = scu_rect_from_edges((int)shrink.x.low, (int)shrink.y.low, (int)shrink.x.high,
                                          (int)shrink.y.high);

    g_autoptr(GArray) painted =
        scu_plan_painted_tiles(shrinking->plan, scu_tiles_touching(covered));
    for (guint i = 0; i < painted->len; i++) {
        ScuTilePos pos = g_array_index(painted, ScuTileEntry, i).pos;
        if (!has_stale_cell(shrinking, cells_under(shrinking, pos)))
            continue;
        ScuFloatPixels picture;
        if (!scu_compose_tile(shrinking->plan, pos, &picture, error))
            return false;
        scu_shrink_add_difference(&shrink, pos, &picture, background);
    }
    return (!shrinking->stale || restore_unchanged_cells(shrinking, entry, &cells, error)) &&
           scu_quads_lay(&cells, NULL, made, error);
}

static ScuShrinkAxis axis_for(int start, int length, double scale, int coarseness)
{
    int count = MAX((int)rint(length * scale), 1);
    return (ScuShrinkAxis){ldexp(start, -coarseness), ldexp((double)length / count, -coarseness),
                           count};
}

static ScuPlan *plan_for(const ScuDocument *document, ScuLook look, double scale, GError **error)
{
    if (look.layer == 0)
        return scu_document_zoomed_plan(document, SCU_PLAN_WITH_DRAFTS, scale);
    const ScuLayer *layer = scu_document_find(document, look.layer);
    if (!layer || layer->kind == SCU_LAYER_SAVED_SELECTION) {
        scu_set_error(error, SCU_ERROR_NOT_FOUND, "There is no layer %u", look.layer);
        return NULL;
    }
    if (look.mask)
        return scu_mask_plan(layer);
    ScuPlan *plan = scu_document_blank_plan(document);
    plan->context.zoom = scale;
    scu_plan_add_appearance(plan, layer, false);
    return plan;
}

static bool same_background(const ScuPlan *first, const ScuPlan *second)
{
    ScuPixel a = scu_pixel_from_color(first->background);
    ScuPixel b = scu_pixel_from_color(second->background);
    return scu_pixel_equal(a, b);
}

/* NULL if nothing that the cache has is of use. */
static bool *find_stale_cells(const ScuLookCache *cache, const ScuDocument *document,
                              ScuRect source, ScuRect rect, const Shrinking *shrinking)
{
    const ScuPlan *plan = shrinking->plan;
    if (!cache || !cache->plan || !scu_rect_equal(cache->source, source) ||
        !scu_rect_equal(cache->rect, rect) ||
        !scu_fields_equal(scu_canvas_fields, &cache->document->canvas, &document->canvas) ||
        !same_background(cache->plan, plan) || scu_plan_adjusts_background(cache->plan) ||
        scu_plan_adjusts_background(plan))
        return NULL;
    g_autoptr(ScuTileMap) changes = NULL;
    scu_plans_add_changes(&changes, cache->plan, plan, scu_tiles_touching(source));
    g_autoptr(GArray) changed = scu_tile_map_list(changes, scu_tiles_touching(source));
    bool *stale = g_new0(bool, scu_rect_area(rect));
    for (guint i = 0; i < changed->len; i++) {
        ScuRect cells = cells_under(shrinking, g_array_index(changed, ScuTileEntry, i).pos);
        for (int y = cells.y; y < scu_rect_bottom(cells); y++)
            memset(stale + (size_t)y * rect.width + cells.x, true, cells.width);
    }
    return stale;
}

static void forget(ScuLookCache *cache)
{
    g_clear_pointer(&cache->plan, scu_plan_free);
    g_clear_pointer(&cache->document, scu_document_unref);
    g_clear_pointer(&cache->tiles, scu_tile_map_unref);
}

ScuLookCache *scu_look_cache_new(void)
{
    return g_new0(ScuLookCache, 1);
}

void scu_look_cache_free(ScuLookCache *cache)
{
    forget(cache);
    g_free(cache);
}

static ScuRect source_of(const ScuDocument *document, ScuLook look)
{
    ScuRect canvas = scu_document_rect(document);
    return scu_rect_is_empty(look.rect) ? canvas : scu_rect_intersect(look.rect, canvas);
}

static double scale_of(const ScuDocument *document, ScuLook look)
{
    ScuRect source = source_of(document, look);
    return MIN((double)look.max_side / MAX(MAX(source.width, source.height), 1), 1);
}

/* From the overview, unless that is NULL. */
static bool take(ScuLookCache *cache, const ScuDocument *document, const ScuDocument *overview,
                 ScuLook look, ScuLookImage *image, ScuProgress *progress, GError **error)
{
    ScuRect rect = source_of(document, look);
    if (scu_rect_is_empty(rect))
        return scu_fail(error, SCU_ERROR_INVALID, "That region is outside the canvas");
    if (look.max_side < 1 || look.max_side > SCU_MAX_LOOK_SIDE)
        return scu_fail(error, SCU_ERROR_LIMIT, "A look's side must be from 1 to %d",
                        SCU_MAX_LOOK_SIDE);

    double scale = scale_of(document, look);
    int coarseness = overview ? overview->coarseness : 0;
    g_autoptr(ScuPlan) plan = plan_for(overview ? overview : document, look, scale, error);
    if (!plan)
        return false;

    Shrinking shrinking = {plan, .x = axis_for(rect.x, rect.width, scale, coarseness),
                           .y = axis_for(rect.y, rect.height, scale, coarseness)};
    image->rect = (ScuRect){0, 0, shrinking.x.count, shrinking.y.count};
    g_autofree bool *stale = find_stale_cells(cache, document, rect, image->rect, &shrinking);
    shrinking.stale = stale;
    g_autoptr(GArray) entries =
        scu_tile_map_grid(cache && stale ? cache->tiles : NULL, scu_tiles_touching(image->rect));
    if (!scu_tile_map_make(&image->tiles, entries, make_shrunk, &shrinking, progress, error))
        return false;
    if (cache) {
        forget(cache);
        ScuPlan *shown = overview ? scu_document_zoomed_plan(document, SCU_PLAN_PICTURE, scale)
                                  : g_steal_pointer(&plan);
        *cache = (ScuLookCache){scu_document_ref(document), shown, rect, image->rect,
                                scu_tile_map_ref(image->tiles)};
    }
    return look.mask || !document->canvas.profile ||
           scu_tiles_convert(&image->tiles, document->canvas.profile, NULL, NULL, error);
}

/* An overview has 8 bits a channel, which only a thumbnail accepts where it is not shrunk. */
static bool overview_will_do(const ScuDocument *document, const ScuDocument *overview, ScuLook look,
                             bool is_thumbnail)
{
    return overview && look.layer == 0 && (is_thumbnail || overview->coarseness > 0) &&
           ldexp(scale_of(document, look), overview->coarseness) <= 1;
}

/* An overview has no drafts, so the layers are composed just where those change the picture. */
static bool take_with_overview(const ScuDocument *document, const ScuDocument *overview,
                               ScuLook look, bool is_thumbnail, ScuLookImage *image,
                               ScuProgress *progress, GError **error)
{
    if (!overview_will_do(document, overview, look, is_thumbnail))
        return take(NULL, document, NULL, look, image, progress, error);
    if (!scu_group_shows_drafts(document->root))
        return take(NULL, document, overview, look, image, progress, error);
    ScuLookCache cache = {0};
    g_auto(ScuLookImage) without_drafts = {0};
    bool ok = take(&cache, document, overview, look, &without_drafts, NULL, error) &&
              take(&cache, document, NULL, look, image, progress, error);
    forget(&cache);
    return ok;
}

bool scu_look_take(const ScuDocument *document, const ScuDocument *overview, ScuLook look,
                   ScuLookImage *image, ScuProgress *progress, GError **error)
{
    return take_with_overview(document, overview, look, false, image, progress, error);
}

bool scu_look_take_thumbnail(const ScuDocument *document, const ScuDocument *overview, int max_side,
                             ScuLookImage *image, GError **error)
{
    return take_with_overview(document, overview, (ScuLook){.max_side = max_side}, true, image,
                              NULL, error);
}

bool scu_look_take_again(ScuLookCache *cache, const ScuDocument *document, ScuLook look,
                         ScuLookImage *image, ScuProgress *progress, GError **error)
{
    return take(cache, document, NULL, look, image, progress, error);
}

GBytes *scu_document_look(const ScuDocument *document, ScuLook look, int *width, int *height,
                          ScuProgress *progress, GError **error)
{
    g_auto(ScuLookImage) image = {0};
    if (!scu_look_take(document, NULL, look, &image, progress, error))
        return NULL;
    void *pixels = scu_picture_pixels(&(ScuPicture){image.rect, .tiles = image.tiles}, 8, error);
    *width = image.rect.width;
    *height = image.rect.height;
    return pixels ? g_bytes_new_take(pixels, scu_rect_area(image.rect) * SCU_CHANNELS) : NULL;
}
