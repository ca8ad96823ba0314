/* The pen, the mouse, fingers and keys as GDK reports them on X11. */
#include "app/window.h"
#include "interact/core/tool.h"

typedef struct {
    ScuCanvasTool tool;
    ScuPenSample heard[400];
    int count;
} Listener;

static void hear(void *tool, const ScuPointer *pointer)
{
    Listener *self = tool;
    g_assert_cmpint(self->count, <, G_N_ELEMENTS(self->heard));
    self->heard[self->count++] = pointer->sample;
}

static const ScuCanvasToolClass listener_tool = {
    {"listener", NULL, SCU_PLACE_TOOL, sizeof(Listener)}, .press = hear, .drag = hear};

static ScuView view_of(Rig *rig)
{
    return *scu_viewport_get(scu_editor_viewport(rig->editor));
}

SCU_TEST(every_sample_arrives_with_its_pressure)
{
    enum { SAMPLES = 200 };
    g_autoptr(Rig) rig = rig_window_with_painting();
    Listener *listener = scu_editor_use_tool(rig->editor, &listener_tool);
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i < SAMPLES; i++)
        rig_script_add(script, i / 500.0, -1, rig_on_screen(rig, 50 + 2.25 * i, 200),
                       0.2 + 0.004 * i);
    rig_play(rig, "pen", script->str);

    /* X11 reports the places where the tip lands and lifts twice. */
    int next = 0;
    for (int i = 0; i < listener->count; i++)
        next += fabs(listener->heard[i].x - (50 + 2.25 * next)) < 0.1 &&
                fabs(listener->heard[i].pressure - (0.2 + 0.004 * next)) < 0.002;
    g_assert_cmpint(next, ==, SAMPLES);
}

SCU_TEST(a_mouse_and_each_end_of_a_pen_act_once)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_mouse_drag(rig, rig_on_screen(rig, 100, 100), rig_on_screen(rig, 400, 100));
    rig_pen_line(rig, "eraser", (ScuPoint){100, 200}, (ScuPoint){400, 200});
    rig_pen_line(rig, "pen", (ScuPoint){100, 300}, (ScuPoint){400, 300});
    assert_black(rig_pixel(rig, 250, 100));
    assert_white(rig_pixel(rig, 250, 200));
    assert_black(rig_pixel(rig, 250, 300));
    g_assert_cmpint(rig_steps(rig), ==, 4);
}

SCU_TEST(a_click_ahead_of_the_pen_leaves_no_blob)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    ScuPoint echo = rig_on_screen(rig, 100, 60);
    rig_xdotool(rig, "mousemove %.0f %.0f mousedown 1", echo.x, echo.y);
    rig_pen_line(rig, "pen", (ScuPoint){100, 100}, (ScuPoint){400, 100});
    rig_xdotool(rig, "mouseup 1");
    assert_white(rig_pixel(rig, 100, 60));
    assert_white(rig_pixel(rig, 100, 80));
    assert_black(rig_pixel(rig, 250, 100));
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

/* The first moves only warp the pointer, and the last also come from a mouse. */
SCU_TEST(a_pointer_warped_or_moved_during_a_stroke_draws_no_line)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    g_autofree char *script =
        rig_line_script(rig_on_screen(rig, 50, 100), rig_on_screen(rig, 550, 100), 1.2, 1);
    GSubprocess *pen = rig_start("pen", script);
    RIG_WAIT_FOR(rig_screen_pixel(rig, 70, 100).r < 0.1);
    ScuPoint aside = rig_on_screen(rig, 300, 350);
    for (int i = 0; i < 24; i++)
        rig_xdotool(NULL, "mousemove %.0f %.0f %s", aside.x + i, aside.y,
                    i < 18 ? "" : "mousemove_relative 3 3");
    rig_finish(rig, pen);

    g_autoptr(json_object) painted = rig_ask(rig, "{'op': 'transform.bounds'}");
    double bounds[4];
    g_assert_true(scu_json_read_numbers(json_object_object_get(painted, "rect"), bounds, 4));
    g_assert_cmpfloat(bounds[2], >, 480);
    g_assert_cmpfloat(bounds[3], <, 20);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(fingers_pinch_and_tap)
{
    enum { STEPS = 12 };
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_run(rig, "{'op': 'layer.add'}");
    rig_tap_fingers(rig, 2);
    g_assert_cmpint(rig_steps(rig), ==, 0);

    ScuPoint middle = rig_on_screen(rig, 200, 200);
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i <= STEPS; i++) {
        ScuPoint reach = point_scale(point_at_angle(G_PI / 6 * i / STEPS), 60 + 60.0 * i / STEPS);
        rig_script_add(script, 0.012 * i, 0, point_add(middle, reach), 1);
        rig_script_add(script, 0.012 * i, 1, point_sub(middle, reach), 1);
    }
    rig_play(rig, "touch", script->str);
    g_assert_cmpfloat_with_epsilon(view_of(rig).zoom, 2, 0.05);
    g_assert_cmpfloat_with_epsilon(view_of(rig).rotation, G_PI / 6, 0.02);
    g_assert_cmpfloat(point_distance(rig_on_screen(rig, 200, 200), middle), <, 3);
}

SCU_TEST(the_wheel_zooms_at_the_pointer_space_drags_and_alt_picks)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#336699'}");
    ScuPoint at = rig_on_screen(rig, 150, 100), to = {at.x + 90, at.y + 50};
    rig_xdotool(rig, "mousemove %.0f %.0f sleep 0.05 click 4 click 4", at.x, at.y);
    g_assert_cmpfloat(view_of(rig).zoom, >, 1.1);
    g_assert_cmpfloat(point_distance(rig_on_screen(rig, 150, 100), at), <, 2);

    rig_xdotool(rig, "keydown space");
    rig_mouse_drag(rig, at, to);
    rig_xdotool(rig, "keyup space");
    g_assert_cmpfloat(point_distance(rig_on_screen(rig, 150, 100), to), <, 2);

    rig_xdotool(rig, "keydown alt click 1 keyup alt");
    assert_color_near(scu_kit_color(scu_editor_kit(rig->editor)), 0.2, 0.4, 0.6, 1, 0.001);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

static void assert_sharp_at_actual_size(Rig *rig)
{
    rig_run(rig, "{'op': 'select.rect', 'rect': [301, 0, 1, 400]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#000000'}");
    rig_run(rig, "{'op': 'select.none'}");
    for (int turn = 0; turn < 2; turn++) {
        scu_viewport_pan(scu_editor_viewport(rig->editor), 0.37, 0.21);
        rig_activate(rig, "actual-size");
        rig_activate(rig, "mirror");
        for (int x = 299; x <= 303; x++)
            assert_color_near(rig_screen_pixel(rig, x, 200), x != 301, x != 301, x != 301, 1, 0);
    }
}

SCU_TEST(the_canvas_is_sharp_at_100_percent_mirrored_or_not)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    assert_sharp_at_actual_size(rig);
}

SCU_TEST(a_scaled_display_is_sharp_and_true_to_the_pen)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    g_setenv("GDK_SCALE", "2", TRUE);
    g_autoptr(Rig) rig = rig_window_with_painting();
    g_assert_cmpint(gtk_widget_get_scale_factor(rig_canvas(rig)), ==, 2);
    assert_sharp_at_actual_size(rig);
    rig_pen_line(rig, "pen", (ScuPoint){50, 100}, (ScuPoint){250, 100});
    assert_black(rig_pixel(rig, 150, 97));
    assert_black(rig_pixel(rig, 150, 102));
    assert_white(rig_pixel(rig, 150, 110));
}

static bool shows_outline_about(Rig *rig, int x, int y, int radius)
{
    double darkest = 1;
    for (int across = -2; across <= 2; across++)
        darkest = fmin(darkest, rig_screen_pixel(rig, x + radius + across, y).g);
    return darkest < 0.9;
}

SCU_TEST(the_cursor_follows_the_pointer_and_the_size_of_the_brush)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_prefer(rig, "brush-cursor", "true");
    for (int step = 0; step < 8; step++) {
        int x = 60 + 60 * step, radius = step < 4 ? 10 : 20;
        scu_kit_set_radius(scu_editor_kit(rig->editor), radius);
        ScuPoint at = rig_on_screen(rig, x, 200);
        rig_xdotool(rig, "mousemove %d %d", (int)at.x, (int)at.y);
        RIG_WAIT_FOR(shows_outline_about(rig, x, 200, radius));
        g_assert_false(shows_outline_about(rig, x, 200, 30 - radius));
        g_assert_false(shows_outline_about(rig, x - 60, 200, radius));
    }
}
