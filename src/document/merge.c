#include "document/merge.h"

#include "base/error.h"
#include "compose/compose.h"
#include "document/planning.h"
#include "document/selection.h"
#include "document/target.h"

/* A paint layer of what is in a group, with the id and properties of `model` but no mask. */
static ScuLayer *bake(const ScuLayer *group, const ScuLayer *model, ScuProgress *progress,
                      GError **error)
{
    g_autoptr(ScuLayer) baked = scu_layer_new(SCU_LAYER_PAINT, "");
    g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){0});
    scu_plan_add_layers(plan, (const ScuLayer **)group->children->pdata, (int)group->children->len);
    if (!scu_compose_map(plan, SCU_ALL_TILES, &baked->pixels, progress, error))
        return NULL;
    baked->id = model->id;
    scu_layer_set_props(baked, &model->props);
    scu_layer_drop_mask(baked);
    if (baked->props.blend == SCU_BLEND_PASS_THROUGH)
        baked->props.blend = SCU_BLEND_NORMAL;
    return g_steal_pointer(&baked);
}

static ScuLayerId base_of(const ScuDocument *document, ScuLayerId id)
{
    ScuPlace place = scu_document_place_of(document, id);
    const ScuLayer *parent = scu_document_find(document, place.parent);
    return scu_layer_child(parent, scu_clipping_base(parent, place.index))->id;
}

/* The layers as they go into a merge, in a group of their own. */
static ScuLayer *gather(const ScuDocument *document, const GArray *ids, GError **error)
{
    g_autoptr(ScuLayer) stack = scu_layer_new(SCU_LAYER_GROUP, "");
    const ScuLayer *lowest = scu_document_find(document, g_array_index(ids, ScuLayerId, 0));
    ScuLayerId last_base = 0;
    for (guint i = 0; i < ids->len; i++) {
        ScuLayerId id = g_array_index(ids, ScuLayerId, i);
        if (!scu_document_check_all_unlocked(document, id, error))
            return NULL;
        ScuLayer *part = scu_layer_copy(scu_document_find(document, id));
        scu_layer_insert_child(stack, -1, part);
        if (part->props.visible != lowest->props.visible) {
            scu_set_error(error, SCU_ERROR_INVALID,
                          "\"%s\" is hidden: show it or delete it before merging",
                          (lowest->props.visible ? part : lowest)->props.name);
            return NULL;
        }
        part->props.visible = true;
        /* A layer is clipped within the merge only if its base is in it too. */
        part->props.clip = part->props.clip && base_of(document, id) == last_base;
        if (!part->props.clip)
            last_base = id;
        if (i == 0) {
            part->props.blend = SCU_BLEND_NORMAL;
            part->props.opacity = part->props.fill_opacity = 1;
        }
    }
    return g_steal_pointer(&stack);
}

bool scu_merge_layers(ScuDocument *draft, const GArray *ids, ScuProgress *progress, GError **error)
{
    g_autoptr(GArray) merging = scu_document_outermost(draft, ids);
    const ScuLayer *lowest = scu_document_find(draft, g_array_index(merging, ScuLayerId, 0));
    if (merging->len == 1 && !lowest->children)
        return scu_fail(error, SCU_ERROR_INVALID, "Merging takes a group, or two layers or more");

    g_autoptr(ScuLayer) stack = gather(draft, merging, error);
    ScuLayer *merged = stack ? bake(stack, lowest, progress, error) : NULL;
    if (!merged)
        return false;
    ScuPlace place = scu_document_place_of(draft, merged->id);
    for (guint i = 0; i < merging->len; i++)
        scu_layer_unref(scu_document_remove(draft, g_array_index(merging, ScuLayerId, i)));
    draft->active = scu_document_insert(draft, place, merged);
    draft->mask_active = false;
    return true;
}

static bool blends_with_backdrop(const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i = scu_clipping_end(group, i)) {
        const ScuLayer *layer = scu_layer_child(group, i);
        ScuBlend blend = layer->props.blend;
        if (layer->props.visible && blend != SCU_BLEND_NORMAL && blend != SCU_BLEND_DISSOLVE &&
            (blend != SCU_BLEND_PASS_THROUGH || blends_with_backdrop(layer)))
            return true;
    }
    return false;
}

static bool make_background_a_layer(ScuDocument *draft, GError **error)
{
    /* The lowest layer has nothing to be clipped to, and must not gain something. */
    scu_document_edit_layer(draft, scu_layer_child(draft->root, 0)->id)->props.clip = false;
    ScuLayerId id =
        scu_document_insert(draft, (ScuPlace){SCU_ROOT_ID, 0}, scu_layer_new(SCU_LAYER_PAINT, ""));
    scu_selection_clear(draft);
    return scu_target_fill(draft, &(ScuTarget){id}, draft->canvas.background, NULL, error);
}

bool scu_merge_all(ScuDocument *draft, ScuProgress *progress, GError **error)
{
    if (!scu_document_check_all_unlocked(draft, SCU_ROOT_ID, error))
        return false;
    g_autoptr(ScuDocument) source = scu_document_copy(draft);
    if (draft->canvas.background.a > 0 && blends_with_backdrop(draft->root)) {
        if (!make_background_a_layer(source, error))
            return false;
        if (draft->canvas.background.a < 1)
            draft->canvas.background = (ScuColor){0};
    }
    g_autoptr(ScuLayer) plain =
        scu_layer_new(SCU_LAYER_PAINT, scu_layer_child(draft->root, 0)->props.name);
    ScuLayer *merged = bake(source->root, plain, progress, error);
    if (!merged)
        return false;
    g_ptr_array_set_size(scu_document_edit_layer(draft, SCU_ROOT_ID)->children, 0);
    scu_document_add(draft, merged);
    return true;
}

bool scu_merge_mask(ScuDocument *draft, ScuLayerId id, ScuProgress *progress, GError **error)
{
    ScuLayer *layer = scu_document_edit_layer(draft, id);
    if (layer->children)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" is a group: merge it, which applies its mask", layer->props.name);
    layer->props.mask_enabled = true;
    g_autoptr(ScuPlan) plan = scu_layer_plan(layer, true);
    ScuTileMap *shown;
    if (!scu_compose_map(plan, SCU_ALL_TILES, &shown, progress, error))
        return false;
    scu_tile_map_replace(&layer->pixels, shown);
    scu_layer_drop_mask(layer);
    return true;
}
