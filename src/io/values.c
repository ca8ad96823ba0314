#include "io/values.h"

#include "base/json.h"

json_object *scu_member(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

double scu_member_number(json_object *object, const char *key, double fallback)
{
    json_object *value = scu_member(object, key);
    bool fits = scu_json_is_number(value) || json_object_is_type(value, json_type_boolean);
    return fits ? json_object_get_double(value) : fallback;
}

bool scu_member_flag(json_object *object, const char *key, bool fallback)
{
    return scu_member_number(object, key, fallback) != 0;
}

const char *scu_member_text(json_object *object, const char *key, const char *fallback)
{
    json_object *value = scu_member(object, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : fallback;
}

const uint8_t *scu_member_data(json_object *object, const char *key, size_t *size)
{
    *size = (size_t)json_object_get_string_len(scu_member(object, key));
    return (const uint8_t *)scu_member_text(object, key, NULL);
}

json_object *scu_item(json_object *list, size_t index)
{
    return index < (size_t)scu_json_length(list) ? json_object_array_get_idx(list, index) : NULL;
}
