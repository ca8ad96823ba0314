#include "command/descriptions.h"
#include "command/effects-argument.h"
#include "command/tool.h"
#include "document/adjustment-kinds.h"
#include "document/adjustment-layer.h"
#include "document/blending-options.h"
#include "document/flatten.h"
#include "document/live-layer.h"
#include "document/merge.h"
#include "document/naming.h"
#include "document/numbering.h"
#include "document/subtree.h"

static ScuLayerId id_at(const GArray *ids, guint index)
{
    return g_array_index(ids, ScuLayerId, index);
}

/* The "layers" argument, lowest first, less those that come along with their group. */
static GArray *chosen_layers(const ScuCall *call, GError **error)
{
    g_autoptr(GArray) ids = scu_arg_layers(call, "layers", error);
    return ids ? scu_document_outermost(call->document, ids) : NULL;
}

static ScuLayer *new_named(const ScuCall *call, ScuLayerKind kind, const char *title)
{
    if (scu_arg_given(call, "name"))
        return scu_layer_new(kind, scu_arg_text(call, "name"));
    g_autofree char *name = scu_numbered_name(call->document, title);
    return scu_layer_new(kind, name);
}

static void activate(ScuCall *call, ScuLayerId id)
{
    call->draft->active = id;
    call->draft->mask_active = false;
    scu_reply(call, "id", json_object_new_int64(id));
}

static ScuPlace place_above(const ScuDocument *document, ScuLayerId id)
{
    ScuPlace place = scu_document_place_of(document, id);
    return (ScuPlace){place.parent, place.index + 1};
}

/* It covers the canvas, so a selection becomes its mask. */
static bool describe_new_layer(ScuCall *call, ScuLayer *layer, GError **error)
{
    if (call->draft->has_selection) {
        layer->props.mask_unpainted = 0;
        if (!scu_target_fill(call->draft, &(ScuTarget){layer->id, .is_mask = true},
                             (ScuColor){1, 1, 1, 1}, NULL, error))
            return false;
    }
    return scu_call_describe_layer(call, layer->id, error);
}

static const char *const addable_names[] = {"paint", "group", "text", "shapes", "lines", NULL};

static bool add(ScuCall *call, GError **error)
{
    static const struct {
        ScuLayerKind kind;
        const char *title;
    } addable[] = {{SCU_LAYER_PAINT, "Layer"},
                   {SCU_LAYER_GROUP, "Group"},
                   {SCU_LAYER_TEXT, "Text"},
                   {SCU_LAYER_SHAPES, "Shapes"},
                   {SCU_LAYER_LINES, "Lines"}};
    bool is_group = scu_arg_bool(call, "group");
    if (scu_arg_given(call, "kind") && (is_group || scu_arg_given(call, "adjustment")))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "Give only one of \"kind\", \"group\" and \"adjustment\"");
    int choice = is_group ? 1 : scu_arg_choice(call, "kind");
    const ScuAdjustmentKind *described = NULL;
    if (scu_arg_given(call, "adjustment")) {
        if (is_group)
            return scu_fail(error, SCU_ERROR_INVALID, "A group cannot be an adjustment");
        described = scu_adjustment_kind_of(scu_arg(call, "adjustment"), error);
        if (!described)
            return false;
    }
    ScuLayer *layer =
        new_named(call, addable[choice].kind, described ? described->title : addable[choice].title);
    ScuPlace place = place_above(call->draft, call->layer);
    /* Amid clipped layers, one that was not would take them from their base. */
    const ScuLayer *parent = scu_document_find(call->draft, place.parent);
    layer->props.clip = place.index < scu_clipping_end(parent, place.index - 1);
    activate(call, scu_document_insert(call->draft, place, layer));
    return !described || describe_new_layer(call, layer, error);
}

static bool set_one(ScuCall *call, ScuLayerId id, GError **error)
{
    ScuLayer *layer = scu_document_edit_layer(call->draft, id);
    ScuLayerProps props = layer->props;
    scu_fields_read(call->command->fields, call->args, &props);
    if (props.blend == SCU_BLEND_PASS_THROUGH && !layer->children)
        return scu_fail(error, SCU_ERROR_INVALID, "Only a group can be pass-through");
    if (!g_str_equal(props.name, layer->props.name))
        scu_layer_rename_freely(layer, props.name);
    scu_layer_set_props(layer, &props);
    return !scu_arg_given(call, "blending") ||
           scu_layer_change_blending_options(layer, scu_arg(call, "blending"), error);
}

static bool set(ScuCall *call, GError **error)
{
    g_autoptr(GArray) ids = scu_arg_layers(call, "layers", error);
    for (guint i = 0; ids && i < ids->len; i++) {
        if (!set_one(call, id_at(ids, i), error))
            return false;
    }
    bool has_effects = scu_arg_given(call, "effects");
    if (!ids || (has_effects && !scu_call_set_effects(call, ids, error)))
        return false;
    if (!scu_arg_given(call, "adjustment"))
        return !has_effects || scu_call_roughen_for(call, 0, &(ScuDetail){0}, error);
    if (ids->len > 1)
        return scu_fail(error, SCU_ERROR_INVALID, "Set the \"adjustment\" of one layer at a time");
    return scu_call_describe_layer(call, id_at(ids, 0), error);
}

static bool select_layer(ScuCall *call, GError **error)
{
    const ScuLayer *layer = scu_arg_given(call, "name")
                                ? scu_call_find_layer(call, scu_arg(call, "name"), error)
                                : scu_document_find(call->document, call->layer);
    if (!layer)
        return false;
    bool mask = scu_arg_bool(call, "mask");
    if (mask && !layer->props.has_mask)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" has no mask", layer->props.name);
    scu_painting_activate(call->painting, layer->id, mask);
    return true;
}

/* The layer to turn to when the one that was at a place has gone, or 0. */
static ScuLayerId neighbour(const ScuDocument *document, ScuPlace place)
{
    const ScuLayer *parent = scu_document_find(document, place.parent);
    if (scu_layer_child_count(parent) > 0)
        return scu_layer_child(parent, MAX(place.index - 1, 0))->id;
    return place.parent == SCU_ROOT_ID ? 0 : place.parent;
}

static bool delete_layers(ScuCall *call, GError **error)
{
    g_autoptr(GArray) ids = chosen_layers(call, error);
    for (guint i = 0; ids && i < ids->len; i++) {
        if (!scu_document_check_all_unlocked(call->draft, id_at(ids, i), error))
            return false;
        ScuPlace place = scu_document_place_of(call->draft, id_at(ids, i));
        g_autoptr(ScuLayer) removed = scu_document_remove(call->draft, id_at(ids, i));
        if (scu_subtree_holds(removed, call->draft->active)) {
            call->draft->active = neighbour(call->draft, place);
            call->draft->mask_active = false;
        }
    }
    return ids;
}

static bool duplicate(ScuCall *call, GError **error)
{
    g_autoptr(GArray) ids = chosen_layers(call, error);
    for (guint i = 0; ids && i < ids->len; i++) {
        ScuLayer *copy = scu_layer_duplicate(scu_document_find(call->draft, id_at(ids, i)));
        /* A base's copy goes above the layers that are clipped to it, so as not to take them. */
        ScuPlace place = place_above(call->draft, id_at(ids, i));
        if (!copy->props.clip)
            place.index =
                scu_clipping_end(scu_document_find(call->draft, place.parent), place.index - 1);
        g_autofree char *name = g_strconcat(copy->props.name, " copy", NULL);
        scu_layer_rename(copy, name);
        activate(call, scu_document_insert(call->draft, place, copy));
    }
    return ids;
}

/* Takes the layers out of the draft and adds them to a group, in order. */
static void lift(ScuDocument *draft, const GArray *ids, ScuLayer *group)
{
    for (guint i = 0; i < ids->len; i++)
        scu_layer_insert_child(group, -1, scu_document_remove(draft, id_at(ids, i)));
}

static void put_children(ScuDocument *draft, ScuPlace place, const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i++, place.index++)
        scu_document_insert(draft, place, scu_layer_ref(scu_layer_child(group, i)));
}

static bool move(ScuCall *call, GError **error)
{
    bool above = scu_arg_given(call, "above");
    bool below = scu_arg_given(call, "below");
    bool into = scu_arg_given(call, "into");
    if (above + below + into != 1)
        return scu_fail(error, SCU_ERROR_INVALID, "Give one of \"above\", \"below\" and \"into\"");
    const ScuLayer *mark = scu_call_find_layer(call,
                                               scu_arg(call, above   ? "above"
                                                             : below ? "below"
                                                                     : "into"),
                                               error);
    g_autoptr(GArray) ids = mark ? chosen_layers(call, error) : NULL;
    if (!ids)
        return false;
    if (into && !mark->children)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" is not a group", mark->props.name);

    g_autoptr(ScuLayer) moving = scu_layer_new(SCU_LAYER_GROUP, "");
    lift(call->draft, ids, moving);
    const ScuLayer *staying = scu_document_find(call->draft, mark->id);
    if (!staying)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" is itself among what is being moved",
                        mark->props.name);
    put_children(call->draft,
                 into    ? (ScuPlace){mark->id, scu_layer_child_count(staying)}
                 : above ? place_above(call->draft, mark->id)
                         : scu_document_place_of(call->draft, mark->id),
                 moving);
    return true;
}

static bool group_layers(ScuCall *call, GError **error)
{
    g_autoptr(GArray) ids = chosen_layers(call, error);
    if (!ids)
        return false;
    ScuLayer *group = new_named(call, SCU_LAYER_GROUP, "Group");
    group->props.blend = SCU_BLEND_PASS_THROUGH;
    ScuPlace place = place_above(call->draft, id_at(ids, ids->len - 1));
    activate(call, scu_document_insert(call->draft, place, group));
    lift(call->draft, ids, group);
    /* Layers that were clipped to one left outside stay so, through the group. */
    group->props.clip = scu_layer_child(group, 0)->props.clip &&
                        scu_clipping_end(group, 0) == scu_layer_child_count(group);
    for (guint i = 0; group->props.clip && i < ids->len; i++)
        scu_document_edit_layer(call->draft, id_at(ids, i))->props.clip = false;
    return true;
}

static bool ungroup(ScuCall *call, GError **error)
{
    g_autoptr(GArray) ids = chosen_layers(call, error);
    for (guint i = 0; ids && i < ids->len; i++) {
        if (!scu_document_check_unlocked(call->draft, id_at(ids, i), error))
            return false;
        ScuPlace place = scu_document_place_of(call->draft, id_at(ids, i));
        g_autoptr(ScuLayer) group = scu_document_remove(call->draft, id_at(ids, i));
        if (!group->children)
            return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" is not a group", group->props.name);
        put_children(call->draft, place, group);
        for (int j = 0; j < scu_layer_child_count(group); j++) {
            ScuLayer *child = scu_document_edit_layer(call->draft, scu_layer_child(group, j)->id);
            child->props.clip |= group->props.clip;
            child->props.visible &= group->props.visible;
            child->props.draft |= group->props.draft;
            activate(call, child->id);
        }
    }
    return ids;
}

static bool merge_down(ScuCall *call, GError **error)
{
    ScuPlace place = scu_document_place_of(call->document, call->layer);
    if (place.index == 0)
        return scu_fail(error, SCU_ERROR_INVALID, "There is no layer below \"%s\" to merge with",
                        scu_document_find(call->document, call->layer)->props.name);
    const ScuLayer *parent = scu_document_find(call->document, place.parent);
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(ScuLayerId));
    g_array_append_vals(
        ids, (ScuLayerId[]){scu_layer_child(parent, place.index - 1)->id, call->layer}, 2);
    return scu_merge_layers(call->draft, ids, call->progress, error);
}

static bool merge(ScuCall *call, GError **error)
{
    g_autoptr(GArray) ids = scu_arg_layers(call, "layers", error);
    return ids && scu_merge_layers(call->draft, ids, call->progress, error);
}

static bool rasterize(ScuCall *call, GError **error)
{
    g_autoptr(GArray) ids = scu_arg_layers(call, "layers", error);
    for (guint i = 0; ids && i < ids->len; i++) {
        if (!scu_document_check_unlocked(call->draft, id_at(ids, i), error))
            return false;
        ScuLayer *layer = scu_document_edit_layer(call->draft, id_at(ids, i));
        if (scu_layer_is_live(layer))
            scu_live_layer_rasterize(layer);
        else if (layer->kind == SCU_LAYER_FILL)
            scu_layer_drop_description(layer);
        else if (layer->kind != SCU_LAYER_PAINT)
            return scu_fail(error, SCU_ERROR_INVALID,
                            "\"%s\" has no pixels of its own: merge it instead", layer->props.name);
    }
    return ids;
}

static bool flatten(ScuCall *call, GError **error)
{
    return scu_document_flatten(call->draft, call->progress, error);
}

const ScuCommand scu_layer_commands[] = {
    {"layer.add",
     "Adds an empty layer above the active one, makes it active, and replies with its `id`. A "
     "layer added among clipped layers is clipped too.",
     SCU_COMMAND_EDIT, add,
     SCU_FIELDS({"name", SCU_FIELD_TEXT, "Its name."},
                {"kind", SCU_FIELD_CHOICE,
                 "The kind of layer. Text, shapes and lines [stay "
                 "editable](live-layers.md#text-shapes-and-lines).",
                 .fallback = "\"paint\"", .choices = addable_names},
                {"group", SCU_FIELD_BOOL, "Adds an empty group instead."},
                {"adjustment", SCU_FIELD_OBJECT,
                 "Adds an adjustment or fill layer instead. Give a `kind`, such as \"curves\", and "
                 "the arguments of `adjust.KIND`. A selection becomes its mask."}),
     .on_layer = true},
    {"layer.select",
     "Makes a layer active. It adds no undo step. If several layers have the name, it takes the "
     "highest.",
     SCU_COMMAND_PAINTING, select_layer,
     SCU_FIELDS({"name", SCU_FIELD_TEXT, "Its name."},
                {"mask", SCU_FIELD_BOOL, "Makes its mask the target of painting."}),
     .on_layer = true},
    {"layer.set", "Changes a layer's properties. Those that are left out stay as they are.",
     SCU_COMMAND_EDIT, set, scu_layer_fields + 1,
     SCU_FIELDS(
         {"layers", SCU_FIELD_LIST, "The names or ids of several layers or groups to act on."},
         {"effects", SCU_FIELD_LIST,
          "Its [effects](effects.md), in place of any that it has, such as `[{\"kind\": "
          "\"outline\", \"size\": 10, \"color\": \"#ff0000\"}]`."},
         {"blending", SCU_FIELD_OBJECT,
          "The [blending options](live-layers.md#blending-options) to change."},
         {"adjustment", SCU_FIELD_OBJECT,
          "The settings of an adjustment or fill layer, as in `layer.add`. With no `kind`, only "
          "the given settings change."}),
     .on_layer = true},
    {"layer.delete", "Deletes layers. If none is left, an empty layer is added.", SCU_COMMAND_EDIT,
     delete_layers, scu_layers_field, .on_layer = true},
    {"layer.duplicate", "Puts a copy above each layer, and replies with the `id` of the last.",
     SCU_COMMAND_EDIT, duplicate, scu_layers_field, .on_layer = true},
    {"layer.move", "Moves layers to another place in the tree.", SCU_COMMAND_EDIT, move,
     SCU_FIELDS({"above", SCU_FIELD_LAYER, "The layer to put them just above."},
                {"below", SCU_FIELD_LAYER, "The layer to put them just below."},
                {"into", SCU_FIELD_LAYER, "The group to put them at the top of."}),
     scu_layers_field, .on_layer = true},
    {"layer.group",
     "Puts layers into a new pass-through group, makes it active, and replies with its `id`.",
     SCU_COMMAND_EDIT, group_layers, SCU_FIELDS({"name", SCU_FIELD_TEXT, "The group's name."}),
     scu_layers_field, .on_layer = true},
    {"layer.ungroup", "Replaces groups by their layers. A group's opacity, mode and mask are lost.",
     SCU_COMMAND_EDIT, ungroup, scu_layers_field, .on_layer = true},
    {"layer.rasterize",
     "Turns text, shapes, line and fill layers into plain paint, with the pixels that they have.",
     SCU_COMMAND_EDIT, rasterize, scu_layers_field, .on_layer = true},
    {"layer.merge_down",
     "Merges a layer into the one below, which becomes active. Masks and opacities go into the "
     "paint, so that the picture stays the same.",
     SCU_COMMAND_EDIT, merge_down, .on_layer = true},
    {"layer.merge",
     "Merges several layers into the lowest of them, or a group, a fill or a layer with effects "
     "into one layer of paint.",
     SCU_COMMAND_EDIT, merge, scu_layers_field, .on_layer = true},
    {"layer.flatten",
     "Leaves one layer with the same picture, or one for each frame of an animation. Hidden layers "
     "and drafts are dropped.",
     SCU_COMMAND_EDIT, flatten},
    {0},
};
