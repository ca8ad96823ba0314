#include "base/json.h"

#include <scumble/json.h>

static void append_value(GString *text, json_object *taken)
{
    g_string_append(text, json_object_to_json_string_ext(taken, JSON_C_TO_STRING_PLAIN));
    json_object_put(taken);
}

json_object *scu_json_format_va(const char *format, va_list values)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *c = format; *c; c++) {
        if (*c != '%') {
            g_string_append_c(text, *c == '\'' ? '"' : *c);
            continue;
        }
        const char *string = NULL;
        switch (*++c) {
        case 'd':
            append_value(text, json_object_new_int(va_arg(values, int)));
            break;
        case 'u':
            append_value(text, json_object_new_int64(va_arg(values, unsigned)));
            break;
        case 'i':
            append_value(text, json_object_new_boolean(va_arg(values, int) != 0));
            break;
        case 'f':
            append_value(text, json_object_new_double(va_arg(values, double)));
            break;
        case 's':
            string = va_arg(values, const char *);
            append_value(text, string ? json_object_new_string(string) : NULL);
            break;
        case 'p':
            append_value(text, va_arg(values, json_object *));
            break;
        default:
            g_return_val_if_reached(NULL);
        }
    }
    json_object *value = json_tokener_parse(text->str);
    g_warn_if_fail(value != NULL);
    return value;
}

json_object *scu_json_format(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    json_object *value = scu_json_format_va(format, values);
    va_end(values);
    return value;
}

void scu_json_add(json_object *object, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autoptr(json_object) members = scu_json_format_va(format, values);
    va_end(values);
    json_object_object_foreach(members, name, value)
        json_object_object_add(object, name, json_object_get(value));
}

json_object *scu_json_points(const ScuPoint *points, int count)
{
    json_object *list = json_object_new_array();
    for (int i = 0; i < count; i++)
        json_object_array_add(list, scu_json_numbers((double[]){points[i].x, points[i].y}, 2));
    return list;
}

json_object *scu_json_color(ScuColor color)
{
    return scu_json_numbers((double[]){color.r, color.g, color.b, color.a}, 4);
}

double scu_json_get_number(json_object *object, const char *name)
{
    return json_object_get_double(json_object_object_get(object, name));
}

int scu_json_get_int(json_object *object, const char *name)
{
    return json_object_get_int(json_object_object_get(object, name));
}

bool scu_json_get_bool(json_object *object, const char *name)
{
    return json_object_get_boolean(json_object_object_get(object, name));
}

const char *scu_json_get_text(json_object *object, const char *name)
{
    return json_object_get_string(json_object_object_get(object, name));
}

int scu_json_length(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? (int)json_object_array_length(list) : 0;
}

bool scu_json_read_numbers(json_object *list, double *numbers, int count)
{
    if (scu_json_length(list) != count)
        return false;
    for (int i = 0; i < count; i++)
        numbers[i] = json_object_get_double(json_object_array_get_idx(list, i));
    return true;
}

bool scu_json_read_color(json_object *list, ScuColor *color)
{
    double rgba[4];
    if (!scu_json_read_numbers(list, rgba, 4))
        return false;
    *color = (ScuColor){CLAMP(rgba[0], 0, 1), CLAMP(rgba[1], 0, 1), CLAMP(rgba[2], 0, 1),
                        CLAMP(rgba[3], 0, 1)};
    return true;
}
