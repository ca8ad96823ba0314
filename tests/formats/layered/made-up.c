#include "formats/layered/made-up.h"

#include "formats/layered/psd-originals.h"
#include "formats/png.h"
#include "io/packing.h"
#include "io/zip-file.h"
#include "support/pictures.h"
#include "tile/placement.h"

#include <lz4.h>
#include <lzf.h>
#include <plist/plist.h>
#include <zlib.h>

static ScuLayer *add(ScuLayer *group, const char *name, ScuRect paint, ScuBlend blend)
{
    ScuLayer *layer = scu_layer_new(paint.width ? SCU_LAYER_PAINT : SCU_LAYER_GROUP, name);
    layer->pixels =
        picture_dense((ScuRect){0, 0, paint.width, paint.height}, g_str_hash(name), false);
    scu_paint_shift(&layer->pixels, paint.x, paint.y, NULL, NULL);
    layer->props.blend = blend;
    scu_layer_insert_child(group, -1, layer);
    return layer;
}

static ScuLayer *with_mask(ScuLayer *layer, ScuRect paint, double unpainted)
{
    layer->props.has_mask = true;
    layer->props.mask_unpainted = unpainted;
    layer->mask = picture_dense(paint, 7, false);
    return layer;
}

ScuDocument *made_up_painting(int width, int height)
{
    ScuDocument *document = scu_document_new(width, height, NULL);
    document->canvas.dpi = 300;
    ScuLayer *root = document->root;
    const ScuRect all = scu_document_rect(document), group = {0};
    const ScuRect left = {-5, -3, width / 2, height},
                  middle = {width / 4, 1, width / 2, height / 2};

    add(root, "Wash", all, SCU_BLEND_NORMAL)->props.locked = true;
    add(root, "線画 🎨", left, SCU_BLEND_MULTIPLY)->props.opacity = 0.8;
    ScuLayer *figure = with_mask(add(root, "Figure", group, SCU_BLEND_SCREEN), middle, 1);
    with_mask(add(figure, "Base", middle, SCU_BLEND_NORMAL), all, 0)->props.opacity = 0.6;
    add(figure, "<b> & \"shade\"", all, SCU_BLEND_OVERLAY)->props.clip = true;
    add(figure, "Light", left, SCU_BLEND_NORMAL)->props.clip = true;
    ScuLayer *through = add(root, "Through", group, SCU_BLEND_PASS_THROUGH);
    add(through, "Thin", middle, SCU_BLEND_DARKEN)->props.fill_opacity = 0.4;
    add(through, "Empty group", group, SCU_BLEND_NORMAL);
    with_mask(add(root, "Mask off", left, SCU_BLEND_SOFT_LIGHT), middle, 0)->props.mask_enabled =
        false;
    ScuLayer *faint = with_mask(add(root, "Faint mask", middle, SCU_BLEND_NORMAL), middle, 1);
    faint->props.mask_density = 0.4;
    faint->props.mask_linked = false;
    faint->props.alpha_lock = true;
    add(root, "../hidden", all, SCU_BLEND_HUE)->props.visible = false;
    scu_layer_insert_child(root, -1, scu_layer_new(SCU_LAYER_PAINT, "Blank"));
    g_assert_true(scu_document_settle(document, NULL));
    return document;
}

static void attach_block(ScuLayer *layer, const char *name, const char *key, const char *rest)
{
    static const char start[] = "type\0\0\0\1\2id"; /* then a version and an id */
    g_autoptr(GByteArray) data = g_byte_array_new();
    g_byte_array_append(data, (const uint8_t *)start, sizeof start - 1);
    g_byte_array_append(data, (const uint8_t *)rest, (guint)strlen(rest));
    GByteArray *list = g_byte_array_new();
    scu_psd_put_block(list, key, (ScuReader){data->data, data->len}, false, 1);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(list);
    scu_extras_attach(&layer->extras, name, bytes, SCU_ATTACHED_WHILE_UNPAINTED);
}

ScuDocument *made_up_smart_object(const char *contents)
{
    ScuDocument *document = picture_document(4, 4, 1, false);
    ScuLayer *layer = scu_document_edit_layer(document, document->active);
    scu_layer_rename(layer, "Placed");
    attach_block(layer, PSD_KEPT_CONTENTS, "PlLd", "");
    attach_block(layer, PSD_KEPT_SHARED "id", "lnk2", contents);
    return document;
}

GBytes *made_up_file(const ScuFormat *format, const ScuDocument *document, int depth)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    format->write(&(ScuExport){document, {.depth = depth}}, output, &error);
    g_assert_no_error(error);
    return scu_output_take_bytes(output);
}

GBytes *made_up_zip_of(const void *const *entries)
{
    g_autoptr(ScuZipWriter) zip = scu_zip_writer_new();
    for (; *entries; entries += 2) {
        g_autoptr(GBytes) contents = (GBytes *)entries[1];
        scu_zip_writer_add(zip, entries[0], contents, true);
    }
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    g_assert_true(scu_zip_writer_finish(zip, output, NULL));
    return scu_output_take_bytes(output);
}

GBytes *made_up_text(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return g_bytes_new_take(text, strlen(text));
}

GBytes *made_up_png(int width, int height, ScuColor color)
{
    g_autoptr(ScuPlan) plan = scu_plan_new(color);
    return scu_png_encode(&(ScuPicture){{0, 0, width, height}, plan}, 8, NULL, NULL);
}

/* Photoshop */

static void put_part(GByteArray *to, const GByteArray *part, unsigned length_size)
{
    scu_put_unsigned(to, part->len, length_size);
    g_byte_array_append(to, part->data, part->len);
}

static void put_predicted(GByteArray *to, const uint8_t *row, size_t size, int depth)
{
    for (size_t i = 0, last = 0; i < size; i += depth == 16 ? 2 : 1) {
        size_t sample = depth == 16   ? (size_t)row[i] << 8 | row[i + 1]
                        : depth == 32 ? row[i % (size / 4) * 4 + i / (size / 4)]
                                      : row[i];
        scu_put_unsigned(to, sample - last, depth == 16 ? 2 : 1);
        last = sample;
    }
}

static GByteArray *compress_rows(const MadeUpPsd *psd, int first_channel, int channel_count)
{
    size_t size = ((size_t)psd->width * psd->depth + 7) / 8;
    GByteArray *stream = g_byte_array_new();
    g_autoptr(GByteArray) rows = g_byte_array_new();
    scu_put_u16(stream, psd->compression);
    for (int y = first_channel * psd->height; y < (first_channel + channel_count) * psd->height;
         y++) {
        const uint8_t *row = psd->samples + y * size;
        if (psd->compression == PSD_PACKBITS) {
            scu_put_unsigned(stream, 2 * size, psd->large ? 4 : 2);
            for (size_t i = 0; i < size; i++)
                scu_put_u16(rows, row[i]); /* a literal of one */
        } else if (psd->compression == PSD_ZIP_PREDICTED) {
            put_predicted(rows, row, size, psd->depth);
        } else {
            g_byte_array_append(rows, row, size);
        }
    }
    if (psd->compression < PSD_ZIP)
        return g_byte_array_append(stream, rows->data, rows->len);
    uLongf packed_size = compressBound(rows->len);
    g_autofree uint8_t *packed = g_malloc(packed_size);
    compress(packed, &packed_size, rows->data, rows->len);
    return g_byte_array_append(stream, packed, packed_size);
}

static void put_layer(GByteArray *to, const MadeUpPsd *psd)
{
    g_autoptr(GByteArray) pixels = g_byte_array_new();
    scu_put_u16(to, 1);
    scu_put_unsigned(to, 0, 8);
    scu_put_u32(to, psd->height);
    scu_put_u32(to, psd->width);
    scu_put_u16(to, psd->channel_count);
    for (int channel = 0; channel < psd->channel_count; channel++) {
        g_autoptr(GByteArray) stream = compress_rows(psd, channel, 1);
        scu_put_u16(to, channel);
        scu_put_unsigned(to, stream->len, psd->large ? 8 : 4);
        g_byte_array_append(pixels, stream->data, stream->len);
    }
    scu_put_text(to, "8BIMnorm");
    scu_put_u32(to, 0xff000000);

    g_autoptr(GByteArray) extra = g_byte_array_new();
    const char *name = psd->name ? psd->name : "Paint";
    scu_put_unsigned(extra, 0, 8);
    scu_put_u8(extra, strlen(name));
    scu_put_text(extra, name);
    scu_put_unsigned(extra, 0, -extra->len % 4);
    if (psd->block_key) {
        scu_put_text(extra, "8BIM");
        scu_put_text(extra, psd->block_key);
        scu_put_u32(extra, g_bytes_get_size(psd->block));
        g_byte_array_append(extra, g_bytes_get_data(psd->block, NULL),
                            g_bytes_get_size(psd->block));
    }
    put_part(to, extra, 4);
    g_byte_array_append(to, pixels->data, pixels->len);
}

GBytes *made_up_psd(MadeUpPsd psd)
{
    GByteArray *file = g_byte_array_new();
    scu_put_text(file, "8BPS");
    scu_put_u16(file, psd.large ? 2 : 1);
    scu_put_unsigned(file, psd.channel_count, 8);
    scu_put_u32(file, psd.height);
    scu_put_u32(file, psd.width);
    scu_put_u16(file, psd.depth);
    scu_put_u16(file, psd.mode);
    /* Entry n of the palette is n, 255 - n, 51. */
    int palette_size = psd.mode == PSD_INDEXED ? 768 : 0;
    scu_put_u32(file, palette_size);
    for (int i = 0; i < palette_size; i++)
        scu_put_u8(file, i < 256 ? i : i < 512 ? 511 - i : 51);
    scu_put_u32(file, 0);

    g_autoptr(GByteArray) layers = g_byte_array_new();
    g_autoptr(GByteArray) section = g_byte_array_new();
    if (!psd.no_layer) {
        put_layer(layers, &psd);
        put_part(section, layers, psd.large ? 8 : 4);
    }
    put_part(file, section, psd.large ? 8 : 4);
    g_autoptr(GByteArray) merged = compress_rows(&psd, 0, psd.channel_count);
    return g_byte_array_free_to_bytes(g_byte_array_append(file, merged->data, merged->len));
}

GBytes *made_up_descriptor(void)
{
    /* clang-format off */
    static const char bytes[] = "\0\0\0\0" "\0\0\0\0null" "\0\0\0\7"
                                "\0\0\0\0Nm  " "TEXT" "\0\0\0\3\0A\xd8\x3c\xdf\xa8"
                                "\0\0\0\0Dmtr" "UntF#Pxl" "\x40\x04\0\0\0\0\0\0"
                                "\0\0\0\7useTilt" "bool\1"
                                "\0\0\0\0Md  " "enum" "\0\0\0\0BlnM" "\0\0\0\0Mltp"
                                "\0\0\0\0Ref " "obj \0\0\0\1" "indx\0\0\0\2"
                                "\0\0\0\0Data" "tdta\0\0\0\3a\0b"
                                "\0\0\0\0List" "VlLs\0\0\0\2" "long\xff\xff\xff\xfe"
                                "Objc\0\0\0\0" "\0\0\0\0RGBC" "\0\0\0\0";
    /* clang-format on */
    return g_bytes_new_static(bytes, sizeof bytes - 1);
}

/* Krita */

GBytes *made_up_krita_tiles(const void *pixel, size_t size, bool compressed)
{
    size_t total = size * SCU_TILE_AREA;
    g_autofree uint8_t *bytes = g_malloc(total);
    g_autofree uint8_t *packed = g_malloc(total);
    for (size_t i = 0; i < total; i++)
        bytes[i] = ((const uint8_t *)pixel)[compressed ? i / SCU_TILE_AREA : i % size];
    size_t stored = compressed ? lzf_compress(bytes, total, packed, total) : total;
    GString *file = g_string_new(NULL);
    g_string_printf(file,
                    "VERSION 2\nTILEWIDTH 64\nTILEHEIGHT 64\nPIXELSIZE %zu\nDATA 1\n0,0,LZF,%zu\n",
                    size, stored + 1);
    g_string_append_c(file, compressed);
    g_string_append_len(file, (const char *)(compressed ? packed : bytes), (gssize)stored);
    return g_string_free_to_bytes(file);
}

/* Procreate */

static plist_t archive_value(plist_t objects, json_object *value);

static plist_t archive_object(plist_t objects, json_object *value)
{
    if (json_object_is_type(value, json_type_string))
        return plist_new_string(json_object_get_string(value));
    plist_t object = plist_new_dict();
    if (json_object_is_type(value, json_type_array)) {
        plist_t items = plist_new_array();
        for (size_t i = 0; i < json_object_array_length(value); i++)
            plist_array_append_item(items,
                                    archive_value(objects, json_object_array_get_idx(value, i)));
        plist_dict_set_item(object, "NS.objects", items);
        return object;
    }
    json_object_object_foreach(value, key, member) {
        plist_dict_set_item(object, key, archive_value(objects, member));
    }
    return object;
}

static plist_t archive_value(plist_t objects, json_object *value)
{
    switch (json_object_get_type(value)) {
    case json_type_null:
        return plist_new_uid(0);
    case json_type_boolean:
        return plist_new_bool(json_object_get_boolean(value));
    case json_type_int:
        return plist_new_uint(json_object_get_int64(value));
    case json_type_double:
        return plist_new_real(json_object_get_double(value));
    default:
        plist_array_append_item(objects, archive_object(objects, value));
        return plist_new_uid(plist_array_get_size(objects) - 1);
    }
}

GBytes *made_up_archive(const char *json)
{
    g_autoptr(json_object) value = json_tokener_parse(json);
    g_assert_nonnull(value);
    plist_t root = plist_new_dict(), top = plist_new_dict(), objects = plist_new_array();
    plist_array_append_item(objects, plist_new_string("$null"));
    plist_dict_set_item(top, "root", archive_value(objects, value));
    plist_dict_set_item(root, "$top", top);
    plist_dict_set_item(root, "$objects", objects);
    char *bytes = NULL;
    uint32_t size = 0;
    plist_to_bin(root, &bytes, &size);
    plist_free(root);
    return g_bytes_new_with_free_func(bytes, size, free, bytes);
}

GBytes *made_up_lz4_chunk(const void *bytes, size_t size)
{
    g_autofree char *packed = g_malloc(LZ4_COMPRESSBOUND(size));
    int packed_size = LZ4_compress_default(bytes, packed, (int)size, (int)LZ4_COMPRESSBOUND(size));
    const uint32_t sizes[] = {GUINT32_TO_LE(size), GUINT32_TO_LE(packed_size)};
    GString *chunk = g_string_new("bv41");
    g_string_append_len(chunk, (const char *)sizes, sizeof sizes);
    g_string_append_len(chunk, packed, packed_size);
    return g_string_free_to_bytes(g_string_append(chunk, "bv4$"));
}

/* One long literal, of over 18 bytes. */
GBytes *made_up_lzo_chunk(const void *bytes, size_t size)
{
    GByteArray *chunk = g_byte_array_new();
    scu_put_u8(chunk, 0);
    size_t rest = size - 18;
    for (; rest > 255; rest -= 255)
        scu_put_u8(chunk, 0);
    scu_put_u8(chunk, rest);
    g_byte_array_append(chunk, bytes, size);
    scu_put_unsigned(chunk, 0x110000, 3);
    return g_byte_array_free_to_bytes(chunk);
}
