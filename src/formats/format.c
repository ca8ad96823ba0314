#include "formats/format.h"

#include "base/error.h"
#include "formats/flat.h"
#include "formats/layered/layered.h"

#include <errno.h>
#include <sys/stat.h>

/* In the order in which dialogs list them. */
static const ScuFormat *const formats[] = {
    &scu_png_format,   &scu_jpeg_format,      &scu_tiff_format, &scu_webp_format,
    &scu_heic_format,  &scu_pdf_format,       &scu_gif_format,  &scu_apng_format,
    &scu_mp4_format,   &scu_psd_format,       &scu_psb_format,  &scu_openraster_format,
    &scu_krita_format, &scu_procreate_format,
};

const ScuFormatInfo *scu_format_info(int index)
{
    return index >= 0 && index < (int)G_N_ELEMENTS(formats) ? &formats[index]->info : NULL;
}

const ScuExportOptions scu_default_export_options = {.depth = 8};

const ScuField scu_export_fields[] = {
    {"depth", SCU_FIELD_INT, "Bits a channel, 8 or 16, in formats that have the choice.",
     .fallback = "8", .min = 8, .max = 16, .offset = offsetof(ScuExportOptions, depth)},
    {"quality", SCU_FIELD_INT,
     "For JPEG (92 by default), MP4 (80) and WebP, which is lossless unless this is given.",
     .min = 1, .max = 100, .offset = offsetof(ScuExportOptions, quality)},
    {"pages", SCU_FIELD_CHOICE, "What a PDF holds: the picture, or a page for each visible layer.",
     .fallback = "\"picture\"", .choices = (const char *const[]){"picture", "layers", NULL},
     .offset = offsetof(ScuExportOptions, pages)},
    {"backend", SCU_FIELD_CHOICE, "What composes the picture.", .fallback = "\"cpu\"",
     .choices = (const char *const[]){"cpu", "gpu", NULL},
     .offset = offsetof(ScuExportOptions, backend)},
    {0},
};

void scu_note(GPtrArray *notes, const char *sentence, ...)
{
    if (!notes)
        return;
    va_list arguments;
    va_start(arguments, sentence);
    g_autofree char *note = g_strdup_vprintf(_(sentence), arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
        g_ptr_array_add(notes, g_steal_pointer(&note));
}

GBytes *scu_file_read(const char *path, GError **error)
{
    /* Opening a pipe would wait for ever. */
    struct stat status;
    const char *fault = stat(path, &status) != 0   ? g_strerror(errno)
                        : S_ISDIR(status.st_mode)  ? _("it is a folder")
                        : !S_ISREG(status.st_mode) ? _("it is not an ordinary file")
                                                   : NULL;
    if (fault) {
        g_autofree char *shown = g_filename_display_name(path);
        scu_set_error(error, SCU_ERROR_IO, "Could not read \"%s\": %s", shown, fault);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

/* The usual extension of each format that has the ability, with commas between. */
static char *list_extensions(ScuFormatAbility ability)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i]->info.abilities & ability)
            g_string_append_printf(list, "%s.%s", list->len ? ", " : "",
                                   formats[i]->info.extensions[0]);
    }
    return g_string_free(list, false);
}

const ScuFormat *scu_format_of_content(GBytes *bytes, GError **error)
{
    if (g_bytes_get_size(bytes) == 0) {
        scu_set_error(error, SCU_ERROR_DAMAGED, "The file is empty");
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i]->read && formats[i]->recognize(bytes))
            return formats[i];
    }
    g_autofree char *known = list_extensions(SCU_FORMAT_READS);
    scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                  "The file is in none of the formats that can be read (%s)", known);
    return NULL;
}

const char *scu_file_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, G_DIR_SEPARATOR) ? dot : path + strlen(path);
}

const ScuFormat *scu_format_of_path(const char *path, GError **error)
{
    const char *extension = scu_file_extension(path);
    for (size_t i = 0; *extension && i < G_N_ELEMENTS(formats); i++) {
        for (const char *const *each = formats[i]->info.extensions; *each; each++) {
            if (formats[i]->write && g_ascii_strcasecmp(extension + 1, *each) == 0)
                return formats[i];
        }
    }
    g_autofree char *shown = g_filename_display_basename(path);
    g_autofree char *known = list_extensions(SCU_FORMAT_WRITES);
    scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                  "\"%s\" does not end in the extension of a format that can be written (%s)",
                  shown, known);
    return NULL;
}

char *scu_file_stem(const char *path)
{
    char *name = g_filename_display_basename(path);
    size_t length = scu_file_extension(name) - name;
    if (length > 0)
        name[length] = '\0';
    return name;
}

void scu_name_file_in_error(GError **error, const char *path)
{
    if (!error || g_error_matches(*error, SCU_ERROR, SCU_ERROR_CANCELLED))
        return;
    g_autofree char *shown = g_filename_display_name(path);
    g_prefix_error(error, _("Could not read \"%s\". "), shown);
}

ScuDocument *scu_format_decode(const ScuImport *import, GError **error)
{
    const ScuFormat *format = scu_format_of_content(import->bytes, error);
    g_autoptr(ScuDocument) draft = format ? format->read(import, error) : NULL;
    return draft && scu_document_settle(draft, error) ? g_steal_pointer(&draft) : NULL;
}

ScuDocument *scu_format_read(const char *path, bool flat, GPtrArray *notes, ScuProgress *progress,
                             GError **error)
{
    g_autoptr(GBytes) bytes = scu_file_read(path, error);
    if (!bytes)
        return NULL;
    g_autofree char *name = scu_file_stem(path);
    ScuDocument *draft = scu_format_decode(&(ScuImport){bytes, name, flat, notes, progress}, error);
    if (!draft)
        scu_name_file_in_error(error, path);
    return draft;
}

ScuImage *scu_image_of_document(const ScuDocument *document, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    g_autoptr(ScuImage) image = g_new(ScuImage, 1);
    *image = (ScuImage){
        .rect = scu_document_rect(document),
        .profile = document->canvas.profile ? g_bytes_ref(document->canvas.profile) : NULL,
        .dpi = document->canvas.dpi,
    };
    ScuPicture picture = {.rect = image->rect, .plan = plan};
    return scu_picture_tiles(&picture, &image->tiles, progress, error) ? g_steal_pointer(&image)
                                                                       : NULL;
}

ScuImage *scu_image_decode(GBytes *bytes, ScuProgress *progress, GError **error)
{
    ScuImport import = {bytes, "Image", .flat = true, .progress = progress, .still = true};
    g_autoptr(ScuDocument) document = scu_format_decode(&import, error);
    return document ? scu_image_of_document(document, progress, error) : NULL;
}

ScuPicture scu_export_picture(const ScuExport *export, const ScuPlan *plan)
{
    return (ScuPicture){
        .rect = scu_document_rect(export->document),
        .plan = plan,
        .composer = export->composer,
        .profile = export->document->canvas.profile,
        .dpi = export->document->canvas.dpi,
    };
}

bool scu_export_check(const ScuExport *export, GError **error)
{
    return export->options.depth == 8 || export->options.depth == 16 ||
           scu_fail(error, SCU_ERROR_INVALID, "The depth must be 8 or 16, not %d",
                    export->options.depth);
}

bool scu_format_write(const char *path, const ScuExport *export, GError **error)
{
    const ScuFormat *format = scu_format_of_path(path, error);
    if (!format || !scu_export_check(export, error))
        return false;
    ScuExport possible = *export;
    if (export->options.depth == 16 && !(format->info.abilities & SCU_FORMAT_DEPTH)) {
        scu_note(export->notes, "%s has only 8 bits a channel.", format->info.name);
        possible.options.depth = 8;
    }
    g_autoptr(ScuOutput) output = scu_output_new_file(path, error);
    return output && format->write(&possible, output, error) && scu_output_commit(output, error);
}
