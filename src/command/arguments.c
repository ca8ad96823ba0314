#include "command/table.h"

#include <math.h>

static const ScuField *field_named(const ScuCall *call, const char *name)
{
    ScuArgumentTables arguments = scu_command_arguments(call->command);
    for (const ScuField **table = arguments.tables; *table; table++) {
        const ScuField *field = scu_field_find(*table, name);
        if (field)
            return field;
    }
    g_error("%s has no argument \"%s\"", call->command->name, name);
}

bool scu_arg_given(const ScuCall *call, const char *name)
{
    return json_object_object_get_ex(call->args, name, NULL);
}

json_object *scu_arg(const ScuCall *call, const char *name)
{
    json_object *value;
    if (json_object_object_get_ex(call->args, name, &value) ||
        json_object_object_get_ex(call->fallbacks, name, &value))
        return value;
    const char *fallback = field_named(call, name)->fallback;
    value = fallback ? json_tokener_parse(fallback) : NULL;
    json_object_object_add(call->fallbacks, name, value);
    return value;
}

bool scu_arg_bool(const ScuCall *call, const char *name)
{
    return json_object_get_boolean(scu_arg(call, name));
}

int scu_arg_int(const ScuCall *call, const char *name)
{
    return json_object_get_int(scu_arg(call, name));
}

double scu_arg_number(const ScuCall *call, const char *name)
{
    return json_object_get_double(scu_arg(call, name));
}

const char *scu_arg_text(const ScuCall *call, const char *name)
{
    return json_object_get_string(scu_arg(call, name));
}

int scu_arg_choice(const ScuCall *call, const char *name)
{
    json_object *value = scu_arg(call, name);
    return value ? scu_field_choice(field_named(call, name), value) : 0;
}

ScuColor scu_arg_color(const ScuCall *call, const char *name)
{
    ScuColor color = {0};
    scu_color_from_json(scu_arg(call, name), &color);
    return color;
}

void scu_arg_tuple(const ScuCall *call, const char *name, double *numbers)
{
    json_object *value = scu_arg(call, name);
    for (int i = 0; i < field_named(call, name)->count; i++)
        numbers[i] = value ? json_object_get_double(json_object_array_get_idx(value, i)) : 0;
}

const ScuLayer *scu_call_find_layer(const ScuCall *call, json_object *name_or_id, GError **error)
{
    if (json_object_is_type(name_or_id, json_type_string))
        return scu_document_find_named(call->document, json_object_get_string(name_or_id), error);
    int64_t id = scu_json_is_number(name_or_id) ? json_object_get_int64(name_or_id) : 0;
    const ScuLayer *layer = id >= SCU_FIRST_LAYER_ID && id <= UINT32_MAX
                                ? scu_document_find(call->document, (ScuLayerId)id)
                                : NULL;
    if (layer && layer->kind != SCU_LAYER_SAVED_SELECTION)
        return layer;
    scu_set_error(error, SCU_ERROR_NOT_FOUND, "There is no layer %s", scu_json_text(name_or_id));
    return NULL;
}

/* Each name gives the layer that scu_document_find_named() would. */
static GHashTable *layers_by_name(const ScuDocument *document)
{
    GHashTable *named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    g_ptr_array_add(layers, (void *)scu_document_find(document, document->active));
    for (guint i = 0; i < layers->len; i++)
        g_hash_table_insert(named, (char *)scu_layer_props(layers->pdata[i])->name,
                            layers->pdata[i]);
    return named;
}

GArray *scu_arg_layers(const ScuCall *call, const char *name, GError **error)
{
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(ScuLayerId));
    json_object *list = scu_arg(call, name);
    if (!list)
        g_array_append_vals(ids, &call->layer, 1);
    g_autoptr(GHashTable) named = NULL;
    for (size_t i = 0; list && i < json_object_array_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        const ScuLayer *layer = NULL;
        if (json_object_is_type(item, json_type_string)) {
            named = named ? named : layers_by_name(call->document);
            layer = g_hash_table_lookup(named, json_object_get_string(item));
        }
        if (!layer && !(layer = scu_call_find_layer(call, item, error)))
            return NULL;
        g_array_append_vals(ids, &layer->id, 1);
    }
    if (ids->len > 0)
        return g_steal_pointer(&ids);
    scu_set_error(error, SCU_ERROR_INVALID, "\"%s\" must name at least one layer", name);
    return NULL;
}

void scu_reply(ScuCall *call, const char *name, json_object *taken)
{
    json_object_object_add(call->reply, name, taken);
}

void scu_reply_members(ScuCall *call, json_object *taken)
{
    g_autoptr(json_object) object = taken;
    json_object_object_foreach(object, name, value)
        scu_reply(call, name, json_object_get(value));
}

json_object *scu_json_hex_color(ScuColor color)
{
    g_autofree char *hex = g_strdup_printf("#%02lx%02lx%02lx", lrint(color.r * UINT8_MAX),
                                           lrint(color.g * UINT8_MAX), lrint(color.b * UINT8_MAX));
    return json_object_new_string(hex);
}
