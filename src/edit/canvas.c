#include "edit/canvas.h"

#include "base/progress.h"
#include "compose/blocks.h"
#include "compose/compose.h"
#include "compose/floating.h"
#include "document/adjustment-layer.h"
#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "document/mask-path.h"
#include "document/page.h"
#include "document/selection.h"
#include "document/sources.h"
#include "document/wetness.h"
#include "edit/coverage.h"
#include "edit/transform.h"
#include "tile/placement.h"

typedef struct {
    const ScuCanvasChange *change;
    ScuRect before, after;
} Job;

static bool resample(const Job *job, const ScuTileMap *tiles, ScuRect edge, ScuFilter filter,
                     ScuTileMap **map, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuFloating) floating =
        scu_floating_new(tiles, edge, job->change->matrix, filter, error);
    ScuRect kept = job->change->trim ? scu_tiles_touching(job->after) : SCU_ALL_TILES;
    return floating && scu_floating_land(floating, kept, map, progress, error);
}

static bool make_joined(void *inside, ScuTileEntry entry, ScuTile **made, GError **error)
{
    return scu_compose_pair(scu_tile_map_get(inside, entry.pos), entry.tile, SCU_PLAIN_BLENDING,
                            entry.pos, made, error);
}

/* The paint on the canvas and the paint off it are resampled apart, so that neither fades into the
 * other. The second keeps a band of the first, or else its own inner edge would fade. */
static bool resample_apart(const Job *job, const ScuTileMap *tiles, ScuFilter filter,
                           ScuTileMap **made, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuTileMap) beyond = scu_tile_map_ref(tiles);
    if (!resample(job, tiles, job->before, filter, made, progress, error) ||
        !scu_paint_crop(made, job->after, true, error) ||
        !scu_paint_crop(&beyond, job->before, false, error))
        return false;
    if (!beyond)
        return true;

    const double *m = job->change->matrix.m;
    int band = (int)ceil((SCU_FILTER_LANCZOS + 1) / fmin(fmin(m[0], m[4]), 1));
    g_autoptr(ScuTileMap) outside = NULL;
    scu_tile_map_replace(&beyond, scu_tile_map_ref(tiles));
    if (!scu_paint_crop(&beyond, scu_rect_grow(job->before, -band), false, error) ||
        !resample(job, beyond, (ScuRect){0}, filter, &outside, progress, error) ||
        !scu_paint_crop(&outside, job->after, false, error))
        return false;
    g_autoptr(GArray) entries = scu_tile_map_list(outside, SCU_ALL_TILES);
    return scu_tile_map_make(made, entries, make_joined, *made, NULL, error);
}

static bool change_paint(const Job *job, ScuTileMap **map, ScuFilter filter, ScuProgress *progress,
                         GError **error)
{
    g_autoptr(ScuTileMap) made = NULL;
    if (job->change->keeps_edges
            ? !resample_apart(job, *map, filter, &made, progress, error)
            : !resample(job, *map, (ScuRect){0}, filter, &made, progress, error))
        return false;
    if (job->change->trim && !scu_paint_crop(&made, job->after, true, error))
        return false;
    scu_tile_map_replace(map, g_steal_pointer(&made));
    return true;
}

static bool change_plane(const Job *job, ScuLayer *layer, ScuLayerPlane plane,
                         ScuProgress *progress, GError **error)
{
    int coarseness = scu_planes[plane].coarseness;
    ScuCanvasChange change = *job->change;
    if (coarseness > 0)
        change.matrix = scu_matrix_at_scale(change.matrix, 1.0 / (1 << coarseness));
    Job scaled = {&change, scu_rect_shrink(job->before, coarseness),
                  scu_rect_shrink(job->after, coarseness)};
    return change_paint(&scaled, &layer->planes[plane], scu_plane_filter(plane, change.filter),
                        progress, error);
}

static bool change_coverage(const Job *job, ScuTileMap **map, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuTileMap) paint = scu_coverage_as_paint(*map);
    return change_paint(job, &paint, MIN(job->change->filter, SCU_FILTER_BILINEAR), progress,
                        error) &&
           scu_coverage_from_alpha(paint, map, NULL, error);
}

/* Whether a crop takes any of its paint. */
static bool is_cut(const Job *job, const ScuLayer *layer, bool *cut, GError **error)
{
    ScuRect bounds = {0};
    if (job->change->trim && !scu_paint_bounds(layer->pixels, &bounds, error))
        return false;
    ScuBox box;
    scu_matrix_apply_to_box(&job->change->matrix, scu_box_of_rect(bounds), &box);
    *cut = !scu_rect_is_empty(bounds) &&
           !scu_rect_equal(scu_rect_union(job->after, scu_box_pixels(box)), job->after);
    return true;
}

static bool follow_with_description(const Job *job, ScuDocument *draft, ScuLayer *layer,
                                    ScuProgress *progress, GError **error)
{
    const ScuLiveKind *kind = scu_live_kind(layer);
    const ScuCanvasChange *change = job->change;
    if (!kind->transform(layer, &change->matrix, error) ||
        (change->trim && kind->trim && !kind->trim(layer, job->after, error)))
        return false;
    if (scu_live_layer_keeps_tiles(layer, &change->matrix)
            ? !change_paint(job, &layer->pixels, change->filter, progress, error)
            : !kind->draw(draft, layer, progress, error))
        return false;
    /* A panel's border also draws the mask of its group. */
    ScuLayer *group =
        scu_document_edit_layer(draft, scu_document_place_of(draft, layer->id).parent);
    return !change->trim || (scu_paint_crop(&layer->pixels, job->after, true, error) &&
                             scu_paint_crop(&group->mask, job->after, true, error));
}

/* A rough preview resamples the tiles, and is never committed. */
static bool change_live_layer(const Job *job, ScuDocument *draft, ScuLayer *layer,
                              ScuProgress *progress, GError **error)
{
    const ScuMatrix *matrix = &job->change->matrix;
    bool cut = false;
    if (!scu_live_kind(layer)->trim && !is_cut(job, layer, &cut, error))
        return false;
    bool stays = !cut && (scu_live_layer_keeps_tiles(layer, matrix) ||
                          scu_live_layer_can_transform(layer, matrix));
    if (stays && draft->coarseness == 0
            ? !follow_with_description(job, draft, layer, progress, error)
            : !change_paint(job, &layer->pixels, job->change->filter, progress, error))
        return false;
    if (stays)
        scu_live_layer_mark_drawn(layer);
    return true;
}

static bool change_layer(const Job *job, ScuDocument *draft, ScuLayer *layer, ScuProgress *progress,
                         GError **error)
{
    if (layer->kind == SCU_LAYER_SAVED_SELECTION)
        return change_coverage(job, &layer->pixels, progress, error);
    bool is_fill = layer->kind == SCU_LAYER_FILL;
    if (is_fill && !(scu_fill_layer_move(layer, &job->change->matrix, error) &&
                     scu_fill_layer_draw(layer, job->after, 1, progress, error)))
        return false;
    bool is_live = scu_layer_is_live(layer);
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        if (layer->planes[plane] && !((is_fill || is_live) && plane == SCU_PLANE_PAINT) &&
            !change_plane(job, layer, plane, progress, error))
            return false;
    }
    return (!is_live || change_live_layer(job, draft, layer, progress, error)) &&
           scu_layer_effects_follow(layer, &job->change->matrix, error);
}

static void move_guides(ScuGuides *guides, const ScuMatrix *matrix)
{
    ScuGuides before = *guides;
    for (int i = 0; i < scu_guides_handle_count(&before); i++)
        scu_guides_move_handle(guides, i,
                               scu_matrix_project(matrix, scu_guides_handle(&before, i)));
}

bool scu_canvas_change(ScuDocument *draft, const ScuCanvasChange *change, ScuProgress *progress,
                       GError **error)
{
    if (!scu_canvas_check_size(change->width, change->height, error))
        return false;
    Job job = {change, scu_document_rect(draft), {0, 0, (int)change->width, (int)change->height}};

    g_autoptr(ScuDocument) before = scu_document_copy(draft);
    draft->canvas.width = job.after.width;
    draft->canvas.height = job.after.height;
    g_autoptr(GPtrArray) layers = scu_layer_descendants(before->root);
    g_ptr_array_extend_and_steal(layers, scu_layer_descendants(before->saved_selections));
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, (double)i / layers->len, (i + 1.0) / layers->len);
        ScuLayer *changed = scu_document_edit_layer(draft, layer->id);
        scu_attachments_drop_outdated(&changed->extras, &layer->extras);
        scu_extras_attach(&changed->extras, SCU_MASK_SOURCE, NULL, SCU_ATTACHED_ALWAYS);
        /* A crop must leave no trace of what it cuts off. */
        if (change->trim)
            scu_layer_drop_mask_path(changed);
        scu_layer_move_mask_path(changed, &change->matrix);
        scu_layer_complete_ground(changed);
        if (!change_layer(&job, draft, changed, stage, error))
            return false;
        scu_layer_trim_ground(changed);
    }
    /* What lasts while unpainted says where things are, even with no paint: paths, for one. */
    scu_attachments_drop_outdated(&draft->extras, &before->extras);
    move_guides(&draft->canvas.guides, &change->matrix);
    if (!scu_document_move_page(draft, &change->matrix, error) ||
        !change_coverage(&job, &draft->selection, progress, error))
        return false;
    /* Out of sight, it would stop all painting for no reason that shows. */
    if (scu_rect_is_empty(scu_rect_intersect(scu_coverage_bounds(draft->selection), job.after)))
        scu_selection_clear(draft);
    return true;
}

ScuDocument *scu_document_scaled(const ScuDocument *document, double scale, ScuProgress *progress,
                                 GError **error)
{
    const ScuCanvas *canvas = &document->canvas;
    double width = fmax(rint(canvas->width * scale), 1);
    double height = fmax(rint(canvas->height * scale), 1);
    ScuCanvasChange change = {(int64_t)width, (int64_t)height,
                              scu_matrix_scale(width / canvas->width, height / canvas->height),
                              SCU_FILTER_BICUBIC, .keeps_edges = true};
    g_autoptr(ScuDocument) copy = scu_document_copy(document);
    copy->canvas.dpi *= scale;
    return scale == 1 || scu_canvas_change(copy, &change, progress, error) ? g_steal_pointer(&copy)
                                                                           : NULL;
}
