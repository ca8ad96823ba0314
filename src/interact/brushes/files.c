#include "interact/brushes/files.h"

#include "brush/library/edit.h"
#include "interact/brushes/brushes.h"
#include "interact/core/file-job.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"

static bool worked(ScuEditor *editor, const GError *error)
{
    if (error)
        scu_show_problem(editor, "%s", error->message);
    return !error;
}

char *scu_brush_set_of(const char *name)
{
    return g_strndup(name, strcspn(name, "/"));
}

static void announce(ScuEditor *editor)
{
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_LIBRARY);
}

const char *scu_brush_in_hand(ScuEditor *editor)
{
    return scu_kit_brush_name(scu_editor_kit(editor), scu_kit_mode(scu_editor_kit(editor)));
}

static bool note_use(G_GNUC_UNUSED ScuSession *none, void *name,
                     G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    return scu_library_note_use(name, error);
}

bool scu_choose_brush(ScuEditor *editor, const char *name)
{
    g_autofree char *kept = g_strdup(name); /* it may be the kit's own string */
    g_autoptr(GError) error = NULL;
    if (scu_kit_choose_brush(scu_editor_kit(editor), kept, &error))
        scu_engine_post(scu_editor_engine(editor),
                        &(ScuJob){note_use, .data = g_steal_pointer(&kept), g_free,
                                  .background = true, .silent = true});
    return worked(editor, error);
}

bool scu_save_brush(ScuEditor *editor, const char *name, const ScuBrush *brush)
{
    g_autoptr(GError) error = NULL;
    if (scu_library_save(name, brush, &error) && scu_choose_brush(editor, name))
        announce(editor);
    return worked(editor, error);
}

static const ScuBrush *brush_in_hand(ScuEditor *editor)
{
    return scu_kit_brush(scu_editor_kit(editor), scu_kit_mode(scu_editor_kit(editor)));
}

static void copy_brush_to(ScuEditor *editor, const char *set)
{
    g_autofree char *title = scu_library_title(scu_brush_in_hand(editor));
    g_autofree char *name = scu_library_numbered_name(set, title);
    scu_kit_copy_choices(scu_editor_kit(editor), scu_brush_in_hand(editor), name);
    scu_save_brush(editor, name, brush_in_hand(editor));
}

void scu_duplicate_brush(ScuEditor *editor)
{
    g_autofree char *set = scu_brush_set_of(scu_brush_in_hand(editor));
    copy_brush_to(editor, set);
}

static void give_name(ScuEditor *editor, const char *name)
{
    g_autofree char *old_name = g_strdup(scu_brush_in_hand(editor));
    g_autoptr(GError) error = NULL;
    if (scu_library_rename(old_name, name, &error)) {
        scu_kit_follow_rename(scu_editor_kit(editor), old_name, name);
        scu_choose_brush(editor, name);
        announce(editor);
    }
    worked(editor, error);
}

void scu_move_brush(ScuEditor *editor, const char *set)
{
    g_autofree char *title = scu_library_title(scu_brush_in_hand(editor));
    g_autofree char *name = scu_library_numbered_name(set, title);
    if (scu_library_origin(scu_brush_in_hand(editor)) == SCU_BRUSH_OWN)
        give_name(editor, name);
    else
        copy_brush_to(editor, set);
}

/* --- New brushes and sets --- */

void scu_make_brush(ScuEditor *editor, const char *set)
{
    g_autofree char *name = scu_library_numbered_name(set, _("New Brush"));
    g_autoptr(ScuBrush) brush = scu_brush_new_round();
    if (scu_save_brush(editor, name, brush))
        scu_panel_open(editor, &scu_brush_editor);
}

typedef struct {
    char *name;
    bool keeps_colors;
} Stamp;

static bool save_stamp(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Stamp *stamp = data;
    return scu_job_call(session,
                        scu_json_format("{'op': 'brush.save', 'name': %s, 'selection': %s}",
                                        stamp->name, stamp->keeps_colors ? "colors" : "shape"),
                        NULL, progress, error);
}

/* The selection would keep the new brush from painting anywhere else. */
static void take_up_stamp(void *editor, void *data, const GError *error)
{
    if (error || !scu_choose_brush(editor, ((Stamp *)data)->name))
        return;
    scu_editor_run(editor, "{'op': 'select.none'}");
    scu_editor_put_tool_down(editor);
    announce(editor);
}

static void free_stamp(void *data)
{
    g_free(((Stamp *)data)->name);
    g_free(data);
}

void scu_make_brush_of_selection(ScuEditor *editor, const char *set, bool keeps_colors)
{
    Stamp stamp = {scu_library_numbered_name(set, _("Stamp")), keeps_colors};
    scu_editor_settle(editor);
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){save_stamp, take_up_stamp, editor, g_memdup2(&stamp, sizeof stamp),
                              free_stamp, _("Making a brush…")});
}

static void make_set(void *editor, const char *title)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *set = scu_library_add_set(title, &error);
    if (!worked(editor, error))
        return;
    scu_library_show_set(editor, set);
    announce(editor);
}

void scu_ask_for_new_set(ScuEditor *editor)
{
    scu_ask(editor, &(ScuQuestion){_("New Set"), .name = _("My Set"), .answer = make_set, editor});
}

void scu_remove_set(ScuEditor *editor, const char *set)
{
    g_autoptr(GError) error = NULL;
    if (scu_library_remove_set(set, &error))
        announce(editor);
    worked(editor, error);
}

/* --- Renaming, exporting and removing --- */

static void rename_to(void *editor, const char *title)
{
    g_autofree char *old_title = scu_library_title(scu_brush_in_hand(editor));
    g_autofree char *set = scu_brush_set_of(scu_brush_in_hand(editor));
    g_autofree char *name = scu_library_unused_name(set, title);
    if (!g_str_equal(title, old_title))
        give_name(editor, name);
}

void scu_ask_to_rename_brush(ScuEditor *editor)
{
    g_autofree char *title = scu_library_title(scu_brush_in_hand(editor));
    scu_ask(editor,
            &(ScuQuestion){_("Rename the Brush"), .name = title, .answer = rename_to, editor});
}

static void export_to(void *editor, const char *chosen)
{
    g_autoptr(json_object) command =
        scu_json_format("{'op': 'brush.export', 'brushes': [%s]}", scu_brush_in_hand(editor));
    if (scu_add_output(editor, command, chosen, ".scumblebrush"))
        scu_run_file_job(editor, (ScuFileJob){_("Exporting…"),
                                              scu_json_format("[%p]", g_steal_pointer(&command))});
}

void scu_ask_to_export_brush(ScuEditor *editor)
{
    g_autofree char *title = scu_library_title(scu_brush_in_hand(editor));
    g_autofree char *name = g_strconcat(title, ".scumblebrush", NULL);
    scu_ask_for_file(editor, &(ScuFileQuestion){SCU_FILE_TO_SAVE, _("Export the Brush"), name,
                                                .answer = export_to, editor});
}

static void remove_brush(void *editor, G_GNUC_UNUSED const char *answer)
{
    g_autofree char *name = g_strdup(scu_brush_in_hand(editor));
    g_autoptr(GError) error = NULL;
    if (scu_library_remove(name, &error)) {
        bool is_gone = scu_library_origin(name) == SCU_BRUSH_MISSING;
        scu_kit_copy_choices(scu_editor_kit(editor), NULL, name);
        scu_choose_brush(editor, is_gone ? SCU_DEFAULT_BRUSH : name);
        announce(editor);
    }
    worked(editor, error);
}

void scu_ask_to_remove_brush(ScuEditor *editor)
{
    bool is_own = scu_library_origin(scu_brush_in_hand(editor)) == SCU_BRUSH_OWN;
    g_autofree char *title = scu_library_title(scu_brush_in_hand(editor));
    g_autofree char *heading =
        g_strdup_printf(is_own ? _("Delete “%s”?") : _("Reset “%s”?"), title);
    scu_ask(editor, &(ScuQuestion){heading, _("This cannot be undone."),
                                   .buttons = {{"cancel", _("Cancel"), SCU_ROLE_CANCEL},
                                               {"remove", is_own ? _("Delete") : _("Reset"),
                                                SCU_ROLE_DESTRUCTIVE}},
                                   remove_brush, editor});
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
    for (int i = 0; i < scu_json_length(lost); i++)
        g_string_append_printf(text, "%s%s%s", i == 0 ? subject : "", i == 0 ? ": " : "; ",
                               json_object_get_string(json_object_array_get_idx(lost, i)));
    if (scu_json_length(lost) > 0)
        g_string_append_c(text, '\n');
}

static void imported(void *editor, void *data, const GError *error)
{
    if (error)
        return;
    json_object *report = ((Import *)data)->report;
    json_object *brushes = json_object_object_get(report, "brushes");
    int count = scu_json_length(brushes);
    g_autofree char *set_title = scu_library_title(scu_json_get_text(report, "set"));
    g_autoptr(GString) losses = g_string_new(NULL);
    append_losses(losses, set_title, report);
    for (int i = 0; i < count; i++) {
        json_object *brush = json_object_array_get_idx(brushes, i);
        g_autofree char *title = scu_library_title(scu_json_get_text(brush, "name"));
        append_losses(losses, title, brush);
    }
    g_autofree char *summary = g_strdup_printf(
        losses->len > 0
            ? ngettext("Added %d brush to “%s”, without some of its settings",
                       "Added %d brushes to “%s”, without some of their settings", count)
            : ngettext("Added %d brush to “%s”", "Added %d brushes to “%s”", count),
        count, set_title);
    scu_show_report(editor, summary, losses->len > 0 ? losses->str : NULL);
    scu_library_show_set(editor, scu_json_get_text(report, "set"));
    announce(editor);
}

static void free_import(void *data)
{
    Import *job = data;
    g_free(job->path);
    json_object_put(job->report);
    g_free(job);
}

void scu_brushes_import_file(ScuEditor *editor, const char *path)
{
    Import job = {g_strdup(path)};
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){import, imported, editor, g_memdup2(&job, sizeof job), free_import,
                              _("Importing brushes…"), .background = true});
}

static void import_from(void *editor, const char *path)
{
    scu_brushes_import_file(editor, path);
}

void scu_ask_to_import_brushes(ScuEditor *editor)
{
    scu_ask_for_file(editor,
                     &(ScuFileQuestion){SCU_FILES_TO_OPEN, _("Import Brushes"), NULL, _("Brushes"),
                                        scu_brush_extensions, import_from, editor});
}
