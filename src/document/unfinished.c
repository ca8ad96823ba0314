#include "document/unfinished.h"

/* Printing numbers is the slow part of writing JSON, and a liquify has thousands. So the painting's
 * thread only sets them aside. JSON never has this character as it is. */
static const char number_mark = '\1';

static void append_string(GString *text, const char *string, size_t length)
{
    g_autoptr(json_object) value = json_object_new_string_len(string, (int)length);
    g_string_append(text, scu_json_text(value));
}

static void append_value(ScuUnfinished *to, json_object *value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    switch (json_object_get_type(value)) {
    case json_type_double:
        g_string_append_c(to->text, number_mark);
        g_array_append_vals(to->numbers, &(double){json_object_get_double(value)}, 1);
        break;
    case json_type_int:
        g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, json_object_get_int64(value));
        g_string_append(to->text, digits);
        break;
    case json_type_string:
        append_string(to->text, json_object_get_string(value), json_object_get_string_len(value));
        break;
    case json_type_array:
        g_string_append_c(to->text, '[');
        for (size_t i = 0; i < json_object_array_length(value); i++) {
            if (i > 0)
                g_string_append_c(to->text, ',');
            append_value(to, json_object_array_get_idx(value, i));
        }
        g_string_append_c(to->text, ']');
        break;
    case json_type_object:
        g_string_append_c(to->text, '{');
        const char *separator = "";
        json_object_object_foreach(value, name, member) {
            g_string_append(to->text, separator);
            append_string(to->text, name, strlen(name));
            g_string_append_c(to->text, ':');
            append_value(to, member);
            separator = ",";
        }
        g_string_append_c(to->text, '}');
        break;
    default:
        g_string_append(to->text, !value                           ? "null"
                                  : json_object_get_boolean(value) ? "true"
                                                                   : "false");
    }
}

ScuUnfinished *scu_unfinished_new_command(json_object *command, int attempts)
{
    ScuUnfinished *unfinished = g_atomic_rc_box_new(ScuUnfinished);
    *unfinished = (ScuUnfinished){NULL, g_string_new(NULL),
                                  g_array_new(false, false, sizeof(double)), attempts};
    append_value(unfinished, command);
    return unfinished;
}

ScuUnfinished *scu_unfinished_new_change(ScuChange *taken)
{
    ScuUnfinished *unfinished = g_atomic_rc_box_new0(ScuUnfinished);
    unfinished->change = taken;
    return unfinished;
}

ScuUnfinished *scu_unfinished_ref(ScuUnfinished *unfinished)
{
    return unfinished ? g_atomic_rc_box_acquire(unfinished) : NULL;
}

static void clear_unfinished(void *data)
{
    ScuUnfinished *unfinished = data;
    if (unfinished->change) {
        scu_change_unref(unfinished->change);
    } else {
        g_string_free(unfinished->text, true);
        g_array_unref(unfinished->numbers);
    }
}

void scu_unfinished_unref(ScuUnfinished *unfinished)
{
    if (unfinished)
        g_atomic_rc_box_release_full(unfinished, clear_unfinished);
}

/* As it was most likely written, and still no integer. */
static void append_number(GString *json, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", number), NULL) != number)
        g_ascii_dtostr(digits, sizeof digits, number);
    g_string_append(g_string_append(json, digits), strpbrk(digits, ".e") ? "" : ".0");
}

char *scu_unfinished_command(const ScuUnfinished *unfinished)
{
    GString *json = g_string_new(NULL);
    const double *number = (const double *)unfinished->numbers->data;
    for (const char *next = unfinished->text->str; *next; next++) {
        if (*next == number_mark)
            append_number(json, *number++);
        else
            g_string_append_c(json, *next);
    }
    return g_string_free(json, false);
}
