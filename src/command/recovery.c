#include "command/recovery.h"

#include "formats/format.h"

/* A command that brings the program down must not keep the painter out of their painting. */
enum { MOST_ATTEMPTS = 2 };

static ScuDocument *run_again(ScuSession *session, const ScuUnfinished *unfinished, char **name,
                              ScuProgress *progress, GError **error)
{
    ScuPainting *painting = scu_session_painting(session);
    if (unfinished->attempts >= MOST_ATTEMPTS) {
        scu_set_error(error, SCU_ERROR_LIMIT, "The program stopped each time that it tried");
        return NULL;
    }
    g_autofree char *text = scu_unfinished_command(unfinished);
    g_autoptr(json_object) command = scu_json_parse(text, -1, error);
    if (!command)
        return NULL;
    *name = g_strdup(json_object_get_string(json_object_object_get(command, "op")));
    scu_painting_set_unfinished(painting,
                                scu_unfinished_new_command(command, unfinished->attempts + 1));
    scu_session_flush(session, NULL);
    return scu_edit_in_isolation(scu_painting_document(painting), command, progress, error);
}

char *scu_session_recover(ScuSession *session, GPtrArray *notes, ScuProgress *progress)
{
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuUnfinished) unfinished = scu_history_unfinished(scu_painting_history(painting));
    if (!unfinished)
        return NULL;
    const ScuChange *change = unfinished->change;
    g_autoptr(GError) failure = NULL;
    g_autofree char *name = change ? g_strdup(change->label) : NULL;
    ScuDocument *result =
        change ? scu_change_apply(change, scu_painting_document(painting), false, &failure)
               : run_again(session, unfinished, &name, progress, &failure);
    if (result) {
        scu_painting_commit(painting, result, name);
        return g_steal_pointer(&name);
    }
    scu_note(notes, "The work in a tool that was open could not be recovered. %s.",
             failure->message);
    /* If it was only cancelled, it is there for the next opening, until something else changes. */
    scu_painting_set_unfinished(painting, g_error_matches(failure, SCU_ERROR, SCU_ERROR_CANCELLED)
                                              ? g_steal_pointer(&unfinished)
                                              : NULL);
    return NULL;
}
