#include "exchange/table.h"

#include "base/error.h"
#include "formats/flat.h"
#include "formats/layered/layered.h"
#include "formats/losses.h"

/* In the order in which dialogs list them. */
static const ScuFormat *const formats[] = {
    &scu_png_format,   &scu_jpeg_format,      &scu_tiff_format, &scu_webp_format,
    &scu_heic_format,  &scu_pdf_format,       &scu_gif_format,  &scu_apng_format,
    &scu_mp4_format,   &scu_psd_format,       &scu_psb_format,  &scu_openraster_format,
    &scu_krita_format, &scu_procreate_format, &scu_svg_format,
};

const ScuFormatInfo *scu_format_info(int index)
{
    return index >= 0 && index < (int)G_N_ELEMENTS(formats) ? &formats[index]->info : NULL;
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
    if (!scu_file_check_readable(bytes, error))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i]->read && formats[i]->recognize(bytes))
            return formats[i];
    }
    g_autofree char *known = list_extensions(SCU_FORMAT_READS);
    scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                  "The file is in none of the formats that can be read (%s)", known);
    return NULL;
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
    if (g_ascii_strcasecmp(extension, ".cbz") == 0) {
        scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                      "\"%s\" would be a book of pages, which \"export.book\" writes", shown);
        return NULL;
    }
    g_autofree char *known = list_extensions(SCU_FORMAT_WRITES);
    scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                  "\"%s\" does not end in the extension of a format that can be written (%s)",
                  shown, known);
    return NULL;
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
        scu_name_file_in_error(error, path, bytes, SCU_FILE_PICTURE);
    return draft;
}

ScuImage *scu_image_decode(GBytes *bytes, ScuProgress *progress, GError **error)
{
    ScuImport import = {bytes, "Image", .flat = true, .progress = progress, .still = true};
    g_autoptr(ScuDocument) document = scu_format_decode(&import, error);
    return document ? scu_image_of_document(document, progress, error) : NULL;
}

static bool check_able(const ScuFormat *format, bool is_needed, ScuFormatAbility ability,
                       const char *what, GError **error)
{
    if (!is_needed || format->info.abilities & ability)
        return true;
    g_autofree char *able = list_extensions(ability);
    return scu_fail(error, SCU_ERROR_INVALID, "%s cannot be written in %s. These can: %s",
                    format->info.name, _(what), able);
}

ScuOutputColors *scu_format_colors(const ScuFormat *format, const ScuExport *export, GError **error)
{
    const ScuExportOptions *options = &export->options;
    g_autoptr(ScuOutputColors) colors =
        scu_output_colors_new(&export->document->canvas, &options->colors, options->depth, error);
    if (!colors ||
        !check_able(format, colors->is_one_bit, SCU_FORMAT_ONE_BIT, N_("one bit"), error) ||
        !check_able(format, colors->model == SCU_MODEL_GRAY, SCU_FORMAT_GRAY, N_("grey"), error) ||
        !check_able(format, colors->model == SCU_MODEL_CMYK, SCU_FORMAT_CMYK, N_("CMYK"), error))
        return NULL;
    return g_steal_pointer(&colors);
}

bool scu_format_encode(const ScuFormat *format, const ScuExport *export, ScuOutput *output,
                       GError **error)
{
    g_autoptr(ScuOutputColors) colors = scu_format_colors(format, export, error);
    if (!colors)
        return false;
    scu_note_unwritten_depth(export, &format->info);
    ScuExport possible = *export;
    if (!(format->info.abilities & SCU_FORMAT_DEPTH))
        possible.options.depth = 8;

    g_autoptr(ScuDocument) converted = NULL;
    if (format == &scu_gif_format || format == &scu_mp4_format) {
        if (export->options.colors.profile && !scu_profile_equal(colors->profile, NULL))
            scu_note(export->notes, "%s is always written in sRGB.", format->info.name);
    } else if (!(format->info.abilities & (SCU_FORMAT_LAYERS | SCU_FORMAT_ONLY_LINES))) {
        possible.colors = colors;
    } else if (export->options.colors.profile) {
        possible.document = converted = scu_document_copy(export->document);
        if (!scu_document_convert(converted, colors->profile, NULL, error))
            return false;
    }
    return format->write(&possible, output, error);
}

static bool holds_every_frame(const ScuFormat *format, const ScuExport *export)
{
    unsigned abilities = format->info.abilities;
    return abilities & (SCU_FORMAT_ANIMATION | SCU_FORMAT_LAYERS) ||
           (abilities & SCU_FORMAT_PAGES && export->options.pages == SCU_PAGES_LAYERS);
}

bool scu_format_write(const char *path, const ScuExport *export, GError **error)
{
    const ScuFormat *format = scu_format_of_path(path, error);
    if (!format || !scu_export_check(export, error))
        return false;
    if (!holds_every_frame(format, export))
        scu_note_unshown_frames(export->notes, export->document);
    g_autoptr(ScuOutput) output = scu_output_new_file(path, error);
    return output && scu_format_encode(format, export, output, error) &&
           scu_output_commit(output, error);
}
