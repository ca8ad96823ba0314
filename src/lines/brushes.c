#include "lines/brushes.h"

#include "brush/library/file.h"

#include <xxhash.h>

#define PREFIX "lines/brush-"

enum { LARGEST_BRUSH = 1 << 28 };

static char *name_for(ScuBrushKey key)
{
    return g_strdup_printf(PREFIX "%016" G_GINT64_MODIFIER "x", (guint64)key);
}

static uint64_t add_image(uint64_t hash, const ScuBrushImage *image)
{
    if (!image)
        return hash + 1;
    gsize size;
    const void *pixels = g_bytes_get_data(image->pixels, &size);
    return XXH3_64bits_withSeed(pixels, size, hash + (uint64_t)image->width * image->channels);
}

static uint64_t add_images(uint64_t hash, const ScuBrush *brush)
{
    for (guint i = 0; i < brush->tips->len; i++)
        hash = add_image(hash, brush->tips->pdata[i]);
    hash = add_image(hash, brush->grain);
    return brush->dual ? add_images(hash, brush->dual) : hash;
}

/* Far quicker than writing its file, which every stroke would otherwise have to do. */
static ScuBrushKey key_of(const ScuBrush *brush)
{
    g_autoptr(json_object) changes = scu_brush_changes(brush);
    const char *text = scu_json_text(changes);
    return add_images(XXH3_64bits_withSeed(text, strlen(text), g_str_hash(scu_brush_name(brush))),
                      brush);
}

bool scu_line_brush_keep(ScuExtras *extras, const ScuBrush *brush, ScuBrushKey *key, GError **error)
{
    *key = key_of(brush);
    g_autofree char *name = name_for(*key);
    if (scu_extras_attachment(extras, name))
        return true;
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    if (!scu_native_brushes_write(&brush, 1, output, error))
        return false;
    g_autoptr(GBytes) file = scu_output_take_bytes(output);
    scu_extras_attach(extras, name, file, SCU_ATTACHED_ALWAYS);
    return true;
}

static void *parse_brush(GBytes *bytes, GError **error)
{
    g_autoptr(ScuBrushFile) file = scu_brush_file_decode(bytes, "Brush", "", NULL, error);
    return file ? scu_brush_ref(scu_brush_file_at(file, 0)->brush) : NULL;
}

const ScuBrush *scu_line_brush_find(const ScuExtras *extras, ScuBrushKey key, GError **error)
{
    g_autofree char *name = name_for(key);
    ScuAttachment *attachment = scu_extras_attachment(extras, name);
    if (attachment && attachment->size <= LARGEST_BRUSH)
        return scu_attachment_parsed(attachment, parse_brush, (GDestroyNotify)scu_brush_unref,
                                     error);
    scu_set_error(error, SCU_ERROR_DAMAGED, "The brush of a line is missing or damaged");
    return NULL;
}

void scu_line_brushes_keep_only(ScuExtras *extras, GHashTable *keys)
{
    ScuExtras unused = {.attachments = g_ptr_array_new()};
    for (guint i = 0; i < scu_extras_attachment_count(extras); i++) {
        ScuAttachment *attachment = extras->attachments->pdata[i];
        if (!g_str_has_prefix(attachment->name, PREFIX))
            continue;
        ScuBrushKey key = g_ascii_strtoull(attachment->name + strlen(PREFIX), NULL, 16);
        if (!g_hash_table_contains(keys, &key))
            g_ptr_array_add(unused.attachments, attachment);
    }
    if (unused.attachments->len > 0)
        scu_attachments_remove_all(extras, &unused);
    scu_extras_clear(&unused);
}
