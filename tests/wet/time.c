/* Ticks, undo and the file. */
#include "base/parallel.h"
#include "brush/stroke.h"
#include "tile/budget.h"
#include "wet/flow.h"
#include "wet/measure.h"

#include <glib/gstdio.h>
#include <scumble/brush.h>
#include <scumble/store.h>

/* Across several blocks, with drips, and with a part that dries far from the rest. */
static ScuSession *busy_sheet(void)
{
    ScuSession *session = test_session(900, 330);
    test_run(session, "{'op':'paint.tilt','tilt':[0.2,0.9]}");
    wet_line(session, "rigger", RED, (ScuPoint){800, 40}, (ScuPoint){880, 90},
             "'settings':{'water':0.02},");
    wet_area(session, "mop", BLUE, (ScuRect){180, 170, 150, 80});
    wet_drop(session, "wash", RED, (ScuPoint){250, 220});
    return session;
}

static void assert_same_painting(ScuSession *a, ScuSession *b)
{
    g_autofree char *first = test_hash(a);
    g_autofree char *second = test_hash(b);
    g_assert_cmpstr(first, ==, second);
}

SCU_TEST(two_seconds_equal_one_and_one_on_any_threads_and_across_a_save)
{
    scu_set_thread_count(1);
    g_autoptr(ScuSession) at_once = busy_sheet();
    let_flow(at_once, 2);

    scu_set_thread_count(5);
    g_autoptr(ScuSession) in_halves = busy_sheet();
    g_autofree char *path = test_path("wet.scumble");
    let_flow(in_halves, 1);
    test_run(in_halves, "{'op':'save','path':'%s'}", path);
    let_flow(in_halves, 1);
    assert_same_painting(at_once, in_halves);

    g_autoptr(ScuSession) reopened = scu_session_new();
    test_run(reopened, "{'op':'open','path':'%s'}", path);
    for (int i = 0; i < 10; i++)
        let_flow(reopened, 0.1);
    assert_same_painting(at_once, reopened);
    scu_set_thread_count(0);
}

SCU_TEST(what_a_flow_keeps_for_its_blocks_comes_out_of_the_memory_budget)
{
    g_autoptr(ScuSession) session = test_session(512, 512);
    wet_area(session, "wash", BLUE, (ScuRect){200, 200, 100, 100});
    /* Of a copy, as the painting would hand over the flow that it has already. */
    g_autoptr(ScuDocument) copy = scu_document_copy(test_document(session));
    size_t before = scu_budget_for_pixels();
    ScuFlow *flow = scu_flow_begin(scu_session_painting(session), copy, NULL);
    g_assert_cmpuint(before - scu_budget_for_pixels(), >=, 4 * sizeof(ScuBed));
    scu_flow_free(flow);
    g_assert_cmpuint(scu_budget_for_pixels(), ==, before);
}

SCU_TEST(a_dry_painting_has_no_wet_planes_and_waiting_leaves_it_alone)
{
    g_autoptr(ScuSession) session = test_session(200, 200);
    wet_drop(session, "mop", BLUE, (ScuPoint){100, 100});
    g_autoptr(json_object) reply = test_ask(session, "{'op':'paint.wait','seconds':120}");
    g_assert_cmpstr(scu_json_text(json_object_object_get(reply, "wet")), ==, "false");
    g_autoptr(ScuDocument) dry = scu_document_ref(test_document(session));
    for (int plane = SCU_PLANE_MASK; plane < SCU_PLANE_COUNT; plane++)
        g_assert_null(scu_document_find(dry, dry->active)->planes[plane]);
    let_flow(session, 86400);
    g_assert_true(test_document(session) == dry);
}

SCU_TEST(drying_at_once_keeps_the_picture)
{
    g_autoptr(ScuSession) session = busy_sheet();
    g_autoptr(ScuDocument) wet = scu_document_ref(test_document(session));
    test_run(session, "{'op':'paint.dry'}");
    g_assert_false(is_wet(session));
    g_assert_true(scu_document_find(test_document(session), wet->active)->pixels ==
                  scu_document_find(wet, wet->active)->pixels);
}

SCU_TEST(flow_belongs_to_the_last_step_even_in_a_reopened_file)
{
    g_autoptr(ScuSession) session = test_session(300, 200);
    g_autofree char *path = test_path("wet.scumble");
    wet_area(session, "wash", BLUE, (ScuRect){60, 60, 150, 40});
    let_flow(session, 1);
    g_autofree char *first = test_hash(session);
    wet_drop(session, "wash", RED, (ScuPoint){100, 80});
    test_run(session, "{'op':'save','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s','autosave':true}", path);
    let_flow(session, 1);
    let_flow(session, 1);
    g_autofree char *second = test_hash(session);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_assert_cmpint(scu_painting_undo_count(scu_session_painting(session)), ==, 2);

    const char *const steps[][2] = {{"undo", first}, {"redo", second}, {"undo", first}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        test_run(session, "{'op':'%s'}", steps[i][0]);
        g_autofree char *hash = test_hash(session);
        g_assert_cmpstr(hash, ==, steps[i][1]);
    }
    let_flow(session, 1);
    g_assert_cmpint(scu_painting_redo_count(scu_session_painting(session)), ==, 0);
    test_run(session, "{'op':'undo'}");
    g_assert_false(is_wet(session));
    g_assert_cmpfloat(mean_density(session, SCU_R, (ScuRect){0, 0, 300, 200}), ==, 0);
    test_run(session, "{'op':'check','path':'%s'}", path);
}

SCU_TEST(paint_flows_during_a_dry_stroke)
{
    g_autoptr(ScuSession) waited = busy_sheet();
    g_autoptr(ScuSession) drew = busy_sheet();
    test_run(waited, "{'op':'stroke','brush':'ink/pixel','points':[[0,5,5,1],[0.01,9,5,1]]}");
    let_flow(waited, 1);
    test_run(drew, "{'op':'stroke','brush':'ink/pixel','points':[[0,5,5,1],[1,9,5,1]]}");
    assert_same_painting(waited, drew);
}

SCU_TEST(showing_a_stroke_changes_no_pixel)
{
    ScuSession *sessions[2];
    for (int shows = 0; shows < 2; shows++) {
        sessions[shows] = busy_sheet();
        test_run(sessions[shows],
                 "{'op':'stroke','brush':'watercolor/round','render':%s,'batch':%d,'points':[[0,90,"
                 "90,1],[0.01,120,95,1],[0.02,150,120,1],[0.03,190,160,1],[0.05,260,190,1]]}",
                 shows ? "true" : "false", shows ? 1 : 9);
    }
    assert_same_painting(sessions[0], sessions[1]);
    scu_session_free(sessions[0]);
    scu_session_free(sessions[1]);
}

SCU_TEST(quiet_flow_is_saved_on_closing_and_not_before)
{
    g_autoptr(ScuSession) session = busy_sheet();
    g_autofree char *path = test_path("wet.scumble");
    test_run(session, "{'op':'save','path':'%s','autosave':true}", path);
    ScuPainting *painting = scu_session_painting(session);
    for (int i = 0; i < 20; i++) {
        g_assert_true(scu_painting_flow(painting, 1, SCU_AMEND_QUIETLY, NULL, NULL));
        g_assert_cmpint(scu_painting_save_state(painting, NULL), ==, SCU_SAVE_DONE);
    }
    g_autofree char *flowed = test_hash(session);
    test_run(session, "{'op':'new','width':8,'height':8}");
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_autofree char *reopened = test_hash(session);
    g_assert_cmpstr(reopened, ==, flowed);
}
