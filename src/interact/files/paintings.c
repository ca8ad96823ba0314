#include "interact/files/paintings.h"

#include "interact/core/file-job.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/files/backups.h"
#include "interact/files/listing.h"
#include "interact/files/memo.h"
#include "interact/files/notes.h"
#include "interact/files/saving.h"
#include "interact/tools/fonts.h"

/* One of the first three. */
typedef struct {
    char *path;           /* to open */
    json_object *command; /* a `new` */
    void (*then)(ScuEditor *editor);
    bool resuming, abandons_changes;
} Destination;

/* Leaving one painting and perhaps opening the next is one job, so that nothing comes between. */
typedef struct {
    Destination to;
    ScuPaintingFile *file;
    ScuFileLimits limits;

    /* Of the painting that is left. */
    bool had_changes, could_not_leave, is_closed;
    char *last_title, *last_path; /* the path if it has only now been given one */
    json_object *last_memo;
    ScuConflict conflict;

    /* Of the one that is opened. */
    char *stack; /* that it joins if it has no file, or NULL */
    char *new_path, *new_notes, *all_notes;
    json_object *missing_fonts;
    json_object *memo;
    GError *cannot_save;
    bool recovered_work;
} Switch;

static void clear_destination(Destination *to)
{
    g_free(to->path);
    json_object_put(to->command);
    *to = (Destination){0};
}

static Destination take_destination(Destination *to)
{
    Destination taken = *to;
    *to = (Destination){0};
    return taken;
}

static bool is_native(const Destination *to)
{
    return to->path && scu_has_extension(to->path, SCU_FILE_EXTENSION);
}

static char *title_of(const Destination *to)
{
    return to->path ? scu_file_stem(to->path) : g_strdup(_("Untitled"));
}

/* --- On the engine's thread --- */

static bool give_up_saving(ScuPainting *painting, Switch *self)
{
    scu_painting_close(painting);
    self->is_closed = true;
    return true;
}

static bool leave(ScuSession *session, Switch *self, GError **error)
{
    ScuPainting *painting = scu_session_painting(session);
    if (self->to.abandons_changes)
        return give_up_saving(painting, self);
    if (scu_painting_save_state(painting, NULL) == SCU_SAVE_UNSAVED) {
        /* The front end's thread may not have heard of the last change. */
        if (!self->had_changes && scu_painting_undo_count(painting) == self->file->steps_on_arrival)
            return true;
        self->last_path = scu_save_in_gallery(session, NULL, self->last_title, self->limits, error);
        if (!self->last_path)
            return false;
    }
    if (!scu_painting_flush(painting, error))
        return false;
    self->conflict = scu_take_conflict(painting);
    if (self->last_memo)
        scu_update_memo(painting, g_steal_pointer(&self->last_memo));
    /* All the paint is safe, so a memo that cannot be written holds nobody up. */
    return scu_painting_flush(painting, NULL) || give_up_saving(painting, self);
}

static bool open_native(ScuSession *session, Switch *self, json_object **reply,
                        ScuProgress *progress, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    const char *path = self->to.path;
    json_object *open = scu_json_format("{'op': 'open', 'path': %s, 'autosave': true}", path);
    if (scu_job_call(session, scu_with_history_limit(open, self->limits), reply, progress,
                     &refusal)) {
        self->new_path = g_strdup(path);
        return true;
    }
    if (!g_error_matches(refusal, SCU_ERROR, SCU_ERROR_BUSY) &&
        !g_error_matches(refusal, SCU_ERROR, SCU_ERROR_IO)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    self->cannot_save = g_steal_pointer(&refusal);
    return scu_job_call(session, scu_json_format("{'op': 'open', 'path': %s}", path), reply,
                        progress, error);
}

static bool arrive(ScuSession *session, Switch *self, ScuProgress *progress, GError **error)
{
    const Destination *to = &self->to;
    g_autoptr(json_object) reply = NULL;
    if (is_native(to)
            ? !open_native(session, self, &reply, progress, error)
            : !scu_job_call(session,
                            to->path ? scu_json_format("{'op': 'open', 'path': %s}", to->path)
                                     : json_object_get(to->command),
                            &reply, progress, error))
        return false;

    ScuPainting *painting = scu_session_painting(session);
    self->new_notes = scu_reply_notes(reply);
    self->missing_fonts = json_object_get(json_object_object_get(reply, "missing_fonts"));
    self->recovered_work = scu_json_get_text(reply, "recovered") != NULL;
    if (is_native(to))
        scu_add_notes(painting, _("After a crash:"), self->new_notes);
    else if (to->path)
        scu_add_losses(painting, to->path, self->new_notes);
    scu_limit_timelapse(session, self->limits, NULL); /* the preferences keep to its ranges */
    if (!is_native(to)) {
        g_autofree char *title = title_of(to);
        self->new_path =
            scu_save_in_gallery(session, self->stack, title, self->limits, &self->cannot_save);
    }
    self->file->steps_on_arrival = scu_painting_undo_count(painting);
    self->memo = scu_read_memo(painting);
    self->all_notes = scu_read_notes(painting);
    scu_watch_saving(painting, self->file);
    return true;
}

static bool run_switch(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Switch *self = data;
    self->could_not_leave = scu_session_painting(session) && !leave(session, self, error);
    if (self->could_not_leave)
        return false;
    if (!self->to.then)
        return arrive(session, self, progress, error);
    /* A session is never without a painting again, so the least one takes the place of the last. */
    self->file->steps_on_arrival = 0;
    return scu_job_call(session, scu_json_format("{'op': 'new', 'width': 1, 'height': 1}"), NULL,
                        NULL, error);
}

/* --- A painting that cannot be saved --- */

static void post_switch(ScuEditor *editor, Destination to);

/* Never opened: it remembers where the painter was going while they are asked. */
typedef struct {
    ScuPanel panel;
    Destination to;
} Unsaved;

static void clear_unsaved(void *panel)
{
    clear_destination(&((Unsaved *)panel)->to);
}

static const ScuPanelClass unsaved_panel = {"unsaved", .size = sizeof(Unsaved),
                                            .clear = clear_unsaved};

static void unsaved_answered(void *panel, const char *answer)
{
    Unsaved *self = panel;
    self->to.abandons_changes = true;
    if (g_str_equal(answer, "discard"))
        post_switch(self->panel.editor, take_destination(&self->to));
    else
        scu_save_elsewhere(self->panel.editor);
}

static void ask_about_unsaved(ScuEditor *editor, Destination to, const GError *error)
{
    Unsaved *self = scu_panel_get(editor, &unsaved_panel);
    clear_unsaved(self);
    self->to = to;
    scu_ask(editor,
            &(ScuQuestion){_("This painting could not be saved"), error->message,
                           .buttons = {{"cancel", _("Keep Painting"), SCU_ROLE_CANCEL},
                                       {"discard", _("Lose the Changes"), SCU_ROLE_DESTRUCTIVE},
                                       {"elsewhere", _("Save Elsewhere…"), SCU_ROLE_ACCEPT}},
                           unsaved_answered, self});
}

/* --- On the front end's thread --- */

static void welcome(ScuPaintingFile *file, Switch *self)
{
    ScuEditor *editor = file->panel.editor;
    bool native = is_native(&self->to);
    g_free(file->title);
    file->title = title_of(&self->to);
    scu_painting_file_adopt(file, self->new_path);
    scu_restore_from_memo(editor, self->memo, self->to.resuming);
    scu_take_notes(file, g_steal_pointer(&self->all_notes), native ? NULL : self->new_notes);
    if (native)
        scu_alert(editor, self->new_notes);
    scu_tell_of_missing_fonts(editor, self->missing_fonts);
    if (self->recovered_work)
        scu_show_problem(editor, _("The work in the tool that was left open has been kept. Undo "
                                   "takes it back."));
    file->needs_copy = native && self->cannot_save;
    if (file->needs_copy)
        scu_show_problem(editor,
                         _("%s. If you change it, the changes go to a copy in the gallery."),
                         self->cannot_save->message);
    else if (self->cannot_save)
        scu_warn_of_saving(editor, self->cannot_save->message);
}

static void switched(void *owner, void *data, const GError *error)
{
    ScuPaintingFile *file = owner;
    ScuEditor *editor = file->panel.editor;
    Switch *self = data;
    file->pending_switches--;
    if (self->last_path)
        scu_follow_painting(file, self->last_path, error != NULL);
    scu_follow_conflict(file, &self->conflict, error != NULL);
    if (error && self->could_not_leave) {
        ask_about_unsaved(editor, take_destination(&self->to), error);
    } else if (error) {
        scu_engine_report(scu_editor_engine(editor), error);
        if (self->is_closed) {
            scu_painting_file_adopt(file, NULL);
            scu_warn_of_saving(editor, _("It has no file to save itself to."));
        }
        if (!scu_editor_document(editor))
            scu_go_to_gallery(editor);
    } else if (self->to.then) {
        self->to.then(editor);
    } else {
        welcome(file, self);
    }
}

static void free_switch(void *data)
{
    Switch *self = data;
    clear_destination(&self->to);
    g_free(self->last_title);
    g_free(self->last_path);
    json_object_put(self->last_memo);
    scu_conflict_clear(&self->conflict);
    g_free(self->stack);
    g_free(self->new_path);
    g_free(self->new_notes);
    g_free(self->all_notes);
    json_object_put(self->missing_fonts);
    json_object_put(self->memo);
    g_clear_error(&self->cannot_save);
    g_free(self);
}

static void post_switch(ScuEditor *editor, Destination to)
{
    ScuPaintingFile *file = scu_painting_file_of(editor);
    scu_editor_put_tool_down(editor);
    scu_editor_settle(editor);
    /* Behind another switch, what is known here is of a painting that may have gone by then. */
    bool is_first = file->pending_switches++ == 0;
    Switch self = {to,
                   file,
                   scu_file_limits(editor),
                   .had_changes = is_first && file->changed,
                   .last_title = g_strdup(file->title ? file->title : _("Untitled")),
                   .last_memo = is_first && file->path ? scu_memo_of_editor(editor) : NULL,
                   .stack = file->in_gallery ? scu_shown_stack(editor) : NULL};
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){run_switch, switched, file, g_memdup2(&self, sizeof self),
                              free_switch, to.then ? _("Saving…") : _("Opening…"),
                              .closes = to.then != NULL, .silent = true});
}

static void open_restored(void *editor, const char *path)
{
    scu_open_painting(editor, path);
}

void scu_open_painting(ScuEditor *editor, const char *path)
{
    const ScuPaintingFile *file = scu_painting_file_of(editor);
    if (scu_is_backup(editor, path))
        scu_restore_backup(editor, path, open_restored);
    else if (g_strcmp0(path, file->path) != 0 || file->pending_switches > 0)
        post_switch(editor, (Destination){g_strdup(path)});
}

void scu_new_painting(ScuEditor *editor, json_object *command)
{
    post_switch(editor, (Destination){.command = command});
}

static void show_gallery(ScuEditor *editor)
{
    scu_settings_keep(scu_editor_settings(editor), "open-painting", NULL);
    scu_painting_file_of(editor)->in_gallery = true;
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_GALLERY);
}

void scu_go_to_gallery(ScuEditor *editor)
{
    if (scu_editor_document(editor))
        post_switch(editor, (Destination){.then = show_gallery});
    else
        show_gallery(editor);
}

static void close_window(ScuEditor *editor)
{
    scu_loop_request(scu_editor_loop(editor), 0, scu_json_format("{'op': 'close-window'}"));
}

void scu_quit(ScuEditor *editor)
{
    post_switch(editor, (Destination){.then = close_window});
}

void scu_resume_painting(ScuEditor *editor)
{
    const char *last =
        json_object_get_string(scu_settings_recall(scu_editor_settings(editor), "open-painting"));
    if (last && g_file_test(last, G_FILE_TEST_EXISTS)) {
        post_switch(editor, (Destination){g_strdup(last), .resuming = true});
        return;
    }
    g_auto(GStrv) paintings = scu_listed_paintings(editor);
    if (paintings[0])
        show_gallery(editor);
    else
        scu_new_painting(editor, scu_json_format("{'op': 'new', 'width': 3000, 'height': 2000}"));
}
