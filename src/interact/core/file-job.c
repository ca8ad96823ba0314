#include "interact/core/file-job.h"

#include "interact/core/messages.h"
#include "interact/core/sandbox.h"

typedef struct {
    ScuFileJob job;
    ScuEditor *editor;
    ScuDocument *document;
    char *notes;
} Work;

/* Takes the text, which may be NULL, and gives a new one. */
static char *add_notes(char *text, json_object *reply)
{
    static const char *const lists[] = {"notes", "losses"};
    g_autofree char *taken = text;
    GString *lines = g_string_new(taken);
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        json_object *notes = json_object_object_get(reply, lists[list]);
        for (int i = 0; i < scu_json_length(notes); i++)
            g_string_append_printf(lines, "%s%s", lines->len > 0 ? "\n" : "",
                                   json_object_get_string(json_object_array_get_idx(notes, i)));
    }
    return g_string_free(lines, lines->len == 0);
}

char *scu_reply_notes(json_object *reply)
{
    return add_notes(NULL, reply);
}

static bool run_commands(G_GNUC_UNUSED ScuSession *none, void *data, ScuProgress *progress,
                         GError **error)
{
    Work *work = data;
    g_autoptr(ScuSession) session =
        work->document ? scu_session_new_for(work->document) : scu_session_new();
    int count = scu_json_length(work->job.commands);
    for (int i = 0; i < count; i++) {
        if (i == count - 1 && work->job.prepare)
            work->job.prepare(scu_session_painting(session), work->notes);
        g_autoptr(json_object) reply = scu_session_call(
            session, json_object_array_get_idx(work->job.commands, i), progress, error);
        if (!reply)
            return false;
        work->notes = add_notes(work->notes, reply);
    }
    return true;
}

static void finished(void *owner, void *data, const GError *error)
{
    Work *work = data;
    json_object *commands = work->job.commands;
    const char *path = scu_json_get_text(
        json_object_array_get_idx(commands, scu_json_length(commands) - 1), "path");
    if (work->job.made)
        work->job.made(owner, error ? NULL : path);
    else if (!error)
        scu_deliver_export(work->editor, path);
    if (error || !work->notes)
        return;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *summary =
        g_strdup_printf(_("“%s” is ready, but not everything could be kept as it was."), name);
    scu_show_report(work->editor, summary, work->notes);
}

static void free_work(void *data)
{
    Work *work = data;
    g_clear_pointer(&work->document, scu_document_unref);
    json_object_put(work->job.commands);
    g_free(work->notes);
    g_free(work);
}

void scu_run_file_job(ScuEditor *editor, ScuFileJob job)
{
    Work work = {job, editor, job.document ? scu_document_ref(job.document) : NULL};
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){run_commands, finished, job.owner, g_memdup2(&work, sizeof work),
                              free_work, job.title, .background = true});
}
