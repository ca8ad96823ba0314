#include "command/effects-argument.h"

#include "command/descriptions.h"
#include "document/layer-effects.h"
#include "io/values.h"

static json_object *image_of(json_object *effect)
{
    return scu_member(scu_member(effect, "pattern"), "image");
}

json_object *scu_describe_effects(const ScuLayer *layer)
{
    json_object *list = scu_layer_effects_to_json(layer);
    for (int i = 0; i < scu_json_length(list); i++) {
        if (image_of(scu_item(list, i)))
            json_object_object_del(image_of(scu_item(list, i)), "pixels");
    }
    return list;
}

/* An image as `info` gave it stands for the one that the layer has. */
static void restore_image(json_object *effect, const ScuLayer *layer)
{
    if (!image_of(effect) || scu_member(image_of(effect), "pixels"))
        return;
    g_autoptr(json_object) described = scu_describe_effects(layer);
    g_autoptr(json_object) whole = scu_layer_effects_to_json(layer);
    for (int i = 0; i < scu_json_length(whole); i++) {
        if (json_object_equal(image_of(scu_item(described, i)), image_of(effect))) {
            json_object_object_add(scu_member(effect, "pattern"), "image",
                                   json_object_get(image_of(scu_item(whole, i))));
            return;
        }
    }
}

static bool read_pattern_file(ScuCall *call, json_object *effect, GError **error)
{
    json_object *given = scu_member(effect, "pattern");
    if (!scu_member(given, "path"))
        return true;
    json_object_object_add(given, "kind", json_object_new_string("pattern"));
    json_object *pattern = scu_call_read_description(call, given, error);
    if (pattern) {
        json_object_object_del(pattern, "kind");
        json_object_object_add(effect, "pattern", pattern);
    }
    return pattern;
}

static bool set_effects(ScuCall *call, ScuLayerId id, GError **error)
{
    if (!scu_document_check_unlocked(call->draft, id, error))
        return false;
    ScuLayer *layer = scu_document_edit_layer(call->draft, id);
    g_autoptr(json_object) list = NULL;
    json_object_deep_copy(scu_arg(call, "effects"), &list, NULL);
    if (layer->kind == SCU_LAYER_ADJUSTMENT && scu_json_length(list) > 0)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" is an adjustment layer, which has no shape for effects to follow",
                        layer->props.name);
    for (int i = 0; i < MIN(scu_json_length(list), SCU_MAX_EFFECTS); i++) {
        restore_image(scu_item(list, i), layer);
        if (!read_pattern_file(call, scu_item(list, i), error))
            return false;
    }
    return scu_layer_set_effects(layer, list, error);
}

bool scu_call_set_effects(ScuCall *call, const GArray *ids, GError **error)
{
    for (guint i = 0; i < ids->len; i++) {
        if (!set_effects(call, g_array_index(ids, ScuLayerId, i), error))
            return false;
    }
    return true;
}
