#include "document/blending-options.h"
#include "document/text-layer.h"
#include "formats/layered/psd-mask-path.h"
#include "formats/layered/psd-originals.h"
#include "formats/layered/psd-text.h"
#include "io/packing.h"

struct PsdKeptFile {
    const ScuExport *export;
    PsdPatterns *patterns;
    GBytes *settings, *geometry, *blocks;
    GPtrArray *entries; /* of GBytes: a list for each file or cache that a layer names */
    GHashTable *entry_names, *layer_ids;
    uint32_t texts; /* as PSD_KEPT_TEXTS, for those that go back */
    int own_texts;
};

/* Leaves NULL if there is none. */
static bool read_list(const ScuExtras *extras, const char *name, GBytes **list, GError **error)
{
    ScuAttachment *attachment = scu_extras_attachment(extras, name);
    *list = attachment ? scu_attachment_read(attachment, error) : NULL;
    return *list || !attachment;
}

static PsdBlocks blocks_of(GBytes *list)
{
    return (PsdBlocks){list ? scu_reader_of(list) : (ScuReader){0}};
}

ScuReader scu_psd_kept_block(GBytes *list, const char *keys)
{
    return scu_psd_block(blocks_of(list), keys);
}

static uint32_t kept_number(GBytes *list, const char *key)
{
    ScuReader data = scu_psd_kept_block(list, key);
    return scu_read_u32(&data);
}

PsdKeptFile *scu_psd_kept_file_new(const ScuExport *export, PsdPatterns *patterns, GError **error)
{
    g_autoptr(PsdKeptFile) file = g_new(PsdKeptFile, 1);
    *file = (PsdKeptFile){export, patterns,
                          .entries = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                          g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(NULL, NULL)};
    const ScuExtras *extras = &export->document->extras;
    return read_list(extras, PSD_KEPT_SETTINGS, &file->settings, error) &&
                   read_list(extras, PSD_KEPT_GEOMETRY, &file->geometry, error) &&
                   read_list(extras, SCU_LAYERS_SOURCE, &file->blocks, error)
               ? g_steal_pointer(&file)
               : NULL;
}

void scu_psd_kept_file_free(PsdKeptFile *file)
{
    g_bytes_unref(file->settings);
    g_bytes_unref(file->geometry);
    g_bytes_unref(file->blocks);
    g_ptr_array_unref(file->entries);
    g_hash_table_unref(file->entry_names);
    g_hash_table_unref(file->layer_ids);
    g_free(file);
}

void scu_psd_kept_layer_clear(PsdKeptLayer *kept)
{
    g_bytes_unref(kept->contents);
    g_bytes_unref(kept->labels);
    g_bytes_unref(kept->blending);
    g_bytes_unref(kept->effects);
    g_bytes_unref(kept->mask);
    g_clear_pointer(&kept->mask_path, g_byte_array_unref);
}

/* Gathering */

static bool recall_shared(PsdKeptFile *file, const ScuLayer *layer, GError **error)
{
    for (guint i = 0; i < scu_extras_attachment_count(&layer->extras); i++) {
        ScuAttachment *attachment = layer->extras.attachments->pdata[i];
        if (!g_str_has_prefix(attachment->name, PSD_KEPT_SHARED) ||
            !g_hash_table_add(file->entry_names, attachment->name))
            continue;
        g_autoptr(GBytes) list = scu_attachment_read(attachment, error);
        if (!list)
            return false;
        ScuReader pattern = scu_psd_kept_block(list, "Patt");
        if (pattern.failed)
            g_ptr_array_add(file->entries, g_steal_pointer(&list));
        else
            g_hash_table_insert(file->patterns,
                                g_strdup(attachment->name + strlen(PSD_KEPT_SHARED)),
                                g_bytes_new(pattern.at, pattern.left));
    }
    return true;
}

static bool mask_is_as_it_came(const PsdKeptFile *file, const ScuLayer *layer, GBytes *mask)
{
    g_autofree char *form = scu_psd_mask_form(&layer->props, file->export->options.depth);
    ScuReader kept = scu_psd_kept_block(mask, PSD_KEPT_FORM);
    return scu_read_tag(&kept, form);
}

static void note_pixels(const PsdKeptFile *file, const ScuLayer *layer, const PsdKeptLayer *kept)
{
    g_autoptr(json_object) member = scu_extras_to_json(&layer->extras, PSD_KEPT_KIND);
    const char *kind = json_object_get_string(member);
    bool is_mask = g_strcmp0(kind, "vector mask") == 0;
    if (kind && layer->kind != SCU_LAYER_TEXT &&
        (is_mask ? !kept->mask && !kept->mask_path && layer->props.has_mask : !kept->contents))
        scu_note(file->export->notes, "Layer \"%s\": its %s %s.", layer->props.name, kind,
                 g_str_equal(kind, "adjustment") ? "was left out" : "was turned into pixels");
}

bool scu_psd_recall_layer(PsdKeptFile *file, const ScuLayer *layer, PsdKeptLayer *kept,
                          GError **error)
{
    const ScuExtras *extras = &layer->extras;
    if (!read_list(extras, PSD_KEPT_CONTENTS, &kept->contents, error) ||
        !read_list(extras, PSD_KEPT_LABELS, &kept->labels, error) ||
        !read_list(extras, SCU_BLENDING_SOURCE, &kept->blending, error) ||
        !read_list(extras, SCU_EFFECTS_SOURCE, &kept->effects, error) ||
        !read_list(extras, SCU_MASK_SOURCE, &kept->mask, error) ||
        (kept->contents && !recall_shared(file, layer, error)))
        return false;
    if (kept_number(kept->effects, PSD_KEPT_FORM) != layer->props.effects_enabled)
        g_clear_pointer(&kept->effects, g_bytes_unref);
    if (!mask_is_as_it_came(file, layer, kept->mask))
        g_clear_pointer(&kept->mask, g_bytes_unref);
    if (!kept->mask && !scu_psd_recall_mask_path(layer, scu_document_rect(file->export->document),
                                                 &kept->mask_path, error))
        return false;
    /* A duplicate has its original's. Photoshop counts up from 1, so these are free. */
    if (!g_hash_table_add(file->layer_ids, GUINT_TO_POINTER(kept_number(kept->labels, "lyid"))))
        kept->new_id = (1U << 24) + layer->id;
    file->texts += scu_psd_sign_text(scu_psd_kept_block(kept->contents, "TySh"));
    note_pixels(file, layer, kept);
    return true;
}

bool scu_psd_put_live_text(GByteArray *to, PsdKeptFile *file, const ScuLayer *layer,
                           const PsdKeptLayer *kept)
{
    const ScuText *text = scu_layer_text(layer);
    return text && (!scu_psd_kept_block(kept->contents, "TySh").failed ||
                    scu_psd_put_text(to, text, file->own_texts++, NULL));
}

/* Writing */

static size_t count_rows(const PsdKeptLayer *kept, int id)
{
    enum { SECOND_RECT = 20 };
    ScuReader mask = scu_psd_kept_block(kept->mask, PSD_KEPT_MASK);
    scu_read_bytes(&mask, id == PSD_MASK ? 0 : SECOND_RECT);
    return (size_t)scu_psd_read_rect(&mask).height;
}

/* The two sizes of file differ in the width of the lengths of packed rows. */
GByteArray *scu_psd_kept_channel(const PsdKeptLayer *kept, int id, bool large)
{
    ScuReader data = scu_psd_kept_block(kept->mask, id == PSD_MASK ? PSD_KEPT_MASK_CHANNEL
                                                                   : PSD_KEPT_PAINTED_CHANNEL);
    bool is_stated =
        id == PSD_MASK ? scu_psd_kept_block(kept->mask, PSD_KEPT_MASK).left > 0 : !data.failed;
    if (!is_stated)
        return NULL;
    GByteArray *channel = g_byte_array_new();
    PsdCompression compression = scu_read_u16(&data);
    scu_put_u16(channel, compression);
    bool was_large = kept_number(kept->mask, PSD_KEPT_LARGE);
    for (size_t rows = compression == PSD_PACKBITS ? count_rows(kept, id) : 0;
         rows > 0 && !data.failed; rows--)
        scu_put_unsigned(channel, scu_read_unsigned(&data, was_large ? 4 : 2), large ? 4 : 2);
    scu_put_reader(channel, data);
    return channel;
}

static bool is_ours(PsdBlock block)
{
    return block.data.failed || block.key[0] == '#';
}

void scu_psd_put_kept_layer(GByteArray *to, size_t start, const PsdKeptLayer *kept, bool large)
{
    if (kept->mask_path)
        scu_psd_put_block(to, "vmsk", (ScuReader){kept->mask_path->data, kept->mask_path->len},
                          large, 2);
    g_autoptr(GBytes) written = g_bytes_new(to->data + start, to->len - start);
    GBytes *lists[] = {kept->effects, kept->mask, kept->contents, kept->labels, kept->blending};
    uint32_t new_id = GUINT32_TO_BE(kept->new_id);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (PsdBlocks all = blocks_of(lists[i]); !all.data.failed;) {
            PsdBlock block = scu_psd_next_block(&all);
            if (new_id && scu_psd_block_is(block, "lyid"))
                block.data = (ScuReader){(const uint8_t *)&new_id, sizeof new_id};
            if (!is_ours(block) && strlen(block.key) == 4 &&
                scu_psd_kept_block(written, block.key).failed)
                scu_psd_put_block(to, block.key, block.data, large, 2);
        }
    }
}

void scu_psd_put_kept_resources(GByteArray *to, const PsdKeptFile *file)
{
    GBytes *lists[] = {file->settings, file->geometry};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (PsdBlocks all = blocks_of(lists[i]); !all.data.failed;) {
            size_t start = to->len;
            scu_put_reader(to, scu_psd_next_block(&all).data);
            scu_put_padding(to, start, 2);
        }
    }
}

/* The file's own blocks are padded outside their stated length. */
static void put_file_block(GByteArray *to, const char *key, ScuReader data, bool large)
{
    size_t start = to->len;
    scu_psd_put_block(to, key, data, large, 1);
    scu_put_padding(to, start, 4);
}

static void put_entries(GByteArray *to, const PsdKeptFile *file, const char *key, bool large)
{
    g_autoptr(GByteArray) block = g_byte_array_new();
    for (guint i = 0; i < file->entries->len; i++) {
        ScuReader entry = scu_psd_kept_block(file->entries->pdata[i], key);
        if (entry.failed)
            continue;
        if (block->len == 0)
            scu_put_reader(block, scu_psd_kept_block(file->entries->pdata[i], PSD_KEPT_FORM));
        scu_put_unsigned(block, entry.left, 8);
        scu_put_reader(block, entry);
        scu_put_padding(block, 0, 4);
    }
    if (block->len > 0)
        put_file_block(to, key, (ScuReader){block->data, block->len}, large);
}

void scu_psd_put_kept_blocks(GByteArray *to, const PsdKeptFile *file, bool large)
{
    static const char *const keys[] = {"lnk2", "lnk3", "lnkD", "lnkE", "FEid", "FXid"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        put_entries(to, file, keys[i], large);
    /* Photoshop trusts its joint record of all text over the layers' own. */
    bool has_same_texts =
        file->own_texts == 0 && file->texts == kept_number(file->blocks, PSD_KEPT_TEXTS);
    for (PsdBlocks all = blocks_of(file->blocks); !all.data.failed;) {
        PsdBlock block = scu_psd_next_block(&all);
        if (!is_ours(block) && (has_same_texts || !scu_psd_block_is(block, "Txt2")))
            put_file_block(to, block.key, block.data, large);
    }
}
