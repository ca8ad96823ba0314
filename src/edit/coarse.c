#include "edit/coarse.h"

#include "base/mix.h"
#include "base/progress.h"
#include "compose/blocks.h"
#include "compose/reduce.h"
#include "document/layer-effects.h"
#include "document/light.h"
#include "document/live-layer.h"
#include "document/wetness.h"
#include "edit/coverage.h"

typedef struct {
    int coarseness;
    const GArray *whole;
    ScuMemo *memo;
    ScuProgress *progress;
} Coarsening;

static uint64_t key_of(const Coarsening *job, const ScuTileMap *map, ScuRect tiles)
{
    uint64_t key = scu_mix(scu_mix(0, scu_tile_map_revision(map)), job->coarseness);
    return scu_mix(scu_mix(scu_mix(scu_mix(key, tiles.x), tiles.y), tiles.width), tiles.height);
}

static bool coarsen_paint(Coarsening *job, ScuTileMap **map, ScuRect tiles, GError **error)
{
    uint64_t key = key_of(job, *map, tiles);
    if (!*map || scu_memo_recall(job->memo, key, map))
        return true;
    if (!scu_paint_reduce(map, job->coarseness, tiles, job->progress, error))
        return false;
    scu_memo_keep(job->memo, key, *map);
    return true;
}

static bool coarsen_selection(Coarsening *job, ScuTileMap **selection, GError **error)
{
    uint64_t key = key_of(job, *selection, SCU_ALL_TILES);
    if (!*selection || scu_memo_recall(job->memo, key, selection))
        return true;
    g_autoptr(ScuTileMap) paint = scu_coverage_as_paint(*selection);
    if (!scu_paint_reduce(&paint, job->coarseness, SCU_ALL_TILES, job->progress, error) ||
        !scu_coverage_from_alpha(paint, selection, NULL, error))
        return false;
    scu_memo_keep(job->memo, key, *selection);
    return true;
}

/* The layer is the draft's own. */
static bool coarsen_layer(Coarsening *job, ScuLayer *layer, ScuRect tiles, GError **error)
{
    /* Paint out of sight may cast a shadow into it. */
    if (scu_layer_shows_effects(layer) || layer->props.mask_feather > 0) {
        double shrink = 1.0 / (1 << job->coarseness);
        ScuMatrix matrix = scu_matrix_scale(shrink, shrink);
        tiles = SCU_ALL_TILES;
        if (!scu_layer_effects_follow(layer, &matrix, error))
            return false;
    }
    scu_layer_dry(layer);
    if (!layer->props.visible)
        tiles = (ScuRect){0};
    for (guint i = 0; i < job->whole->len; i++) {
        if (g_array_index(job->whole, ScuLayerId, i) == layer->id)
            tiles = SCU_ALL_TILES;
    }
    for (int i = 0; i < scu_layer_child_count(layer); i++) {
        g_autoptr(ScuLayer) shared = layer->children->pdata[i];
        layer->children->pdata[i] = scu_layer_copy(shared);
        if (!coarsen_layer(job, layer->children->pdata[i], tiles, error))
            return false;
    }
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        if (!coarsen_paint(job, &layer->planes[plane], tiles, error))
            return false;
    }
    scu_live_layer_mark_drawn(layer);
    return true;
}

bool scu_document_coarsen(ScuDocument *draft, int coarseness, ScuRect visible, const GArray *whole,
                          ScuMemo *memo, ScuProgress *progress, GError **error)
{
    ScuRect canvas = scu_rect_shrink(scu_document_rect(draft), coarseness);
    visible = scu_rect_intersect(scu_rect_shrink(visible, coarseness), canvas);
    g_autoptr(ScuProgress) quiet = scu_progress_stage(progress, 0, 0);
    Coarsening job = {coarseness, whole, memo, quiet};
    scu_document_bake_light(draft);
    draft->coarseness = coarseness;
    draft->canvas.width = canvas.width;
    draft->canvas.height = canvas.height;
    return coarsen_selection(&job, &draft->selection, error) &&
           coarsen_layer(&job, scu_document_edit_layer(draft, SCU_ROOT_ID),
                         scu_tiles_touching(visible), error);
}
