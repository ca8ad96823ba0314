#include "brushes/brush-files.h"

#include "files/exchange.h"
#include "files/names.h"
#include "widgets/dialogs.h"

static bool worked(Studio *studio, const GError *error)
{
    if (error)
        studio_problem(studio, "%s", error->message);
    return !error;
}

static char *set_of(const char *name)
{
    return g_strndup(name, strcspn(name, "/"));
}

static void announce(Studio *studio, const char *name)
{
    g_autofree char *set = set_of(name);
    g_signal_emit_by_name(studio, "brushes-changed", set);
}

const char *studio_brush_in_hand(Studio *studio)
{
    return studio_kit_brush_name(studio->kit, studio_kit_mode(studio->kit));
}

bool studio_choose_brush(Studio *studio, const char *name)
{
    g_autofree char *kept = g_strdup(name); /* it may be the kit's own string */
    g_autoptr(GError) error = NULL;
    if (studio_kit_choose_brush(studio->kit, kept, &error))
        scu_library_note_use(kept, NULL);
    return worked(studio, error);
}

bool studio_save_brush(Studio *studio, const char *name, const ScuBrush *brush)
{
    g_autoptr(GError) error = NULL;
    if (scu_library_save(name, brush, &error) && studio_choose_brush(studio, name))
        announce(studio, studio_brush_in_hand(studio));
    return worked(studio, error);
}

static const ScuBrush *brush_in_hand(Studio *studio)
{
    return studio_kit_brush(studio->kit, studio_kit_mode(studio->kit));
}

void studio_duplicate_brush(Studio *studio)
{
    g_autofree char *set = set_of(studio_brush_in_hand(studio));
    g_autofree char *title = scu_library_title(studio_brush_in_hand(studio));
    g_autofree char *name = scu_library_unused_name(set, title);
    studio_save_brush(studio, name, brush_in_hand(studio));
}

static void rename_to(void *studio, const char *title)
{
    g_autofree char *old_name = g_strdup(studio_brush_in_hand(studio));
    g_autofree char *old_title = scu_library_title(old_name), *set = set_of(old_name);
    g_autofree char *name = scu_library_unused_name(set, title);
    g_autoptr(GError) error = NULL;
    if (!g_str_equal(title, old_title) && scu_library_rename(old_name, name, &error) &&
        studio_choose_brush(studio, name))
        announce(studio, name);
    worked(studio, error);
}

void studio_ask_to_rename_brush(Studio *studio)
{
    g_autofree char *title = scu_library_title(studio_brush_in_hand(studio));
    studio_ask_for_name(studio, _("Rename the Brush"), title, rename_to, studio);
}

static void export_to(void *studio, const char *chosen)
{
    g_autofree char *path = studio_ensure_extension(studio, chosen, ".scumblebrush");
    const ScuBrush *brush = brush_in_hand(studio);
    g_autoptr(GError) error = NULL;
    if (path)
        scu_brushes_write(&brush, 1, path, &error);
    worked(studio, error);
}

void studio_ask_to_export_brush(Studio *studio)
{
    g_autofree char *title = scu_library_title(studio_brush_in_hand(studio));
    g_autofree char *name = g_strconcat(title, ".scumblebrush", NULL);
    studio_ask_to_save(studio, _("Export the Brush"), name, NULL, export_to, studio);
}

static void remove_brush(Studio *studio)
{
    g_autofree char *name = g_strdup(studio_brush_in_hand(studio));
    g_autoptr(GError) error = NULL;
    if (scu_library_remove(name, &error)) {
        bool is_gone = scu_library_origin(name) == SCU_BRUSH_MISSING;
        studio_choose_brush(studio, is_gone ? SCU_DEFAULT_BRUSH : name);
        announce(studio, name);
    }
    worked(studio, error);
}

void studio_ask_to_remove_brush(Studio *studio)
{
    bool is_own = scu_library_origin(studio_brush_in_hand(studio)) == SCU_BRUSH_OWN;
    g_autofree char *title = scu_library_title(studio_brush_in_hand(studio));
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(studio->window, NULL, _("This cannot be undone.")));
    adw_message_dialog_format_heading(dialog, is_own ? _("Delete “%s”?") : _("Reset “%s”?"), title);
    adw_message_dialog_add_responses(dialog, "cancel", _("Cancel"), "remove",
                                     is_own ? _("Delete") : _("Reset"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "remove", ADW_RESPONSE_DESTRUCTIVE);
    studio_watch(dialog, "response::remove", remove_brush, studio);
    gtk_window_present(GTK_WINDOW(dialog));
}

/* --- Importing --- */

typedef struct {
    char *path;
    json_object *report;
} Import;

static bool import(G_GNUC_UNUSED ScuSession *none, void *data, ScuProgress *progress,
                   GError **error)
{
    Import *job = data;
    job->report = scu_library_import(job->path, NULL, progress, error);
    return job->report != NULL;
}

static void append_losses(GString *text, const char *subject, json_object *holder)
{
    json_object *lost = json_object_object_get(holder, "lost");
    for (int i = 0; i < studio_json_length(lost); i++)
        g_string_append_printf(text, "%s%s%s", i == 0 ? subject : "", i == 0 ? ": " : "; ",
                               json_object_get_string(json_object_array_get_idx(lost, i)));
    if (studio_json_length(lost) > 0)
        g_string_append_c(text, '\n');
}

static void imported(void *studio, void *data, const GError *error)
{
    if (error)
        return;
    json_object *report = ((Import *)data)->report;
    json_object *brushes = json_object_object_get(report, "brushes");
    int count = studio_json_length(brushes);
    g_autofree char *set_title = scu_library_title(studio_json_text(report, "set"));
    g_autoptr(GString) losses = g_string_new(NULL);
    append_losses(losses, set_title, report);
    for (int i = 0; i < count; i++) {
        json_object *brush = json_object_array_get_idx(brushes, i);
        g_autofree char *title = scu_library_title(studio_json_text(brush, "name"));
        append_losses(losses, title, brush);
    }
    g_autofree char *summary = g_strdup_printf(
        losses->len > 0
            ? ngettext("Added %d brush to “%s”, without some of its settings",
                       "Added %d brushes to “%s”, without some of their settings", count)
            : ngettext("Added %d brush to “%s”", "Added %d brushes to “%s”", count),
        count, set_title);
    if (losses->len > 0)
        g_signal_emit_by_name(studio, "report", summary, losses->str);
    else
        studio_problem(studio, "%s", summary);
    announce(studio, studio_json_text(report, "set"));
}

static void free_import(void *data)
{
    Import *job = data;
    g_free(job->path);
    json_object_put(job->report);
    g_free(job);
}

bool studio_is_brush_file(const char *path)
{
    return studio_has_one_of(path, scu_brush_extensions);
}

void studio_import_brushes(Studio *studio, const char *path)
{
    Import job = {g_strdup(path)};
    studio_engine_post(studio->engine,
                       &(StudioJob){import, imported, studio, g_memdup2(&job, sizeof job),
                                    free_import, _("Importing brushes…"), .aside = true});
}

static void import_from(void *studio, const char *path)
{
    studio_import_brushes(studio, path);
}

void studio_ask_to_import_brushes(Studio *studio)
{
    studio_ask_to_open(studio, _("Import Brushes"),
                       studio_file_filter(_("Brushes"), scu_brush_extensions), true, import_from,
                       studio);
}
