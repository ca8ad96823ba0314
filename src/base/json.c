#include "base/json.h"

#include "base/error.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

json_object *scu_json_parse(const char *text, gssize length, GError **error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    /* Where the text ends within a comment, json-c steps past the end and gives whatever value it
     * was in. The newline ends one kind of comment, and the other is refused below. */
    g_autofree char *given = g_strndup(text, length < 0 ? strlen(text) : (size_t)length);
    g_autofree char *ended = g_strconcat(given, "\n", NULL);
    const char *start = ended + (g_str_has_prefix(ended, byte_order_mark) ? 3 : 0);
    if (!g_utf8_validate(start, -1, NULL)) {
        scu_set_error(error, SCU_ERROR_INVALID, "The text is not UTF-8");
        return NULL;
    }

    /* Groups nest by an object and a list a level. */
    g_autoptr(json_tokener) tokener = json_tokener_new_ex(2 * SCU_MAX_GROUP_DEPTH + 16);
    g_autoptr(json_object) value = json_tokener_parse_ex(tokener, start, -1);
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    size_t size = strlen(start);
    if (value && end == size)
        return g_steal_pointer(&value);

    const char *reason = fault != json_tokener_success ? json_tokener_error_desc(fault)
                         : end > size                  ? "a comment is not closed"
                         : value                       ? "more text follows the value"
                                                       : "the value is null";
    scu_set_error(error, SCU_ERROR_INVALID, "Not valid JSON at byte %zu: %s", MIN(end + 1, size),
                  reason);
    return NULL;
}

const char *scu_json_text(json_object *value)
{
    return json_object_to_json_string_ext(value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

json_object *scu_json_number(double value)
{
    /* "-0" would be read back as the integer 0, and a saved painting would then differ. */
    if (value == 0)
        value = 0;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return json_object_new_double_s(value, g_ascii_formatd(text, sizeof text, "%.15g", value));
}

json_object *scu_json_numbers(const double *values, int count)
{
    json_object *list = json_object_new_array_ext(count);
    for (int i = 0; i < count; i++)
        json_object_array_add(list, scu_json_number(values[i]));
    return list;
}

json_object *scu_json_rect(ScuRect rect)
{
    return scu_json_numbers((double[]){rect.x, rect.y, rect.width, rect.height}, 4);
}

json_object *scu_json_texts(char *const *texts, size_t count)
{
    json_object *list = json_object_new_array();
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = g_utf8_make_valid(texts[i], -1);
        json_object_array_add(list, json_object_new_string(text));
    }
    return list;
}

bool scu_json_is_number(json_object *value)
{
    return json_object_is_type(value, json_type_int) ||
           (json_object_is_type(value, json_type_double) &&
            isfinite(json_object_get_double(value)));
}
