#include "edit/liquify.h"

#include "base/error.h"
#include "base/progress.h"
#include "compose/changes.h"

enum { MAX_DABS = 200000, DABS_PER_RADIUS = 6 };

const char *const scu_liquify_tool_names[] = {"push",   "twirl",       "pinch",
                                              "expand", "reconstruct", NULL};

bool scu_liquify_add_stroke(GArray *dabs, ScuLiquifyDab brush, const double *points, size_t count,
                            GError **error)
{
    for (size_t i = brush.tool == SCU_LIQUIFY_PUSH; i < count; i++) {
        const double *to = points + 3 * i;
        const double *from = i > 0 ? to - 3 : to;
        double distance = hypot(to[0] - from[0], to[1] - from[1]);
        int steps = MAX((int)ceil(distance * DABS_PER_RADIUS / brush.radius), 1);
        if (dabs->len + steps > MAX_DABS)
            return scu_fail(error, SCU_ERROR_LIMIT, "The strokes are too long to liquify at once");
        for (int step = 1; step <= steps; step++) {
            double share = (double)step / steps;
            ScuLiquifyDab dab = brush;
            dab.x = (float)(from[0] + (to[0] - from[0]) * share);
            dab.y = (float)(from[1] + (to[1] - from[1]) * share);
            dab.strength *= (float)(from[2] + (to[2] - from[2]) * share);
            dab.move_x = (float)((to[0] - from[0]) / steps);
            dab.move_y = (float)((to[1] - from[1]) / steps);
            g_array_append_val(dabs, dab);
        }
    }
    return true;
}

struct ScuLiquifier {
    ScuDocument *document;
    GArray *targets;
    GArray *dabs;
    ScuFloatMap *field;
    ScuTileMap **results; /* one for each target */
    ScuTileMap **heights; /* likewise */
    ScuTileMap *stale;    /* marks the positions at which the results are behind the field */
};

static ScuRect nodes_in(ScuBox pixels)
{
    const double step = SCU_LIQUIFY_STEP;
    return scu_box_pixels(
        (ScuBox){pixels.left / step, pixels.top / step, pixels.right / step, pixels.bottom / step});
}

static ScuSource field_of(const ScuLiquifier *liquifier)
{
    return (ScuSource){.float_map = liquifier->field,
                       .edge = nodes_in(scu_box_of_rect(scu_document_rect(liquifier->document)))};
}

static const ScuTarget *target_at(const GArray *targets, guint index)
{
    return &g_array_index(targets, ScuTarget, index);
}

static const ScuTileMap *height_of(const ScuDocument *document, const ScuTarget *target)
{
    return target->is_mask ? NULL : scu_document_find(document, target->layer)->height;
}

ScuLiquifier *scu_liquifier_new(const ScuDocument *document, GArray *targets)
{
    ScuLiquifier *liquifier = g_new(ScuLiquifier, 1);
    *liquifier = (ScuLiquifier){scu_document_ref(document), g_array_ref(targets),
                                g_array_new(false, false, sizeof(ScuLiquifyDab)),
                                .results = g_new(ScuTileMap *, targets->len),
                                .heights = g_new(ScuTileMap *, targets->len)};
    for (guint i = 0; i < targets->len; i++) {
        liquifier->results[i] = scu_tile_map_ref(target_at(targets, i)->tiles);
        liquifier->heights[i] = scu_tile_map_ref(height_of(document, target_at(targets, i)));
    }
    liquifier->field = scu_float_map_new(scu_tiles_touching(field_of(liquifier).edge));
    return liquifier;
}

void scu_liquifier_free(ScuLiquifier *liquifier)
{
    scu_document_unref(liquifier->document);
    g_array_unref(liquifier->dabs);
    scu_float_map_free(liquifier->field);
    for (guint i = 0; i < liquifier->targets->len; i++) {
        scu_tile_map_unref(liquifier->results[i]);
        scu_tile_map_unref(liquifier->heights[i]);
    }
    g_free(liquifier->heights);
    g_free(liquifier->results);
    g_array_unref(liquifier->targets);
    scu_tile_map_unref(liquifier->stale);
    g_free(liquifier);
}

bool scu_liquifier_continues(const ScuLiquifier *liquifier, const ScuDocument *document,
                             const GArray *targets, const GArray *dabs)
{
    bool same = liquifier->document == document && liquifier->targets->len == targets->len;
    for (guint i = 0; same && i < targets->len; i++) {
        const ScuTarget *own = target_at(liquifier->targets, i);
        same = own->layer == target_at(targets, i)->layer &&
               own->is_mask == target_at(targets, i)->is_mask;
    }
    const GArray *had = liquifier->dabs;
    return same && had->len <= dabs->len &&
           (had->len == 0 || memcmp(had->data, dabs->data, had->len * sizeof(ScuLiquifyDab)) == 0);
}

typedef struct {
    ScuSource field;
    const ScuLiquifyDab *dab;
} Bending;

static bool make_bent(void *context, ScuTilePos pos, ScuFloatTile *made, GError **error)
{
    const Bending *bending = context;
    const ScuLiquifyKernels *kernels = SCU_KERNELS(scu_liquify_kernels);
    ScuMapping mapping;
    kernels->trace(&mapping, pos, bending->dab);
    if (!scu_resample(&bending->field, &mapping, SCU_FILTER_BILINEAR, &made->quads, error))
        return false;
    made->is_uniform = false;
    kernels->bend(&made->quads, pos, bending->dab);
    return true;
}

static bool add_dab(ScuLiquifier *liquifier, const ScuLiquifyDab *dab, GError **error)
{
    ScuBox box = scu_box_grow((ScuBox){dab->x, dab->y, dab->x, dab->y}, dab->radius, dab->radius);
    if (!scu_float_map_make(liquifier->field, scu_tiles_touching(nodes_in(box)), make_bent,
                            &(Bending){field_of(liquifier), dab}, NULL, error))
        return false;
    g_array_append_vals(liquifier->dabs, dab, 1);

    ScuRect changed = scu_rect_grow(scu_box_pixels(box), 2 * SCU_LIQUIFY_STEP);
    changed = scu_rect_intersect(changed, scu_document_rect(liquifier->document));
    scu_positions_add(&liquifier->stale, scu_tiles_touching(changed));
    return true;
}

typedef struct {
    ScuSource field, paint;
} Sources;

static bool make_liquified(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Sources *sources = context;
    ScuMatrix to_nodes = scu_matrix_scale(1.0 / SCU_LIQUIFY_STEP, 1.0 / SCU_LIQUIFY_STEP);
    ScuMapping mapping;
    ScuQuads quads;
    ScuBox everywhere = scu_box_of_rect(scu_tiles_rect(SCU_ALL_TILES));
    if (!scu_resample_projected(&sources->field, &to_nodes, everywhere, entry.pos,
                                SCU_FILTER_BILINEAR, &quads, error))
        return false;
    SCU_KERNELS(scu_liquify_kernels)->follow(&mapping, entry.pos, &quads);
    /* A long twirl shears without end, and so would the cost of filtering it fully. */
    scu_mapping_measure(&mapping, 4);
    return scu_resample(&sources->paint, &mapping, SCU_FILTER_BICUBIC, &quads, error) &&
           scu_quads_lay(&quads, NULL, made, error);
}

/* The tiles of a map at the positions that are behind the field. */
static GArray *list_stale(const ScuLiquifier *liquifier, const ScuTileMap *map)
{
    GArray *entries = scu_tile_map_list(liquifier->stale, SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry *entry = &g_array_index(entries, ScuTileEntry, i);
        entry->tile = scu_tile_map_get(map, entry->pos);
    }
    return entries;
}

static bool update_height(ScuLiquifier *liquifier, guint index, ScuDocument *draft, GError **error)
{
    const ScuTarget *target = target_at(liquifier->targets, index);
    const ScuTileMap *height = height_of(liquifier->document, target);
    if (!height)
        return true;
    g_autoptr(GArray) entries = list_stale(liquifier, height);
    Sources sources = {field_of(liquifier), {height, .edge = scu_document_rect(draft)}};
    if (!scu_target_edit_height(draft, &liquifier->heights[index], entries, make_liquified,
                                &sources, error))
        return false;
    scu_tile_map_replace(&scu_document_edit_layer(draft, target->layer)->height,
                         scu_tile_map_ref(liquifier->heights[index]));
    return true;
}

static bool update_result(ScuLiquifier *liquifier, guint index, ScuDocument *draft,
                          ScuProgress *progress, GError **error)
{
    const ScuTarget *target = target_at(liquifier->targets, index);
    g_autoptr(GArray) entries = list_stale(liquifier, target->tiles);
    Sources sources = {field_of(liquifier), {target->tiles, .edge = scu_document_rect(draft)}};
    ScuTileMap **tiles = scu_target_tiles(draft, target);
    scu_tile_map_replace(tiles, scu_tile_map_ref(liquifier->results[index]));
    if (!scu_target_edit(draft, target, entries, make_liquified, &sources, progress, error))
        return false;
    scu_tile_map_replace(&liquifier->results[index], scu_tile_map_ref(*tiles));
    return true;
}

bool scu_liquifier_apply(ScuLiquifier *liquifier, const GArray *dabs, ScuDocument *draft,
                         ScuProgress *progress, GError **error)
{
    for (guint first = liquifier->dabs->len, i = first; i < dabs->len; i++) {
        if (!add_dab(liquifier, &g_array_index(dabs, ScuLiquifyDab, i), error) ||
            !scu_progress_report(progress, 0.8 * (i + 1 - first) / (dabs->len - first), error))
            return false;
    }

    for (guint i = 0, count = liquifier->targets->len; i < count; i++) {
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, 0.8 + 0.2 * i / count, 0.8 + 0.2 * (i + 1) / count);
        if (!update_result(liquifier, i, draft, stage, error) ||
            !update_height(liquifier, i, draft, error))
            return false;
    }
    scu_tile_map_replace(&liquifier->stale, NULL);
    return true;
}
