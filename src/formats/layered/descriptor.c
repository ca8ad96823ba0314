#include "formats/layered/descriptor.h"

#include <string.h>

/* A pack of a thousand brushes holds some 150,000 values. An object weighs more, as it takes about
 * as much memory as eight numbers. */
enum { MAX_DEPTH = 64, MAX_WEIGHT = 2000000, OBJECT_WEIGHT = 8 };

typedef struct {
    ScuReader *reader;
    int depth, weight;
} Parser;

static json_object *read_value(Parser *parser);

static bool is_too_large(const Parser *parser)
{
    return parser->depth > MAX_DEPTH || parser->weight > MAX_WEIGHT;
}

static json_object *give_up(Parser *parser)
{
    *parser->reader = (ScuReader){.failed = true};
    return NULL;
}

/* A length of 0 announces a four-letter code. */
static char *read_id(ScuReader *reader)
{
    uint32_t length = scu_read_u32(reader);
    ScuReader id = scu_read_part(reader, length ? length : 4);
    return id.failed ? g_strdup("") : g_strndup((const char *)id.at, id.left);
}

static json_object *take_string(char *taken)
{
    g_autofree char *text = taken;
    return json_object_new_string(text);
}

static json_object *read_class(ScuReader *reader)
{
    scu_read_bytes(reader, 2 * (uint64_t)scu_read_u32(reader)); /* its name for people */
    return take_string(read_id(reader));
}

static json_object *read_object(Parser *parser)
{
    ScuReader *reader = parser->reader;
    parser->weight += OBJECT_WEIGHT;
    json_object *object = json_object_new_object();
    json_object_object_add(object, "$class", read_class(reader));
    for (uint32_t count = scu_read_u32(reader); count > 0 && !reader->failed; count--) {
        g_autofree char *key = read_id(reader);
        json_object_object_add(object, key, read_value(parser));
    }
    return object;
}

static json_object *read_list(Parser *parser)
{
    json_object *list = json_object_new_array_ext(1);
    for (uint32_t count = scu_read_u32(parser->reader); count > 0 && !parser->reader->failed;
         count--)
        json_object_array_add(list, read_value(parser));
    return list;
}

static json_object *read_numbers(Parser *parser)
{
    ScuReader *reader = parser->reader;
    scu_read_bytes(reader, 4); /* the unit */
    uint32_t count = scu_read_u32(reader);
    parser->weight += (int)MIN(count, MAX_WEIGHT);
    json_object *list = json_object_new_array_ext(1);
    for (; count > 0 && !reader->failed && !is_too_large(parser); count--)
        json_object_array_add(list, json_object_new_double(scu_read_f64(reader)));
    return list;
}

static json_object *read_data(Parser *parser)
{
    ScuReader data = scu_read_part(parser->reader, scu_read_u32(parser->reader));
    if (data.failed || data.left > INT_MAX)
        return give_up(parser);
    return json_object_new_string_len((const char *)data.at, (int)data.left);
}

static json_object *skip_reference(Parser *parser)
{
    ScuReader *reader = parser->reader;
    for (uint32_t count = scu_read_u32(reader); count > 0 && !reader->failed; count--) {
        if (scu_read_tag(reader, "Idnt") || scu_read_tag(reader, "indx")) {
            scu_read_u32(reader);
            continue;
        }
        const uint8_t *form = scu_read_bytes(reader, 4);
        if (!form)
            break;
        json_object_put(read_class(reader));
        int ids = memcmp(form, "Enmr", 4) == 0 ? 2 : memcmp(form, "prop", 4) == 0;
        for (; ids > 0; ids--)
            g_free(read_id(reader));
        if (memcmp(form, "rele", 4) == 0)
            scu_read_u32(reader);
        else if (memcmp(form, "name", 4) == 0)
            scu_read_bytes(reader, 2 * (uint64_t)scu_read_u32(reader));
    }
    return NULL;
}

static json_object *read_typed(Parser *parser)
{
    ScuReader *reader = parser->reader;
    if (scu_read_tag(reader, "Objc") || scu_read_tag(reader, "GlbO"))
        return read_object(parser);
    if (scu_read_tag(reader, "ObAr") && scu_read_bytes(reader, 4))
        return read_object(parser);
    if (scu_read_tag(reader, "VlLs"))
        return read_list(parser);
    if (scu_read_tag(reader, "UnFl"))
        return read_numbers(parser);
    if (scu_read_tag(reader, "doub") || (scu_read_tag(reader, "UntF") && scu_read_bytes(reader, 4)))
        return json_object_new_double(scu_read_f64(reader));
    if (scu_read_tag(reader, "long"))
        return json_object_new_int(scu_read_i32(reader));
    if (scu_read_tag(reader, "comp"))
        return json_object_new_int64((int64_t)scu_read_unsigned(reader, 8));
    if (scu_read_tag(reader, "bool"))
        return json_object_new_boolean(scu_read_u8(reader) != 0);
    if (scu_read_tag(reader, "TEXT"))
        return take_string(scu_read_utf16(reader, scu_read_u32(reader)));
    if (scu_read_tag(reader, "enum")) {
        g_free(read_id(reader)); /* its type */
        return take_string(read_id(reader));
    }
    if (scu_read_tag(reader, "type") || scu_read_tag(reader, "GlbC"))
        return read_class(reader);
    if (scu_read_tag(reader, "tdta") || scu_read_tag(reader, "alis") ||
        scu_read_tag(reader, "Pth "))
        return read_data(parser);
    if (scu_read_tag(reader, "obj "))
        return skip_reference(parser);
    return give_up(parser); /* values state no length, so an unknown one cannot be skipped */
}

static json_object *read_value(Parser *parser)
{
    parser->weight++;
    parser->depth++;
    if (is_too_large(parser)) {
        parser->weight = MAX_WEIGHT + 1;
        return give_up(parser);
    }
    json_object *value = read_typed(parser);
    parser->depth--;
    return value;
}

json_object *scu_descriptor_read(ScuReader *reader, GError **error)
{
    Parser parser = {reader};
    g_autoptr(json_object) object = read_object(&parser);
    if (is_too_large(&parser)) {
        scu_set_error(error, SCU_ERROR_LIMIT,
                      "The file's settings are too many, or nested more than %d deep", MAX_DEPTH);
        return NULL;
    }
    return scu_reader_check(reader, "A block of settings", error) ? g_steal_pointer(&object) : NULL;
}
