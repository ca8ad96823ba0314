/* Our own brush file: a ZIP of brushes.json and the pictures that it names, as bare pixels.
 * docs/brushes.md has the layout. */
#include "brush/library/file.h"
#include "io/output.h"
#include "io/values.h"

#define INDEX_NAME "brushes.json"

enum { VERSION = 1 };

typedef struct {
    ScuBrushFile *file;
    ScuZip *zip;
    GHashTable *images; /* by the name of their entry */
} Reading;

bool scu_native_brushes_recognize(const ScuZip *zip)
{
    return scu_zip_has(zip, INDEX_NAME);
}

static int small_number(json_object *object, const char *key)
{
    return (int)CLAMP(scu_member_number(object, key, 0), 0, 1e6);
}

static bool read_image(Reading *reading, json_object *about, ScuBrushImage **image, GError **error)
{
    const char *name = scu_member_text(about, "file", "");
    *image = g_hash_table_lookup(reading->images, name);
    if (*image)
        return true;
    int width = small_number(about, "width");
    int height = small_number(about, "height");
    int channels = small_number(about, "channels") == 4 ? 4 : 1;
    if (!scu_brush_file_admit(reading->file, width, height, channels, error))
        return false;
    size_t size = (size_t)width * height * channels;
    if (scu_zip_size(reading->zip, name) != size)
        return scu_fail(error, SCU_ERROR_DAMAGED, "The picture \"%s\" is missing or damaged", name);
    GBytes *pixels = scu_zip_read(reading->zip, name, size, error);
    if (!pixels)
        return false;
    *image = scu_brush_image_new(width, height, channels, pixels);
    g_hash_table_insert(reading->images, g_strdup(name), *image);
    return true;
}

static bool read_images(Reading *reading, json_object *about, ScuBrush *brush, GError **error)
{
    json_object *tips = scu_member(about, "tips");
    if (scu_json_length(tips) > SCU_MAX_TIPS)
        return scu_fail(error, SCU_ERROR_LIMIT, "A brush has more than %d tips", SCU_MAX_TIPS);
    ScuBrushImage *image;
    for (int i = 0; i < scu_json_length(tips); i++) {
        if (!read_image(reading, scu_item(tips, i), &image, error))
            return false;
        g_ptr_array_add(brush->tips, scu_brush_image_ref(image));
    }
    if (!scu_member(about, "grain"))
        return true;
    if (!read_image(reading, scu_member(about, "grain"), &image, error))
        return false;
    if (image->channels != 1)
        return scu_fail(error, SCU_ERROR_DAMAGED, "A grain must have one channel");
    brush->grain = scu_brush_image_ref(image);
    return true;
}

static bool read_brush(Reading *reading, json_object *about, GError **error)
{
    ScuFileBrush to;
    if (!scu_brush_file_add(reading->file, scu_member_text(about, "name", NULL), &to, error))
        return false;
    if (!to.brush)
        return true;
    to.brush->description = g_utf8_make_valid(scu_member_text(about, "description", ""), -1);
    return scu_brush_apply(to.brush, scu_member(about, "settings"), error) &&
           read_images(reading, about, to.brush, error) &&
           (!to.brush->dual ||
            read_images(reading, scu_member(about, "dual"), to.brush->dual, error));
}

bool scu_native_brushes_read(ScuBrushFile *file, ScuZip *zip, GError **error)
{
    g_autoptr(GBytes) text = scu_zip_read(zip, INDEX_NAME, SCU_MAX_BRUSH_TEXT_SIZE, error);
    if (!text)
        return false;
    size_t size = g_bytes_get_size(text);
    g_autoptr(json_object) index =
        scu_json_parse(size ? g_bytes_get_data(text, NULL) : "", (gssize)size, error);
    if (!index)
        return false;
    if (scu_member_number(index, "version", VERSION) > VERSION)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "It is from a later version of Scumble");

    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                         (GDestroyNotify)scu_brush_image_unref);
    Reading reading = {file, zip, images};
    json_object *brushes = scu_member(index, "brushes");
    for (int i = 0; i < scu_json_length(brushes); i++) {
        guint count = file->brushes->len;
        GError *fault = NULL;
        if (!read_brush(&reading, scu_item(brushes, i), &fault) &&
            !scu_brush_file_leave_out(file, count, NULL, fault, error))
            return false;
    }
    return true;
}

typedef struct {
    ScuZipWriter *zip;
    GPtrArray *images; /* those that are in it already */
} Writing;

static json_object *write_image(Writing *writing, ScuBrushImage *image)
{
    guint number = writing->images->len;
    bool is_new = !g_ptr_array_find(writing->images, image, &number);
    g_autofree char *name = g_strdup_printf("pictures/%u", number);
    if (is_new) {
        g_ptr_array_add(writing->images, image);
        scu_zip_writer_add(writing->zip, name, image->pixels, true);
    }
    json_object *about = json_object_new_object();
    json_object_object_add(about, "file", json_object_new_string(name));
    json_object_object_add(about, "width", json_object_new_int(image->width));
    json_object_object_add(about, "height", json_object_new_int(image->height));
    json_object_object_add(about, "channels", json_object_new_int(image->channels));
    return about;
}

static json_object *write_images(Writing *writing, const ScuBrush *brush, json_object *about)
{
    json_object *tips = json_object_new_array();
    for (guint i = 0; i < brush->tips->len; i++)
        json_object_array_add(tips, write_image(writing, brush->tips->pdata[i]));
    json_object_object_add(about, "tips", tips);
    if (brush->grain)
        json_object_object_add(about, "grain", write_image(writing, brush->grain));
    if (brush->dual)
        json_object_object_add(about, "dual",
                               write_images(writing, brush->dual, json_object_new_object()));
    return about;
}

static json_object *write_brush(Writing *writing, const ScuBrush *brush)
{
    /* An installed brush's set stays behind. */
    const char *name = scu_brush_name(brush);
    if (scu_library_origin(name) != SCU_BRUSH_MISSING)
        name = strchr(name, '/') + 1;
    json_object *about = json_object_new_object();
    json_object_object_add(about, "name", json_object_new_string(name));
    json_object_object_add(about, "description",
                           json_object_new_string(scu_brush_description(brush)));
    json_object_object_add(about, "settings", scu_brush_changes(brush));
    return write_images(writing, brush, about);
}

bool scu_native_brushes_write(const ScuBrush *const *brushes, size_t count, ScuOutput *output,
                              GError **error)
{
    if (count < 1 || count > SCU_MAX_BRUSHES_IN_FILE) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A brush file holds from 1 to %d brushes",
                        SCU_MAX_BRUSHES_IN_FILE);
    }
    g_autoptr(ScuZipWriter) zip = scu_zip_writer_new();
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    Writing writing = {zip, images};
    g_autoptr(json_object) index = json_object_new_object();
    json_object *list = json_object_new_array();
    json_object_object_add(index, "version", json_object_new_int(VERSION));
    json_object_object_add(index, "brushes", list);
    for (size_t i = 0; i < count; i++)
        json_object_array_add(list, write_brush(&writing, brushes[i]));

    g_autoptr(GBytes) text = g_bytes_new(scu_json_text(index), strlen(scu_json_text(index)));
    size_t pixel_bytes = 0;
    for (guint i = 0; i < images->len; i++)
        pixel_bytes += g_bytes_get_size(((ScuBrushImage *)images->pdata[i])->pixels);
    if (g_bytes_get_size(text) > SCU_MAX_BRUSH_TEXT_SIZE || pixel_bytes > SCU_MAX_BRUSH_FILE_PIXELS)
        return scu_fail(error, SCU_ERROR_LIMIT, "These brushes are too large for one file");
    scu_zip_writer_add(zip, INDEX_NAME, text, true);
    return scu_zip_writer_finish(zip, output, error);
}

bool scu_brushes_write(const ScuBrush *const *brushes, size_t count, const char *path,
                       GError **error)
{
    g_autoptr(ScuOutput) output = scu_output_new_file(path, error);
    return output && scu_native_brushes_write(brushes, count, output, error) &&
           scu_output_commit(output, error);
}
