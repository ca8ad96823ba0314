#include "base/folders.h"
#include "base/progress.h"
#include "command/live-guard.h"
#include "command/overwrite.h"
#include "command/recovery.h"
#include "command/starting.h"
#include "command/table.h"
#include "document/live-layer.h"
#include "store/store.h"

#include <scumble/store.h>

typedef struct {
    const ScuPartKind *kind;
    void *state;
} Part;

struct ScuSession {
    ScuPainting *painting;
    GArray *parts;
    GStrv folders; /* NULL unless it is confined */
    bool protects_live_layers;
    /* What the command under way has used. */
    bool used_preview_cache; /* so its preview may be rough */
    bool used_more;          /* than its arguments and the painting: a file, the clipboard */
};

static void clear_part(void *data)
{
    Part *part = data;
    part->kind->free(part->state);
}

ScuSession *scu_session_new(void)
{
    ScuSession *session = g_new0(ScuSession, 1);
    session->parts = g_array_new(false, false, sizeof(Part));
    g_array_set_clear_func(session->parts, clear_part);
    return session;
}

ScuSession *scu_session_new_for(const ScuDocument *snapshot)
{
    ScuSession *session = scu_session_new();
    session->painting = scu_painting_new(scu_document_ref(snapshot));
    return session;
}

void scu_session_free(ScuSession *session)
{
    g_array_set_size(session->parts, 0);
    scu_session_set_painting(session, NULL);
    g_array_unref(session->parts);
    g_strfreev(session->folders);
    g_free(session);
}

ScuPainting *scu_session_painting(const ScuSession *session)
{
    return session->painting;
}

static void forget_previews(ScuSession *session)
{
    for (guint i = session->parts->len; i-- > 0;) {
        if (g_array_index(session->parts, Part, i).kind->for_previews)
            g_array_remove_index(session->parts, i);
    }
}

void scu_session_start_from(ScuSession *session, const ScuDocument *document)
{
    scu_session_set_painting(session, scu_painting_new(scu_document_ref(document)));
}

void scu_session_set_painting(ScuSession *session, ScuPainting *taken)
{
    forget_previews(session);
    if (session->painting)
        scu_painting_close(session->painting);
    g_clear_pointer(&session->painting, scu_painting_unref);
    session->painting = taken;
}

bool scu_session_flush(ScuSession *session, GError **error)
{
    return !session->painting || scu_painting_flush(session->painting, error);
}

void *scu_session_part(ScuSession *session, const ScuPartKind *kind)
{
    *(kind->for_previews ? &session->used_preview_cache : &session->used_more) = true;
    for (guint i = 0; i < session->parts->len; i++) {
        if (g_array_index(session->parts, Part, i).kind == kind)
            return g_array_index(session->parts, Part, i).state;
    }
    Part part = {kind, kind->make()};
    g_array_append_val(session->parts, part);
    return part.state;
}

bool scu_session_confine(ScuSession *session, const char *const *folders, GError **error)
{
    GStrv resolved = scu_folders_resolve(folders, error);
    if (!resolved)
        return false;
    g_strfreev(session->folders);
    session->folders = resolved;
    return true;
}

bool scu_session_is_confined(const ScuSession *session)
{
    return session->folders;
}

bool scu_session_check_path(ScuSession *session, const char *path, GError **error)
{
    session->used_more = true;
    if (!session->folders || scu_folders_hold((const char *const *)session->folders, path))
        return true;
    g_autofree char *shown = g_filename_display_name(path);
    return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" is outside the folders that may be used",
                    shown);
}

void scu_session_protect_live_layers(ScuSession *session, bool on)
{
    session->protects_live_layers = on;
}

bool scu_call_check_live_layers(const ScuCall *call, const ScuDocument *draft, GError **error)
{
    if (!call->session->protects_live_layers)
        return true;
    g_autoptr(GArray) ids = scu_change_list_painted_over(call->document, draft);
    return ids->len == 0 || scu_live_layer_refuse_paint(
                                scu_document_find(draft, g_array_index(ids, ScuLayerId, 0)), error);
}

static void clear_call(ScuCall *call)
{
    json_object_put(call->args);
    json_object_put(call->fallbacks);
    json_object_put(call->reply);
    scu_document_unref((ScuDocument *)call->document);
    scu_document_unref(call->draft);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuCall, clear_call)

static bool read_request(ScuCall *call, json_object *request, GError **error)
{
    json_object *op = json_object_object_get(request, "op");
    if (!json_object_is_type(op, json_type_string))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A command is a JSON object with its name in \"op\"");
    call->command = scu_command_find(json_object_get_string(op), error);
    if (!call->command)
        return false;

    call->args = json_object_new_object();
    json_object_object_foreach(request, name, value) {
        if (!g_str_equal(name, "op"))
            json_object_object_add(call->args, name, json_object_get(value));
    }
    ScuArgumentTables arguments = scu_command_arguments(call->command);
    if (!scu_fields_check(arguments.tables, call->args, "argument", error))
        return false;
    for (const ScuField **table = arguments.tables; *table; table++) {
        for (const ScuField *field = *table; field->name; field++) {
            if (field->type == SCU_FIELD_PATH && scu_arg_given(call, field->name) &&
                !scu_session_check_path(call->session, scu_arg_text(call, field->name), error))
                return false;
        }
    }
    return true;
}

static bool find_subject(ScuCall *call, GError **error)
{
    ScuCommandKind kind = call->command->kind;
    call->painting = call->session->painting;
    if (!call->painting)
        return kind == SCU_COMMAND_SESSION ||
               scu_fail(error, SCU_ERROR_INVALID,
                        "There is no painting yet: start with \"new\" or \"open\"");
    if ((kind == SCU_COMMAND_EDIT || kind == SCU_COMMAND_PAINTING) &&
        !scu_painting_check_idle(call->painting, error))
        return false;

    call->document = scu_document_ref(scu_painting_document(call->painting));
    call->layer = call->document->active;
    if (call->command->on_layer && scu_arg_given(call, "layer")) {
        const ScuLayer *layer = scu_call_find_layer(call, scu_arg(call, "layer"), error);
        if (!layer)
            return false;
        call->layer = layer->id;
    }
    if (kind == SCU_COMMAND_EDIT)
        call->draft = scu_document_copy(call->document);
    return true;
}

static bool run(ScuCall *call, GError **error)
{
    call->fallbacks = json_object_new_object();
    call->reply = json_object_new_object();
    return scu_progress_check(call->progress, error) && find_subject(call, error) &&
           scu_overwrite_guard(call, error) &&
           (!call->draft || (scu_document_settle(call->draft, error) &&
                             scu_call_check_live_layers(call, call->draft, error)));
}

json_object *scu_session_call(ScuSession *session, json_object *command, ScuProgress *progress,
                              GError **error)
{
    g_auto(ScuCall) call = {.session = session, .progress = progress};
    if (!read_request(&call, command, error))
        return NULL;
    bool done = run(&call, error);
    if (call.command->kind != SCU_COMMAND_QUERY)
        forget_previews(session);
    if (!done)
        return NULL;
    if (call.draft)
        scu_painting_commit(call.painting, g_steal_pointer(&call.draft), call.command->name);
    scu_progress_report(progress, 1, NULL);
    return g_steal_pointer(&call.reply);
}

json_object *scu_session_call_text(ScuSession *session, const char *command, ScuProgress *progress,
                                   GError **error)
{
    g_autoptr(json_object) parsed = scu_json_parse(command, -1, error);
    return parsed ? scu_session_call(session, parsed, progress, error) : NULL;
}

/* Runs an editing command without committing it, and gives the draft. */
static ScuDocument *make_draft(ScuSession *session, json_object *command,
                               const ScuPreviewHint *hint, ScuProgress *progress, GError **error)
{
    g_auto(ScuCall) call = {.session = session, .progress = progress, .preview = hint};
    session->used_preview_cache = session->used_more = false;
    if (!read_request(&call, command, error))
        return NULL;
    if (call.command->kind != SCU_COMMAND_EDIT) {
        scu_set_error(error, SCU_ERROR_INVALID, "\"%s\" has no preview", call.command->name);
        return NULL;
    }
    return run(&call, error) ? g_steal_pointer(&call.draft) : NULL;
}

ScuDocument *scu_edit_in_isolation(const ScuDocument *document, json_object *command,
                                   ScuProgress *progress, GError **error)
{
    g_autoptr(ScuSession) session = scu_session_new_for(document);
    session->folders = g_new0(char *, 1);
    return make_draft(session, command, NULL, progress, error);
}

bool scu_session_preview_transient(ScuSession *session, json_object *command,
                                   const ScuPreviewHint *hint, ScuProgress *progress,
                                   GError **error)
{
    ScuDocument *draft = make_draft(session, command, hint, progress, error);
    if (draft)
        scu_painting_set_preview(session->painting, draft);
    return draft;
}

bool scu_session_preview(ScuSession *session, json_object *command, const ScuPreviewHint *hint,
                         ScuProgress *progress, GError **error)
{
    if (!session->painting || !scu_store_autosaves(session->painting))
        return scu_session_preview_transient(session, command, hint, progress, error);
    ScuDocument *draft = make_draft(session, command, hint, progress, error);
    bool is_repeatable = !session->used_more;
    if (draft && !is_repeatable && hint && session->used_preview_cache) {
        scu_document_unref(draft);
        draft = make_draft(session, command, NULL, progress, error);
    }
    if (!draft)
        return false;
    ScuPainting *painting = session->painting;
    const char *name = json_object_get_string(json_object_object_get(command, "op"));
    scu_painting_set_unfinished(painting, is_repeatable
                                              ? scu_unfinished_new_command(command, 0)
                                              : scu_unfinished_new_change(scu_change_between(
                                                    name, scu_painting_document(painting), draft)));
    scu_painting_set_preview(painting, draft);
    return true;
}

void scu_session_end_preview(ScuSession *session)
{
    forget_previews(session);
    if (session->painting)
        scu_painting_set_preview(session->painting, NULL);
}
