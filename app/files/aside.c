#include "files/aside.h"

typedef struct {
    Studio *studio;
    ScuDocument *document;
    json_object *commands;
    char *path;
    StudioMadeFunc made;
    GString *notes;
} Work;

static void gather_notes(GString *text, json_object *reply)
{
    static const char *const lists[] = {"notes", "losses"};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        json_object *notes = json_object_object_get(reply, lists[list]);
        for (int i = 0; i < studio_json_length(notes); i++) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "",
                                   json_object_get_string(json_object_array_get_idx(notes, i)));
        }
    }
}

static void report(Studio *studio, const char *summary, const GString *notes)
{
    if (notes->len > 0)
        g_signal_emit_by_name(studio, "report", summary, notes->str);
}

void studio_tell_notes(Studio *studio, json_object *reply)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    gather_notes(notes, reply);
    report(studio, _("Not everything could be kept as it was."), notes);
}

static bool run_commands(G_GNUC_UNUSED ScuSession *none, void *data, ScuProgress *progress,
                         GError **error)
{
    Work *work = data;
    g_autoptr(ScuSession) session =
        work->document ? scu_session_new_for(work->document) : scu_session_new();
    for (int i = 0; i < studio_json_length(work->commands); i++) {
        g_autoptr(json_object) reply = scu_session_call(
            session, json_object_array_get_idx(work->commands, i), progress, error);
        if (!reply)
            return false;
        gather_notes(work->notes, reply);
    }
    return true;
}

static void finished(void *owner, void *data, const GError *error)
{
    Work *work = data;
    work->made(owner, error ? NULL : work->path);
    g_autofree char *name = g_filename_display_basename(work->path);
    g_autofree char *summary =
        g_strdup_printf(_("“%s” is ready, but not everything could be kept as it was."), name);
    if (!error)
        report(work->studio, summary, work->notes);
}

static void free_work(void *data)
{
    Work *work = data;
    g_clear_pointer(&work->document, scu_document_unref);
    json_object_put(work->commands);
    g_free(work->path);
    g_string_free(work->notes, TRUE);
    g_free(work);
}

void studio_run_aside(Studio *studio, StudioErrand errand)
{
    Work work = {studio,          errand.document ? scu_document_ref(errand.document) : NULL,
                 errand.commands, g_strdup(errand.path),
                 errand.made,     g_string_new(NULL)};
    studio_engine_post(studio->engine, &(StudioJob){run_commands, finished, errand.owner,
                                                    g_memdup2(&work, sizeof work), free_work,
                                                    errand.title, .aside = true});
}
