#include "exchange/series.h"

#include "base/error.h"
#include "base/progress.h"
#include "document/planning.h"
#include "document/playback.h"
#include "exchange/table.h"
#include "formats/png.h"

#include <errno.h>

enum { MAX_NAME_BYTES = 200, MAX_FRAME_FILES = 99999 };

static int digits_in(guint number)
{
    return number < 10 ? 1 : 1 + digits_in(number / 10);
}

static GPtrArray *paint_layers(const ScuDocument *document)
{
    g_autoptr(GPtrArray) all = scu_layer_descendants(document->root);
    GPtrArray *layers = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        if (scu_layer_kind(all->pdata[i]) == SCU_LAYER_PAINT)
            g_ptr_array_add(layers, all->pdata[i]);
    }
    return layers;
}

/* Without what any common file system forbids, as the files may be copied to one. */
static char *name_for_file(const char *name)
{
    GString *safe = g_string_new(NULL);
    for (const char *at = name; *at && safe->len < MAX_NAME_BYTES; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool forbidden = g_unichar_iscntrl(character) || strchr("/\\:*?\"<>|", *at);
        g_string_append_unichar(safe, forbidden ? '_' : character);
    }
    return g_string_free(safe, false);
}

GPtrArray *scu_layer_file_names(const ScuDocument *document, const char *folder)
{
    g_autoptr(GPtrArray) layers = paint_layers(document);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < layers->len; i++) {
        g_autofree char *safe = name_for_file(scu_layer_props(layers->pdata[i])->name);
        g_autofree char *name =
            g_strdup_printf("%0*u %s.png", MAX(digits_in(layers->len), 2), i + 1, safe);
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    return paths;
}

static bool make_folder_of(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return true;
    const char *reason = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(folder);
    return scu_fail(error, SCU_ERROR_IO, "Could not make the folder \"%s\": %s", shown, reason);
}

static ScuProgress *stage_of_file(const ScuExport *export, guint index, const GPtrArray *paths)
{
    return scu_progress_stage(export->progress, (double)index / paths->len,
                              (index + 1.0) / paths->len);
}

bool scu_layer_files_write(const GPtrArray *paths, const ScuExport *export, GError **error)
{
    g_autoptr(GPtrArray) layers = paint_layers(export->document);
    if (!scu_export_check(export, error) ||
        (paths->len > 0 && !make_folder_of(paths->pdata[0], error)))
        return false;
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(ScuPlan) plan = scu_layer_plan(layers->pdata[i], true);
        ScuPicture picture = scu_export_picture(export, plan);
        g_autoptr(ScuProgress) stage = stage_of_file(export, i, paths);
        g_autoptr(ScuOutput) output = scu_output_new_file(paths->pdata[i], error);
        if (!output || !scu_png_write(&picture, export->options.depth, output, stage, error) ||
            !scu_output_commit(output, error))
            return false;
    }
    return true;
}

GPtrArray *scu_frame_file_names(const ScuDocument *document, const char *path, GError **error)
{
    g_autoptr(GArray) cycle = scu_animation_cycle(document);
    guint count = 0;
    for (guint i = 0; i < cycle->len; i++)
        count += g_array_index(cycle, ScuShowing, i).ticks;
    if (count > MAX_FRAME_FILES) {
        scu_set_error(error, SCU_ERROR_LIMIT, "That would be %u files, and the limit is %d", count,
                      MAX_FRAME_FILES);
        return NULL;
    }
    const char *extension = scu_file_extension(path);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint number = 1; number <= count; number++) {
        g_ptr_array_add(paths, g_strdup_printf("%.*s-%0*u%s", (int)(extension - path), path,
                                               MAX(digits_in(count), 4), number, extension));
    }
    return paths;
}

static bool copy_file(const char *from, const char *to, GError **error)
{
    g_autoptr(GBytes) bytes = scu_file_read(from, error);
    return bytes &&
           scu_file_write(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool scu_frame_files_write(const GPtrArray *paths, const ScuExport *export, GError **error)
{
    g_autoptr(GArray) cycle = scu_animation_cycle(export->document);
    g_autoptr(ScuDocument) posed = scu_document_copy(export->document);
    if (paths->len > 0 && !make_folder_of(paths->pdata[0], error))
        return false;
    for (guint i = 0, file = 0; i < cycle->len; i++) {
        ScuShowing showing = g_array_index(cycle, ScuShowing, i);
        g_autoptr(ScuProgress) stage = stage_of_file(export, file, paths);
        posed->active = showing.frame;
        ScuExport frame = {posed, export->options, export->composer, export->notes, stage};
        const char *first = paths->pdata[file++];
        if (!scu_format_write(first, &frame, error))
            return false;
        for (int tick = 1; tick < showing.ticks; tick++) {
            if (!scu_progress_check(stage, error) || !copy_file(first, paths->pdata[file++], error))
                return false;
        }
    }
    return true;
}
