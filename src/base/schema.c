/* JSON Schemas from tables of fields. */
#include "base/fields.h"

static const char *const type_schemas[] = {
    [SCU_FIELD_BOOL] = "{'type': 'boolean'}",
    [SCU_FIELD_INT] = "{'type': 'integer'}",
    [SCU_FIELD_NUMBER] = "{'type': 'number'}",
    [SCU_FIELD_TEXT] = "{'type': 'string'}",
    [SCU_FIELD_CHOICE] = "{'type': 'string', 'enum': []}",
    [SCU_FIELD_COLOR] = "{'title': 'colour', 'type': ['string', 'array', 'null'], 'items': {}}",
    [SCU_FIELD_TUPLE] = "{'type': 'array', 'items': {'type': 'number'}}",
    [SCU_FIELD_PATH] = "{'title': 'path', 'type': 'string'}",
    [SCU_FIELD_LIST] = "{'type': 'array', 'items': {}}",
    [SCU_FIELD_OBJECT] = "{'type': 'object'}",
    [SCU_FIELD_LAYER] = "{'title': 'layer', 'type': ['string', 'integer']}",
};

static void add_range(json_object *schema, const ScuField *field)
{
    json_object_object_add(schema, "minimum", scu_json_number(field->min));
    json_object_object_add(schema, "maximum", scu_json_number(field->max));
}

static json_object *field_schema(const ScuField *field)
{
    json_object *schema = json_tokener_parse(type_schemas[field->type]);
    json_object_object_add(schema, "description", json_object_new_string(field->help));
    if (field->fallback)
        json_object_object_add(schema, "default", json_tokener_parse(field->fallback));
    if (field->type == SCU_FIELD_INT || field->type == SCU_FIELD_NUMBER)
        add_range(schema, field);
    if (field->type == SCU_FIELD_TUPLE) {
        add_range(json_object_object_get(schema, "items"), field);
        json_object_object_add(schema, "minItems", json_object_new_int(field->count));
        json_object_object_add(schema, "maxItems", json_object_new_int(field->count));
    }
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        json_object_array_add(json_object_object_get(schema, "enum"),
                              json_object_new_string(*choice));
    return schema;
}

json_object *scu_fields_schema(const ScuField *const *tables)
{
    json_object *schema = json_tokener_parse(
        "{'type': 'object', 'properties': {}, 'required': [], 'additionalProperties': false}");
    for (; *tables; tables++) {
        for (const ScuField *field = *tables; field->name; field++) {
            json_object_object_add(json_object_object_get(schema, "properties"), field->name,
                                   field_schema(field));
            if (field->required)
                json_object_array_add(json_object_object_get(schema, "required"),
                                      json_object_new_string(field->name));
        }
    }
    return schema;
}
