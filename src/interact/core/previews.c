#include "interact/core/previews.h"

static const double REFINE_AFTER_SECONDS = 0.2;
/* A preview that takes longer than the first is made coarser, and one under the second finer. */
enum { SLOW_US = 14000, QUICK_US = 3000, MOST_EXTRA_COARSENESS = 2 };

/* json-c's reference counts are not atomic, so a command is always in one thread's hands. */
struct ScuPreviews {
    ScuLoop *loop;
    ScuEngine *engine;
    bool transient; /* the newest command */
    json_object *waiting;
    json_object *rough; /* on show, and due to be refined */
    json_object *refused;
    bool may_rasterize;
    ScuProgress *running;
    bool refining;
    bool complained;
    int extra_coarseness;
    bool warm;
    guint series; /* counts the times that previewing has ended */
};

typedef struct {
    json_object *command;
    ScuPreviewHint hint;
    bool exact, transient;
    guint series;
    bool may_rasterize;
    gint64 took;
} Preview;

static void refine(void *data);

static void forget_rough(ScuPreviews *previews)
{
    scu_loop_cancel(previews->loop, refine, previews);
    g_clear_pointer(&previews->rough, json_object_put);
}

ScuPreviews *scu_previews_new(ScuLoop *loop, ScuEngine *engine)
{
    return g_memdup2(&(ScuPreviews){loop, engine}, sizeof(ScuPreviews));
}

void scu_previews_free(ScuPreviews *previews)
{
    forget_rough(previews);
    json_object_put(previews->waiting);
    json_object_put(previews->refused);
    scu_progress_unref(previews->running);
    g_free(previews);
}

static bool show_preview(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Preview *preview = data;
    gint64 start = g_get_monotonic_time();
    scu_session_protect_live_layers(session, !preview->may_rasterize);
    bool ok = (preview->transient ? scu_session_preview_transient : scu_session_preview)(
        session, preview->command, preview->exact ? NULL : &preview->hint, progress, error);
    scu_session_protect_live_layers(session, false);
    preview->took = g_get_monotonic_time() - start;
    return ok;
}

static void free_preview(void *data)
{
    json_object_put(((Preview *)data)->command);
    g_free(data);
}

static void post_preview(ScuPreviews *previews, json_object *command, bool exact);

static void refine(void *data)
{
    ScuPreviews *previews = data;
    post_preview(previews, g_steal_pointer(&previews->rough), true);
}

/* The first preview at a coarseness fills caches, and says nothing of those to come. */
static void adapt_coarseness(ScuPreviews *previews, gint64 took)
{
    int step = previews->warm ? (took > SLOW_US) - (took < QUICK_US) : 0;
    int extra = CLAMP(previews->extra_coarseness + step, 0, MOST_EXTRA_COARSENESS);
    previews->warm = extra == previews->extra_coarseness;
    previews->extra_coarseness = extra;
}

static void preview_shown(void *owner, void *data, const GError *error)
{
    Preview *preview = data;
    ScuPreviews *previews = owner;
    g_clear_pointer(&previews->running, scu_progress_unref);
    bool current = preview->series == previews->series;
    if (current && g_error_matches(error, SCU_ERROR, SCU_ERROR_LIVE_LAYER)) {
        json_object_put(previews->refused);
        previews->refused = g_steal_pointer(&preview->command);
    }
    /* A drag that cannot work fails on every move: once is enough to hear of it. */
    if (current && error && !g_error_matches(error, SCU_ERROR, SCU_ERROR_CANCELLED) &&
        !previews->complained) {
        previews->complained = true;
        scu_engine_report(previews->engine, error);
    }
    if (current && !preview->exact)
        adapt_coarseness(previews,
                         preview->took + scu_engine_compose_microseconds(previews->engine));
    if (previews->waiting) {
        post_preview(previews, g_steal_pointer(&previews->waiting), false);
    } else if (current && !error && !preview->exact) {
        previews->rough = g_steal_pointer(&preview->command);
        scu_loop_after(previews->loop, REFINE_AFTER_SECONDS, refine, previews);
    }
}

static void post_preview(ScuPreviews *previews, json_object *command, bool exact)
{
    const ScuView *view = scu_engine_view(previews->engine);
    Preview *preview = g_new(Preview, 1);
    *preview =
        (Preview){command,
                  {scu_view_visible(view), scu_view_coarseness(view) + previews->extra_coarseness},
                  exact,
                  previews->transient,
                  previews->series,
                  previews->may_rasterize || previews->transient};
    previews->running = scu_progress_new();
    previews->refining = exact;
    scu_engine_post(previews->engine,
                    &(ScuJob){show_preview, preview_shown, previews, preview, free_preview,
                              .silent = true, .progress = previews->running});
}

void scu_previews_show(ScuPreviews *previews, json_object *command, bool transient)
{
    previews->transient = transient;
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

void scu_previews_drop(ScuPreviews *previews)
{
    forget_rough(previews);
    g_clear_pointer(&previews->waiting, json_object_put);
    if (previews->running)
        scu_progress_cancel(previews->running);
    g_clear_pointer(&previews->refused, json_object_put);
    previews->complained = previews->warm = previews->may_rasterize = false;
    previews->extra_coarseness = 0;
    previews->series++;
}

static bool end_preview(ScuSession *session, G_GNUC_UNUSED void *data,
                        G_GNUC_UNUSED ScuProgress *progress, G_GNUC_UNUSED GError **error)
{
    scu_session_end_preview(session);
    return true;
}

void scu_previews_end(ScuPreviews *previews)
{
    scu_previews_drop(previews);
    scu_engine_post(previews->engine, &(ScuJob){end_preview});
}

json_object *scu_previews_refused(ScuPreviews *previews)
{
    return previews->refused;
}

json_object *scu_previews_take_refused(ScuPreviews *previews)
{
    return g_steal_pointer(&previews->refused);
}

void scu_previews_allow_rasterizing(ScuPreviews *previews)
{
    previews->may_rasterize = true;
    previews->complained = false;
}

bool scu_previews_may_rasterize(ScuPreviews *previews)
{
    return previews->may_rasterize;
}
