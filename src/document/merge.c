/* A merge first composes its layers by themselves. That is the result unless a blend mode among
 * them looked at what lies underneath, and the lowest layer's mode does not give the same picture.
 * Then the result is a normal layer, with the colours that showed. */
#include "document/merge.h"

#include "base/error.h"
#include "base/progress.h"
#include "compose/compose.h"
#include "document/adjustment-layer.h"
#include "document/backdrop.h"
#include "document/blending-options.h"
#include "document/drafts.h"
#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "document/naming.h"
#include "document/planning.h"
#include "document/relief.h"

static const ScuLayer *base_of(const ScuDocument *document, ScuLayerId id)
{
    ScuPlace place = scu_document_place_of(document, id);
    const ScuLayer *parent = scu_document_find(document, place.parent);
    return scu_layer_child(parent, scu_clipping_base(parent, place.index));
}

static bool clips_apart(const ScuDocument *document, ScuLayerId base)
{
    ScuPlace place = scu_document_place_of(document, base);
    return scu_child_clips_apart(scu_document_find(document, place.parent), place.index);
}

/* What a merge takes */

typedef struct {
    const ScuDocument *document;
    GArray *ids;        /* lowest first, and none inside another */
    GHashTable *chosen; /* the same ids */
    GHashTable *around; /* the groups that hold some of them, with how many */
    const ScuLayer *lowest;
    bool is_draft; /* whether that counts as one */
    /* If they are all one layer or clipped to one, that layer, whether it is among them or not. */
    const ScuLayer *base;
} Merge;

static void clear_merge(Merge *merge)
{
    g_array_unref(merge->ids);
    g_hash_table_unref(merge->chosen);
    g_hash_table_unref(merge->around);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, clear_merge)

static ScuLayerId id_at(const Merge *merge, guint index)
{
    return g_array_index(merge->ids, ScuLayerId, index);
}

static bool is_chosen(const Merge *merge, const ScuLayer *layer)
{
    return g_hash_table_contains(merge->chosen, GUINT_TO_POINTER(layer->id));
}

static guint count_inside(const Merge *merge, ScuLayerId group)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(merge->around, GUINT_TO_POINTER(group)));
}

static const ScuLayer *shared_base(const ScuDocument *document, const GArray *ids)
{
    const ScuLayer *base = base_of(document, g_array_index(ids, ScuLayerId, 0));
    for (guint i = 1; i < ids->len; i++) {
        if (base_of(document, g_array_index(ids, ScuLayerId, i)) != base)
            return NULL;
    }
    return base;
}

/* Adds the visible layers that are clipped to those in the array. */
static void add_clipped(const ScuDocument *document, GArray *ids)
{
    for (guint i = 0, count = ids->len; i < count; i++) {
        ScuPlace place = scu_document_place_of(document, g_array_index(ids, ScuLayerId, i));
        const ScuLayer *parent = scu_document_find(document, place.parent);
        if (scu_clipping_base(parent, place.index) != place.index ||
            !scu_layer_child(parent, place.index)->props.visible)
            continue;
        for (int j = place.index + 1, end = scu_clipping_end(parent, place.index); j < end; j++) {
            if (scu_layer_child(parent, j)->props.visible)
                g_array_append_vals(ids, &scu_layer_child(parent, j)->id, 1);
        }
    }
}

static Merge merge_of(const ScuDocument *document, const GArray *asked)
{
    g_autoptr(GArray) ids = scu_document_outermost(document, asked);
    const ScuLayer *base = shared_base(document, ids);
    if (!base)
        add_clipped(document, ids);
    Merge merge = {document, scu_document_outermost(document, ids), g_hash_table_new(NULL, NULL),
                   g_hash_table_new(NULL, NULL), .base = base};
    merge.lowest = scu_document_find(document, id_at(&merge, 0));
    merge.is_draft = scu_layer_counts_as_draft(document, merge.lowest->id);
    for (guint i = 0; i < merge.ids->len; i++) {
        ScuLayerId id = id_at(&merge, i);
        g_hash_table_add(merge.chosen, GUINT_TO_POINTER(id));
        while (id != SCU_ROOT_ID) {
            id = scu_document_place_of(document, id).parent;
            g_hash_table_insert(merge.around, GUINT_TO_POINTER(id),
                                GUINT_TO_POINTER(count_inside(&merge, id) + 1));
        }
    }
    return merge;
}

static bool check_visibility(const Merge *merge, const ScuLayer *layer, bool visible,
                             GError **error)
{
    return layer->props.visible == visible ||
           scu_fail(error, SCU_ERROR_INVALID,
                    "\"%s\" is hidden: show it or delete it before merging",
                    (visible ? layer : merge->lowest)->props.name);
}

/* A sketch would get into the exports, or finished paint would drop out of them. */
static bool check_drafts(const Merge *merge, const ScuLayer *layer, GError **error)
{
    bool is_draft = scu_layer_counts_as_draft(merge->document, layer->id);
    if (is_draft != merge->is_draft)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" is a draft and \"%s\" is not, so they cannot be merged",
                        (is_draft ? layer : merge->lowest)->props.name,
                        (is_draft ? merge->lowest : layer)->props.name);
    bool may_mix = !is_draft && scu_group_has_drafts(layer);
    for (int i = 0; may_mix && i < scu_layer_child_count(layer); i++) {
        if (!check_drafts(merge, scu_layer_child(layer, i), error))
            return false;
    }
    return true;
}

/* Paint that does not show would be lost, or would come to show. */
static bool check_merge(const Merge *merge, GError **error)
{
    if (merge->ids->len == 1 && !merge->lowest->children && merge->lowest->kind != SCU_LAYER_FILL &&
        !scu_layer_is_live(merge->lowest) && !scu_layer_shows_effects(merge->lowest))
        return scu_fail(error, SCU_ERROR_INVALID, "Merging takes a group, or two layers or more");
    const ScuDocument *document = merge->document;
    for (guint i = 0; i < merge->ids->len; i++) {
        ScuLayerId id = id_at(merge, i);
        if (!scu_document_check_all_unlocked(document, id, error) ||
            !check_drafts(merge, scu_document_find(document, id), error) ||
            !check_visibility(merge, scu_document_find(document, id), merge->lowest->props.visible,
                              error))
            return false;
        for (; !merge->base && count_inside(merge, id) < merge->ids->len;
             id = scu_document_place_of(document, id).parent) {
            const ScuLayer *hiders[] = {scu_document_find(document, id), base_of(document, id)};
            for (size_t n = 0; n < G_N_ELEMENTS(hiders); n++) {
                if (!is_chosen(merge, hiders[n]) &&
                    !check_visibility(merge, hiders[n], true, error))
                    return false;
            }
        }
    }
    return true;
}

/* Whether a group's layers would look the same outside it. */
static bool has_no_effect(const ScuDocument *document, ScuLayerId id)
{
    const ScuLayer *group = scu_document_find(document, id);
    ScuPlace place = scu_document_place_of(document, id);
    return scu_passes_through(scu_document_find(document, place.parent), place.index) &&
           group->props.opacity == 1 && group->props.fill_opacity == 1 &&
           !scu_layer_is_masked(group) && !scu_layer_shows_effects(group) &&
           !scu_layer_has_blending_options(group);
}

/* The layer whose place the result takes: the lowest, unless a group round that would change the
 * look of the others. */
static ScuLayerId anchor_of(const Merge *merge)
{
    ScuLayerId anchor = merge->lowest->id;
    for (ScuLayerId id = scu_document_place_of(merge->document, anchor).parent;
         count_inside(merge, id) < merge->ids->len;
         id = scu_document_place_of(merge->document, id).parent) {
        if (!has_no_effect(merge->document, id))
            anchor = id;
    }
    return anchor;
}

static const ScuLayer *innermost_group(const Merge *merge)
{
    ScuLayerId id = merge->lowest->id;
    while (count_inside(merge, id) < merge->ids->len)
        id = scu_document_place_of(merge->document, id).parent;
    return scu_document_find(merge->document, id);
}

/* The layers as they go in */

/* Takes a layer, and gives a group that shows it only on another's paint. */
static ScuLayer *masked_by(const ScuDocument *document, ScuLayer *taken, const ScuLayer *base,
                           GError **error)
{
    g_autoptr(ScuLayer) group = scu_layer_new(SCU_LAYER_GROUP, "");
    scu_layer_insert_child(group, -1, taken);
    group->props.blend = SCU_BLEND_PASS_THROUGH;
    group->props.opacity = base->props.opacity * base->props.fill_opacity;
    group->props.has_mask = true;
    if (base->kind == SCU_LAYER_ADJUSTMENT) {
        group->props.mask_unpainted = base->props.mask_unpainted;
        group->props.mask_density = scu_layer_blending(base).mask_density;
        group->props.mask_feather = base->props.mask_feather;
        group->mask = scu_tile_map_ref(base->mask);
        return g_steal_pointer(&group);
    }
    group->props.mask_unpainted = 0;

    ScuBlending whitened = {.opacity = 1, .fill_opacity = 1, .tint = {1, 1, 1, 1}};
    g_autoptr(ScuPlan) plan = scu_document_blank_plan(document);
    scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, whitened});
    scu_plan_add_alone(plan, base, true);
    scu_plan_add(plan, (ScuStep){SCU_STEP_POP, whitened});
    return scu_compose_map(plan, SCU_ALL_TILES, &group->mask, NULL, error) ? g_steal_pointer(&group)
                                                                           : NULL;
}

/* Adds to `parts` the chosen layers of a group, within copies of the groups round them. Those that
 * are clipped to `outside`, which is not chosen, stay clipped. */
static bool add_parts(const Merge *merge, const ScuLayer *group, const ScuLayer *outside,
                      ScuLayer *parts, GError **error)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        bool chosen = is_chosen(merge, layer);
        if (!chosen && count_inside(merge, layer->id) == 0)
            continue;
        g_autoptr(ScuLayer) part = (chosen ? scu_layer_copy : scu_layer_copy_childless)(layer);
        if (!chosen && !add_parts(merge, layer, NULL, part, error))
            return false;
        const ScuLayer *base = scu_layer_child(group, scu_clipping_base(group, i));
        part->props.visible = true;
        part->props.clip = base != layer && (base == outside || is_chosen(merge, base));
        if (part->props.blend == SCU_BLEND_PASS_THROUGH && !scu_passes_through(group, i))
            part->props.blend = SCU_BLEND_NORMAL;
        if (base != layer && !part->props.clip && !merge->base)
            part = masked_by(merge->document, part, base, error);
        if (!part)
            return false;
        scu_layer_insert_child(parts, -1, g_steal_pointer(&part));
    }
    return true;
}

static ScuLayer *gather(const Merge *merge, const ScuLayer *outside, GError **error)
{
    g_autoptr(ScuLayer) parts = scu_layer_new(SCU_LAYER_GROUP, "");
    return add_parts(merge, innermost_group(merge), outside, parts, error) ? g_steal_pointer(&parts)
                                                                           : NULL;
}

/* The result */

static ScuLayer *empty_like(const ScuLayer *model)
{
    ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, "");
    layer->id = model->id;
    scu_layer_set_props(layer, &model->props);
    scu_layer_take_name(layer, model);
    scu_layer_drop_mask(layer);
    if (layer->props.blend == SCU_BLEND_PASS_THROUGH)
        layer->props.blend = SCU_BLEND_NORMAL;
    return layer;
}

/* Where the parts are blended as one, the result can simply be blended as they were. */
static bool blends_as_one(const Merge *merge, const ScuLayer *parts)
{
    return merge->base == merge->lowest && merge->base->kind != SCU_LAYER_ADJUSTMENT &&
           !scu_layer_shows_effects(merge->lowest) &&
           !scu_layer_has_blending_options(merge->lowest) &&
           !(scu_passes_through(parts, 0) && scu_blends_with_backdrop(scu_layer_child(parts, 0)));
}

/* Whether it may change the picture even where it leaves no paint when composed by itself. */
static bool reaches_past_its_paint(const ScuLayer *layer)
{
    bool reaches = layer->kind == SCU_LAYER_ADJUSTMENT || scu_layer_has_blending_options(layer);
    for (int i = 0; !reaches && i < scu_layer_child_count(layer); i++)
        reaches = reaches_past_its_paint(scu_layer_child(layer, i));
    return reaches;
}

static bool fit_to_backdrop(const Merge *merge, ScuLayer *merged, ScuProgress *progress,
                            GError **error)
{
    const ScuDocument *document = merge->document;
    ScuLayerId anchor = anchor_of(merge);
    bool is_apart = merged->props.clip && clips_apart(document, merge->base->id);
    ScuBackdrop backdrop = {document, scu_document_place_of(document, anchor),
                            .clipped = merged->props.clip && !is_apart,
                            .shows_drafts = merge->is_draft, .is_uncut = is_apart};
    const ScuLayer *outside = base_of(document, anchor);
    g_autoptr(ScuLayer) parts = gather(merge, outside, error);
    if (!parts)
        return false;
    g_autoptr(ScuPlan) wanted = scu_backdrop_plan(
        backdrop, (const ScuLayer **)parts->children->pdata, scu_layer_child_count(parts));
    g_autoptr(ScuPlan) made = scu_backdrop_plan(backdrop, (const ScuLayer *[]){merged}, 1);
    g_autoptr(ScuProgress) comparing = scu_progress_stage(progress, 0, 0.5);
    g_autoptr(ScuProgress) matching = scu_progress_stage(progress, 0.5, 1);
    bool everywhere = reaches_past_its_paint(parts);
    bool agree = false;
    if (!everywhere && !scu_plans_agree(wanted, made, merged->pixels, &agree, comparing, error))
        return false;
    if (agree)
        return true;
    merged->props.blend = SCU_BLEND_NORMAL;
    return scu_backdrop_match(backdrop, wanted, everywhere, &merged->pixels, matching, error);
}

static ScuLayer *bake(const Merge *merge, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuLayer) parts = gather(merge, NULL, error);
    if (!parts)
        return NULL;
    g_autoptr(ScuLayer) merged = empty_like(merge->lowest);
    if (blends_as_one(merge, parts)) {
        scu_layer_show_plainly(parts->children->pdata[0]);
        return scu_merge_thick_paint(merge->document, parts, merged, progress, error)
                   ? g_steal_pointer(&merged)
                   : NULL;
    }

    merged->props.opacity = merged->props.fill_opacity = 1;
    merged->props.clip = merge->base && merge->base != merge->lowest;
    merged->props.visible = true;
    if (merged->props.blend == SCU_BLEND_DISSOLVE)
        merged->props.blend = SCU_BLEND_NORMAL;
    bool unclips = !merge->base && base_of(merge->document, merge->lowest->id) != merge->lowest;
    bool needs_backdrop =
        unclips || merged->props.blend != SCU_BLEND_NORMAL || scu_blends_with_backdrop(parts);
    g_autoptr(ScuProgress) composing = scu_progress_stage(progress, 0, needs_backdrop ? 0.3 : 1);
    g_autoptr(ScuProgress) fitting = scu_progress_stage(progress, 0.3, 1);
    bool ok =
        needs_backdrop
            ? scu_compose_children(merge->document, parts, &merged->pixels, composing, error) &&
                  fit_to_backdrop(merge, merged, fitting, error)
            : scu_merge_thick_paint(merge->document, parts, merged, composing, error);
    if (!ok)
        return NULL;
    merged->props.visible = merge->lowest->props.visible;
    return g_steal_pointer(&merged);
}

/* A group among clipped layers keeps them blending as one, which must outlast its merging. */
static bool keep_clipping_as_group(ScuDocument *draft, const Merge *merge, GError **error)
{
    const ScuLayer *base = merge->base;
    if (!base || base == merge->lowest || clips_apart(merge->document, base->id) ||
        !clips_apart(draft, base->id))
        return true;
    ScuBlendingOptions options = *scu_layer_blending_options(base);
    options.clips_as_group = true;
    return scu_layer_set_blending_options(scu_document_edit_layer(draft, base->id), &options,
                                          error);
}

static bool replace_by_merged(ScuDocument *draft, const Merge *merge, ScuProgress *progress,
                              GError **error)
{
    ScuLayer *merged = bake(merge, progress, error);
    if (!merged)
        return false;
    ScuLayerId anchor = anchor_of(merge);
    ScuPlace place = scu_document_place_of(draft, anchor);
    const ScuLayer *base = base_of(merge->document, anchor);
    for (guint i = 0; i < merge->ids->len; i++)
        scu_layer_unref(scu_document_remove(draft, id_at(merge, i)));
    /* It must not come between a base that stays and the layers that are clipped to that. */
    if (!merged->props.clip && !is_chosen(merge, base))
        place.index = scu_clipping_end(scu_document_find(draft, place.parent),
                                       scu_document_place_of(draft, base->id).index);
    draft->active = scu_document_insert(draft, place, merged);
    draft->mask_active = false;
    /* It may have left the group or the base that made it a draft. */
    if (merge->is_draft && !scu_layer_counts_as_draft(draft, draft->active))
        scu_document_edit_layer(draft, draft->active)->props.draft = true;
    return keep_clipping_as_group(draft, merge, error);
}

bool scu_merge_layers(ScuDocument *draft, const GArray *ids, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuDocument) before = scu_document_copy(draft);
    g_auto(Merge) merge = merge_of(before, ids);
    return check_merge(&merge, error) && replace_by_merged(draft, &merge, progress, error);
}

bool scu_merge_mask(ScuDocument *draft, ScuLayerId id, ScuProgress *progress, GError **error)
{
    ScuLayer *layer = scu_document_edit_layer(draft, id);
    if (scu_layer_is_masked(layer)) {
        if (layer->kind == SCU_LAYER_ADJUSTMENT)
            return scu_fail(error, SCU_ERROR_INVALID,
                            "\"%s\" is an adjustment: merge it down, which applies its mask",
                            layer->props.name);
        if (layer->children)
            return scu_fail(error, SCU_ERROR_INVALID,
                            "\"%s\" is a group: merge it, which applies its mask",
                            layer->props.name);
        g_autoptr(ScuPlan) plan = scu_document_blank_plan(draft);
        g_autoptr(ScuLayer) unlit = scu_layer_without_height(layer);
        scu_plan_add_alone(plan, unlit, true);
        ScuTileMap *shown;
        if (!scu_height_apply_mask(layer, error) ||
            !scu_compose_map(plan, SCU_ALL_TILES, &shown, progress, error))
            return false;
        scu_tile_map_replace(&layer->pixels, shown);
        if (layer->kind == SCU_LAYER_FILL)
            scu_layer_drop_description(layer);
    }
    scu_layer_drop_mask(layer);
    return true;
}
