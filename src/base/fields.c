#include "base/fields.h"

#include "base/error.h"
#include "base/spelling.h"

#include <math.h>

static bool is_between(json_object *value, double min, double max)
{
    return scu_json_is_number(value) && json_object_get_double(value) >= min &&
           json_object_get_double(value) <= max;
}

static bool is_tuple(json_object *value, size_t count, double min, double max)
{
    if (!json_object_is_type(value, json_type_array) || json_object_array_length(value) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!is_between(json_object_array_get_idx(value, i), min, max))
            return false;
    }
    return true;
}

static void read_tuple(json_object *value, double *numbers)
{
    for (size_t i = 0; i < json_object_array_length(value); i++)
        numbers[i] = json_object_get_double(json_object_array_get_idx(value, i));
}

static bool is_text(json_object *value)
{
    return json_object_is_type(value, json_type_string) &&
           g_utf8_validate(json_object_get_string(value), json_object_get_string_len(value), NULL);
}

static bool read_hex_color(const char *text, double channels[4])
{
    size_t length = strlen(text);
    if (text[0] != '#' || (length != 7 && length != 9))
        return false;
    for (size_t i = 1; i < length; i += 2) {
        if (!g_ascii_isxdigit(text[i]) || !g_ascii_isxdigit(text[i + 1]))
            return false;
        channels[i / 2] =
            (16 * g_ascii_xdigit_value(text[i]) + g_ascii_xdigit_value(text[i + 1])) / 255.0;
    }
    return true;
}

bool scu_color_from_json(json_object *value, ScuColor *color)
{
    double channels[4] = {0, 0, 0, value ? 1 : 0};
    if (is_tuple(value, 3, 0, 1) || is_tuple(value, 4, 0, 1))
        read_tuple(value, channels);
    else if (value && !(is_text(value) && read_hex_color(json_object_get_string(value), channels)))
        return false;
    *color = (ScuColor){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

int scu_field_choice(const ScuField *field, json_object *value)
{
    for (int i = 0; field->choices[i]; i++) {
        if (g_str_equal(field->choices[i], json_object_get_string(value)))
            return i;
    }
    return -1;
}

const ScuField *scu_field_find(const ScuField *fields, const char *name)
{
    for (; fields && fields->name; fields++) {
        if (g_str_equal(fields->name, name))
            return fields;
    }
    return NULL;
}

static bool must_be(const ScuField *field, const char *expected, GError **error)
{
    return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" must be %s", field->name, expected);
}

static bool must_be_in_range(const ScuField *field, const char *expected, GError **error)
{
    g_autoptr(json_object) min = scu_json_number(field->min);
    g_autoptr(json_object) max = scu_json_number(field->max);
    return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" must be %s from %s to %s", field->name,
                    expected, scu_json_text(min), scu_json_text(max));
}

static bool check_tuple(const ScuField *field, json_object *value, GError **error)
{
    if (is_tuple(value, field->count, field->min, field->max))
        return true;
    g_autofree char *expected = g_strdup_printf("a list of %d numbers", field->count);
    return must_be_in_range(field, expected, error);
}

bool scu_field_check(const ScuField *field, json_object *value, GError **error)
{
    switch (field->type) {
    case SCU_FIELD_BOOL:
        return json_object_is_type(value, json_type_boolean) ||
               must_be(field, "true or false", error);
    case SCU_FIELD_INT:
        return (is_between(value, field->min, field->max) &&
                fmod(json_object_get_double(value), 1) == 0) ||
               must_be_in_range(field, "a whole number", error);
    case SCU_FIELD_NUMBER:
        return is_between(value, field->min, field->max) ||
               must_be_in_range(field, "a number", error);
    case SCU_FIELD_TEXT:
        return is_text(value) || must_be(field, "text", error);
    case SCU_FIELD_PATH:
        /* A file's name need not be UTF-8. */
        return (json_object_get_string_len(value) > 0 &&
                strlen(json_object_get_string(value)) ==
                    (size_t)json_object_get_string_len(value)) ||
               must_be(field, "the name of a file", error);
    case SCU_FIELD_CHOICE:
        if (!is_text(value))
            return must_be(field, "text", error);
        return scu_field_choice(field, value) >= 0 ||
               scu_fail_unknown(error, field->name, json_object_get_string(value), field->choices);
    case SCU_FIELD_COLOR:
        return ((value || !field->required) && scu_color_from_json(value, &(ScuColor){0})) ||
               must_be(field, "\"#rrggbb\", \"#rrggbbaa\" or [r, g, b, a] from 0 to 1", error);
    case SCU_FIELD_TUPLE:
        return check_tuple(field, value, error);
    case SCU_FIELD_LIST:
        return json_object_is_type(value, json_type_array) || must_be(field, "a list", error);
    case SCU_FIELD_OBJECT:
        return json_object_is_type(value, json_type_object) || must_be(field, "an object", error);
    case SCU_FIELD_LAYER:
        return is_text(value) || is_between(value, 1, UINT32_MAX) ||
               must_be(field, "a layer's name or id", error);
    }
    g_assert_not_reached();
}

bool scu_fields_check_member(const ScuField *const *tables, const char *name, json_object *value,
                             const char *what, GError **error)
{
    for (const ScuField *const *table = tables; *table; table++) {
        const ScuField *field = scu_field_find(*table, name);
        if (field)
            return scu_field_check(field, value, error);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; *tables; tables++) {
        for (const ScuField *field = *tables; field->name; field++)
            g_ptr_array_add(names, (char *)field->name);
    }
    g_ptr_array_add(names, NULL);
    return scu_fail_unknown(error, what, name, (const char *const *)names->pdata);
}

bool scu_fields_check(const ScuField *const *tables, json_object *object, const char *what,
                      GError **error)
{
    if (!json_object_is_type(object, json_type_object))
        return scu_fail(error, SCU_ERROR_INVALID, "Expected a JSON object");
    json_object_object_foreach(object, name, value) {
        if (!scu_fields_check_member(tables, name, value, what, error))
            return false;
    }
    for (; *tables; tables++) {
        for (const ScuField *field = *tables; field->name; field++) {
            if (field->required && !json_object_object_get_ex(object, field->name, NULL))
                return scu_fail(error, SCU_ERROR_INVALID, "Missing %s \"%s\"", what, field->name);
        }
    }
    return true;
}

void scu_fields_read(const ScuField *fields, json_object *object, void *values)
{
    for (const ScuField *field = fields; field->name; field++) {
        json_object *value;
        if (!json_object_object_get_ex(object, field->name, &value))
            continue;
        void *member = (char *)values + field->offset;
        switch (field->type) {
        case SCU_FIELD_BOOL:
            *(bool *)member = json_object_get_boolean(value);
            break;
        case SCU_FIELD_INT:
            *(int *)member = json_object_get_int(value);
            break;
        case SCU_FIELD_NUMBER:
            *(double *)member = json_object_get_double(value);
            break;
        case SCU_FIELD_TEXT:
        case SCU_FIELD_PATH:
            *(const char **)member = json_object_get_string(value);
            break;
        case SCU_FIELD_CHOICE:
            *(int *)member = scu_field_choice(field, value);
            break;
        case SCU_FIELD_COLOR:
            scu_color_from_json(value, member);
            break;
        case SCU_FIELD_TUPLE:
            read_tuple(value, member);
            break;
        default:
            break;
        }
    }
}

static json_object *write_field(const ScuField *field, const void *values)
{
    const void *member = (const char *)values + field->offset;
    switch (field->type) {
    case SCU_FIELD_BOOL:
        return json_object_new_boolean(*(const bool *)member);
    case SCU_FIELD_INT:
        return json_object_new_int(*(const int *)member);
    case SCU_FIELD_NUMBER:
        return scu_json_number(*(const double *)member);
    case SCU_FIELD_TEXT:
    case SCU_FIELD_PATH:
        return json_object_new_string(*(const char *const *)member);
    case SCU_FIELD_CHOICE:
        return json_object_new_string(field->choices[*(const int *)member]);
    case SCU_FIELD_COLOR: {
        const ScuColor *color = member;
        return scu_json_numbers((double[]){color->r, color->g, color->b, color->a}, 4);
    }
    case SCU_FIELD_TUPLE:
        return scu_json_numbers(member, field->count);
    default:
        return NULL;
    }
}

static bool field_equal(const ScuField *field, const void *a, const void *b)
{
    const void *left = (const char *)a + field->offset;
    const void *right = (const char *)b + field->offset;
    switch (field->type) {
    case SCU_FIELD_BOOL:
        return *(const bool *)left == *(const bool *)right;
    case SCU_FIELD_INT:
    case SCU_FIELD_CHOICE:
        return *(const int *)left == *(const int *)right;
    case SCU_FIELD_NUMBER:
        return *(const double *)left == *(const double *)right;
    case SCU_FIELD_TEXT:
    case SCU_FIELD_PATH:
        return g_strcmp0(*(const char *const *)left, *(const char *const *)right) == 0;
    case SCU_FIELD_COLOR:
        return memcmp(left, right, sizeof(ScuColor)) == 0;
    case SCU_FIELD_TUPLE:
        return memcmp(left, right, field->count * sizeof(double)) == 0;
    default:
        return true;
    }
}

json_object *scu_fields_write(const ScuField *fields, const void *values, const void *defaults)
{
    json_object *object = json_object_new_object();
    for (const ScuField *field = fields; field->name; field++) {
        if (!defaults || !field_equal(field, values, defaults))
            json_object_object_add(object, field->name, write_field(field, values));
    }
    return object;
}

bool scu_fields_equal(const ScuField *fields, const void *a, const void *b)
{
    for (const ScuField *field = fields; field->name; field++) {
        if (!field_equal(field, a, b))
            return false;
    }
    return true;
}
