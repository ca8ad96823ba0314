/* The pen, and the faults that painting programs are prone to with it. */
#include "interact/core/tool.h"
#include "interact/rig.h"

#include <math.h>

static const ScuInput PEN = {.device = SCU_PEN, .pressure = 1};

static ScuViewport *viewport(Rig *rig)
{
    return scu_editor_viewport(rig->editor);
}

static void tip(Rig *rig, ScuPhase phase, ScuDevice device, double x, double y, double pressure)
{
    rig_feed(rig, (ScuInput){phase, device, .at = {x, y}, pressure, .button = SCU_HELD_PRIMARY,
                             .held = phase == SCU_PRESS ? 0 : SCU_HELD_PRIMARY});
}

static void hover(Rig *rig, double x, double y)
{
    rig_feed(rig, (ScuInput){SCU_MOTION, SCU_PEN, .at = {x, y}});
}

static double height_painted(Rig *rig)
{
    g_autoptr(json_object) painted = rig_ask(rig, "{'op': 'transform.bounds'}");
    double bounds[4];
    g_assert_true(scu_json_read_numbers(json_object_object_get(painted, "rect"), bounds, 4));
    return bounds[3];
}

/* --- A busy engine --- */

static bool wait_at_gate(G_GNUC_UNUSED ScuSession *session, void *gate,
                         G_GNUC_UNUSED ScuProgress *progress, G_GNUC_UNUSED GError **error)
{
    g_mutex_lock(gate);
    g_mutex_unlock(gate);
    return true;
}

static char *hash_of_zigzag(Rig *rig, GMutex *gate)
{
    g_random_set_seed(1);
    rig->now = 100;
    tip(rig, SCU_PRESS, SCU_PEN, 50, 50, 1);
    for (int x = 55; x <= 450; x += 5) {
        tip(rig, SCU_MOTION, SCU_PEN, x, 350 - 3 * abs((x - 50) % 200 - 100), 1);
        if (!gate)
            rig_settle(rig);
    }
    tip(rig, SCU_RELEASE, SCU_PEN, 450, 50, 0);
    if (gate)
        g_mutex_unlock(gate);
    g_autoptr(json_object) reply = rig_ask(rig, "{'op': 'hash'}");
    return g_strdup(scu_json_get_text(reply, "hash"));
}

SCU_TEST(no_sample_is_lost_while_the_engine_is_busy)
{
    g_autoptr(Rig) rig = rig_new();
    g_autofree char *at_leisure = hash_of_zigzag(rig, NULL);
    rig_activate(rig, "undo");
    static GMutex gate;
    g_mutex_lock(&gate);
    scu_engine_post(scu_editor_engine(rig->editor), &(ScuJob){wait_at_gate, .data = &gate});
    g_autofree char *in_a_rush = hash_of_zigzag(rig, &gate);
    g_assert_cmpstr(at_leisure, ==, in_a_rush);
}

/* --- The pen and the mouse together --- */

SCU_TEST(a_click_ahead_of_the_pen_leaves_no_blob)
{
    g_autoptr(Rig) rig = rig_new();
    /* While the mouse's button is down, X11 sends neither a press nor a release for the tip. */
    tip(rig, SCU_PRESS, SCU_MOUSE, 100, 60, 0);
    for (int y = 100; y <= 200; y += 100) {
        for (int x = 100; x <= 400; x += 10)
            tip(rig, SCU_MOTION, SCU_PEN, x, y, 1);
        tip(rig, SCU_MOTION, SCU_PEN, 400, y, 0);
    }
    tip(rig, SCU_RELEASE, SCU_MOUSE, 400, 200, 0);
    assert_white(rig_pixel(rig, 100, 60));
    assert_white(rig_pixel(rig, 100, 80));
    assert_black(rig_pixel(rig, 250, 100));
    assert_white(rig_pixel(rig, 250, 150));
    g_assert_cmpint(rig_steps(rig), ==, 2);
}

SCU_TEST(a_click_that_echoes_a_hovering_pen_is_ignored)
{
    g_autoptr(Rig) rig = rig_new();
    hover(rig, 100, 100);
    tip(rig, SCU_PRESS, SCU_MOUSE, 100, 100, 0);
    tip(rig, SCU_RELEASE, SCU_MOUSE, 100, 100, 0);
    g_assert_cmpint(rig_steps(rig), ==, 0);
}

SCU_TEST(a_pointer_moved_or_warped_during_a_stroke_draws_no_line)
{
    g_autoptr(Rig) rig = rig_new();
    tip(rig, SCU_PRESS, SCU_PEN, 50, 100, 1);
    for (int x = 60; x <= 550; x += 10) {
        /* X11 reports a warp as a motion of the pen's, with no pressure. */
        tip(rig, SCU_MOTION, x % 20 ? SCU_MOUSE : SCU_PEN, 300, 350, 0);
        tip(rig, SCU_MOTION, SCU_PEN, x, 100, 1);
    }
    tip(rig, SCU_MOTION, SCU_PEN, 300, 350, 0);
    tip(rig, SCU_RELEASE, SCU_PEN, 300, 350, 0);
    assert_black(rig_pixel(rig, 540, 100));
    g_assert_cmpfloat(height_painted(rig), <, 20);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(the_eraser_end_erases_when_first_seen_at_contact_and_does_not_stick)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    hover(rig, 100, 100);
    rig_drag(rig, (ScuInput){.device = SCU_PEN_ERASER, .pressure = 1},
             RIG_POINTS({100, 100}, {400, 100}));
    assert_white(rig_pixel(rig, 250, 100));

    /* Or only just after a press that still names the tip. */
    tip(rig, SCU_PRESS, SCU_PEN, 100, 200, 1);
    for (int x = 100; x <= 400; x += 10)
        tip(rig, SCU_MOTION, SCU_PEN_ERASER, x, 200, 1);
    tip(rig, SCU_RELEASE, SCU_PEN_ERASER, 400, 200, 0);
    assert_white(rig_pixel(rig, 103, 200));
    assert_white(rig_pixel(rig, 250, 200));
    g_assert_cmpint(rig_steps(rig), ==, 3);

    RIG_DRAG(rig, {100, 300}, {400, 300});
    assert_black(rig_pixel(rig, 250, 300));
    g_assert_true(rig_is_on(rig, "paint"));
}

/* --- Tilt and the barrel --- */

typedef struct {
    ScuCanvasTool tool;
    ScuPenSample heard;
} Listener;

static void hear(void *tool, const ScuPointer *pointer)
{
    ((Listener *)tool)->heard = pointer->sample;
}

static const ScuCanvasToolClass listener_tool = {
    {"listener", NULL, SCU_PLACE_TOOL, sizeof(Listener)}, .press = hear};

/* Of a pen that leans 30° to the screen's right, with its barrel turned 30° clockwise. */
static void assert_heard(Rig *rig, ScuPoint tilt, double barrel_degrees)
{
    Listener *listener = scu_editor_use_tool(rig->editor, &listener_tool);
    rig_drag(rig, (ScuInput){.device = SCU_PEN, .pressure = 1, .tilt_x = 30, .barrel = 30},
             RIG_POINTS({300, 200}));
    g_assert_cmpfloat_with_epsilon(listener->heard.tilt_x, tilt.x, 1e-9);
    g_assert_cmpfloat_with_epsilon(listener->heard.tilt_y, tilt.y, 1e-9);
    g_assert_cmpfloat_with_epsilon(360 * listener->heard.barrel, barrel_degrees, 1e-9);
}

SCU_TEST(tilt_and_barrel_follow_the_views_rotation_and_mirror)
{
    g_autoptr(Rig) rig = rig_new();
    assert_heard(rig, (ScuPoint){0.5, 0}, 30);
    scu_viewport_mirror(viewport(rig));
    assert_heard(rig, (ScuPoint){-0.5, 0}, 150);
    scu_viewport_mirror(viewport(rig));
    /* Turned a quarter clockwise, the canvas has its top at the screen's right. */
    scu_viewport_pinch(viewport(rig), scu_viewport_middle(viewport(rig)), 2, G_PI_2);
    assert_heard(rig, (ScuPoint){0, -0.5}, 300);
}

static void press_barrel(Rig *rig, ScuHeld button, ScuPoint from, ScuPoint to)
{
    rig_feed(rig, (ScuInput){SCU_PRESS, SCU_PEN, .at = from, .button = button});
    rig_feed(rig, (ScuInput){SCU_MOTION, SCU_PEN, .at = to, .held = button});
    rig_feed(rig, (ScuInput){SCU_RELEASE, SCU_PEN, .at = from, .button = button, .held = button});
    rig_settle(rig);
}

SCU_TEST(barrel_buttons_pan_pick_erase_and_undo)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#336699'}");
    ScuPoint before = scu_viewport_to_widget(viewport(rig), (ScuPoint){0});
    press_barrel(rig, SCU_HELD_MIDDLE, (ScuPoint){100, 100}, (ScuPoint){140, 100});
    g_assert_cmpfloat(scu_viewport_to_widget(viewport(rig), (ScuPoint){0}).x, ==, before.x + 40);
    press_barrel(rig, SCU_HELD_SECONDARY, (ScuPoint){100, 100}, (ScuPoint){101, 100});
    assert_color_near(scu_kit_color(scu_editor_kit(rig->editor)), 0.2, 0.4, 0.6, 1, 0.001);
    g_assert_cmpint(rig_steps(rig), ==, 1);

    rig_prefer(rig, "lower-button", "'erase'");
    rig_prefer(rig, "upper-button", "'undo'");
    rig_feed(rig, (ScuInput){SCU_PRESS, SCU_PEN, .at = {100, 100}, .button = SCU_HELD_MIDDLE});
    rig_drag(rig, (ScuInput){.held = SCU_HELD_MIDDLE}, RIG_POINTS({100, 100}, {400, 100}));
    assert_white(rig_pixel(rig, 250, 100));
    press_barrel(rig, SCU_HELD_SECONDARY, (ScuPoint){100, 100}, (ScuPoint){101, 100});
    assert_color_near(rig_pixel(rig, 250, 100), 0.2, 0.4, 0.6, 1, 0.001);
}

/* --- Holding still, and paint that cannot show --- */

SCU_TEST(holding_at_the_start_picks_a_color)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#336699'}");
    ScuInput last = rig_hold(rig, PEN, RIG_POINTS({100, 100}));
    rig_wait(rig, 0.8);
    rig_let_go(rig, last);
    assert_color_near(scu_kit_color(scu_editor_kit(rig->editor)), 0.2, 0.4, 0.6, 1, 0.001);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(a_shape_off_the_canvas_cannot_be_edited_into_undoing_other_work)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 100}, {200, 100});
    ScuInput last = rig_hold(rig, PEN, RIG_POINTS({100, -60}, {300, -55}, {500, -60}));
    rig_wait(rig, 1);
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "notice", "text"), "value"), ==, "Line");
    rig_let_go(rig, last);
    g_assert_cmpint(rig_steps(rig), ==, 1);
    g_assert_null(rig_panel(rig, "tool"));
}

SCU_TEST(paint_in_a_hidden_group_is_pointed_out)
{
    g_autoptr(Rig) rig = rig_new();
    ScuLayerId layer = scu_layer_id(scu_editor_active_layer(rig->editor));
    RIG_DRAG(rig, {100, 100}, {200, 100});
    g_assert_null(rig_panel(rig, "notice"));
    rig_run(rig, "{'op': 'layer.group'}");
    rig_run(rig, "{'op': 'layer.set', 'visible': false}");
    rig_run(rig, "{'op': 'layer.select', 'layer': %u}", layer);
    rig_hold(rig, PEN, RIG_POINTS({100, 100}));
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "notice", "text"), "value"), ==,
                    "This layer is hidden");
}

SCU_TEST(a_locked_layer_says_why_it_takes_no_paint)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.set', 'name': '<b>Ink & co', 'locked': true}");
    RIG_DRAG(rig, {100, 100}, {200, 100});
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_nonnull(strstr(problem, "<b>Ink & co"));
    assert_white(rig_pixel(rig, 150, 100));
}

/* The path over the picture that ends at a place, or NULL. */
static const ScuPath *path_ending_at(Rig *rig, ScuPoint at)
{
    int count = 0;
    const ScuPath *paths = scu_studio_paths(rig->studio, SCU_REDRAW_OVERLAY, &count);
    at = scu_viewport_to_widget(viewport(rig), at);
    for (const ScuPath *path = paths; path < paths + count; path++) {
        if (path->kind == SCU_PATH_OPEN && point_distance(path->points[path->count - 1], at) < 0.01)
            return path;
    }
    return NULL;
}

static void predict(Rig *rig, ScuPoint at)
{
    tip(rig, SCU_PREDICTION, SCU_PEN, at.x, at.y, 1);
}

SCU_TEST(a_predicted_tip_shows_and_is_never_painted)
{
    g_autoptr(Rig) rig = rig_new();
    const ScuPoint guess = {200, 300};
    rig_hold(rig, PEN, RIG_POINTS({100, 100}, {200, 100}));
    predict(rig, guess);
    g_assert_nonnull(path_ending_at(rig, guess));
    g_assert_cmpfloat(path_ending_at(rig, guess)->width, <=, 12);
    tip(rig, SCU_MOTION, SCU_PEN, 210, 100, 1);
    g_assert_null(path_ending_at(rig, guess));

    predict(rig, guess);
    rig_wait(rig, 0.1);
    g_assert_null(path_ending_at(rig, guess));

    predict(rig, guess);
    tip(rig, SCU_RELEASE, SCU_PEN, 210, 100, 0);
    rig_settle(rig);
    g_assert_null(path_ending_at(rig, guess));
    assert_black(rig_pixel(rig, 150, 100));
    g_assert_cmpfloat(height_painted(rig), <, 16);
}

SCU_TEST(only_a_fine_line_of_paint_gets_a_predicted_tip)
{
    const ScuPoint guess = {220, 100};
    for (int erases = 0; erases < 2; erases++) {
        g_autoptr(Rig) rig = rig_new();
        if (erases)
            rig_activate(rig, "erase");
        scu_kit_set_radius(scu_editor_kit(rig->editor), erases ? 6 : 40);
        rig_hold(rig, PEN, RIG_POINTS({100, 100}, {200, 100}));
        predict(rig, guess);
        g_assert_null(path_ending_at(rig, guess));
    }
}
