#include "formats/layered/engine-data.h"

#include "io/packing.h"

#include <math.h>

/* A text of 2,000 runs holds some 70,000 values. */
enum { MAX_DEPTH = 32, MAX_VALUES = 500000, MAX_WORD = 64 };

/* Reading */

typedef struct {
    ScuReader *reader;
    int depth, values;
} Parser;

static json_object *read_value(Parser *parser);

static json_object *give_up(ScuReader *reader)
{
    *reader = (ScuReader){.failed = true};
    return NULL;
}

static bool comes_next(ScuReader *reader, const char *token)
{
    while (reader->left > 0 && *reader->at <= ' ')
        scu_read_u8(reader);
    return scu_read_tag(reader, token);
}

static void read_word(ScuReader *reader, char word[MAX_WORD])
{
    size_t length = 0;
    while (reader->left > 0 && g_ascii_isgraph(*reader->at) && !strchr("/<>[]()", *reader->at) &&
           length + 1 < MAX_WORD)
        word[length++] = (char)scu_read_u8(reader);
    word[length] = '\0';
}

static json_object *read_string(ScuReader *reader)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (uint8_t byte; (byte = scu_read_u8(reader)) != ')' && !reader->failed;)
        scu_put_u8(bytes, byte == '\\' ? scu_read_u8(reader) : byte);
    ScuReader units = {bytes->data, bytes->len};
    g_autofree char *text = scu_read_tag(&units, "\xfe\xff")
                                ? scu_read_utf16(&units, units.left / 2)
                            : units.left > 0 ? g_utf8_make_valid((char *)bytes->data, bytes->len)
                                             : g_strdup("");
    return json_object_new_string(text);
}

static json_object *read_object(Parser *parser)
{
    ScuReader *reader = parser->reader;
    json_object *object = json_object_new_object();
    while (!reader->failed && !comes_next(reader, ">>")) {
        char key[MAX_WORD];
        if (!comes_next(reader, "/"))
            give_up(reader);
        read_word(reader, key);
        json_object_object_add(object, key, read_value(parser));
    }
    return object;
}

static json_object *read_list(Parser *parser)
{
    json_object *list = json_object_new_array_ext(1);
    while (!parser->reader->failed && !comes_next(parser->reader, "]"))
        json_object_array_add(list, read_value(parser));
    return list;
}

static json_object *read_plain(ScuReader *reader)
{
    char word[MAX_WORD], *end;
    bool is_name = comes_next(reader, "/");
    read_word(reader, word);
    if (is_name)
        return json_object_new_string(word);
    if (g_str_equal(word, "true") || g_str_equal(word, "false"))
        return json_object_new_boolean(*word == 't');
    if (g_str_equal(word, "null"))
        return NULL;
    double number = g_ascii_strtod(word, &end);
    return end > word && !*end && isfinite(number) ? json_object_new_double(number)
                                                   : give_up(reader);
}

static json_object *read_value(Parser *parser)
{
    ScuReader *reader = parser->reader;
    if (++parser->values > MAX_VALUES || parser->depth == MAX_DEPTH)
        return give_up(reader);
    parser->depth++;
    json_object *value = comes_next(reader, "<<")  ? read_object(parser)
                         : comes_next(reader, "[") ? read_list(parser)
                         : comes_next(reader, "(") ? read_string(reader)
                                                   : read_plain(reader);
    parser->depth--;
    return value;
}

json_object *scu_engine_data_read(ScuReader *reader)
{
    g_autoptr(json_object) value = read_value(&(Parser){reader});
    return reader->failed ? NULL : g_steal_pointer(&value);
}

/* Writing */

static void put_line(GByteArray *to, int depth)
{
    scu_put_u8(to, '\n');
    for (int i = 0; i < depth; i++)
        scu_put_u8(to, '\t');
}

static void put_string(GByteArray *to, const char *text)
{
    g_autoptr(GByteArray) units = g_byte_array_new();
    scu_put_utf16(units, text, false);
    scu_put_text(to, "(\xfe\xff");
    for (guint i = sizeof(uint32_t); i < units->len; i++) {
        uint8_t byte = units->data[i];
        if (byte == '(' || byte == ')' || byte == '\\')
            scu_put_u8(to, '\\');
        scu_put_u8(to, byte);
    }
    scu_put_u8(to, ')');
}

/* With a point, and never an exponent. */
static void put_real(GByteArray *to, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    size_t length = strlen(g_ascii_formatd(text, sizeof text, "%.5f", number));
    while (text[length - 1] == '0' && text[length - 2] != '.')
        length--;
    g_byte_array_append(to, (const uint8_t *)text, (guint)length);
}

static void put_value(GByteArray *to, json_object *value, int depth)
{
    if (json_object_is_type(value, json_type_object)) {
        put_line(to, depth);
        scu_put_text(to, "<<");
        json_object_object_foreach(value, key, member) {
            put_line(to, depth + 1);
            scu_put_u8(to, '/');
            scu_put_text(to, key);
            put_value(to, member, depth + 1);
        }
        put_line(to, depth);
        scu_put_text(to, ">>");
        return;
    }
    scu_put_u8(to, ' ');
    if (json_object_is_type(value, json_type_array)) {
        scu_put_u8(to, '[');
        for (int i = 0; i < scu_json_length(value); i++)
            put_value(to, scu_item(value, i), depth);
        if (json_object_is_type(scu_item(value, 0), json_type_object))
            put_line(to, depth);
        else
            scu_put_u8(to, ' ');
        scu_put_u8(to, ']');
    } else if (json_object_is_type(value, json_type_string)) {
        put_string(to, json_object_get_string(value));
    } else if (json_object_is_type(value, json_type_double)) {
        put_real(to, json_object_get_double(value));
    } else {
        scu_put_text(to, json_object_get_string(value));
    }
}

void scu_engine_data_write(GByteArray *to, json_object *object)
{
    scu_put_u8(to, '\n');
    put_value(to, object, 0);
}
