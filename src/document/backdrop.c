#include "document/backdrop.h"

#include "base/parallel.h"
#include "compose/compose.h"
#include "document/animation.h"
#include "document/backdrop-kernels.h"
#include "document/blending-options.h"
#include "document/layer-effects.h"
#include "document/planning.h"
#include "tile/placement.h"

#include <stdatomic.h>

bool scu_child_clips_apart(const ScuLayer *group, int index)
{
    return scu_clips_apart((const ScuLayer **)group->children->pdata + index,
                           scu_clipping_end(group, index) - index);
}

bool scu_passes_through(const ScuLayer *group, int index)
{
    bool passes = scu_layer_child(group, index)->props.blend == SCU_BLEND_PASS_THROUGH &&
                  !scu_layer_blending_options(scu_layer_child(group, index))->has_ranges &&
                  !scu_effects_replace_paint(scu_layer_child(group, index)) &&
                  scu_clipping_base(group, index) == index;
    int end = scu_clipping_end(group, index);
    if (passes && scu_child_clips_apart(group, index))
        return true;
    for (int i = index + 1; passes && i < end; i++)
        passes = !scu_layer_child(group, i)->props.visible;
    return passes;
}

bool scu_blends_with_backdrop(const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i = scu_clipping_end(group, i)) {
        const ScuLayer *layer = scu_layer_child(group, i);
        ScuBlend blend = layer->props.blend;
        bool blends = blend == SCU_BLEND_PASS_THROUGH
                          ? scu_passes_through(group, i) && scu_blends_with_backdrop(layer)
                          : blend != SCU_BLEND_NORMAL && blend != SCU_BLEND_DISSOLVE;
        blends |= scu_effects_blend_with_backdrop(layer);
        blends |= scu_layer_has_blending_options(layer);
        if ((blends || layer->kind == SCU_LAYER_ADJUSTMENT) && layer->props.visible)
            return true;
    }
    return false;
}

/* The siblings under a place, less an animation's other frames. */
static GPtrArray *layers_under(const ScuDocument *document, ScuPlace place)
{
    const ScuLayer *parent = scu_document_find(document, place.parent);
    bool among_frames = place.parent == SCU_ROOT_ID && document->canvas.animation.enabled;
    int first_frame = among_frames ? scu_animation_first_index(document) : place.index;
    int own_base = scu_clipping_base(parent, place.index);
    GPtrArray *layers = g_ptr_array_new();
    for (int i = 0; i < place.index; i++) {
        if (i < first_frame || i >= own_base)
            g_ptr_array_add(layers, parent->children->pdata[i]);
    }
    return layers;
}

/* Adds what shows through to a group's lowest layer. */
static void add_under_group(ScuPlan *plan, const ScuDocument *document, ScuLayerId group)
{
    if (group == SCU_ROOT_ID) {
        plan->background = document->canvas.background;
        return;
    }
    ScuPlace place = scu_document_place_of(document, group);
    if (!scu_passes_through(scu_document_find(document, place.parent), place.index))
        return;
    add_under_group(plan, document, place.parent);
    g_autoptr(GPtrArray) layers = layers_under(document, place);
    scu_plan_add_layers(plan, (const ScuLayer **)layers->pdata, (int)layers->len);
}

ScuBackdrop scu_backdrop_of(const ScuDocument *document, ScuLayerId id)
{
    ScuPlace place = scu_document_place_of(document, id);
    const ScuLayer *parent = scu_document_find(document, place.parent);
    return (ScuBackdrop){document, place, scu_clipping_base(parent, place.index) != place.index};
}

ScuPlan *scu_backdrop_plan(ScuBackdrop backdrop, const ScuLayer *const *layers, int count)
{
    ScuPlan *plan = scu_document_blank_plan(backdrop.document);
    plan->context.omits_drafts = !backdrop.shows_drafts;
    g_autoptr(GPtrArray) all = layers_under(backdrop.document, backdrop.place);
    g_autoptr(ScuLayer) base = NULL;
    bool is_isolated = false;
    const ScuLayer *parent = scu_document_find(backdrop.document, backdrop.place.parent);
    int base_index = scu_clipping_base(parent, backdrop.place.index);
    guint first = all->len - (backdrop.place.index - base_index);
    if (backdrop.clipped) {
        all->pdata[first] = base = scu_layer_copy(all->pdata[first]);
        if (base->kind == SCU_LAYER_ADJUSTMENT) {
            base->props.visible = true;
            base->props.opacity = base->props.fill_opacity = 1;
            scu_layer_drop_mask(base);
        } else if (!scu_child_clips_apart(parent, base_index)) {
            is_isolated = true;
            scu_layer_show_plainly(base);
            base->props.effects_enabled = false;
            g_ptr_array_remove_range(all, 0, first);
        }
    }
    if (!is_isolated)
        add_under_group(plan, backdrop.document, backdrop.place.parent);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(all, (ScuLayer *)layers[i]);
    if (backdrop.is_uncut)
        scu_plan_add_layers_uncut(plan, (const ScuLayer **)all->pdata, (int)first, (int)all->len);
    else
        scu_plan_add_layers(plan, (const ScuLayer **)all->pdata, (int)all->len);
    return plan;
}

typedef struct {
    const ScuPlan *plans[2];
    const GArray *entries;
    atomic_bool differ;
} Comparison;

static bool compare_tile(void *context, size_t index, GError **error)
{
    const float tolerance = 1.0F / 8192;
    Comparison *comparison = context;
    if (comparison->differ)
        return true;
    ScuTilePos pos = g_array_index(comparison->entries, ScuTileEntry, index).pos;
    ScuFloatPixels a;
    ScuFloatPixels b;
    if (!scu_compose_tile(comparison->plans[0], pos, &a, error) ||
        !scu_compose_tile(comparison->plans[1], pos, &b, error))
        return false;
    if (SCU_KERNELS(scu_backdrop_kernels)->difference(&a, &b) > tolerance)
        comparison->differ = true;
    return true;
}

bool scu_plans_agree(const ScuPlan *a, const ScuPlan *b, const ScuTileMap *paint, bool *agree,
                     ScuProgress *progress, GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(paint, SCU_ALL_TILES);
    Comparison comparison = {{a, b}, entries};
    bool ok = scu_parallel_try(entries->len, compare_tile, &comparison, progress, error);
    *agree = !comparison.differ;
    return ok;
}

typedef struct {
    const ScuPlan *under, *wanted;
    bool clipped;
    ScuRect limit;
} Match;

static bool make_matched(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Match *match = context;
    ScuFloatPixels under;
    ScuFloatPixels wanted;
    if (!scu_compose_tile(match->under, entry.pos, &under, error) ||
        !scu_compose_tile(match->wanted, entry.pos, &wanted, error))
        return false;
    ScuDraft *draft = scu_draft_copy(entry.tile, error);
    if (!draft)
        return false;
    SCU_KERNELS(scu_backdrop_kernels)
        ->match(scu_draft_write(draft), &under, &wanted, match->clipped,
                match->under->context.linear_light);
    scu_pixels_crop(scu_draft_write(draft), entry.pos, match->limit);
    *made = scu_draft_freeze(draft);
    return true;
}

bool scu_backdrop_match(ScuBackdrop backdrop, const ScuPlan *wanted, bool everywhere,
                        ScuTileMap **paint, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuPlan) under = scu_backdrop_plan(backdrop, NULL, 0);
    g_autoptr(GArray) entries = scu_tile_map_list(*paint, SCU_ALL_TILES);
    ScuRect limit = scu_tiles_rect(scu_tile_map_bounds(*paint));
    if (everywhere) {
        ScuRect canvas = scu_document_rect(backdrop.document);
        if (!scu_paint_bounds(*paint, &limit, error))
            return false;
        limit = scu_rect_union(limit, canvas);
        g_autoptr(GArray) shown = scu_plan_painted_tiles(wanted, scu_tiles_touching(canvas));
        for (guint i = 0; i < shown->len; i++) {
            if (!scu_tile_map_get(*paint, g_array_index(shown, ScuTileEntry, i).pos))
                g_array_append_val(entries, g_array_index(shown, ScuTileEntry, i));
        }
    }
    return scu_tile_map_make(paint, entries, make_matched,
                             &(Match){under, wanted, backdrop.clipped, limit}, progress, error);
}
