#include "formats/layered/psd.h"

#include "formats/layered/descriptor.h"

#include <string.h>

enum { MAX_CHANNELS = 56 };

static const ScuReader absent = {.failed = true};

static uint64_t read_length(const PsdFile *file, ScuReader *reader)
{
    return scu_read_unsigned(reader, file->large ? 8 : 4);
}

ScuRect scu_psd_read_rect(ScuReader *reader)
{
    int64_t top = scu_read_i32(reader), left = scu_read_i32(reader);
    int64_t bottom = scu_read_i32(reader), right = scu_read_i32(reader);
    if (right <= left || bottom <= top)
        return (ScuRect){0};
    if (MIN(left, top) < -SCU_MAX_COORDINATE || MAX(right, bottom) > SCU_MAX_COORDINATE) {
        *reader = absent;
        return (ScuRect){0};
    }
    return scu_rect_from_edges((int)left, (int)top, (int)right, (int)bottom);
}

ScuReader scu_psd_next_resource(ScuReader *all, int *id)
{
    scu_read_bytes(all, 4); /* "8BIM", or another maker's signature */
    *id = scu_read_u16(all);
    scu_read_bytes(all, scu_read_u8(all) | 1U); /* a name, padded */
    ScuReader data = scu_read_part(all, scu_read_u32(all));
    scu_read_padding(all, data.left, 2);
    return data;
}

ScuReader scu_psd_resource(const PsdFile *file, int id)
{
    for (ScuReader all = file->resources; !all.failed;) {
        int found;
        ScuReader data = scu_psd_next_resource(&all, &found);
        if (found == id)
            return data;
    }
    return absent;
}

bool scu_psd_block_is(PsdBlock block, const char *keys)
{
    for (;; keys += 5) {
        if (memcmp(block.key, keys, 4) == 0)
            return true;
        if (keys[4] == '\0')
            return false;
    }
}

bool scu_psd_block_is_long(PsdBlock block)
{
    return scu_psd_block_is(block, "LMsk|Lr16|Lr32|Layr|Mt16|Mt32|Mtrn|Alph|FMsk|lnk2|lnk3|lnkE|"
                                   "FEid|FXid|FELS|PxSD|pths|extd|extn|cinf|artd");
}

PsdBlock scu_psd_next_block(PsdBlocks *all)
{
    ScuReader *blocks = &all->data;
    /* Writers disagree on the padding, and on whether the length counts it. */
    for (int skipped = 0; skipped < 3 && blocks->left > 0 && *blocks->at == 0; skipped++)
        scu_read_u8(blocks);
    bool is_long = scu_read_tag(blocks, "8B64");
    const uint8_t *key = is_long || scu_read_tag(blocks, "8BIM") ? scu_read_bytes(blocks, 4) : NULL;
    PsdBlock block = {.data = absent};
    if (!key) {
        *blocks = absent;
        return block;
    }
    memcpy(block.key, key, 4);
    is_long = all->large && (is_long || scu_psd_block_is_long(block));
    block.data = scu_read_part(blocks, scu_read_unsigned(blocks, is_long ? 8 : 4));
    return block;
}

ScuReader scu_psd_block(PsdBlocks all, const char *keys)
{
    while (!all.data.failed) {
        PsdBlock block = scu_psd_next_block(&all);
        if (scu_psd_block_is(block, keys))
            return block.data;
    }
    return absent;
}

bool scu_psd_has_block(const PsdRecord *record, const char *keys)
{
    return !scu_psd_block(record->blocks, keys).failed;
}

int scu_psd_block_byte(const PsdRecord *record, const char *keys, int fallback)
{
    ScuReader data = scu_psd_block(record->blocks, keys);
    return data.left > 0 ? scu_read_u8(&data) : fallback;
}

json_object *scu_psd_block_descriptor(const PsdRecord *record, const char *keys, int skipped)
{
    ScuReader data = scu_psd_block(record->blocks, keys);
    return scu_read_bytes(&data, skipped) ? scu_descriptor_read(&data, NULL) : NULL;
}

ScuReader scu_psd_channel(const PsdRecord *record, int id)
{
    ScuReader channel = record->channels[id - PSD_PAINTED_MASK];
    return channel.at ? channel : absent;
}

int scu_psd_color_count(const PsdFile *file)
{
    switch (file->mode) {
    case PSD_RGB:
    case PSD_LAB:
        return 3;
    case PSD_CMYK:
        return 4;
    case PSD_MULTICHANNEL:
        return file->channel_count < 3 ? 1 : MIN(file->channel_count, 4);
    default:
        return 1;
    }
}

/* Gives the record's list of channels, whose data comes after all of the records. */
static ScuReader parse_record(const PsdFile *file, ScuReader *reader, PsdRecord *record)
{
    record->rect = scu_psd_read_rect(reader);
    ScuReader channels =
        scu_read_part(reader, (uint64_t)scu_read_u16(reader) * (file->large ? 10 : 6));
    const uint8_t *blend = scu_read_tag(reader, "8BIM") ? scu_read_bytes(reader, 4) : NULL;
    if (blend)
        memcpy(record->blend, blend, 4);
    else
        *reader = absent;
    record->opacity = scu_read_u8(reader);
    record->clipping = scu_read_u8(reader);
    record->flags = scu_read_u8(reader);
    scu_read_u8(reader);

    ScuReader extra = scu_read_part(reader, scu_read_u32(reader));
    record->mask = scu_read_part(&extra, scu_read_u32(&extra));
    record->blend_ranges = scu_read_part(&extra, scu_read_u32(&extra));
    record->name = scu_read_pascal(&extra, 1);
    record->blocks = (PsdBlocks){extra, file->large};
    ScuReader unicode_name = scu_psd_block(record->blocks, "luni");
    g_autofree char *name = scu_read_utf16(&unicode_name, scu_read_u32(&unicode_name));
    if (!unicode_name.failed) {
        g_free(record->name);
        record->name = g_steal_pointer(&name);
    }
    return channels;
}

static bool parse_layers(PsdFile *file, ScuReader layers, GError **error)
{
    int count = scu_read_i16(&layers);
    file->merged_has_alpha = count < 0;
    count = ABS(count);
    g_autofree ScuReader *channel_lists = g_new(ScuReader, count + 1);
    g_array_set_size(file->records, count);
    PsdRecord *records = (PsdRecord *)file->records->data;
    for (int i = 0; i < count; i++)
        channel_lists[i] = parse_record(file, &layers, &records[i]);

    for (int i = 0; i < count; i++) {
        while (channel_lists[i].left > 0) {
            int id = scu_read_i16(&channel_lists[i]);
            ScuReader data = scu_read_part(&layers, read_length(file, &channel_lists[i]));
            /* One that states its compression and no more is as good as absent. */
            if (id >= PSD_PAINTED_MASK && id < PSD_MAX_COLORS && data.left > 2)
                records[i].channels[id - PSD_PAINTED_MASK] = data;
        }
    }
    return scu_reader_check(&layers, "The list of layers", error);
}

static bool check_header(const PsdFile *file, GError **error)
{
    bool known_mode =
        file->mode <= PSD_CMYK || (file->mode >= PSD_MULTICHANNEL && file->mode <= PSD_LAB);
    bool fits_depth = file->mode == PSD_BITMAP ? file->depth == 1
                      : file->mode == PSD_INDEXED
                          ? file->depth == 8 && file->color_data.left >= (size_t)3 * 256
                          : file->depth == 8 || file->depth == 16 || file->depth == 32;
    if (!known_mode || !fits_depth || file->channel_count > MAX_CHANNELS ||
        file->channel_count < scu_psd_color_count(file))
        return scu_fail(error, SCU_ERROR_DAMAGED,
                        "Its header is damaged: colour mode %d cannot have %d channels of %d bits",
                        file->mode, file->channel_count, file->depth);
    return true;
}

/* Without layers to say so, a channel after the colours is transparency unless it is listed as a
 * saved selection. */
static bool has_unlisted_channel(const PsdFile *file)
{
    ScuReader ids = scu_psd_resource(file, PSD_RESOURCE_CHANNEL_IDS);
    if (ids.left >= 4)
        return scu_read_u32(&ids) == 0;
    return scu_psd_resource(file, PSD_RESOURCE_CHANNEL_NAMES).left == 0 &&
           scu_psd_resource(file, PSD_RESOURCE_UNICODE_CHANNEL_NAMES).left == 0;
}

static void clear_record(void *record)
{
    g_free(((PsdRecord *)record)->name);
}

bool scu_psd_parse(GBytes *bytes, PsdFile *file, GError **error)
{
    ScuReader reader = scu_reader_of(bytes);
    *file = (PsdFile){.records = g_array_new(FALSE, TRUE, sizeof(PsdRecord))};
    g_array_set_clear_func(file->records, clear_record);
    scu_read_bytes(&reader, 4); /* the signature */
    file->large = scu_read_u16(&reader) == 2;
    scu_read_bytes(&reader, 6);
    file->channel_count = scu_read_u16(&reader);
    file->height = scu_read_u32(&reader);
    file->width = scu_read_u32(&reader);
    file->depth = scu_read_u16(&reader);
    file->mode = scu_read_u16(&reader);
    file->color_data = scu_read_part(&reader, scu_read_u32(&reader));
    file->resources = scu_read_part(&reader, scu_read_u32(&reader));
    ScuReader section = scu_read_part(&reader, read_length(file, &reader));
    file->merged = reader;
    if (!scu_reader_check(&reader, "The file", error) || !check_header(file, error))
        return false;

    bool has_section = section.left > 0;
    ScuReader layers = scu_read_part(&section, read_length(file, &section));
    if (has_section && !scu_reader_check(&layers, "The list of layers", error))
        return false;
    scu_read_bytes(&section, scu_read_u32(&section)); /* how masks are shown */
    file->blocks = (PsdBlocks){section, file->large};
    if (layers.left <= 2)
        layers = scu_psd_block(file->blocks, "Lr16|Lr32|Layr");
    if (layers.left >= 2 && !parse_layers(file, layers, error))
        return false;

    file->merged_has_alpha = file->channel_count > scu_psd_color_count(file) &&
                             file->mode != PSD_MULTICHANNEL &&
                             (file->merged_has_alpha || has_unlisted_channel(file) ||
                              !scu_psd_block(file->blocks, "Mtrn|Mt16|Mt32").failed);
    return true;
}

void scu_psd_file_clear(PsdFile *file)
{
    g_clear_pointer(&file->records, g_array_unref);
    g_clear_pointer(&file->patterns, g_hash_table_unref);
}
