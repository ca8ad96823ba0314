#include "exchange/series.h"

#include "base/error.h"
#include "base/progress.h"
#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "document/planning.h"
#include "document/playback.h"
#include "exchange/series-mark.h"
#include "exchange/table.h"
#include "formats/flat.h"
#include "formats/losses.h"
#include "formats/png.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { MAX_NAME_BYTES = 200, MAX_FRAME_FILES = 99999, LAYER_DIGITS = 2, FRAME_DIGITS = 4 };

static int digits_in(guint number)
{
    return number < 10 ? 1 : 1 + digits_in(number / 10);
}

static GPtrArray *paint_layers(const ScuDocument *document)
{
    g_autoptr(GPtrArray) all = scu_layer_descendants(document->root);
    GPtrArray *layers = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        if (scu_layer_holds_paint(all->pdata[i]) || scu_layer_kind(all->pdata[i]) == SCU_LAYER_FILL)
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

static ScuSeries *series_new(char *taken_frame_name)
{
    ScuSeries series = {g_ptr_array_new_with_free_func(g_free),
                        g_ptr_array_new_with_free_func(g_free), taken_frame_name};
    return g_memdup2(&series, sizeof series);
}

void scu_series_free(ScuSeries *series)
{
    g_ptr_array_unref(series->paths);
    g_ptr_array_unref(series->leftovers);
    g_free(series->frame_name);
    g_free(series);
}

/* A held frame's files are all alike, so frames share a key. A layer's is its file's own name,
 * which makes a renamed file the user's. */
static char *key_of(const ScuSeries *series, const char *path)
{
    return series->frame_name ? g_strdup(series->frame_name) : g_path_get_basename(path);
}

static bool is_marked(const ScuSeries *series, const char *path)
{
    g_autofree char *key = key_of(series, path);
    return scu_series_is_marked(path, key);
}

static bool is_named_like(const ScuSeries *series, const char *name)
{
    static const char digits[] = "0123456789";
    if (!series->frame_name) {
        size_t count = strspn(name, digits);
        return count >= LAYER_DIGITS && name[count] == ' ' && g_str_has_suffix(name, ".png");
    }
    const char *extension = scu_file_extension(series->frame_name);
    size_t stem = extension - series->frame_name;
    if (strncmp(name, series->frame_name, stem) != 0 || name[stem] != '-')
        return false;
    size_t count = strspn(name + stem + 1, digits);
    return count >= FRAME_DIGITS && g_str_equal(name + stem + 1 + count, extension);
}

/* The prefix is what precedes a name in each of the series' paths. */
static void find_leftovers(ScuSeries *series, const char *prefix, GPtrArray *notes)
{
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < series->paths->len; i++)
        g_hash_table_add(written, series->paths->pdata[i]);
    g_autofree char *first_kept = NULL;
    int kept_count = 0;
    g_autoptr(GDir) folder = g_dir_open(*prefix ? prefix : ".", 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_strconcat(prefix, name, NULL);
        if (!is_named_like(series, name) || g_hash_table_contains(written, path))
            continue;
        if (is_marked(series, path))
            g_ptr_array_add(series->leftovers, g_steal_pointer(&path));
        else if (kept_count++ == 0)
            first_kept = g_filename_display_name(name);
    }
    if (kept_count > 0) {
        scu_note(notes,
                 "Files that are named like these but were changed or made elsewhere are still "
                 "there: %d, such as \"%s\".",
                 kept_count, first_kept);
    }
}

ScuSeries *scu_series_of_layers(const ScuExport *export, const char *folder)
{
    g_autoptr(GPtrArray) layers = paint_layers(export->document);
    g_autofree char *prefix = g_build_filename(folder, *folder ? G_DIR_SEPARATOR_S : "", NULL);
    ScuSeries *series = series_new(NULL);
    for (guint i = 0; i < layers->len; i++) {
        g_autofree char *safe = name_for_file(scu_layer_props(layers->pdata[i])->name);
        g_ptr_array_add(series->paths,
                        g_strdup_printf("%s%0*u %s.png", prefix,
                                        MAX(digits_in(layers->len), LAYER_DIGITS), i + 1, safe));
    }
    find_leftovers(series, prefix, export->notes);
    return series;
}

ScuSeries *scu_series_of_numbers(const char *path, int64_t count, GPtrArray *notes, GError **error)
{
    if (count > MAX_FRAME_FILES) {
        scu_set_error(error, SCU_ERROR_LIMIT, "That would be %.0f files, and the limit is %d",
                      (double)count, MAX_FRAME_FILES);
        return NULL;
    }
    const char *extension = scu_file_extension(path);
    ScuSeries *series = series_new(g_path_get_basename(path));
    for (guint number = 1; number <= count; number++) {
        g_ptr_array_add(series->paths,
                        g_strdup_printf("%.*s-%0*u%s", (int)(extension - path), path,
                                        MAX(digits_in(count), FRAME_DIGITS), number, extension));
    }
    g_autofree char *prefix = g_strndup(path, strlen(path) - strlen(series->frame_name));
    find_leftovers(series, prefix, notes);
    return series;
}

ScuSeries *scu_series_of_frames(const ScuExport *export, const char *path, GError **error)
{
    g_autoptr(GArray) cycle = scu_animation_cycle(export->document);
    int64_t count = 0;
    for (guint i = 0; i < cycle->len; i++)
        count += g_array_index(cycle, ScuShowing, i).ticks;
    return scu_series_of_numbers(path, count, export->notes, error);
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

static bool commit(const ScuSeries *series, const char *path, ScuOutput *output, GError **error)
{
    g_autofree char *key = key_of(series, path);
    return scu_series_mark(output, key, error) && scu_output_commit(output, error);
}

static bool write_layers(const ScuSeries *series, const ScuExport *export, GError **error)
{
    g_autoptr(GPtrArray) layers = paint_layers(export->document);
    scu_note_unwritten_depth(export, &scu_png_format.info);
    for (guint i = 0; i < series->paths->len; i++) {
        const char *path = series->paths->pdata[i];
        g_autoptr(ScuPlan) plan = scu_document_blank_plan(export->document);
        scu_plan_add_appearance(plan, layers->pdata[i], true);
        ScuPicture picture = scu_export_picture(export, plan);
        g_autoptr(ScuProgress) stage = stage_of_file(export, i, series->paths);
        g_autoptr(ScuOutput) output = scu_output_new_file(path, error);
        if (!output || !scu_png_write(&picture, export->options.depth, output, stage, error) ||
            !commit(series, path, output, error))
            return false;
    }
    return true;
}

static bool copy_file(const char *from, const char *to, GError **error)
{
    g_autoptr(GBytes) bytes = scu_file_read(from, error);
    return bytes &&
           scu_file_write(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool write_numbered(const ScuSeries *series, const ScuExport *export, guint index,
                           const ScuDocument *document, GError **error)
{
    const char *path = series->paths->pdata[index];
    const ScuFormat *format = scu_format_of_path(path, error);
    g_autoptr(ScuProgress) stage = stage_of_file(export, index, series->paths);
    ScuExport file = {document, export->options, export->composer, export->notes, stage};
    g_autoptr(ScuOutput) output = format ? scu_output_new_file(path, error) : NULL;
    return output && scu_format_encode(format, &file, output, error) &&
           commit(series, path, output, error);
}

static bool write_frames(const ScuSeries *series, const ScuExport *export, GError **error)
{
    const GPtrArray *paths = series->paths;
    g_autoptr(GArray) cycle = scu_animation_cycle(export->document);
    g_autoptr(ScuDocument) posed = scu_document_copy(export->document);
    for (guint i = 0, file = 0; i < cycle->len; i++) {
        ScuShowing showing = g_array_index(cycle, ScuShowing, i);
        posed->active = showing.frame;
        if (!write_numbered(series, export, file, posed, error))
            return false;
        const char *first = paths->pdata[file++];
        for (int tick = 1; tick < showing.ticks; tick++) {
            if (!scu_progress_check(export->progress, error) ||
                !copy_file(first, paths->pdata[file++], error))
                return false;
        }
    }
    return true;
}

/* Each is checked again: it may have been edited meanwhile, or, where case does not count in names,
 * be one of the new files. */
static bool remove_leftovers(const ScuSeries *series, GPtrArray *notes, GError **error)
{
    int count = 0;
    for (guint i = 0; i < series->leftovers->len; i++) {
        const char *path = series->leftovers->pdata[i];
        if (!is_marked(series, path))
            continue;
        if (g_unlink(path) != 0) {
            const char *reason = g_strerror(errno);
            g_autofree char *shown = g_filename_display_name(path);
            return scu_fail(error, SCU_ERROR_IO, "Could not remove the earlier \"%s\": %s", shown,
                            reason);
        }
        count++;
    }
    if (count > 0)
        scu_note(notes, "Files left over from an earlier export were removed: %d.", count);
    return true;
}

bool scu_series_write(const ScuSeries *series, const ScuExport *export, GError **error)
{
    return scu_export_check(export, error) &&
           (series->paths->len == 0 || make_folder_of(series->paths->pdata[0], error)) &&
           (series->frame_name ? write_frames : write_layers)(series, export, error) &&
           remove_leftovers(series, export->notes, error);
}

bool scu_series_write_made(const ScuSeries *series, const ScuExport *export, ScuSeriesMaker make,
                           void *context, GError **error)
{
    if (!make_folder_of(series->paths->pdata[0], error))
        return false;
    for (guint i = 0; i < series->paths->len; i++) {
        g_autoptr(ScuDocument) document = make(context, i, error);
        if (!document || !write_numbered(series, export, i, document, error))
            return false;
    }
    return remove_leftovers(series, export->notes, error);
}
