/* Each pixel of a look is the mean of the area that it covers. Most of a painting is often bare, so
 * only the painted tiles are composed, and what is summed is how they differ from the background.
 */
#include "look/look.h"

#include "base/error.h"
#include "compose/compose.h"
#include "compose/shrink.h"
#include "document/drafts.h"
#include "document/layer-effects.h"
#include "document/planning.h"
#include "formats/picture.h"
#include "formats/profile.h"

typedef struct {
    const ScuPlan *plan;
    ScuShrinkAxis x, y;
} Shrinking;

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
        ScuFloatPixels picture;
        if (!scu_compose_tile(shrinking->plan, pos, &picture, error))
            return false;
        scu_shrink_add_difference(&shrink, pos, &picture, background);
    }
    return scu_quads_lay(&cells, NULL, made, error);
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

bool scu_look_take(const ScuDocument *document, const ScuDocument *overview, ScuLook look,
                   ScuLookImage *image, ScuProgress *progress, GError **error)
{
    ScuRect canvas = scu_document_rect(document);
    ScuRect rect = scu_rect_is_empty(look.rect) ? canvas : scu_rect_intersect(look.rect, canvas);
    if (scu_rect_is_empty(rect))
        return scu_fail(error, SCU_ERROR_INVALID, "That region is outside the canvas");
    if (look.max_side < 1 || look.max_side > SCU_MAX_LOOK_SIDE)
        return scu_fail(error, SCU_ERROR_LIMIT, "A look's side must be from 1 to %d",
                        SCU_MAX_LOOK_SIDE);

    double scale = MIN((double)look.max_side / MAX(rect.width, rect.height), 1);
    bool coarse = overview && overview->coarseness > 0 && look.layer == 0 &&
                  ldexp(scale, overview->coarseness) <= 1 && !scu_group_has_drafts(document->root);
    int coarseness = coarse ? overview->coarseness : 0;
    g_autoptr(ScuPlan) plan = plan_for(coarse ? overview : document, look, scale, error);
    if (!plan)
        return false;

    Shrinking shrinking = {plan, .x = axis_for(rect.x, rect.width, scale, coarseness),
                           .y = axis_for(rect.y, rect.height, scale, coarseness)};
    image->rect = (ScuRect){0, 0, shrinking.x.count, shrinking.y.count};
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, scu_tiles_touching(image->rect));
    return scu_tile_map_make(&image->tiles, entries, make_shrunk, &shrinking, progress, error) &&
           (look.mask || !document->canvas.profile ||
            scu_tiles_convert(&image->tiles, document->canvas.profile, NULL, NULL, error));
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
