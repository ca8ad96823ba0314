#include "command/command.h"
#include "document/merge.h"
#include "document/target.h"

/* The call's layer to write to, if it is unlocked and has a mask or lacks one, as needed. */
static ScuLayer *layer_to_change(ScuCall *call, bool has_mask, GError **error)
{
    if (!scu_document_check_unlocked(call->draft, call->layer, error))
        return NULL;
    ScuLayer *layer = scu_document_edit_layer(call->draft, call->layer);
    if (layer->props.has_mask == has_mask)
        return layer;
    scu_set_error(error, SCU_ERROR_INVALID,
                  has_mask ? "\"%s\" has no mask" : "\"%s\" already has a mask", layer->props.name);
    return NULL;
}

static bool add(ScuCall *call, GError **error)
{
    ScuLayer *layer = layer_to_change(call, false, error);
    if (!layer)
        return false;
    bool hides = scu_arg_bool(call, "hide");
    bool selected = call->draft->has_selection;
    layer->props.has_mask = true;
    layer->props.mask_unpainted = hides == selected;
    call->draft->active = call->layer;
    call->draft->mask_active = true;
    return !selected ||
           scu_target_fill(call->draft, &(ScuTarget){call->layer, .is_mask = true},
                           (ScuColor){!hides, !hides, !hides, 1}, call->progress, error);
}

static bool delete_mask(ScuCall *call, GError **error)
{
    ScuLayer *layer = layer_to_change(call, true, error);
    if (layer)
        scu_layer_drop_mask(layer);
    return layer;
}

static bool invert_tile(G_GNUC_UNUSED void *context, ScuTileEntry entry, ScuTile **made,
                        GError **error)
{
    ScuDraft *draft = scu_draft_copy(entry.tile, error);
    if (!draft)
        return false;
    ScuPixels *pixels = scu_draft_write(draft);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        uint16_t alpha = pixels->plane[SCU_A][i];
        pixels->plane[SCU_R][i] = alpha - pixels->plane[SCU_R][i];
        pixels->plane[SCU_G][i] = alpha - pixels->plane[SCU_G][i];
        pixels->plane[SCU_B][i] = alpha - pixels->plane[SCU_B][i];
    }
    *made = scu_draft_freeze(draft);
    return true;
}

static bool invert(ScuCall *call, GError **error)
{
    ScuLayer *layer = layer_to_change(call, true, error);
    if (!layer)
        return false;
    layer->props.mask_unpainted = 1 - layer->props.mask_unpainted;
    g_autoptr(GArray) entries = scu_tile_map_list(layer->mask, SCU_ALL_TILES);
    return scu_tile_map_make(&layer->mask, entries, invert_tile, NULL, call->progress, error);
}

static bool apply(ScuCall *call, GError **error)
{
    return layer_to_change(call, true, error) &&
           scu_merge_mask(call->draft, call->layer, call->progress, error);
}

const ScuCommand scu_mask_commands[] = {
    {"mask.add",
     "Adds a mask to a layer or group, and makes it the target of painting. The mask reveals the "
     "selection, or everything if there is none. White shows and black hides. `layer.set` turns it "
     "off and on.",
     SCU_COMMAND_EDIT, add,
     SCU_FIELDS({"hide", SCU_FIELD_BOOL, "Makes the mask hide that area instead."}),
     .on_layer = true},
    {"mask.delete", "Deletes the mask.", SCU_COMMAND_EDIT, delete_mask, .on_layer = true},
    {"mask.invert", "Inverts the mask, so it shows what it hid and hides what it showed.",
     SCU_COMMAND_EDIT, invert, .on_layer = true},
    {"mask.apply",
     "Erases what the mask hides, and deletes the mask. A mask that is turned off erases nothing.",
     SCU_COMMAND_EDIT, apply, .on_layer = true},
    {0},
};
