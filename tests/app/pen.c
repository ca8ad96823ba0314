/* The pen, and the faults that painting programs are prone to with it. */
#include "app/rig.h"
#include "support/test.h"

/* A tool that only listens. */
G_DECLARE_FINAL_TYPE(Listener, listener, TEST, LISTENER, StudioTool)

struct _Listener {
    StudioTool parent;
    StudioPointer heard[400];
    int count;
};

G_DEFINE_FINAL_TYPE(Listener, listener, studio_tool_get_type())

static void hear(StudioTool *tool, const StudioPointer *pointer)
{
    Listener *self = TEST_LISTENER(tool);
    g_assert_cmpint(self->count, <, G_N_ELEMENTS(self->heard));
    self->heard[self->count++] = *pointer;
}

static void listener_class_init(ListenerClass *class)
{
    STUDIO_TOOL_CLASS(class)->press = hear;
    STUDIO_TOOL_CLASS(class)->drag = hear;
}

static void listener_init(G_GNUC_UNUSED Listener *self)
{
}

static Listener *listen_in(Rig *rig)
{
    studio_use_tool(rig, g_object_new(listener_get_type(), NULL));
    return TEST_LISTENER(rig->tool);
}

SCU_TEST(every_sample_arrives_with_its_pressure)
{
    enum { SAMPLES = 200 };
    g_autoptr(Rig) rig = rig_new();
    Listener *listener = listen_in(rig);
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i < SAMPLES; i++)
        rig_script_add(script, i / 500.0, -1, rig_on_screen(rig, 50 + 2.25 * i, 200),
                       0.2 + 0.004 * i);
    rig_play(rig, "pen", script->str);

    /* X11 reports the places where the tip lands and lifts twice. */
    int next = 0;
    for (int i = 0; i < listener->count; i++) {
        const ScuPenSample *sample = &listener->heard[i].sample;
        next += fabs(sample->x - (50 + 2.25 * next)) < 0.1 &&
                fabs(sample->pressure - (0.2 + 0.004 * next)) < 0.002;
    }
    g_assert_cmpint(next, ==, SAMPLES);
}

static bool wait_at_gate(G_GNUC_UNUSED ScuSession *session, void *gate,
                         G_GNUC_UNUSED ScuProgress *progress, G_GNUC_UNUSED GError **error)
{
    g_mutex_lock(gate);
    g_mutex_unlock(gate);
    return true;
}

SCU_TEST(no_sample_is_lost_while_the_engine_is_busy)
{
    g_autoptr(Rig) rig = rig_new();
    const ScuPoint zigzag[] = {{50, 50}, {150, 350}, {250, 50}, {350, 350}, {450, 50}};
    g_random_set_seed(1);
    rig_drag(rig, (StudioInput){0}, zigzag, G_N_ELEMENTS(zigzag));
    g_autoptr(json_object) at_leisure = rig_ask(rig, "{'op': 'hash'}");
    rig_activate(rig, "undo");

    static GMutex gate;
    g_mutex_lock(&gate);
    studio_engine_post(rig->engine, &(StudioJob){wait_at_gate, .data = &gate});
    g_timeout_add_once(300, (GSourceOnceFunc)g_mutex_unlock, &gate);
    g_random_set_seed(1);
    rig_drag(rig, (StudioInput){0}, zigzag, G_N_ELEMENTS(zigzag));
    g_autoptr(json_object) in_a_rush = rig_ask(rig, "{'op': 'hash'}");
    g_assert_cmpstr(studio_json_text(at_leisure, "hash"), ==, studio_json_text(in_a_rush, "hash"));
}

SCU_TEST(the_view_moves_while_the_engine_is_busy)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 100}, {200, 100});
    static GMutex gate;
    g_mutex_lock(&gate);
    studio_engine_post(rig->engine, &(StudioJob){wait_at_gate, .data = &gate, .title = "Waiting…"});
    studio_view_pan(rig->view, 0, 80);
    RIG_WAIT_FOR(rig_shown(rig, 150, 100).r < 0.1);
    rig_find("Waiting…");
    g_mutex_unlock(&gate);
    RIG_WAIT_FOR(!rig_try_find("Waiting…"));
}

SCU_TEST(a_mouse_paints_once_and_a_pen_paints_once)
{
    g_autoptr(Rig) rig = rig_new();
    rig_mouse_drag(rig, rig_on_screen(rig, 100, 100), rig_on_screen(rig, 400, 100));
    assert_black(rig_pixel(rig, 250, 100));
    g_assert_cmpint(rig_steps(rig), ==, 1);
    rig_pen_line(rig, "pen", (ScuPoint){100, 200}, (ScuPoint){400, 200});
    g_assert_cmpint(rig_steps(rig), ==, 2);
}

SCU_TEST(a_click_ahead_of_the_pen_leaves_no_blob)
{
    g_autoptr(Rig) rig = rig_new();
    ScuPoint echo = rig_on_screen(rig, 100, 60);
    rig_xdotool(rig, "mousemove %.0f %.0f mousedown 1", echo.x, echo.y);
    rig_pen_line(rig, "pen", (ScuPoint){100, 100}, (ScuPoint){400, 100});
    rig_xdotool(rig, "mouseup 1");
    assert_white(rig_pixel(rig, 100, 60));
    assert_white(rig_pixel(rig, 100, 80));
    assert_black(rig_pixel(rig, 250, 100));
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(a_click_that_echoes_a_hovering_pen_is_ignored)
{
    g_autoptr(Rig) rig = rig_new();
    rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_PEN, .at = {100, 100}});
    rig_feed(rig, (StudioInput){STUDIO_PRESS, STUDIO_MOUSE, .at = {100, 100}, .button = 1});
    rig_feed(rig, (StudioInput){STUDIO_RELEASE, STUDIO_MOUSE, .at = {100, 100}, .button = 1});
    rig_settle(rig);
    g_assert_cmpint(rig_steps(rig), ==, 0);
}

SCU_TEST(a_mouse_moved_during_a_stroke_draws_no_line)
{
    g_autoptr(Rig) rig = rig_new();
    g_autofree char *script =
        rig_line_script(rig_on_screen(rig, 50, 100), rig_on_screen(rig, 550, 100), 1.2, 1);
    GSubprocess *pen = rig_start("pen", script);
    RIG_WAIT_FOR(rig_shown(rig, 70, 100).r < 0.1);
    ScuPoint aside = rig_on_screen(rig, 300, 350);
    for (int i = 0; i < 6; i++)
        rig_xdotool(NULL, "mousemove %.0f %.0f mousemove_relative 3 3", aside.x, aside.y);
    rig_finish(rig, pen);

    g_autoptr(json_object) painted = rig_ask(rig, "{'op': 'transform.bounds'}");
    double bounds[4];
    g_assert_true(studio_json_read_numbers(json_object_object_get(painted, "rect"), bounds, 4));
    g_assert_cmpfloat(bounds[2], >, 480);
    g_assert_cmpfloat(bounds[3], <, 20);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(the_eraser_end_does_not_stick)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_pen_line(rig, "eraser", (ScuPoint){100, 100}, (ScuPoint){400, 100});
    rig_pen_line(rig, "pen", (ScuPoint){100, 200}, (ScuPoint){400, 200});
    assert_white(rig_pixel(rig, 250, 100));
    assert_black(rig_pixel(rig, 250, 200));
    g_assert_cmpint(studio_kit_mode(rig->kit), ==, STUDIO_PAINT);
}

SCU_TEST(the_eraser_end_erases_when_first_seen_at_contact)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    const StudioInput eraser = {.device = STUDIO_PEN_ERASER, .pressure = 1};
    rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_PEN, .at = {100, 100}});
    rig_drag(rig, eraser, (ScuPoint[]){{100, 100}, {400, 100}}, 2);
    assert_white(rig_pixel(rig, 250, 100));

    /* Or only just after a press that still names the tip. */
    rig_feed(rig, (StudioInput){STUDIO_PRESS, STUDIO_PEN, .at = {100, 200}, 1, .button = 1});
    for (int x = 100; x <= 400; x += 10)
        rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_PEN_ERASER, .at = {x, 200}, 1,
                                    .keys = GDK_BUTTON1_MASK});
    rig_feed(rig, (StudioInput){STUDIO_RELEASE, STUDIO_PEN_ERASER, .at = {400, 200}, .button = 1});
    rig_settle(rig);
    assert_white(rig_pixel(rig, 103, 200));
    assert_white(rig_pixel(rig, 250, 200));
    g_assert_cmpint(rig_steps(rig), ==, 3);
}

static ScuPoint tilt_heard(Rig *rig, Listener *listener)
{
    rig_drag(rig, (StudioInput){.device = STUDIO_PEN, .pressure = 1, .tilt_x = 0.5},
             &(ScuPoint){300, 200}, 1);
    const ScuPenSample *sample = &listener->heard[listener->count - 1].sample;
    return (ScuPoint){sample->tilt_x, sample->tilt_y};
}

SCU_TEST(tilt_follows_the_views_rotation_and_mirror)
{
    g_autoptr(Rig) rig = rig_new();
    Listener *listener = listen_in(rig);
    g_assert_cmpfloat(studio_distance(tilt_heard(rig, listener), (ScuPoint){0.5, 0}), <, 1e-9);
    studio_view_mirror(rig->view);
    g_assert_cmpfloat(studio_distance(tilt_heard(rig, listener), (ScuPoint){-0.5, 0}), <, 1e-9);
    studio_view_mirror(rig->view);
    /* Turned a quarter clockwise, the canvas has its top at the screen's right. */
    studio_view_pinch(rig->view, studio_view_middle(rig->view), 2, G_PI_2);
    g_assert_cmpfloat(studio_distance(tilt_heard(rig, listener), (ScuPoint){0, -0.5}), <, 1e-9);
}

static void press_barrel(Rig *rig, guint button, ScuPoint from, ScuPoint to)
{
    GdkModifierType held = GDK_BUTTON1_MASK << (button - 1);
    rig_feed(rig, (StudioInput){STUDIO_PRESS, STUDIO_PEN, .at = from, .button = button});
    rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_PEN, .at = to, .keys = held});
    rig_feed(rig,
             (StudioInput){STUDIO_RELEASE, STUDIO_PEN, .at = from, .button = button, .keys = held});
    rig_settle(rig);
}

SCU_TEST(barrel_buttons_pan_pick_erase_and_undo)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#336699'}");
    ScuPoint before = rig_on_screen(rig, 0, 0);
    press_barrel(rig, 2, (ScuPoint){100, 100}, (ScuPoint){140, 100});
    g_assert_cmpfloat(rig_on_screen(rig, 0, 0).x, ==, before.x + 40);
    press_barrel(rig, 3, (ScuPoint){100, 100}, (ScuPoint){101, 100});
    assert_color_near(studio_kit_color(rig->kit), 0.2, 0.4, 0.6, 1, 0.001);
    g_assert_cmpint(rig_steps(rig), ==, 1);

    g_object_set(rig->settings, "lower-button", "erase", "upper-button", "undo", NULL);
    rig_feed(rig, (StudioInput){STUDIO_PRESS, STUDIO_PEN, .at = {100, 100}, .button = 2});
    rig_drag(rig, (StudioInput){.keys = GDK_BUTTON2_MASK}, (ScuPoint[]){{100, 100}, {400, 100}}, 2);
    assert_white(rig_pixel(rig, 250, 100));
    press_barrel(rig, 3, (ScuPoint){100, 100}, (ScuPoint){101, 100});
    assert_color_near(rig_pixel(rig, 250, 100), 0.2, 0.4, 0.6, 1, 0.001);
}

static void assert_sharp_at_actual_size(Rig *rig)
{
    rig_run(rig, "{'op': 'select.rect', 'rect': [301, 0, 1, 400]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#000000'}");
    rig_run(rig, "{'op': 'select.none'}");
    for (int turn = 0; turn < 2; turn++) {
        studio_view_pan(rig->view, 0.37, 0.21);
        rig_activate(rig, "actual-size");
        rig_activate(rig, "mirror");
        for (int x = 299; x <= 303; x++)
            assert_color_near(rig_shown(rig, x, 200), x != 301, x != 301, x != 301, 1, 0);
    }
}

SCU_TEST(the_canvas_is_sharp_at_100_percent_mirrored_or_not)
{
    g_autoptr(Rig) rig = rig_new();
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
    g_autoptr(Rig) rig = rig_new();
    g_assert_cmpint(gtk_widget_get_scale_factor(rig->canvas), ==, 2);
    assert_sharp_at_actual_size(rig);
    rig_pen_line(rig, "pen", (ScuPoint){50, 100}, (ScuPoint){250, 100});
    assert_black(rig_pixel(rig, 150, 97));
    assert_black(rig_pixel(rig, 150, 102));
    assert_white(rig_pixel(rig, 150, 110));
}

SCU_TEST(holding_at_the_start_picks_a_color)
{
    g_autoptr(Rig) rig = rig_new();
    g_object_set(rig->settings, "hold-to-pick", TRUE, "hold-seconds", 0.2, NULL);
    rig_run(rig, "{'op': 'layer.fill', 'color': '#336699'}");
    rig_feed(rig, (StudioInput){STUDIO_PRESS, STUDIO_PEN, .at = {100, 100}, 1, .button = 1});
    RIG_WAIT_FOR(studio_kit_color(rig->kit).b > 0.5);
    rig_feed(rig, (StudioInput){STUDIO_RELEASE, STUDIO_PEN, .at = {100, 100}, .button = 1});
    rig_settle(rig);
    assert_color_near(studio_kit_color(rig->kit), 0.2, 0.4, 0.6, 1, 0.001);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

static void draw_wavy_line_and_hold(Rig *rig, double y)
{
    g_object_set(rig->settings, "hold-to-snap", TRUE, "hold-seconds", 0.2, NULL);
    studio_kit_set_radius(rig->kit, 3);
    rig_feed(rig, (StudioInput){STUDIO_PRESS, STUDIO_PEN, .at = {100, y}, 1, .button = 1});
    for (int x = 100; x <= 500; x += 5)
        rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_PEN,
                                    .at = {x, y + 7 * sin((x - 100) * G_PI / 100)}, 1,
                                    .keys = GDK_BUTTON1_MASK});
    rig_find("Line");
    rig_feed(rig, (StudioInput){STUDIO_RELEASE, STUDIO_PEN, .at = {500, y}, .button = 1});
    rig_settle(rig);
}

SCU_TEST(a_shape_off_the_canvas_cannot_be_edited_into_undoing_other_work)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 100}, {200, 100});
    draw_wavy_line_and_hold(rig, -60);
    g_assert_cmpint(rig_steps(rig), ==, 1);
    g_assert_null(rig_try_find("Edit Shape"));
}

SCU_TEST(holding_at_the_end_snaps_a_shape_that_can_be_edited)
{
    g_autoptr(Rig) rig = rig_new();
    draw_wavy_line_and_hold(rig, 200);
    assert_black(rig_pixel(rig, 250, 200));
    assert_white(rig_pixel(rig, 250, 193));

    rig_click(rig, rig_find("Edit Shape"));
    RIG_DRAG(rig, {500, 200}, {500, 300});
    assert_black(rig_pixel(rig, 300, 250));
    assert_white(rig_pixel(rig, 300, 200));
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(paint_in_a_hidden_group_is_pointed_out)
{
    g_autoptr(Rig) rig = rig_new();
    ScuLayerId layer = scu_layer_id(studio_active_layer(rig));
    RIG_DRAG(rig, {100, 100}, {200, 100});
    g_assert_null(rig_try_find("This layer is hidden"));
    rig_run(rig, "{'op': 'layer.group'}");
    rig_run(rig, "{'op': 'layer.set', 'visible': false}");
    rig_run(rig, "{'op': 'layer.select', 'layer': %u}", layer);
    rig_feed(rig, (StudioInput){STUDIO_PRESS, STUDIO_PEN, .at = {100, 100}, 1, .button = 1});
    g_assert_nonnull(rig_try_find("This layer is hidden"));
}

SCU_TEST(a_locked_layer_says_why_it_takes_no_paint)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.set', 'name': '<b>Ink & co', 'locked': true}");
    RIG_DRAG(rig, {100, 100}, {200, 100});
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_nonnull(strstr(problem, "<b>Ink & co"));
    rig_find(problem);
    assert_white(rig_pixel(rig, 150, 100));
}
