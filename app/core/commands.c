#include "core/commands.h"

#include <glib/gi18n.h>

enum { REFINE_AFTER_MS = 200 };
/* A preview that takes longer than the first is made coarser, and one under the second finer. */
enum { SLOW_US = 14000, QUICK_US = 3000, MOST_EXTRA_COARSENESS = 2 };

typedef struct {
    json_object *command, *reply;
    StudioReplyFunc on_reply;
} Call;

/* One for each engine. At most one preview is with the engine at a time, and one more waits here.
 * json-c's reference counts are not atomic, so a command is always in one thread's hands. */
typedef struct {
    StudioEngine *engine;
    json_object *waiting;
    json_object *rough; /* on show, and due to be refined */
    guint refine_source;
    ScuProgress *running;
    bool refining;
    bool complained;
    int extra_coarseness;
    bool warm;
    guint series; /* counts the times that previewing has ended */
} Previews;

typedef struct {
    Previews *previews;
    json_object *command;
    ScuPreviewHint hint;
    bool exact;
    guint series;
    gint64 took;
} Preview;

static void forget_rough(Previews *previews)
{
    g_clear_handle_id(&previews->refine_source, g_source_remove);
    g_clear_pointer(&previews->rough, json_object_put);
}

static void free_previews(void *data)
{
    Previews *previews = data;
    forget_rough(previews);
    json_object_put(previews->waiting);
    g_clear_pointer(&previews->running, scu_progress_unref);
    g_free(previews);
}

static Previews *previews_of(StudioEngine *engine)
{
    Previews *previews = g_object_get_data(G_OBJECT(engine), "previews");
    if (!previews) {
        previews = g_new0(Previews, 1);
        previews->engine = engine;
        g_object_set_data_full(G_OBJECT(engine), "previews", previews, free_previews);
    }
    return previews;
}

static bool show_preview(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Preview *preview = data;
    gint64 start = g_get_monotonic_time();
    bool ok = scu_session_preview(session, preview->command, preview->exact ? NULL : &preview->hint,
                                  progress, error);
    preview->took = g_get_monotonic_time() - start;
    return ok;
}

static void free_preview(void *data)
{
    json_object_put(((Preview *)data)->command);
    g_free(data);
}

static void post_preview(Previews *previews, json_object *command, bool exact);

static void refine(void *data)
{
    Previews *previews = data;
    previews->refine_source = 0;
    post_preview(previews, g_steal_pointer(&previews->rough), true);
}

/* The first preview at a coarseness fills caches, and says nothing of those to come. */
static void adapt_coarseness(Previews *previews, gint64 took)
{
    int step = previews->warm ? (took > SLOW_US) - (took < QUICK_US) : 0;
    int extra = CLAMP(previews->extra_coarseness + step, 0, MOST_EXTRA_COARSENESS);
    previews->warm = extra == previews->extra_coarseness;
    previews->extra_coarseness = extra;
}

static void preview_shown(void *engine, void *data, const GError *error)
{
    Preview *preview = data;
    Previews *previews = preview->previews;
    g_clear_pointer(&previews->running, scu_progress_unref);
    bool current = preview->series == previews->series;
    /* A drag that cannot work fails on every move: once is enough to hear of it. */
    if (current && error && !g_error_matches(error, SCU_ERROR, SCU_ERROR_CANCELLED) &&
        !previews->complained) {
        previews->complained = true;
        g_signal_emit_by_name(engine, "failed", error->message);
    }
    if (current && !preview->exact)
        adapt_coarseness(previews, preview->took + studio_engine_compose_microseconds(engine));
    if (previews->waiting) {
        post_preview(previews, g_steal_pointer(&previews->waiting), false);
    } else if (current && !error && !preview->exact) {
        previews->rough = g_steal_pointer(&preview->command);
        previews->refine_source = g_timeout_add_once(REFINE_AFTER_MS, refine, previews);
    }
}

static void post_preview(Previews *previews, json_object *command, bool exact)
{
    const ScuView *view = studio_engine_view(previews->engine);
    Preview *preview = g_new(Preview, 1);
    *preview =
        (Preview){previews,
                  command,
                  {scu_view_visible(view), scu_view_coarseness(view) + previews->extra_coarseness},
                  exact,
                  previews->series};
    previews->running = scu_progress_new();
    previews->refining = exact;
    studio_engine_post(previews->engine,
                       &(StudioJob){show_preview, preview_shown, previews->engine, preview,
                                    free_preview, .silent = true, .progress = previews->running});
}

void studio_engine_preview(StudioEngine *engine, json_object *command)
{
    Previews *previews = previews_of(engine);
    forget_rough(previews);
    if (!previews->running) {
        post_preview(previews, command, false);
        return;
    }
    json_object_put(previews->waiting);
    previews->waiting = command;
    /* A rough one is left to finish, or a steady drag would never show anything. */
    if (previews->refining)
        scu_progress_cancel(previews->running);
}

static void drop_previews(StudioEngine *engine)
{
    Previews *previews = previews_of(engine);
    forget_rough(previews);
    g_clear_pointer(&previews->waiting, json_object_put);
    if (previews->running)
        scu_progress_cancel(previews->running);
    previews->complained = previews->warm = false;
    previews->extra_coarseness = 0;
    previews->series++;
}

static bool end_preview(ScuSession *session, G_GNUC_UNUSED void *data,
                        G_GNUC_UNUSED ScuProgress *progress, G_GNUC_UNUSED GError **error)
{
    scu_session_end_preview(session);
    return true;
}

void studio_engine_end_preview(StudioEngine *engine)
{
    drop_previews(engine);
    studio_engine_post(engine, &(StudioJob){end_preview});
}

bool studio_call(ScuSession *session, json_object *command, json_object **reply,
                 ScuProgress *progress, GError **error)
{
    json_object *answer = scu_session_call(session, command, progress, error);
    json_object_put(command);
    if (reply)
        *reply = answer;
    else
        json_object_put(answer);
    return answer != NULL;
}

static bool ask(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Call *call = data;
    return studio_call(session, g_steal_pointer(&call->command), &call->reply, progress, error);
}

static bool run(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    /* The preview outlasts the call, so that the picture does not flick back in between. */
    bool ok = ask(session, data, progress, error);
    scu_session_end_preview(session);
    return ok;
}

static void deliver(void *owner, void *data, G_GNUC_UNUSED const GError *error)
{
    Call *call = data;
    if (call->on_reply)
        call->on_reply(owner, call->reply);
}

static void free_call(void *data)
{
    Call *call = data;
    json_object_put(call->command);
    json_object_put(call->reply);
    g_free(call);
}

static Call *new_call(json_object *command, StudioReplyFunc reply)
{
    return g_memdup2(&(Call){.command = command, .on_reply = reply}, sizeof(Call));
}

void studio_engine_run_then(StudioEngine *engine, const char *title, json_object *command,
                            StudioReplyFunc reply, void *owner)
{
    drop_previews(engine);
    studio_engine_post(engine, &(StudioJob){run, deliver, owner, new_call(command, reply),
                                            free_call, title ? title : _("Working…")});
}

void studio_engine_run(StudioEngine *engine, json_object *command)
{
    studio_engine_run_then(engine, NULL, command, NULL, NULL);
}

void studio_engine_ask(StudioEngine *engine, json_object *command, StudioReplyFunc reply,
                       void *owner)
{
    studio_engine_post(engine,
                       &(StudioJob){ask, deliver, owner, new_call(command, reply), free_call});
}
