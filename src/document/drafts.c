#include "document/drafts.h"

#include "document/subtree.h"

bool scu_layer_counts_as_draft(const ScuDocument *document, ScuLayerId id)
{
    if (id == SCU_ROOT_ID)
        return false;
    ScuPlace place = scu_document_place_of(document, id);
    const ScuLayer *parent = scu_document_find(document, place.parent);
    return scu_layer_child(parent, place.index)->props.draft ||
           scu_layer_child(parent, scu_clipping_base(parent, place.index))->props.draft ||
           scu_layer_counts_as_draft(document, place.parent);
}

bool scu_group_has_drafts(const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (layer->props.draft || scu_group_has_drafts(layer))
            return true;
    }
    return false;
}

bool scu_group_shows_drafts(const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (layer->props.visible && (layer->props.draft || scu_group_shows_drafts(layer)))
            return true;
    }
    return false;
}

/* The group is as it was, and does not change meanwhile. */
static void remove_from(ScuDocument *document, const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (!layer->props.draft &&
            !scu_layer_child(group, scu_clipping_base(group, i))->props.draft) {
            remove_from(document, layer);
            continue;
        }
        scu_layer_unref(scu_document_remove(document, layer->id));
        /* An animation must stay at its frame. */
        if (scu_subtree_holds(layer, document->active) && group->id != SCU_ROOT_ID) {
            document->active = group->id;
            document->mask_active = false;
        }
    }
}

bool scu_document_remove_drafts(ScuDocument *document, GError **error)
{
    g_autoptr(ScuDocument) before = scu_document_copy(document);
    const ScuLayer *root = before->root;
    int highest_base = scu_clipping_base(root, scu_layer_child_count(root) - 1);
    document->canvas.animation.fixed_background &= !scu_layer_child(root, 0)->props.draft;
    document->canvas.animation.fixed_foreground &=
        !scu_layer_child(root, highest_base)->props.draft;
    remove_from(document, root);
    return scu_document_settle(document, error);
}
