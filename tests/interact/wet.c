/* Wet paint by the clock. */
#include "document/board.h"
#include "document/wetness.h"
#include "interact/layer-rows.h"
#include "interact/layers/thumbnails.h"

static Rig *rig_with_wet_stroke(void)
{
    Rig *rig = rig_new();
    rig_activate(rig, "brushes");
    rig_set(rig, "brushes", "choose", "%s", "watercolor/wash");
    rig_activate(rig, "brushes");
    RIG_DRAG(rig, {100, 100}, {150, 110}, {200, 100});
    return rig;
}

static bool flows(Rig *rig)
{
    rig_wait(rig, 0.1);
    g_autoptr(ScuDocument) before = scu_document_ref(scu_editor_document(rig->editor));
    rig_wait(rig, 0.2);
    return scu_editor_document(rig->editor) != before;
}

SCU_TEST(a_wet_stroke_flows_within_its_step_until_it_is_dried)
{
    g_autoptr(Rig) rig = rig_with_wet_stroke();
    g_assert_true(flows(rig));
    g_assert_cmpint(rig_steps(rig), ==, 1);
    rig_press(rig, "tool", "dry-paint");
    g_assert_false(flows(rig));
    g_assert_cmpfloat(rig_pixel(rig, 150, 105).r, <, 0.5);
}

static bool change_everything(ScuSession *session, void *gate, G_GNUC_UNUSED ScuProgress *progress,
                              G_GNUC_UNUSED GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(gate);
    test_run(session, "{'op': 'layer.set', 'opacity': 0.5}");
    return true;
}

typedef struct {
    ScuEngine *engine;
    uint64_t tiles_composed;
} Count;

static bool count_tiles(G_GNUC_UNUSED ScuSession *session, void *data,
                        G_GNUC_UNUSED ScuProgress *progress, G_GNUC_UNUSED GError **error)
{
    Count *count = data;
    count->tiles_composed = scu_engine_display_stats(count->engine).tiles_composed;
    return true;
}

SCU_TEST(the_whole_picture_is_composed_before_the_paint_flows_on)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'new', 'width': 2048, 'height': 2048}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#4080c0'}");
    Count count = {scu_editor_engine(rig->editor)};
    uint64_t before = scu_engine_display_stats(count.engine).tiles_composed;
    static GMutex gate;
    g_mutex_lock(&gate);
    scu_engine_post(count.engine, &(ScuJob){change_everything, .data = &gate});
    scu_engine_post(count.engine, &(ScuJob){count_tiles, .data = &count, .flows = true});
    g_mutex_unlock(&gate);
    rig_settle(rig);
    g_assert_cmpuint(count.tiles_composed - before, ==, 32 * 32);
}

SCU_TEST(the_layer_list_shows_paint_that_has_flowed_since_the_last_event)
{
    g_autoptr(Rig) rig = rig_with_wet_stroke();
    rig_activate(rig, "layers");
    rig_wait(rig, 0.2);
    g_autoptr(json_object) row = row_at(rig, 0);
    g_autoptr(json_object) picture =
        scu_layer_picture(rig->editor, scu_editor_active_layer(rig->editor), false);
    g_assert_true(json_object_equal(json_object_object_get(row, "picture"), picture));
}

SCU_TEST(the_painter_is_told_why_white_leaves_no_mark)
{
    g_autoptr(Rig) rig = rig_with_wet_stroke();
    g_assert_null(rig_panel(rig, "notice"));
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){1, 1, 1, 1});
    RIG_DRAG(rig, {100, 300}, {200, 300});
    assert_white(rig_pixel(rig, 150, 300));
    g_assert_nonnull(
        strstr(scu_json_get_text(rig_control(rig, "notice", "text"), "value"), "clear"));
}

SCU_TEST(the_water_waits_while_paused_after_an_undo_and_under_a_transform)
{
    g_autoptr(Rig) rig = rig_with_wet_stroke();
    for (const char *const *action = (const char *[]){"pause-water", "transform", NULL}; *action;
         action++) {
        rig_activate(rig, *action);
        g_assert_false(flows(rig));
        rig_activate(rig, *action);
        g_assert_true(flows(rig));
    }
    RIG_DRAG(rig, {100, 200}, {200, 200});
    rig_activate(rig, "undo");
    g_assert_false(flows(rig));
    rig_activate(rig, "redo");
    g_assert_true(flows(rig));
}

SCU_TEST(wetness_shows_on_the_screen_alone)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'stroke', 'brush': 'watercolor/water', 'points': [[0, 90, 99, 1], [0.1, "
                 "200, 99, 1]]}");
    assert_white(rig_shown(rig, 150, 100));
    rig_activate(rig, "show-wet");
    ScuColor tinted = rig_shown(rig, 150, 100);
    g_assert_cmpfloat(tinted.b - tinted.r, >, 0.3);
    assert_white(rig_shown(rig, 150, 300));
    assert_white(rig_pixel(rig, 150, 100));
    rig_activate(rig, "dry-paint");
    assert_white(rig_shown(rig, 150, 100));
}

SCU_TEST(the_board_tilts_towards_its_direction)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "wet-paint");
    rig_set(rig, "wet-paint", "tilt", "0.5");
    rig_set(rig, "wet-paint", "direction", "90");
    ScuBoard board = scu_document_board(scu_editor_document(rig->editor));
    g_assert_cmpfloat_with_epsilon(board.tilt[0], 0.5, 1e-6);
    g_assert_cmpfloat_with_epsilon(board.tilt[1], 0, 1e-6);
}
