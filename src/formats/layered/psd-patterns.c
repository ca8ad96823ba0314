#include "formats/layered/psd-patterns.h"

#include "compose/fill.h"
#include "io/packing.h"
#include "io/photoshop-pattern.h"

/* A record lists this many channels of colour, most of them absent, then a mask and then alpha. */
enum { LISTED_CHANNELS = 24 };

void scu_psd_index_patterns(PsdFile *file)
{
    file->patterns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (PsdBlocks all = file->blocks; !all.data.failed;) {
        PsdBlock block = scu_psd_next_block(&all);
        while (scu_psd_block_is(block, "Patt|Pat2|Pat3") && block.data.left > 0) {
            ScuReader record = scu_photoshop_next_record(&block.data);
            g_auto(ScuPhotoshopPattern) pattern = scu_photoshop_pattern(record);
            if (pattern.body.failed)
                break;
            g_hash_table_insert(file->patterns, g_steal_pointer(&pattern.id),
                                g_memdup2(&record, sizeof record));
        }
    }
}

static json_object *read_image(ScuAssembly *assembly, ScuReader record)
{
    g_auto(ScuPhotoshopPattern) pattern = scu_photoshop_pattern(record);
    ScuPhotoshopPlanes planes = scu_photoshop_pattern_planes(&pattern);
    int64_t width = planes.colors[0].width, height = planes.colors[0].height;
    /* Each use is a copy, which is held several times over as text. */
    const uint64_t copies = 16;
    if (pattern.mode == PSD_CMYK || pattern.mode == PSD_LAB || width < 1 || height < 1 ||
        width > SCU_MAX_PATTERN_PIXELS / height ||
        !scu_assembly_reserve(assembly, copies * width * height, NULL))
        return NULL;
    g_autofree uint8_t *rgba = scu_photoshop_planes_decode(&planes, NULL);
    if (!rgba)
        return NULL;
    json_object *image = scu_pattern_image_new((int)width, (int)height, rgba);
    json_object_object_add(image, "id", json_object_new_string(pattern.id));
    json_object_object_add(image, "name", json_object_new_string(pattern.name));
    return image;
}

/* Photoshop scales a pattern about the middle of its first pixel, and we about the corner. */
static double corner_shift(json_object *image, double scale)
{
    int halvings = scu_pattern_halvings((int)scu_member_number(image, "width", 1),
                                        (int)scu_member_number(image, "height", 1), scale);
    return (1 - ldexp(scale, halvings)) / 2;
}

json_object *scu_psd_read_pattern(const PsdReading *reading, const PsdRecord *record,
                                  json_object *described)
{
    const char *id = scu_member_text(scu_member(described, "Ptrn"), "Idnt", "");
    const ScuReader *found = g_hash_table_lookup(reading->file->patterns, id);
    if (!found)
        return NULL;
    json_object *image = read_image(reading->assembly, *found);
    if (!image)
        return NULL;
    json_object *phase = scu_member(described, "phase");
    double scale = scu_member_number(described, "Scl ", 100) / 100;
    double offset[] = {scu_member_number(phase, "Hrzn", 0) + corner_shift(image, scale),
                       scu_member_number(phase, "Vrtc", 0) + corner_shift(image, scale)};
    ScuReader origin = scu_psd_block(record->blocks, "fxrp");
    bool is_linked = scu_member_flag(described, "Algn", scu_member_flag(described, "Lnkd", true));
    for (int axis = 0; is_linked && axis < 2; axis++)
        offset[axis] += round(scu_read_f64(&origin));
    json_object *pattern = json_object_new_object();
    json_object_object_add(pattern, "image", image);
    json_object_object_add(pattern, "scale", scu_json_number(scale));
    json_object_object_add(pattern, "angle",
                           scu_json_number(-scu_member_number(described, "Angl", 0)));
    json_object_object_add(pattern, "offset", scu_json_numbers(offset, 2));
    return pattern;
}

/* Writing */

PsdPatterns *scu_psd_patterns_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static void put_channel(GByteArray *to, ScuRect rect, const uint8_t *samples)
{
    scu_put_u32(to, samples != NULL);
    if (!samples)
        return;
    size_t start = scu_start_part(to);
    scu_put_u32(to, 8);
    scu_psd_put_rect(to, rect);
    scu_put_u16(to, 8);
    scu_put_u8(to, PSD_RAW);
    for (size_t i = 0; i < scu_rect_area(rect); i++)
        scu_put_u8(to, samples[SCU_CHANNELS * i]);
    scu_end_part(to, start);
}

static GBytes *make_record(json_object *image, const char *name, const char *id)
{
    ScuRect rect = {0, 0, (int)scu_member_number(image, "width", 0),
                    (int)scu_member_number(image, "height", 0)};
    gsize size;
    g_autofree uint8_t *rgba = g_base64_decode(scu_member_text(image, "pixels", ""), &size);
    GByteArray *to = g_byte_array_new();
    scu_put_u32(to, 1);
    scu_put_u32(to, PSD_RGB);
    scu_put_u16(to, (uint16_t)rect.height);
    scu_put_u16(to, (uint16_t)rect.width);
    scu_put_utf16(to, name, true);
    scu_put_u8(to, (uint8_t)strlen(id));
    scu_put_text(to, id);
    scu_put_u32(to, 3);
    size_t start = scu_start_part(to);
    scu_psd_put_rect(to, rect);
    scu_put_u32(to, LISTED_CHANNELS);
    for (int i = 0; i <= LISTED_CHANNELS; i++)
        put_channel(to, rect, i < SCU_A ? rgba + i : NULL);
    put_channel(to, rect, rgba + SCU_A);
    scu_end_part(to, start);
    return g_byte_array_free_to_bytes(to);
}

/* Photoshop takes patterns with one id to be the same, so a new one's comes from its pixels. */
static char *id_of(json_object *image)
{
    const char *id = scu_member_text(image, "id", "");
    if (*id && strlen(id) <= UINT8_MAX && g_str_is_ascii(id))
        return g_strdup(id);
    g_autofree char *sum =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, scu_json_text(image), -1);
    return g_strdup_printf("%.8s-%.4s-%.4s-%.4s-%.12s", sum, sum + 8, sum + 12, sum + 16, sum + 20);
}

void scu_psd_write_pattern(ScuDescriptorWriter *writer, json_object *pattern, PsdPatterns *patterns)
{
    json_object *image = scu_member(pattern, "image");
    const char *name = scu_member_text(image, "name", "Pattern");
    g_autofree char *id = id_of(image);
    scu_descriptor_open(writer, "Ptrn", "Ptrn");
    scu_descriptor_text(writer, "Nm  ", name);
    scu_descriptor_text(writer, "Idnt", id);
    scu_descriptor_close(writer);
    if (!g_hash_table_contains(patterns, id))
        g_hash_table_insert(patterns, g_strdup(id), make_record(image, name, id));
}

void scu_psd_write_phase(ScuDescriptorWriter *writer, json_object *pattern)
{
    json_object *offset = scu_member(pattern, "offset");
    double shift =
        corner_shift(scu_member(pattern, "image"), scu_member_number(pattern, "scale", 1));
    scu_descriptor_open(writer, "phase", "Pnt ");
    scu_descriptor_number(writer, "Hrzn", json_object_get_double(scu_item(offset, 0)) - shift);
    scu_descriptor_number(writer, "Vrtc", json_object_get_double(scu_item(offset, 1)) - shift);
    scu_descriptor_close(writer);
}

void scu_psd_write_pattern_fill(ScuDescriptorWriter *writer, json_object *pattern,
                                const char *link_key, PsdPatterns *patterns)
{
    scu_psd_write_pattern(writer, pattern, patterns);
    scu_descriptor_unit(writer, "Angl", "#Ang", -scu_member_number(pattern, "angle", 0));
    scu_descriptor_unit(writer, "Scl ", "#Prc", 100 * scu_member_number(pattern, "scale", 1));
    scu_descriptor_bool(writer, link_key, false);
    scu_psd_write_phase(writer, pattern);
}

void scu_psd_put_patterns(GByteArray *to, PsdPatterns *patterns)
{
    g_autoptr(GList) ids = g_list_sort(g_hash_table_get_keys(patterns), (GCompareFunc)g_strcmp0);
    if (!ids)
        return;
    size_t block = scu_psd_start_block(to, "Patt");
    for (const GList *id = ids; id; id = id->next) {
        ScuReader record = scu_reader_of(g_hash_table_lookup(patterns, id->data));
        scu_put_u32(to, (uint32_t)record.left);
        g_byte_array_append(to, record.at, (guint)record.left);
        scu_put_padding(to, block, 4);
    }
    scu_psd_end_block(to, block);
}
