#include "brush/library/fixtures.h"

#include "formats/png.h"
#include "io/zip-file.h"

GBytes *zip_of(const ZipEntry *entries)
{
    g_autoptr(ScuZipWriter) zip = scu_zip_writer_new();
    for (; entries->name; entries++) {
        scu_zip_writer_add(zip, entries->name, entries->taken, false);
        g_bytes_unref(entries->taken);
    }
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    g_assert_true(scu_zip_writer_finish(zip, output, NULL));
    return scu_output_take_bytes(output);
}

GBytes *text_bytes(const char *text)
{
    return g_bytes_new(text, strlen(text));
}

GBytes *png_bytes(const uint8_t *pixels, int width, int height)
{
    ScuRect rect = {0, 0, width, height};
    g_autoptr(ScuTileMap) tiles = NULL;
    g_assert_true(scu_tiles_from_pixels(pixels, 4 * (size_t)width, rect, 8, &tiles, NULL));
    return scu_png_encode(&(ScuPicture){rect, .tiles = tiles}, 8, NULL, NULL);
}

static void put_number(GByteArray *bytes, uint64_t value, int size)
{
    while (size-- > 0)
        g_byte_array_append(bytes, &(uint8_t){size < 8 ? (uint8_t)(value >> 8 * size) : 0}, 1);
}

void put_gbr(GByteArray *bytes, const char *name, int channels, uint8_t value)
{
    const uint32_t header[] = {28 + strlen(name) + 1, 2, 8, 4, channels, 0x47494d50, 50};
    for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
        put_number(bytes, header[i], 4);
    g_byte_array_append(bytes, (const uint8_t *)name, strlen(name) + 1);
    for (int i = 0; i < 8 * 4 * channels; i++)
        put_number(bytes, channels == 4 && i % 4 != 3 && i % 4 != 1 ? 0 : value, 1);
}

GBytes *gih_bytes(const char *rules)
{
    g_autofree char *text = g_strdup_printf("Hose\r\n2 ncells:2 %s\r\n", rules);
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (uint8_t *)text, strlen(text));
    put_gbr(bytes, "a", 1, 100);
    put_gbr(bytes, "b", 1, 200);
    return g_byte_array_free_to_bytes(bytes);
}

static void put_text(GByteArray *bytes, const char *text)
{
    g_byte_array_append(bytes, (const uint8_t *)text, strlen(text));
}

static void put_key(GByteArray *bytes, const char *key)
{
    put_number(bytes, strlen(key) == 4 ? 0 : strlen(key), 4);
    put_text(bytes, key);
}

static void put_unicode(GByteArray *bytes, const char *text)
{
    glong count;
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, &count, NULL);
    put_number(bytes, count + 1, 4);
    for (glong i = 0; i <= count; i++)
        put_number(bytes, units[i], 2);
}

static void put_value(GByteArray *bytes, json_object *value);

static void put_descriptor(GByteArray *bytes, json_object *object)
{
    json_object *class = json_object_object_get(object, "$");
    put_unicode(bytes, "");
    put_key(bytes, class ? json_object_get_string(class) : "null");
    put_number(bytes, json_object_object_length(object) - (class != NULL), 4);
    json_object_object_foreach(object, key, value) {
        if (value != class) {
            put_key(bytes, key);
            put_value(bytes, value);
        }
    }
}

static void put_value(GByteArray *bytes, json_object *value)
{
    union {
        double number;
        uint64_t bits;
    } real = {json_object_get_double(value)};
    switch (json_object_get_type(value)) {
    case json_type_object:
        put_text(bytes, "Objc");
        put_descriptor(bytes, value);
        break;
    case json_type_array:
        put_text(bytes, "VlLs");
        put_number(bytes, json_object_array_length(value), 4);
        for (size_t i = 0; i < json_object_array_length(value); i++)
            put_value(bytes, json_object_array_get_idx(value, i));
        break;
    case json_type_string:
        put_text(bytes, "TEXT");
        put_unicode(bytes, json_object_get_string(value));
        break;
    case json_type_boolean:
        put_text(bytes, "bool");
        put_number(bytes, json_object_get_boolean(value), 1);
        break;
    default:
        put_text(bytes, "UntF#Prc");
        put_number(bytes, real.bits, 8);
    }
}

/* Takes the part, and puts it after its length and before its padding. */
static void put_part(GByteArray *bytes, GByteArray *taken, guint multiple)
{
    g_autoptr(GByteArray) part = taken;
    put_number(bytes, part->len, 4);
    g_byte_array_append(bytes, part->data, part->len);
    put_number(bytes, 0, (int)(-part->len % multiple));
}

const uint8_t abr_pixels[6] = {255, 255, 255, 10, 20, 30};

/* Three by two, run-length coded or in 16 bits with that value for white. */
static void put_channel(GByteArray *bytes, bool packed, int white)
{
    for (int i = 0; i < 4; i++)
        put_number(bytes, (int[]){5, 7, 5 + 2, 7 + 3}[i], 4);
    put_number(bytes, packed ? 8 : 16, 2);
    put_number(bytes, packed, 1);
    if (packed)
        g_byte_array_append(bytes, (uint8_t[]){0, 2, 0, 4, 254, 255, 2, 10, 20, 30}, 10);
    for (size_t i = 0; i < sizeof abr_pixels && !packed; i++)
        put_number(bytes, abr_pixels[i] * white / 255, 2);
}

static GByteArray *section_of(GByteArray *record)
{
    GByteArray *section = g_byte_array_new();
    put_part(section, record, 4);
    return section;
}

static GByteArray *tip_section(int subversion)
{
    GByteArray *tip = g_byte_array_new();
    put_text(tip, "\x03tip");
    put_number(tip, 0, subversion == 1 ? 10 : 264);
    put_channel(tip, subversion == 2, UINT16_MAX);
    return section_of(tip);
}

static GByteArray *pattern_section(bool packed)
{
    GByteArray *pattern = g_byte_array_new();
    put_number(pattern, 1, 4);
    put_number(pattern, 3, 4); /* RGB */
    put_number(pattern, 0x00020003, 4);
    put_unicode(pattern, "Paper");
    put_text(pattern, "\x05paper");
    put_number(pattern, 3, 4);
    put_number(pattern, 24, 4 + 16 + 4);
    for (int i = 0; i < 3; i++) {
        GByteArray *channel = g_byte_array_new();
        put_number(channel, packed ? 8 : 16, 4);
        put_channel(channel, packed, 32768);
        put_number(pattern, 1, 4);
        put_part(pattern, channel, 1);
    }
    return section_of(pattern);
}

GBytes *abr_bytes(int version, int subversion, const char *presets)
{
    GByteArray *bytes = g_byte_array_new();
    put_number(bytes, version << 16 | subversion, 4);
    put_text(bytes, "8BIMsamp");
    put_part(bytes, tip_section(subversion), 4);
    put_text(bytes, "8BIMpatt");
    put_part(bytes, pattern_section(subversion == 2), 4);
    g_autofree char *text = g_strdup_printf("{'Brsh': [%s]}", presets);
    g_autoptr(json_object) root = json_tokener_parse(text);
    GByteArray *descriptor = g_byte_array_new();
    put_number(descriptor, 16, 4);
    put_descriptor(descriptor, root);
    put_text(bytes, "8BIMdesc");
    put_part(bytes, descriptor, 1);
    return g_byte_array_free_to_bytes(bytes);
}

const char abr_full_preset[] =
    "{'Nm  ': '\u7b46 #1', 'Brsh': {'$': 'sampledBrush', 'sampledData': 'tip', 'Dmtr': 30, 'Angl': "
    "20,"
    " 'Rndn': 50, 'Spcn': 10, 'flipY': true},"
    " 'useTipDynamics': true, 'minimumDiameter': 25, 'szVr': {'bVTy': 2, 'jitter': 40}, 'flipX': "
    "true,"
    " 'angleDynamics': {'bVTy': 7, 'jitter': 10}, 'roundnessDynamics': {'bVTy': 4},"
    " 'useScatter': true, 'Cnt ': 3, 'bothAxes': true, 'scatterDynamics': {'jitter': 120},"
    " 'useTexture': true, 'Txtr': {'Idnt': 'paper'}, 'TxtC': true, 'textureBlendMode': 'Sbtr',"
    " 'textureScale': 200, 'textureDepth': 40, 'InvT': true,"
    " 'dualBrush': {'useDualBrush': true, 'BlnM': 'Mltp', 'Brsh': {'$': 'computedBrush', 'Dmtr': "
    "24}},"
    " 'usePaintDynamics': true, 'opVr': {'bVTy': 2, 'Mnm ': 10}, 'prVr': {'bVTy': 1, 'fStp': 500},"
    " 'Wtdg': true, 'Nose': true, 'toolOptions': {'Opct': 80, 'flow': 50, 'Md  ': 'colorBurn'}}";

GBytes *old_abr_bytes(void)
{
    GByteArray *bytes = g_byte_array_new();
    put_number(bytes, 0x00020002, 4);
    GByteArray *sampled = g_byte_array_new();
    put_number(sampled, 50, 4 + 2);
    put_unicode(sampled, "Old");
    put_number(sampled, 0, 9);
    put_channel(sampled, true, 0);
    put_number(bytes, 2, 2);
    put_part(bytes, sampled, 1);
    GByteArray *computed = g_byte_array_new();
    for (int i = 0; i < 7; i++)
        put_number(computed, (int[]){0, 0, 25, 40, 75, 30, 100}[i], 2);
    put_number(bytes, 1, 2);
    put_part(bytes, computed, 1);

    return g_byte_array_free_to_bytes(bytes);
}

static void put_xml(GString *xml, json_object *value)
{
    if (json_object_is_type(value, json_type_object)) {
        g_string_append(xml, "<dict>");
        json_object_object_foreach(value, key, member) {
            g_string_append_printf(xml, "<key>%s</key>", key);
            put_xml(xml, member);
        }
        g_string_append(xml, "</dict>");
    } else if (json_object_is_type(value, json_type_array)) {
        g_string_append(xml, "<array>");
        for (size_t i = 0; i < json_object_array_length(value); i++)
            put_xml(xml, json_object_array_get_idx(value, i));
        g_string_append(xml, "</array>");
    } else {
        const char *tag = json_object_is_type(value, json_type_string) ? "string" : "real";
        g_string_append_printf(xml, "<%s>%s</%s>", tag, json_object_get_string(value), tag);
    }
}

GBytes *plist_bytes(const char *json)
{
    g_autoptr(json_object) root = json_tokener_parse(json);
    GString *xml = g_string_new("<?xml version=\"1.0\"?><plist version=\"1.0\">");
    put_xml(xml, root);
    return g_string_free_to_bytes(g_string_append(xml, "</plist>"));
}
