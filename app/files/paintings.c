#include "files/paintings.h"

#include "files/aside.h"
#include "files/exchange.h"
#include "files/memo.h"
#include "files/names.h"
#include "gallery/listing.h"
#include "shell/window.h"
#include "widgets/dialogs.h"

#include <scumble/store.h>

/* Leaving one painting and perhaps opening the next is one job, so that nothing comes between. */
typedef struct {
    Studio *studio;
    char *path;           /* to open */
    json_object *command; /* or else a `new`, or else neither */
    void (*then)(Studio *studio);
    bool resuming, abandon;
    bool had_painting, had_changes;
    int history_mb;
    char *memo;

    bool unsaved; /* the painting that was to be left */
    char *file;
    json_object *reply;
    GError *cannot_save;
} Change;

/* Of the open painting. */
typedef struct {
    char *title;
    int steps_at_opening;
    bool changed, wants_copy;
    int save_failed; /* atomic */
} Record;

static void free_record(void *data)
{
    g_free(((Record *)data)->title);
    g_free(data);
}

static Record *record_of(Studio *studio)
{
    return g_object_get_data(G_OBJECT(studio), "record");
}

/* --- Saving --- */

typedef struct {
    Studio *studio;
    char *reason;
} SaveNews;

static void deliver_save_news(void *data)
{
    SaveNews *news = data;
    g_signal_emit_by_name(news->studio, "save-problem", news->reason);
    g_object_unref(news->studio);
    g_free(news->reason);
    g_free(news);
}

/* On any thread. */
static void save_state_changed(ScuSaveState state, const GError *reason, void *studio)
{
    bool failed = state == SCU_SAVE_FAILED;
    if ((!failed && state != SCU_SAVE_DONE) ||
        !g_atomic_int_compare_and_exchange(&record_of(studio)->save_failed, !failed, failed))
        return;
    SaveNews news = {g_object_ref(studio), failed ? g_strdup(reason->message) : NULL};
    g_idle_add_once(deliver_save_news, g_memdup2(&news, sizeof news));
}

/* In megabytes; 0 leaves each file with the one that it has. */
static int history_budget(Studio *studio)
{
    return (int)(1024 * studio_settings_number(studio->settings, "history-gigabytes"));
}

/* Gives back an `open` or a `save`. */
static json_object *with_budget(json_object *command, int history_mb)
{
    if (history_mb > 0)
        json_object_object_add(command, "history_mb", json_object_new_int(history_mb));
    return command;
}

static char *save_in_gallery(ScuSession *session, const char *title, int history_mb, GError **error)
{
    g_autofree char *folder = studio_data_folder("gallery");
    g_autofree char *path = studio_unused_path(folder, title, SCU_FILE_EXTENSION);
    json_object *save =
        studio_json("{'op': 'save', 'path': %s, 'autosave': true, 'wait': false}", path);
    return studio_call(session, with_budget(save, history_mb), NULL, NULL, error)
               ? g_steal_pointer(&path)
               : NULL;
}

static void adopt_file(Studio *studio, const char *file)
{
    g_free(studio->path);
    studio->path = g_strdup(file);
    if (file) {
        g_free(record_of(studio)->title);
        record_of(studio)->title = studio_file_title(file);
        studio_note_painting(studio, file);
    }
    gtk_window_set_title(studio->window, record_of(studio)->title);
    studio_settings_keep(studio->settings, "open-painting",
                         file ? json_object_new_string(file) : NULL);
    studio_settings_flush(studio->settings);
}

typedef struct {
    char *title, *file;
    int history_mb;
} Save;

static bool save(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Save *request = data;
    if (request->file)
        return studio_call(
            session, studio_json("{'op': 'save', 'path': %s, 'autosave': true}", request->file),
            NULL, progress, error);
    request->file = save_in_gallery(session, request->title, request->history_mb, error);
    return request->file != NULL;
}

static void saved(void *studio, void *data, const GError *error)
{
    if (!error)
        adopt_file(studio, ((Save *)data)->file);
    if (!error || !STUDIO_STUDIO(studio)->path)
        g_signal_emit_by_name(studio, "save-problem", error ? error->message : NULL);
}

static void free_save(void *data)
{
    Save *request = data;
    g_free(request->title);
    g_free(request->file);
    g_free(request);
}

/* To the gallery if there is no file. */
static void save_to(void *owner, const char *file)
{
    Studio *studio = owner;
    g_autofree char *path = file ? studio_ensure_extension(studio, file, SCU_FILE_EXTENSION) : NULL;
    if (file && !path)
        return;
    Save request = {g_strdup(record_of(studio)->title), g_steal_pointer(&path),
                    history_budget(studio)};
    studio_engine_post(studio->engine,
                       &(StudioJob){save, saved, studio, g_memdup2(&request, sizeof request),
                                    free_save, _("Saving…")});
}

void studio_save_elsewhere(Studio *studio)
{
    studio_settle(studio);
    g_autofree char *name = g_strconcat(record_of(studio)->title, SCU_FILE_EXTENSION, NULL);
    studio_ask_to_save(
        studio, _("Save Elsewhere"), name,
        studio_file_filter(_("Scumble paintings"), (const char *[]){&SCU_FILE_EXTENSION[1], NULL}),
        save_to, studio);
}

static bool flush(ScuSession *session, G_GNUC_UNUSED void *data,
                  G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    return scu_painting_flush(scu_session_painting(session), error);
}

static void flushed(void *studio, G_GNUC_UNUSED void *data, const GError *error)
{
    if (!error)
        studio_notice(studio, _("Saved. Paintings save themselves as you work."));
}

void studio_save_now(Studio *studio)
{
    studio_settle(studio);
    if (studio->path)
        studio_engine_post(studio->engine, &(StudioJob){flush, flushed, studio});
    else
        save_to(studio, NULL);
}

void studio_apply_history_budget(Studio *studio)
{
    if (history_budget(studio) == 0 || !studio->path)
        return;
    studio_settle(studio);
    studio_engine_run_then(studio->engine, _("Saving…"),
                           with_budget(studio_json("{'op': 'save'}"), history_budget(studio)), NULL,
                           NULL);
}

/* A painting that was opened read-only gets a file of its own with its first change. */
static void document_changed(Studio *studio)
{
    Record *record = record_of(studio);
    record->changed |= studio_engine_undo_count(studio->engine) != record->steps_at_opening;
    if (record->changed && record->wants_copy && studio_document(studio)) {
        record->wants_copy = false;
        save_to(studio, NULL);
    }
}

static void painting_opened(Studio *studio)
{
    Record *record = record_of(studio);
    record->steps_at_opening = studio_engine_undo_count(studio->engine);
    record->changed = record->wants_copy = false;
    g_atomic_int_set(&record->save_failed, false);
    g_clear_pointer(&studio->path, g_free);
    g_signal_emit_by_name(studio, "save-problem", NULL);
}

/* --- Changing paintings --- */

static bool leave(ScuPainting *painting, Change *change, GError **error)
{
    if (change->abandon)
        return true;
    if (scu_painting_save_state(painting, NULL) != SCU_SAVE_UNSAVED)
        change->unsaved = !scu_painting_flush(painting, error);
    else if ((change->unsaved = change->had_changes))
        g_set_error_literal(error, SCU_ERROR, SCU_ERROR_IO, _("It has no file to save itself to."));
    return !change->unsaved;
}

static bool open_native(ScuSession *session, Change *change, ScuProgress *progress, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (studio_call(
            session,
            with_budget(studio_json("{'op': 'open', 'path': %s, 'autosave': true}", change->path),
                        change->history_mb),
            &change->reply, progress, &refusal)) {
        change->file = g_strdup(change->path);
        return true;
    }
    if (!g_error_matches(refusal, SCU_ERROR, SCU_ERROR_BUSY) &&
        !g_error_matches(refusal, SCU_ERROR, SCU_ERROR_IO)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    change->cannot_save = g_steal_pointer(&refusal);
    return studio_call(session, studio_json("{'op': 'open', 'path': %s}", change->path),
                       &change->reply, progress, error);
}

static bool is_native(const Change *change)
{
    return change->path && studio_has_extension(change->path, SCU_FILE_EXTENSION);
}

static char *title_for(const Change *change)
{
    return change->path ? studio_file_title(change->path) : g_strdup(_("Untitled"));
}

static bool make_change(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Change *change = data;
    if (change->had_painting && !leave(scu_session_painting(session), change, error))
        return false;
    /* A session is never without a painting again, so the least one takes the place of the last. */
    if (!change->path && !change->command)
        return studio_call(session, studio_json("{'op': 'new', 'width': 1, 'height': 1}"), NULL,
                           NULL, error);

    if (is_native(change)) {
        if (!open_native(session, change, progress, error))
            return false;
    } else {
        json_object *start = change->command
                                 ? json_object_get(change->command)
                                 : studio_json("{'op': 'open', 'path': %s}", change->path);
        if (!studio_call(session, start, &change->reply, progress, error))
            return false;
        g_autofree char *title = title_for(change);
        change->file = save_in_gallery(session, title, change->history_mb, &change->cannot_save);
    }
    change->memo = scu_painting_memo(scu_session_painting(session));
    scu_painting_watch_saves(scu_session_painting(session), save_state_changed, change->studio);
    return true;
}

static void free_change(void *data)
{
    Change *change = data;
    g_free(change->path);
    g_free(change->memo);
    g_free(change->file);
    json_object_put(change->command);
    json_object_put(change->reply);
    g_clear_error(&change->cannot_save);
    g_free(change);
}

static void post_change(Studio *studio, Change change);

static void unsaved_answered(Change *change, const char *response)
{
    if (g_str_equal(response, "elsewhere"))
        studio_save_elsewhere(change->studio);
    else if (g_str_equal(response, "discard"))
        post_change(change->studio, (Change){.path = g_steal_pointer(&change->path),
                                             g_steal_pointer(&change->command),
                                             change->then,
                                             .abandon = true});
}

static void ask_about_unsaved(Change *change, const GError *error)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        change->studio->window, _("This painting could not be saved"), error->message));
    adw_message_dialog_add_responses(dialog, "cancel", _("Keep Painting"), "discard",
                                     _("Lose the Changes"), "elsewhere", _("Save Elsewhere…"),
                                     NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "elsewhere", ADW_RESPONSE_SUGGESTED);
    Change *again = g_memdup2(&(Change){change->studio, g_steal_pointer(&change->path),
                                        g_steal_pointer(&change->command), change->then},
                              sizeof *again);
    g_object_set_data_full(G_OBJECT(dialog), "change", again, free_change);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(unsaved_answered), again);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void welcome_painting(Studio *studio, const Change *change)
{
    Record *record = record_of(studio);
    g_free(record->title);
    record->title = title_for(change);
    adopt_file(studio, change->file);
    studio_read_memo(studio, change->memo, change->resuming);
    studio_tell_notes(studio, change->reply);
    record->wants_copy = change->cannot_save && is_native(change);
    if (record->wants_copy)
        studio_problem(studio, _("%s. If you change it, the changes go to a copy in the gallery."),
                       change->cannot_save->message);
    else if (change->cannot_save)
        g_signal_emit_by_name(studio, "save-problem", change->cannot_save->message);
}

static void change_made(void *owner, void *data, const GError *error)
{
    Studio *studio = owner;
    Change *change = data;
    if (change->unsaved) {
        ask_about_unsaved(change, error);
    } else if (error) {
        if (!g_error_matches(error, SCU_ERROR, SCU_ERROR_CANCELLED))
            studio_problem(studio, "%s", error->message);
        if (!studio_document(studio))
            studio_go_to_gallery(studio);
    } else if (change->then) {
        change->then(studio);
    } else {
        welcome_painting(studio, change);
    }
}

static void post_change(Studio *studio, Change change)
{
    studio_put_tool_down(studio);
    studio_settle(studio);
    change.studio = studio;
    change.had_painting = studio_document(studio) != NULL;
    change.history_mb = history_budget(studio);
    change.had_changes = record_of(studio)->changed;
    studio_engine_post(studio->engine, &(StudioJob){make_change, change_made, studio,
                                                    g_memdup2(&change, sizeof change), free_change,
                                                    change.then ? _("Saving…") : _("Opening…"),
                                                    .closes = change.then != NULL, .silent = true});
}

void studio_open_painting(Studio *studio, const char *path)
{
    if (g_strcmp0(path, studio->path) != 0)
        post_change(studio, (Change){.path = g_strdup(path)});
}

void studio_new_painting(Studio *studio, json_object *command)
{
    post_change(studio, (Change){.command = command});
}

void studio_leave_painting(Studio *studio, void (*then)(Studio *studio))
{
    post_change(studio, (Change){.then = then});
}

static void show_gallery(Studio *studio)
{
    studio_settings_keep(studio->settings, "open-painting", NULL);
    studio_window_show_gallery(STUDIO_WINDOW(studio->window));
}

void studio_go_to_gallery(Studio *studio)
{
    if (studio_document(studio))
        studio_leave_painting(studio, show_gallery);
    else
        show_gallery(studio);
}

void studio_resume(Studio *studio)
{
    const char *last =
        json_object_get_string(studio_settings_recall(studio->settings, "open-painting"));
    if (last && g_file_test(last, G_FILE_TEST_EXISTS)) {
        post_change(studio, (Change){.path = g_strdup(last), .resuming = true});
        return;
    }
    g_auto(GStrv) paintings = studio_list_paintings(studio);
    if (paintings[0])
        show_gallery(studio);
    else
        studio_new_painting(studio, studio_json("{'op': 'new', 'width': 3000, 'height': 2000}"));
}

void studio_look_after_paintings(Studio *studio)
{
    g_object_set_data_full(G_OBJECT(studio), "record", g_new0(Record, 1), free_record);
    studio_watch(studio->engine, "opened", painting_opened, studio);
    studio_watch(studio->engine, "changed", document_changed, studio);
    studio_keep_memo(studio);
}
