#include "interact/files/saving.h"

#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/core/sandbox.h"
#include "interact/files/backups.h"
#include "interact/files/listing.h"
#include "interact/files/memo.h"
#include "interact/files/notes.h"

/* --- The warning --- */

typedef struct {
    ScuPanel panel;
    char *text;
} Warning;

static const ScuControl warning_controls[] = {
    {"text", SCU_CONTROL_LABEL, .offset = offsetof(Warning, text)},
    {"save", SCU_CONTROL_ACTION, N_("Try Again")},
    {"save-elsewhere", SCU_CONTROL_ACTION, .labeled = true},
    {0},
};

static const ScuPanelClass warning_panel = {
    "save-warning",
    .place = SCU_PLACE_BANNER,
    .size = sizeof(Warning),
    .controls = warning_controls,
};

void scu_warn_of_saving(ScuEditor *editor, const char *reason)
{
    Warning *self = scu_panel_get(editor, &warning_panel);
    scu_panel_set_open(&self->panel, reason != NULL);
    if (!reason)
        return;
    g_free(self->text);
    self->text =
        g_strdup_printf(_("Your latest changes are not saved, but are kept in memory. %s"), reason);
    scu_panel_changed(self);
}

/* --- Conflict copies --- */

ScuConflict scu_take_conflict(ScuPainting *painting)
{
    char *sentence = scu_painting_take_conflict(painting);
    if (!sentence)
        return (ScuConflict){0};
    scu_add_notes(painting, _("A conflict:"), sentence);
    return (ScuConflict){sentence, scu_painting_file(painting), scu_read_notes(painting)};
}

void scu_conflict_clear(ScuConflict *conflict)
{
    g_clear_pointer(&conflict->sentence, g_free);
    g_clear_pointer(&conflict->path, g_free);
    g_clear_pointer(&conflict->notes, g_free);
}

void scu_follow_painting(ScuPaintingFile *file, const char *path, bool is_open)
{
    if (is_open) {
        scu_painting_file_adopt(file, path);
        return;
    }
    scu_list_painting(file->panel.editor, path);
    scu_settings_keep(scu_editor_settings(file->panel.editor), "open-painting",
                      json_object_new_string(path));
}

void scu_follow_conflict(ScuPaintingFile *file, ScuConflict *conflict, bool is_open)
{
    if (!conflict->sentence)
        return;
    scu_follow_painting(file, conflict->path, is_open);
    if (is_open)
        scu_take_notes(file, g_steal_pointer(&conflict->notes), NULL);
    scu_alert(file->panel.editor, conflict->sentence);
    scu_conflict_clear(conflict);
}

/* --- Watching --- */

typedef struct {
    ScuSaveState state;
    GError *reason;
    ScuConflict conflict;
} SaveStatus;

static bool read_status(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                        G_GNUC_UNUSED GError **error)
{
    SaveStatus *status = data;
    status->state = scu_painting_save_state(scu_session_painting(session), &status->reason);
    status->conflict = scu_take_conflict(scu_session_painting(session));
    return true;
}

static void show_status(void *owner, void *data, G_GNUC_UNUSED const GError *error)
{
    ScuPaintingFile *file = owner;
    SaveStatus *status = data;
    if (status->state == SCU_SAVE_FAILED || status->state == SCU_SAVE_DONE)
        scu_warn_of_saving(file->panel.editor, status->reason ? status->reason->message : NULL);
    scu_follow_conflict(file, &status->conflict, true);
}

static void free_status(void *data)
{
    SaveStatus *status = data;
    g_clear_error(&status->reason);
    scu_conflict_clear(&status->conflict);
    g_free(status);
}

/* The engine is asked, since the watcher's news may be of a painting that has since been left. */
static void ask_for_status(void *file)
{
    scu_engine_post(scu_panel_engine(file),
                    &(ScuJob){read_status, show_status, file, g_new0(SaveStatus, 1), free_status});
}

/* On any thread. */
static void save_state_changed(ScuSaveState state, G_GNUC_UNUSED const GError *reason, void *file)
{
    if (state == SCU_SAVE_DONE || state == SCU_SAVE_FAILED)
        scu_loop_post(scu_panel_loop(file), ask_for_status, file);
}

void scu_watch_saving(ScuPainting *painting, ScuPaintingFile *file)
{
    scu_painting_watch_saves(painting, save_state_changed, file);
    /* The first save may have failed already. */
    save_state_changed(SCU_SAVE_FAILED, NULL, file);
}

/* --- Limits --- */

ScuFileLimits scu_file_limits(ScuEditor *editor)
{
    return (ScuFileLimits){
        (int)(1024 * scu_editor_number(editor, "history-gigabytes")),
        (int)scu_editor_number(editor, "timelapse-megabytes"),
        scu_settings_recall(scu_editor_settings(editor), "record-timelapse") != NULL,
        scu_editor_flag(editor, "record-timelapse"),
    };
}

json_object *scu_with_history_limit(json_object *command, ScuFileLimits limits)
{
    if (limits.history_mb > 0)
        scu_json_add(command, "{'history_mb': %d}", limits.history_mb);
    return command;
}

bool scu_limit_timelapse(ScuSession *session, ScuFileLimits limits, GError **error)
{
    if (!limits.sets_recording && limits.timelapse_mb == 0)
        return true;
    json_object *command = scu_json_format("{'op': 'timelapse.set'}");
    if (limits.sets_recording)
        scu_json_add(command, "{'enabled': %i}", limits.records);
    if (limits.timelapse_mb > 0)
        scu_json_add(command, "{'budget_mb': %d}", limits.timelapse_mb);
    return scu_job_call(session, command, NULL, NULL, error);
}

static bool apply_limits(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    ScuFileLimits limits = *(ScuFileLimits *)data;
    return scu_limit_timelapse(session, limits, error) &&
           (limits.history_mb == 0 ||
            scu_job_call(session, scu_with_history_limit(scu_json_format("{'op': 'save'}"), limits),
                         NULL, progress, error));
}

void scu_apply_file_limits(ScuEditor *editor)
{
    /* A painting that is on its way in may have no file that it can write. */
    ScuPaintingFile *file = scu_painting_file_of(editor);
    if (!file->path || file->pending_switches > 0)
        return;
    ScuFileLimits limits = scu_file_limits(editor);
    scu_editor_settle(editor);
    scu_engine_post(
        scu_editor_engine(editor),
        &(ScuJob){apply_limits, .data = g_memdup2(&limits, sizeof limits), g_free, _("Saving…")});
}

/* --- Giving it a file --- */

char *scu_save_in_gallery(ScuSession *session, const char *stack, const char *title,
                          ScuFileLimits limits, GError **error)
{
    g_autofree char *path = scu_unused_gallery_path(stack, title);
    json_object *save = scu_json_format(
        "{'op': 'save', 'path': %s, 'autosave': true, 'wait': false, 'overwrite': false}", path);
    return scu_job_call(session, scu_with_history_limit(save, limits), NULL, NULL, error)
               ? g_steal_pointer(&path)
               : NULL;
}

typedef struct {
    json_object *command; /* or else it goes to the gallery */
    char *title, *path;
    ScuFileLimits limits;
    ScuPaintingFile *file;
} Save;

static bool save(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Save *self = data;
    if (!scu_limit_timelapse(session, self->limits, error))
        return false;
    scu_watch_saving(scu_session_painting(session), self->file);
    if (!self->command) {
        self->path = scu_save_in_gallery(session, NULL, self->title, self->limits, error);
        return self->path != NULL;
    }
    self->path = g_strdup(scu_json_get_text(self->command, "path"));
    return scu_job_call(session,
                        scu_with_history_limit(g_steal_pointer(&self->command), self->limits), NULL,
                        progress, error);
}

static void saved(void *owner, void *data, const GError *error)
{
    ScuPaintingFile *file = owner;
    if (!error)
        scu_painting_file_adopt(file, ((Save *)data)->path);
    if (!error || !file->path)
        scu_warn_of_saving(file->panel.editor, error ? error->message : NULL);
}

static void free_save(void *data)
{
    Save *self = data;
    json_object_put(self->command);
    g_free(self->title);
    g_free(self->path);
    g_free(self);
}

/* Takes the command. */
static void post_save(ScuPaintingFile *file, json_object *command)
{
    Save request = {command, g_strdup(file->title), NULL, scu_file_limits(file->panel.editor),
                    file};
    scu_engine_post(
        scu_editor_engine(file->panel.editor),
        &(ScuJob){save, saved, file, g_memdup2(&request, sizeof request), free_save, _("Saving…")});
}

static void save_to(void *owner, const char *chosen)
{
    ScuPaintingFile *file = owner;
    if (scu_is_sandboxed(file->panel.editor)) {
        scu_hand_over_open_painting(file->panel.editor, chosen);
        return;
    }
    g_autoptr(json_object) command = scu_json_format("{'op': 'save', 'autosave': true}");
    if (file->title && scu_add_output(file->panel.editor, command, chosen, SCU_FILE_EXTENSION))
        post_save(file, g_steal_pointer(&command));
}

json_object *scu_keep_saving_in_sandbox(ScuEditor *editor, json_object *command)
{
    const char *path = scu_json_get_text(command, "path");
    if (g_strcmp0(scu_json_get_text(command, "op"), "save") != 0 || !path ||
        !scu_is_sandboxed(editor) || !scu_is_kept_elsewhere(path))
        return command;
    json_object *export = scu_json_format(
        "{'op': 'export', 'path': %s, 'history': true, 'overwrite': %i}", path,
        !json_object_object_get(command, "overwrite") || scu_json_get_bool(command, "overwrite"));
    json_object_put(command);
    return export;
}

void scu_save_elsewhere(ScuEditor *editor)
{
    ScuPaintingFile *file = scu_painting_file_of(editor);
    scu_editor_settle(editor);
    g_autofree char *name = g_strconcat(file->title, SCU_FILE_EXTENSION, NULL);
    scu_ask_for_file(editor, &(ScuFileQuestion){SCU_FILE_TO_SAVE, _("Save Elsewhere"), name,
                                                _("Scumble paintings"),
                                                (const char *[]){&SCU_FILE_EXTENSION[1], NULL},
                                                save_to, file});
}

static bool flush(ScuSession *session, G_GNUC_UNUSED void *data,
                  G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    return scu_painting_flush(scu_session_painting(session), error);
}

static void flushed(void *editor, G_GNUC_UNUSED void *data, const GError *error)
{
    if (!error)
        scu_show_notice(editor, _("Saved. Paintings save themselves as you work."));
}

static void suspended(void *editor, G_GNUC_UNUSED void *data, const GError *error)
{
    bool is_saved = !error && !scu_panel_is_open(editor, &warning_panel);
    scu_loop_request(scu_editor_loop(editor), 0,
                     scu_json_format("{'op': 'suspended', 'saved': %i}", is_saved));
}

static bool flush_if_kept(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    ScuPainting *painting = scu_session_painting(session);
    return !painting || scu_painting_save_state(painting, NULL) == SCU_SAVE_UNSAVED ||
           flush(session, data, progress, error);
}

void scu_save_for_suspension(ScuPaintingFile *file)
{
    ScuEditor *editor = file->panel.editor;
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_SETTLE);
    scu_flush_memo(file);
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){flush_if_kept, suspended, editor, .silent = true});
    scu_settings_flush(scu_editor_settings(editor));
}

void scu_give_painting_a_file(ScuPaintingFile *file)
{
    post_save(file, NULL);
}

void scu_save_now(ScuEditor *editor)
{
    ScuPaintingFile *file = scu_painting_file_of(editor);
    scu_editor_settle(editor);
    if (file->path)
        scu_engine_post(scu_editor_engine(editor), &(ScuJob){flush, flushed, editor});
    else
        post_save(file, NULL);
}
