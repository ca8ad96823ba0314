#include "io/property-list.h"

#include "io/reader.h"

#include <plist/plist.h>
#include <stdlib.h>
#include <string.h>

/* A group of layers takes three levels of an archive. */
enum { MAX_DEPTH = 4 * SCU_MAX_GROUP_DEPTH, MAX_VALUES = 1000000, MAX_TEXT_SIZE = 4096 };

/* libplist recurses without limit, and copies a value of a binary list for each reference to it, so
 * that a few hundred bytes can unfold to terabytes. A list is measured before it goes there. */
typedef struct {
    ScuReader file, offsets;
    unsigned offset_size, reference_size;
    uint64_t values, bytes;
} Scan;

/* libplist aborts when it is asked for such a key. */
static bool has_nul_unit(ScuReader text, uint64_t units)
{
    while (units > 0 && scu_read_u16(&text) != 0)
        units--;
    return units > 0;
}

static bool scan_value(Scan *scan, uint64_t index, int depth, bool is_key)
{
    enum { DATA = 4, ASCII, UTF16, ARRAY = 10, SET = 12, DICTIONARY, LONG_COUNT = 15 };
    if (depth > MAX_DEPTH || ++scan->values > MAX_VALUES)
        return false;
    ScuReader offsets = scan->offsets, value = scan->file;
    scu_read_bytes(&offsets, MIN(index, UINT32_MAX) * scan->offset_size);
    scu_read_bytes(&value, scu_read_unsigned(&offsets, scan->offset_size));
    unsigned marker = scu_read_u8(&value), type = marker >> 4;
    bool is_string = type >= DATA && type <= UTF16;
    if (!is_string && type != ARRAY && type != SET && type != DICTIONARY)
        return !offsets.failed && !value.failed;

    uint64_t count = marker & LONG_COUNT;
    if (count == LONG_COUNT) {
        unsigned size = 1U << (scu_read_u8(&value) & 15);
        count = size <= 8 ? scu_read_unsigned(&value, size) : UINT64_MAX;
    }
    if (offsets.failed || count > value.left)
        return false;
    if (is_string)
        return (scan->bytes += count) <= 2 * (uint64_t)SCU_MAX_PLIST_SIZE &&
               !(is_key && type == UTF16 && has_nul_unit(value, count));
    uint64_t keys = type == DICTIONARY ? count : 0;
    for (uint64_t i = 0; i < keys + count; i++) {
        uint64_t child = scu_read_unsigned(&value, scan->reference_size);
        if (value.failed || !scan_value(scan, child, depth + 1, i < keys))
            return false;
    }
    return true;
}

static bool binary_is_within_limits(ScuReader file)
{
    enum { TRAILER_SIZE = 26 };
    Scan scan = {.file = file, .offsets = file};
    scu_read_bytes(&file, file.left - TRAILER_SIZE);
    scan.offset_size = scu_read_u8(&file);
    scan.reference_size = scu_read_u8(&file);
    scu_read_bytes(&file, 8); /* the number of values */
    uint64_t root = scu_read_unsigned(&file, 8);
    scu_read_bytes(&scan.offsets, scu_read_unsigned(&file, 8));
    return scan.offset_size <= 8 && scan.reference_size <= 8 && scan_value(&scan, root, 0, false);
}

/* There can be no more levels than containers, and XML lists are only used for short indexes. */
static bool xml_is_within_limits(ScuReader file)
{
    enum { MAX_CONTAINERS = 2000 };
    int values = 0, containers = 0;
    while (file.left > 0) {
        if (scu_read_u8(&file) != '<')
            continue;
        values++;
        containers += scu_read_tag(&file, "array") || scu_read_tag(&file, "dict");
    }
    return values <= MAX_VALUES && containers <= MAX_CONTAINERS;
}

typedef struct {
    plist_t objects;  /* of an archive, or NULL */
    GHashTable *made; /* the JSON for each of those that was met; NULL until it is finished */
    int depth;
    size_t key_bytes; /* dictionaries may share a list of keys, but each copies it */
    bool refused;
} Converter;

static json_object *convert(Converter *converter, plist_t node);

static json_object *follow(Converter *converter, plist_t reference)
{
    uint64_t index = 0;
    plist_get_uid_val(reference, &index);
    /* Object 0 is "$null". */
    if (index == 0 || index >= plist_array_get_size(converter->objects))
        return NULL;
    plist_t target = plist_array_get_item(converter->objects, (uint32_t)index);
    void *made;
    if (!g_hash_table_lookup_extended(converter->made, target, NULL, &made)) {
        g_hash_table_insert(converter->made, target, NULL);
        made = convert(converter, target);
        g_hash_table_insert(converter->made, target, made);
    }
    return json_object_get(made);
}

/* What one of Foundation's wrappers holds, or else the object itself, as a new reference. */
static json_object *unwrap(Converter *converter, json_object *object)
{
    enum { KEY_OVERHEAD = 32 };
    json_object *keys = scu_member(object, "NS.keys");
    if (keys) {
        json_object *dictionary = json_object_new_object();
        for (int i = 0; i < scu_json_length(keys) && !converter->refused; i++) {
            json_object *key = scu_item(keys, i);
            converter->key_bytes += KEY_OVERHEAD + json_object_get_string_len(key);
            converter->refused = converter->key_bytes > SCU_MAX_PLIST_SIZE;
            if (json_object_is_type(key, json_type_string))
                json_object_object_add(
                    dictionary, json_object_get_string(key),
                    json_object_get(scu_item(scu_member(object, "NS.objects"), i)));
        }
        return dictionary;
    }
    static const char *const contents[] = {"NS.objects", "NS.string", "NS.data", "NS.bytes",
                                           "$classname"};
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++)
        if (scu_member(object, contents[i]))
            return json_object_get(scu_member(object, contents[i]));
    return json_object_get(object);
}

static json_object *convert_dictionary(Converter *converter, plist_t node)
{
    g_autoptr(json_object) object = json_object_new_object();
    plist_dict_iter iterator = NULL;
    plist_dict_new_iter(node, &iterator);
    for (;;) {
        char *key = NULL;
        plist_t value = NULL;
        plist_dict_next_item(node, iterator, &key, &value);
        if (value && key)
            json_object_object_add(object, key, convert(converter, value));
        free(key);
        if (!value)
            break;
    }
    free(iterator);
    return unwrap(converter, object);
}

static json_object *convert_node(Converter *converter, plist_t node)
{
    uint64_t number = 0;
    switch (plist_get_node_type(node)) {
    case PLIST_DICT:
        return convert_dictionary(converter, node);
    case PLIST_ARRAY: {
        json_object *list = json_object_new_array_ext(1);
        for (uint32_t i = 0; i < plist_array_get_size(node); i++)
            json_object_array_add(list, convert(converter, plist_array_get_item(node, i)));
        return list;
    }
    case PLIST_UID:
        return follow(converter, node);
    case PLIST_BOOLEAN:
        return json_object_new_boolean(plist_bool_val_is_true(node));
    case PLIST_UINT:
        plist_get_uint_val(node, &number);
        return json_object_new_int64((int64_t)number);
    case PLIST_REAL: {
        double real = 0;
        plist_get_real_val(node, &real);
        return json_object_new_double(real);
    }
    case PLIST_STRING: {
        const char *text = plist_get_string_ptr(node, &number);
        return json_object_new_string_len(text ? text : "",
                                          text ? (int)strnlen(text, MAX_TEXT_SIZE) : 0);
    }
    case PLIST_DATA: {
        const char *data = plist_get_data_ptr(node, &number);
        return json_object_new_string_len(data ? data : "", data ? (int)number : 0);
    }
    default:
        return NULL;
    }
}

static json_object *convert(Converter *converter, plist_t node)
{
    converter->refused |= converter->depth >= MAX_DEPTH;
    if (converter->refused)
        return NULL;
    converter->depth++;
    json_object *value = convert_node(converter, node);
    converter->depth--;
    return value;
}

static void release(void *value)
{
    json_object_put(value);
}

static json_object *convert_root(plist_t root)
{
    g_autoptr(GHashTable) made = g_hash_table_new_full(NULL, NULL, NULL, release);
    Converter converter = {.objects = plist_dict_get_item(root, "$objects"), .made = made};
    plist_t top = plist_dict_get_item(plist_dict_get_item(root, "$top"), "root");
    g_autoptr(json_object) value = convert(&converter, converter.objects && top ? top : root);
    return converter.refused ? NULL : g_steal_pointer(&value);
}

json_object *scu_plist_read(GBytes *bytes, GError **error)
{
    ScuReader file = scu_reader_of(bytes);
    scu_read_tag(&file, "\xef\xbb\xbf");
    ScuReader start = file;
    bool is_binary = scu_read_tag(&start, "bplist00");
    plist_t root = NULL;
    if (file.left > 0 && file.left <= SCU_MAX_PLIST_SIZE) {
        if (is_binary && binary_is_within_limits(file))
            plist_from_bin((const char *)file.at, (uint32_t)file.left, &root);
        else if (!is_binary && xml_is_within_limits(file))
            plist_from_xml((const char *)file.at, (uint32_t)file.left, &root);
    }
    json_object *value = root ? convert_root(root) : NULL;
    plist_free(root);
    if (!value)
        scu_set_error(error, SCU_ERROR_DAMAGED,
                      "The file's description is damaged, too large or nested too deeply");
    return value;
}
