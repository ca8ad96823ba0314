#include "edit/transform.h"

#include "base/error.h"
#include "base/mix.h"
#include "base/progress.h"
#include "compose/floating.h"
#include "document/adjustment-layer.h"
#include "document/light.h"
#include "document/live-layer.h"
#include "document/mask-path.h"
#include "document/selection.h"
#include "document/wetness.h"
#include "edit/coverage.h"
#include "tile/placement.h"

/* One of a layer's planes, in two shares. */
typedef struct {
    ScuLayerId layer;
    bool is_mask;
    bool follows;            /* the paint, and so has no say in the bounds */
    ScuLayerPlane companion; /* if it is neither the pixels nor the mask */
    ScuTileMap *lifted, *left;
} Lift;

static void clear_lift(void *data)
{
    Lift *lift = data;
    scu_tile_map_unref(lift->lifted);
    scu_tile_map_unref(lift->left);
}

typedef struct {
    const ScuDocument *document;
    ScuMemo *memo;
    GArray *lifts;
} Lifting;

static bool add_lift(Lifting *lifting, Lift lift, const ScuTileMap *tiles, GError **error)
{
    if (!tiles)
        return true;
    const ScuDocument *document = lifting->document;
    lift.lifted = scu_tile_map_ref(tiles);
    lift.left = document->has_selection ? scu_tile_map_ref(tiles) : NULL;
    g_array_append_val(lifting->lifts, lift);
    if (!document->has_selection)
        return true;

    Lift *added = &g_array_index(lifting->lifts, Lift, lifting->lifts->len - 1);
    uint64_t key = scu_mix(scu_mix(1, scu_tile_map_revision(tiles)),
                           scu_tile_map_revision(document->selection));
    if (scu_memo_recall(lifting->memo, key + 1, &added->left))
        return scu_memo_recall(lifting->memo, key, &added->lifted);
    if (!scu_paint_keep(&added->lifted, document->selection, NULL, error) ||
        !scu_paint_remove(&added->left, document->selection, NULL, error))
        return false;
    scu_memo_keep(lifting->memo, key, added->lifted);
    scu_memo_keep(lifting->memo, key + 1, added->left);
    return true;
}

/* Height goes wherever its paint does. Water goes only with a whole layer. */
static bool lift_companions(Lifting *lifting, const ScuLayer *layer, GError **error)
{
    g_autoptr(ScuLayer) completed = scu_layer_copy_childless(layer);
    scu_layer_complete_ground(completed);
    for (int plane = SCU_PLANE_MASK + 1; plane < SCU_PLANE_COUNT; plane++) {
        Lift lift = {layer->id, .follows = true, .companion = plane};
        if (!(scu_planes[plane].is_wet && lifting->document->has_selection) &&
            !add_lift(lifting, lift, completed->planes[plane], error))
            return false;
    }
    return true;
}

static bool lift_layer(Lifting *lifting, const ScuLayer *layer, GError **error)
{
    for (int i = 0; i < scu_layer_child_count(layer); i++) {
        if (!lift_layer(lifting, scu_layer_child(layer, i), error))
            return false;
    }
    /* Its mask is all the shape that it has. */
    if (scu_layer_is_described(layer))
        return !layer->props.mask_linked ||
               add_lift(lifting, (Lift){layer->id, true}, layer->mask, error);
    /* A whole layer keeps its shape wherever it goes, but a part of one does not. */
    if (layer->props.alpha_lock && layer->pixels && lifting->document->has_selection)
        return scu_fail(error, SCU_ERROR_LOCKED,
                        "\"%s\" has its alpha locked, so it can only be transformed as a whole",
                        layer->props.name);
    return add_lift(lifting, (Lift){layer->id}, layer->pixels, error) &&
           lift_companions(lifting, layer, error) &&
           (!layer->props.mask_linked ||
            add_lift(lifting, (Lift){layer->id, true, true}, layer->mask, error));
}

static GArray *lift_all(const ScuDocument *document, const GArray *layers, ScuMemo *memo,
                        GError **error)
{
    g_autoptr(GArray) ids = scu_document_outermost(document, layers);
    g_autoptr(GArray) lifts = g_array_new(false, false, sizeof(Lift));
    g_array_set_clear_func(lifts, clear_lift);
    Lifting lifting = {document, memo, lifts};
    for (guint i = 0; i < ids->len; i++) {
        const ScuLayer *layer = scu_document_find(document, g_array_index(ids, ScuLayerId, i));
        bool only_mask = document->mask_active && ids->len == 1 && layer->id == document->active;
        if (only_mask ? !scu_document_check_unlocked(document, layer->id, error) ||
                            !add_lift(&lifting, (Lift){layer->id, true}, layer->mask, error)
                      : !scu_document_check_all_unlocked(document, layer->id, error) ||
                            !lift_layer(&lifting, layer, error))
            return NULL;
    }
    return g_steal_pointer(&lifts);
}

static bool bounds_of(const GArray *lifts, ScuRect *bounds, GError **error)
{
    *bounds = (ScuRect){0};
    for (guint i = 0; i < lifts->len; i++) {
        const Lift *lift = &g_array_index(lifts, Lift, i);
        ScuRect own = {0};
        if (!lift->follows && !scu_paint_bounds(lift->lifted, &own, error))
            return false;
        *bounds = scu_rect_union(*bounds, own);
    }
    return true;
}

bool scu_transform_bounds(const ScuDocument *document, const GArray *layers, ScuMemo *memo,
                          ScuRect *bounds, GError **error)
{
    g_autoptr(GArray) lifts = lift_all(document, layers, memo, error);
    return lifts && bounds_of(lifts, bounds, error);
}

/* A slip of one corner or point can stretch paint over more than anyone would wait for. */
static double most_area(const ScuTransform *transform, const ScuTileMap *tiles)
{
    ScuRect canvas = transform->canvas;
    ScuRect paint = scu_tiles_rect(scu_tile_map_bounds(tiles));
    return fmax(8192.0 * 8192, 16 * fmax((double)canvas.width * canvas.height,
                                         (double)paint.width * paint.height));
}

/* Lays tiles over a map, or if it may and `floating` is given, leaves them to the compose kernel.
 */
static bool put_down(const ScuTransform *transform, const ScuTileMap *tiles, ScuTileMap **map,
                     ScuFloating **floating, ScuProgress *progress, GError **error)
{
    if (transform->warp) {
        ScuRect wanted =
            transform->visible ? scu_tiles_touching(*transform->visible) : SCU_ALL_TILES;
        return scu_warp_land(transform->warp, tiles, transform->filter, most_area(transform, tiles),
                             wanted, map, progress, error);
    }
    g_autoptr(ScuFloating) picture =
        scu_floating_new(tiles, (ScuRect){0}, transform->matrix, transform->filter, error);
    if (!picture || (!scu_matrix_is_affine(&transform->matrix) &&
                     !scu_check_area(picture->area, most_area(transform, tiles), error)))
        return false;
    if (!transform->visible || !floating)
        return scu_floating_land(picture, SCU_ALL_TILES, map, progress, error);
    *floating = g_steal_pointer(&picture);
    return true;
}

/* A mask or a selection may be far larger than the paint. If all of it cannot go where the paint
 * does, as when some would pass the horizon, the part that lies on the paint will do. */
static bool follow(const ScuTransform *transform, const ScuTileMap *tiles, ScuRect paint,
                   ScuTileMap **map, ScuFloating **floating, ScuProgress *progress, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (put_down(transform, tiles, map, floating, progress, &refusal))
        return true;
    if (scu_rect_is_empty(paint)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    g_autoptr(ScuTileMap) part = scu_tile_map_ref(tiles);
    return scu_paint_crop(&part, scu_rect_grow(paint, 1), true, error) &&
           put_down(transform, part, map, floating, progress, error);
}

static bool move_selection(ScuDocument *draft, ScuTransform transform, ScuRect paint,
                           ScuProgress *progress, GError **error)
{
    g_autoptr(ScuTileMap) shape = scu_coverage_as_paint(draft->selection);
    g_autoptr(ScuTileMap) moved = NULL;
    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0, 0);
    transform.filter = MIN(transform.filter, SCU_FILTER_BILINEAR);
    return follow(&transform, shape, paint, &moved, NULL, stage, error) &&
           scu_coverage_from_alpha(moved, &draft->selection, stage, error);
}

/* A preview floats the paint alone, lit. What a warp moves dries, as after any other edit. */
static bool land_companion(ScuLayer *layer, const Lift *lift, ScuTransform transform,
                           ScuProgress *progress, GError **error)
{
    const ScuPlaneInfo *info = &scu_planes[lift->companion];
    if (info->is_wet && (transform.warp || transform.visible))
        return true;
    ScuTileMap **map = &layer->planes[lift->companion];
    scu_tile_map_replace(map, scu_tile_map_ref(lift->left));
    transform.matrix = scu_matrix_at_scale(transform.matrix, 1.0 / (1 << info->coarseness));
    transform.filter = scu_plane_filter(lift->companion, transform.filter);
    if (!put_down(&transform, lift->lifted, map, NULL, progress, error))
        return false;
    if (info->is_wet)
        scu_layer_trim_ground(layer);
    return true;
}

static bool land(ScuDocument *draft, const Lift *lift, const ScuTransform *transform, ScuRect paint,
                 ScuProgress *progress, GError **error)
{
    ScuLayer *layer = scu_document_edit_layer(draft, lift->layer);
    if (lift->companion)
        return land_companion(layer, lift, *transform, progress, error);
    ScuTileMap **map = lift->is_mask ? &layer->mask : &layer->pixels;
    ScuFloating **floating = lift->is_mask ? &layer->floating_mask : &layer->floating;
    scu_tile_map_replace(map, scu_tile_map_ref(lift->left));

    if (lift->is_mask && !draft->has_selection && !transform->warp)
        scu_layer_move_mask_path(layer, &transform->matrix);
    /* The unpainted parts of a mask count too, so a piece of one replaces what it lands on. */
    if (lift->is_mask && draft->has_selection &&
        !scu_paint_remove(map, draft->selection, NULL, error))
        return false;
    return lift->follows ? follow(transform, lift->lifted, paint, map, floating, progress, error)
                         : put_down(transform, lift->lifted, map, floating, progress, error);
}

static bool is_identity(const ScuMatrix *matrix)
{
    const double *m = matrix->m;
    for (int i = 0; i < 9; i++) {
        if (!(fabs(m[i] / m[8] - (i % 4 == 0)) < 1e-11))
            return false;
    }
    return true;
}

static bool has_mask(const GArray *lifts)
{
    for (guint i = 0; i < lifts->len; i++) {
        if (g_array_index(lifts, Lift, i).is_mask)
            return true;
    }
    return false;
}

/* Whether its description can follow: as a whole, or else in the selected part. */
static bool is_described_as_moved(const ScuDocument *document, const ScuLayer *layer)
{
    if (document->has_selection)
        return scu_layer_is_live(layer) && scu_live_kind(layer)->transform_selected;
    return layer->kind == SCU_LAYER_FILL || scu_layer_is_live(layer);
}

/* The ScuLayerId of every such layer. */
static GArray *list_described_layers(const ScuDocument *document, const GArray *layers,
                                     const ScuTransform *transform)
{
    GArray *described = g_array_new(false, false, sizeof(ScuLayerId));
    g_autoptr(GArray) ids = scu_document_outermost(document, layers);
    for (guint i = 0; !transform->warp && i < ids->len; i++) {
        const ScuLayer *chosen = scu_document_find(document, g_array_index(ids, ScuLayerId, i));
        if (document->mask_active && ids->len == 1 && chosen->id == document->active)
            continue;
        g_autoptr(GPtrArray) all = scu_layer_descendants(chosen);
        g_ptr_array_add(all, (ScuLayer *)chosen);
        for (guint j = 0; j < all->len; j++) {
            const ScuLayer *layer = all->pdata[j];
            if (is_described_as_moved(document, layer))
                g_array_append_val(described, layer->id);
        }
    }
    return described;
}

/* Its tiles are then not resampled at all. A drag floats them as it would any paint. */
static bool is_drawn_again(const ScuLayer *layer, const ScuTransform *transform)
{
    return !transform->visible && scu_live_layer_can_transform(layer, &transform->matrix) &&
           !scu_live_layer_keeps_tiles(layer, &transform->matrix);
}

static bool move_fill(const ScuDocument *draft, ScuLayer *layer, const ScuTransform *transform,
                      GError **error)
{
    double zoom = 1.0 / (1 << draft->coarseness);
    ScuMatrix matrix = scu_matrix_at_scale(transform->matrix, 1 / zoom);
    ScuRect area = transform->visible ? *transform->visible : transform->canvas;
    return scu_fill_layer_move(layer, &matrix, error) &&
           scu_fill_layer_draw(layer, area, zoom, NULL, error);
}

/* One that cannot follow has been resampled, and is left to become paint. */
static bool move_live_layer(ScuDocument *draft, ScuLayer *layer, const ScuTileMap *selection,
                            const ScuTransform *transform, ScuProgress *progress, GError **error)
{
    ScuMatrix matrix = scu_matrix_at_scale(transform->matrix, 1 << draft->coarseness);
    const ScuLiveKind *kind = scu_live_kind(layer);
    bool redraws = is_drawn_again(layer, transform);
    if (!scu_live_layer_keeps_tiles(layer, &matrix) &&
        !scu_live_layer_can_transform(layer, &matrix))
        return true;
    if (draft->has_selection && !transform->visible)
        return kind->transform_selected(draft, layer, selection, &matrix, progress, error);
    if ((!transform->visible && !kind->transform(layer, &matrix, error)) ||
        (redraws && !kind->draw(draft, layer, progress, error)))
        return false;
    scu_live_layer_mark_drawn(layer);
    return true;
}

static bool move_descriptions(ScuDocument *draft, const GArray *described,
                              const ScuTileMap *selection, const ScuTransform *transform,
                              ScuProgress *progress, GError **error)
{
    for (guint i = 0; i < described->len; i++) {
        ScuLayer *layer = scu_document_edit_layer(draft, g_array_index(described, ScuLayerId, i));
        if (layer->kind == SCU_LAYER_FILL
                ? !move_fill(draft, layer, transform, error)
                : !move_live_layer(draft, layer, selection, transform, progress, error))
            return false;
    }
    return true;
}

bool scu_transform_layers(ScuDocument *draft, const GArray *layers, const ScuTransform *transform,
                          ScuMemo *memo, ScuProgress *progress, GError **error)
{
    if (!transform->warp && !scu_check_invertible(transform->matrix, error))
        return false;
    if (transform->visible)
        scu_document_bake_light(draft);
    g_autoptr(GArray) lifts = lift_all(draft, layers, memo, error);
    if (!lifts)
        return false;
    /* Paint with a soft edge, lifted and put back, would show a seam. */
    if (!transform->warp && is_identity(&transform->matrix))
        return true;

    g_autoptr(GArray) described = list_described_layers(draft, layers, transform);
    g_autoptr(ScuTileMap) selection = scu_tile_map_ref(draft->selection);
    ScuRect paint = {0};
    bool moves_selection = draft->has_selection && (!transform->visible || has_mask(lifts));
    if ((moves_selection || has_mask(lifts)) && !bounds_of(lifts, &paint, error))
        return false;
    if (moves_selection && !move_selection(draft, *transform, paint, progress, error))
        return false;
    for (guint i = 0; i < lifts->len; i++) {
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, (double)i / lifts->len, (i + 1.0) / lifts->len);
        const Lift *lift = &g_array_index(lifts, Lift, i);
        const ScuLayer *layer = scu_document_find(draft, lift->layer);
        if (described->len > 0 && !lift->is_mask && is_described_as_moved(draft, layer) &&
            is_drawn_again(layer, transform))
            continue;
        if (!land(draft, lift, transform, paint, stage, error))
            return false;
    }
    if (!move_descriptions(draft, described, selection, transform, progress, error))
        return false;
    if (transform->visible)
        scu_selection_clear(draft);
    return true;
}
