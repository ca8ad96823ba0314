#include "files/memo.h"

enum { WRITE_AFTER_MS = 700 };

char *studio_write_memo(Studio *studio)
{
    const ScuView *view = studio_view_get(studio->view);
    const ScuSymmetry *symmetry = &studio->symmetry;
    g_autoptr(json_object) memo = json_object_new_object();
    if (!studio_view_is_fitted(studio->view))
        json_object_object_add(memo, "view",
                               studio_json("[%f, %f, %f, %f, %d]", view->center_x, view->center_y,
                                           view->zoom, view->rotation, view->mirrored));
    if (symmetry->kind != SCU_SYMMETRY_NONE)
        json_object_object_add(memo, "symmetry",
                               studio_json("[%d, %f, %f, %f, %d]", symmetry->kind, symmetry->x,
                                           symmetry->y, symmetry->angle, symmetry->count));
    return g_strdup(json_object_to_json_string(memo));
}

void studio_read_memo(Studio *studio, const char *memo, bool with_view)
{
    g_autoptr(json_object) json = memo ? json_tokener_parse(memo) : NULL;
    double n[5];
    if (with_view && studio_json_read_numbers(json_object_object_get(json, "view"), n, 5))
        studio_view_restore(studio->view, &(ScuView){0, 0, n[0], n[1], n[2], n[3], n[4] != 0});
    if (studio_json_read_numbers(json_object_object_get(json, "symmetry"), n, 5) && n[0] >= 0 &&
        n[0] <= SCU_SYMMETRY_KALEIDOSCOPE && fabs(n[1]) + fabs(n[2]) < SCU_MAX_COORDINATE &&
        fabs(n[3]) <= 360 && n[4] >= 2 && n[4] <= SCU_MAX_SYMMETRY_COUNT)
        studio_set_symmetry(studio, (ScuSymmetry){(int)n[0], n[1], n[2], n[3], (int)n[4]});
}

static bool set_memo(ScuSession *session, void *memo, G_GNUC_UNUSED ScuProgress *progress,
                     G_GNUC_UNUSED GError **error)
{
    ScuPainting *painting = scu_session_painting(session);
    g_autofree char *before = scu_painting_memo(painting);
    if (!g_str_equal(memo, before && *before ? before : "{ }"))
        scu_painting_set_memo(painting, memo);
    return true;
}

static gboolean write_now(void *data)
{
    Studio *studio = data;
    /* While another painting may be on its way in, the memo could end up in the wrong one. */
    if (studio_engine_busy_with(studio->engine, &(double){0}))
        return G_SOURCE_CONTINUE;
    if (studio->path)
        studio_engine_post(studio->engine,
                           &(StudioJob){set_memo, .data = studio_write_memo(studio), g_free});
    return G_SOURCE_REMOVE;
}

static void drop_timer(void *timer)
{
    g_source_destroy(timer);
    g_source_unref(timer);
}

static void write_soon(Studio *studio)
{
    GSource *timer = g_timeout_source_new(WRITE_AFTER_MS);
    g_source_set_callback(timer, write_now, studio, NULL);
    g_source_attach(timer, NULL);
    g_object_set_data_full(G_OBJECT(studio), "memo-timer", timer, drop_timer);
}

void studio_keep_memo(Studio *studio)
{
    studio_watch(studio->view, "changed", write_soon, studio);
    studio_watch(studio, "symmetry-changed", write_soon, studio);
}
