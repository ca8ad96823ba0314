/* Autosave works in the background, so a script hears of it in the next reply. */
#include "cli.h"

#include <scumble/store.h>

static ScuPainting *ref_painting(ScuSession *session)
{
    ScuPainting *painting = scu_session_painting(session);
    return painting ? scu_painting_ref(painting) : NULL;
}

/* After a failure it is tried again at once, as the cause may be gone. */
static bool autosave_works(ScuSession *session, GError **error)
{
    ScuPainting *painting = scu_session_painting(session);
    if (!painting || scu_painting_save_state(painting, NULL) != SCU_SAVE_FAILED ||
        scu_painting_flush(painting, error))
        return true;
    g_prefix_error(error, "Autosave is failing. ");
    return false;
}

static bool leaves_painting_alone(const char *op)
{
    if (g_str_equal(op, "save") || g_str_has_prefix(op, "export"))
        return true;
    g_autoptr(json_object) commands = scu_commands_describe();
    FOR_EACH_ITEM(command, commands) {
        if (g_str_equal(text_of(command, "name"), op))
            return number_of(command, "readOnly") > 0;
    }
    return false;
}

static void tell_of_conflict(ScuPainting *painting, json_object *reply)
{
    g_autofree char *news = painting ? scu_painting_take_conflict(painting) : NULL;
    if (!news)
        return;
    fprintf(stderr, "scumble: %s\n", news);
    if (!reply || text_of(reply, "conflict_copy"))
        return;
    g_autofree char *copy = scu_painting_file(painting);
    set_text(reply, "conflict_copy", copy);
    if (!json_object_object_get(reply, "notes"))
        json_object_object_add(reply, "notes", json_object_new_array());
    json_object_array_add(json_object_object_get(reply, "notes"), json_object_new_string(news));
}

json_object *serve_request(ScuSession *session, json_object *request, ScuProgress *progress,
                           GError **error)
{
    const char *op = text_of(request, "op");
    g_autoptr(GError) failure = NULL;
    if (op && !autosave_works(session, &failure) && !leaves_painting_alone(op)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    /* `new` and `open` save the painting that they replace. */
    g_autoptr(ScuPainting) before = ref_painting(session);
    json_object *reply = scu_session_call(session, request, progress, error);
    if (!reply)
        return NULL;
    if (!autosave_works(session, error))
        g_prefix_error(error, "The command was carried out, but the painting's file is behind. ");
    tell_of_conflict(before, reply);
    return reply;
}

bool finish_session(ScuSession *session, GError **error)
{
    bool saved = scu_session_flush(session, error);
    tell_of_conflict(scu_session_painting(session), NULL);
    return saved;
}
