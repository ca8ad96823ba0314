/* What must hold for all of the tools alike. */
#include "base/parallel.h"
#include "fixture.h"
#include "tile/pool.h"

static const ScuRect canvas = {0, 0, 150, 100};

/* Those that paint where they are. */
static const char *const painters[] = {
    "{'op':'layer.fill','color':'#20406080'}",
    "{'op':'fill','x':70,'y':50,'color':'#c04060','threshold':0.3,'gap':4,'grow':2}",
    "{'op':'fill.lasso','points':[[5,5],[140,20],[60,99]],'color':'#c04060'}",
    "{'op':'fill.enclose','points':[[-9,-9],[999,-9],[-9,999]],'color':'#c04060','threshold':1}",
    "{'op':'fill.gradient','from':[0,0],'to':[99,50],'stops':[[0,'#ff0000'],[1,'#00ff0000']]}",
#ifndef __EMSCRIPTEN__ /* Node.js has no fonts */
    "{'op':'text','text':'WMW','x':10,'y':10,'size':70,'color':'#808000'}",
#endif
    "{'op':'adjust.hsb','hue':40,'brightness':-0.3}",
    "{'op':'adjust.balance','midtones':[0.5,0,-0.5],'keep_luminosity':false}",
    "{'op':'adjust.curves','all':[[0,0.2],[0.4,0.7],[1,0.9]]}",
    "{'op':'adjust.gradient_map','stops':[[0,'#200040'],[1,'#ffe080']]}",
    "{'op':'adjust.invert'}",
    "{'op':'adjust.gradient','from':[0,0],'to':[99,50],'stops':[[0,'#ff0000'],[1,'#00ff00']]}",
    "{'op':'adjust.bloom','sigma':5,'threshold':0.3}",
    "{'op':'adjust.chromatic_aberration','distance':9}",
    "{'op':'adjust.blur','sigma':2}",
    "{'op':'adjust.blur','sigma':12}",
    "{'op':'adjust.motion_blur','length':30,'angle':60}",
    "{'op':'adjust.sharpen','amount':2}",
    "{'op':'adjust.noise','size':3,'monochrome':false}",
    "{'op':'liquify','strokes':[{'tool':'twirl','radius':70,'points':[[60,50],[90,50]]}]}",
};

static const char *const movers[] = {
    "{'op':'layer.clear'}",
    "{'op':'clipboard.cut'}",
    "{'op':'transform','matrix':[0.9,0.2,3,-0.1,1.1,4,0.0005,0,1]}",
    "{'op':'transform.by','rotate':33}",
    "{'op':'transform.corners','corners':[0,0,99,9,120,90,-9,70]}",
    "{'op':'transform.warp','columns':2,'rows':2,'points':[[0,9],[99,0],[9,99],[140,70]]}",
};

static const char *const canvas_changes[] = {
    "{'op':'canvas.crop','rect':[5,5,50,50],'angle':3,'trim':true}",
    "{'op':'canvas.extend','left':7}",
    "{'op':'canvas.resample','width':99}",
    "{'op':'canvas.flip'}",
    "{'op':'canvas.rotate','angle':12}",
};

enum {
    PAINTERS = G_N_ELEMENTS(painters),
    LAYER_TOOLS = PAINTERS + G_N_ELEMENTS(movers),
    TOOLS = LAYER_TOOLS + G_N_ELEMENTS(canvas_changes),
};

static const char *tool(int index)
{
    if (index < PAINTERS)
        return painters[index];
    return index < LAYER_TOOLS ? movers[index - PAINTERS] : canvas_changes[index - LAYER_TOOLS];
}

static ScuSession *selected_session(void)
{
    ScuSession *session = fixture_dense(canvas.width, canvas.height);
    test_run(session, "{'op':'select.ellipse','rect':[30,20,90,60],'feather':4}");
    return session;
}

SCU_TEST(each_is_one_step_that_undoes_to_the_same_hash)
{
    g_autoptr(ScuSession) session = selected_session();
    g_autofree char *before = test_hash(session);
    for (int i = 0; i < TOOLS; i++) {
        test_run(session, "%s", tool(i));
        g_autofree char *after = test_hash(session);
        g_assert_cmpstr(after, !=, before);
        test_run(session, "{'op':'undo'}");
        assert_hash(session, before);
        assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){26, 16, 98, 68});
        test_run(session, "{'op':'redo'}");
        assert_hash(session, after);
        test_run(session, "{'op':'undo'}");
    }
}

SCU_TEST(each_gives_the_same_pixels_on_any_number_of_threads_and_nearly_at_any_width)
{
    g_autoptr(ScuSession) session = fixture_dense(canvas.width, canvas.height);
    for (int i = 0; i < TOOLS; i++) {
        scu_set_thread_count(5);
        test_run(session, "%s", tool(i));
        g_autoptr(ScuTileMap) expected = scu_tile_map_ref(fixture_tiles(session));
        test_run(session, "{'op':'undo'}");
        scu_set_thread_count(1);
        SCU_FOR_EACH_TIER(tier) {
            test_run(session, "%s", tool(i));
            g_assert_cmpint(fixture_difference(expected, fixture_tiles(session), canvas), <=,
                            tier != scu_best_tier());
            test_run(session, "{'op':'undo'}");
        }
    }
    scu_set_thread_count(0);
}

SCU_TEST(each_preview_at_rest_is_the_result)
{
    g_autoptr(ScuSession) session = selected_session();
    for (int i = 0; i < TOOLS; i++) {
        if (strstr(tool(i), "cut"))
            continue;
        g_autoptr(ScuDocument) shown = fixture_preview(session, NULL, tool(i));
        test_run(session, "%s", tool(i));
        g_assert_cmpint(fixture_difference(scu_document_find(shown, shown->active)->pixels,
                                           fixture_tiles(session), canvas),
                        ==, 0);
        test_run(session, "{'op':'undo'}");
    }
}

SCU_TEST(each_keeps_to_the_selection_the_canvas_and_alpha_lock)
{
    g_autoptr(ScuSession) session = selected_session();
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    test_run(session, "{'op':'layer.set','alpha_lock':true}");
    for (int i = PAINTERS; i < LAYER_TOOLS; i++)
        test_refused(session, "alpha locked", "%s", tool(i));
    for (int i = 0; i < PAINTERS; i++) {
        test_run(session, "%s", tool(i));
        g_assert_cmpint(fixture_difference(before, fixture_tiles(session), canvas), >, 0);
        g_assert_cmpint(
            fixture_difference(before, fixture_tiles(session), (ScuRect){0, 0, 26, 100}), ==, 0);
        for (int x = 0; x < canvas.width; x++)
            g_assert_cmpfloat(fixture_alpha(session, x, 50), ==,
                              fixture_channel(before, x, 50, SCU_A));
        test_run(session, "{'op':'undo'}");
    }
    test_run(session, "{'op':'undo','steps':2}");
    for (int i = 0; i < PAINTERS; i++) {
        test_run(session, "%s", tool(i));
        assert_rect_reply(session, "{'op':'transform.bounds'}", canvas);
    }
}

SCU_TEST(each_works_on_a_mask_and_refuses_a_locked_layer)
{
    g_autoptr(ScuSession) session = selected_session();
    g_autoptr(ScuTileMap) paint = scu_tile_map_ref(fixture_tiles(session));
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'select.none'}");
    g_autofree char *before = test_hash(session);
    for (int i = 0; i < LAYER_TOOLS; i++) {
        test_run(session, "%s", tool(i));
        g_autofree char *after = test_hash(session);
        g_assert_cmpstr(after, !=, before);
        g_assert_true(fixture_tiles(session) == paint);
        test_run(session, "{'op':'undo'}");
    }
    test_run(session, "{'op':'layer.set','locked':true}");
    for (int i = 0; i < LAYER_TOOLS; i++)
        test_refused(session, "locked", "%s", tool(i));
}

typedef struct {
    ScuProgress *progress;
    gint finished;
} Watch;

static void *cancel_once_begun(void *data)
{
    Watch *watch = data;
    while (scu_progress_fraction(watch->progress) == 0 && !g_atomic_int_get(&watch->finished))
        g_thread_yield();
    scu_progress_cancel(watch->progress);
    return NULL;
}

/* Whether the cancel comes in time is a race, so both outcomes must be right. */
SCU_TEST(each_is_whole_or_not_at_all_when_it_is_cancelled)
{
    g_autoptr(ScuSession) session = fixture_dense(500, 400);
    for (int i = 0; i < TOOLS; i++) {
        g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
        g_autoptr(ScuProgress) progress = scu_progress_new();
        g_autoptr(json_object) command = fixture_command(tool(i));
        g_autoptr(GError) error = NULL;
        Watch watch = {progress};
        GThread *watcher = g_thread_new("watcher", cancel_once_begun, &watch);
        g_autoptr(json_object) reply = scu_session_call(session, command, progress, &error);
        g_atomic_int_set(&watch.finished, true);
        g_thread_join(watcher);
        if (reply) {
            test_run(session, "{'op':'undo'}");
        } else {
            g_assert_error(error, SCU_ERROR, SCU_ERROR_CANCELLED);
            g_assert_true(test_document(session) == before);
        }
    }
}

SCU_TEST(each_costs_the_touched_tiles_on_the_largest_canvas)
{
    g_autoptr(ScuSession) session = test_session(SCU_MAX_SIDE, SCU_MAX_SIDE);
    picture_put(session, picture_dense(canvas, 7, false));
    for (int i = 0; i < TOOLS; i++) {
        if (strstr(tool(i), "layer.fill") || strstr(tool(i), "fill.gradient") ||
            strstr(tool(i), "extend") || strstr(tool(i), "canvas.rotate"))
            continue;
        size_t before = scu_pool_bytes();
        test_run(session, "%s", tool(i));
        g_assert_cmpuint(scu_pool_bytes(), <=, before + 40 * sizeof(ScuPixels));
        test_run(session, "{'op':'undo'}");
    }
}
