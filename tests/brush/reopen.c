/* Editing the shape of a stroke that has ended. */
#include "brush/rig.h"
#include "document/painting.h"

enum { SIDE = 256 };

static const ScuShape upright = {SCU_SHAPE_LINE, 2, {{20, 100}, {20, 230}}};

/* A level line, which is given another shape if there is one. */
static ScuSnappedStroke *draw_line(ScuSession *session, const ScuShape *shape)
{
    g_autoptr(ScuBrush) brush = strokes_round_brush(3);
    brush->settings.size_jitter = 0.3;
    g_autoptr(GArray) line = strokes_line((ScuPoint){20, 100}, (ScuPoint){230, 100}, 40);
    ScuStrokeOptions options = options_for(brush);
    options.opacity = 0.5;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, NULL);
    g_assert_true(scu_stroke_add(stroke, (ScuPenSample *)line->data, line->len, NULL));
    g_assert_true(scu_stroke_snap(stroke, NULL));
    g_assert_true(!shape || scu_stroke_set_shape(stroke, shape, NULL));
    ScuSnappedStroke *snapped;
    g_assert_true(scu_stroke_end_snapped(stroke, &snapped, NULL));
    return snapped;
}

static ScuStroke *reshape(ScuSession *session, const ScuSnappedStroke *snapped,
                          const ScuShape *shape)
{
    ScuStroke *stroke = scu_stroke_reopen(scu_session_painting(session), snapped, NULL);
    g_assert_true(scu_stroke_set_shape(stroke, shape, NULL));
    return stroke;
}

static void assert_state(ScuSession *session, const char *hash, int undo_steps, int redo_steps)
{
    g_autofree char *actual = test_hash(session);
    g_assert_cmpstr(actual, ==, hash);
    g_assert_cmpint(scu_painting_undo_count(scu_session_painting(session)), ==, undo_steps);
    g_assert_cmpint(scu_painting_redo_count(scu_session_painting(session)), ==, redo_steps);
}

SCU_TEST(ending_replaces_the_step)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'layer.fill','color':'#ffcc00'}");
    g_autofree char *filled = test_hash(session);
    scu_snapped_stroke_free(draw_line(session, &upright));
    g_autofree char *direct = test_hash(session);
    test_run(session, "{'op':'undo'}");

    g_autoptr(ScuSnappedStroke) level = draw_line(session, NULL);
    g_autofree char *first = test_hash(session);
    g_autoptr(ScuSnappedStroke) edited = NULL;
    g_assert_true(scu_stroke_end_snapped(reshape(session, level, &upright), &edited, NULL));
    assert_state(session, direct, 2, 0);
    g_assert_cmpfloat(scu_snapped_stroke_shape(edited)->handles[1].y, ==, 230);

    g_assert_true(scu_stroke_end(reshape(session, edited, scu_snapped_stroke_shape(level)), NULL));
    assert_state(session, first, 2, 0);
    test_run(session, "{'op':'undo'}");
    assert_state(session, filled, 1, 1);
}

SCU_TEST(cancelling_leaves_the_step_and_it_can_be_reopened)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuSnappedStroke) level = draw_line(session, NULL);
    g_autofree char *drawn = test_hash(session);
    ScuStroke *stroke = reshape(session, level, &upright);
    g_autoptr(ScuDocument) shown = scu_painting_shown(painting, NULL);
    const ScuTileMap *tiles = scu_document_find(shown, shown->active)->pixels;
    g_assert_cmpfloat(alpha_at(tiles, 150, 100), ==, 0);
    g_assert_cmpfloat(alpha_at(tiles, 20, 200), >, 0.4);
    scu_stroke_cancel(stroke);
    assert_state(session, drawn, 1, 0);

    g_assert_true(scu_stroke_end(scu_stroke_reopen(painting, level, NULL), NULL));
    assert_state(session, drawn, 1, 0);
}

SCU_TEST(a_shape_that_is_moved_off_the_canvas_leaves_no_paint)
{
    const ScuShape outside = {SCU_SHAPE_LINE, 2, {{-500, 0}, {-500, 100}}};
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autofree char *empty = test_hash(session);
    g_assert_null(draw_line(session, &outside));
    g_autoptr(ScuSnappedStroke) level = draw_line(session, NULL);
    g_assert_true(scu_stroke_end(reshape(session, level, &outside), NULL));
    assert_state(session, empty, 1, 0);
}

SCU_TEST(any_later_change_ends_the_chance)
{
    const char *const changes[] = {"{'op':'undo'}", "{'op':'layer.add'}", "{'op':'select.all'}",
                                   "{'op':'new','width':9,'height':9}"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
        g_autoptr(ScuSnappedStroke) level = draw_line(session, NULL);
        g_assert_true(scu_snapped_stroke_is_current(level, test_document(session)));
        test_run(session, "%s", changes[i]);
        const ScuDocument *changed = test_document(session);
        g_autoptr(GError) error = NULL;
        g_assert_null(scu_stroke_reopen(scu_session_painting(session), level, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_INVALID);
        g_assert_true(test_document(session) == changed);
    }
}
