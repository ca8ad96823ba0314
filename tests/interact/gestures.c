/* Fingers, the wheel and the keys. */
#include "interact/core/actions.h"
#include "interact/core/keys.h"
#include "interact/rig.h"

static ScuView view_of(Rig *rig)
{
    return *scu_viewport_get(scu_editor_viewport(rig->editor));
}

static ScuPoint on_screen(Rig *rig, double x, double y)
{
    return scu_viewport_to_widget(scu_editor_viewport(rig->editor), (ScuPoint){x, y});
}

/* Unlike rig_feed(), in the widget's pixels, which stay put while the view moves. */
static void feed(Rig *rig, ScuInput input)
{
    input.time = rig->now += 0.005;
    input.button = SCU_HELD_PRIMARY;
    scu_studio_input(rig->studio, &input);
}

static void touch(Rig *rig, ScuPhase phase, int finger, ScuPoint at)
{
    feed(rig, (ScuInput){phase, SCU_FINGER, .at = at, .finger = finger + 1});
}

static ScuPhase phase_of_step(int step, int steps)
{
    return step == 0 ? SCU_PRESS : step <= steps ? SCU_MOTION : SCU_RELEASE;
}

/* Two fingers either side of a point go twice as far apart, and turn. */
static void pinch(Rig *rig, double turn, ScuInput like)
{
    enum { STEPS = 12 };
    ScuPoint middle = on_screen(rig, 200, 200);
    like.device = SCU_FINGER;
    for (int i = 0; i <= STEPS + 1; i++) {
        double share = fmin((double)i / STEPS, 1), reach = 60 * (1 + share);
        like.phase = phase_of_step(i, STEPS);
        for (like.finger = 1; like.finger <= 2; like.finger++, reach = -reach) {
            like.at = point_along(middle, point_at_angle(turn * share), reach);
            feed(rig, like);
        }
    }
    rig_settle(rig);
}

static void swipe(Rig *rig)
{
    enum { STEPS = 20 };
    ScuPoint start = on_screen(rig, 100, 100);
    for (int i = 0; i <= STEPS + 1; i++)
        touch(rig, phase_of_step(i, STEPS), 0, (ScuPoint){start.x + 10 * MIN(i, STEPS), start.y});
    rig_settle(rig);
}

static void tap_fingers(Rig *rig, int count)
{
    for (ScuPhase phase = SCU_PRESS; phase <= SCU_RELEASE; phase++) {
        for (int finger = 0; finger < count; finger++)
            touch(rig, phase, finger, on_screen(rig, 200 + 60 * finger, 300));
    }
    rig_settle(rig);
}

SCU_TEST(a_pinch_zooms_and_rotates_about_the_fingers)
{
    g_autoptr(Rig) rig = rig_new();
    ScuPoint before = on_screen(rig, 200, 200);
    pinch(rig, G_PI / 6, (ScuInput){0});
    g_assert_cmpfloat_with_epsilon(view_of(rig).zoom, 2, 0.05);
    g_assert_cmpfloat_with_epsilon(view_of(rig).rotation, G_PI / 6, 0.02);
    g_assert_cmpfloat(point_distance(on_screen(rig, 200, 200), before), <, 3);
    g_assert_cmpint(rig_steps(rig), ==, 0);

    RIG_DRAG(rig, {150, 200}, {300, 200});
    assert_black(rig_pixel(rig, 280, 200));
    assert_black(rig_shown(rig, 200, 200));
}

SCU_TEST(a_finger_paints_until_a_pen_is_seen_and_taps_undo_and_redo)
{
    g_autoptr(Rig) rig = rig_new();
    swipe(rig);
    assert_black(rig_pixel(rig, 200, 100));
    tap_fingers(rig, 2);
    g_assert_cmpint(rig_steps(rig), ==, 0);
    tap_fingers(rig, 3);
    g_assert_cmpint(rig_steps(rig), ==, 1);
    tap_fingers(rig, 4);
    g_assert_true(rig_is_on(rig, "hide-interface"));

    RIG_DRAG(rig, {100, 300}, {200, 300});
    rig_wait(rig, 0.6);
    ScuPoint before = on_screen(rig, 0, 0);
    swipe(rig);
    g_assert_cmpint(rig_steps(rig), ==, 2);
    g_assert_cmpfloat_with_epsilon(on_screen(rig, 0, 0).x, before.x + 200, 2);
}

SCU_TEST(a_palm_does_nothing_while_the_pen_hovers)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 300}, {200, 300});
    ScuView before = view_of(rig);
    rig_wait(rig, 1);
    rig_feed(rig, (ScuInput){SCU_MOTION, SCU_PEN, .at = {400, 100}});
    rig_wait(rig, 0.1);
    pinch(rig, 1, (ScuInput){0});
    /* However long it has been still, where the platform knows that it is there. */
    rig_wait(rig, 1);
    pinch(rig, 1, (ScuInput){.pen_in_range = true});
    g_assert_cmpfloat(view_of(rig).zoom, ==, before.zoom);
    g_assert_cmpfloat(view_of(rig).center_x, ==, before.center_x);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(a_palm_that_lands_just_before_the_pen_is_taken_back)
{
    g_autoptr(Rig) rig = rig_new();
    rig_prefer(rig, "finger-paints", "false");
    ScuPoint before = on_screen(rig, 0, 0);
    touch(rig, SCU_PRESS, 0, (ScuPoint){600, 400});
    touch(rig, SCU_MOTION, 0, (ScuPoint){630, 400});
    g_assert_cmpfloat(on_screen(rig, 0, 0).x, ==, before.x + 30);
    rig_feed(rig, (ScuInput){SCU_MOTION, SCU_PEN, .at = {200, 100}});
    touch(rig, SCU_MOTION, 0, (ScuPoint){660, 400});
    g_assert_cmpfloat(on_screen(rig, 0, 0).x, ==, before.x);
}

SCU_TEST(just_after_a_stroke_fingers_may_tap_but_not_drag)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 100}, {200, 100});
    ScuPoint before = on_screen(rig, 0, 0);
    rig_wait(rig, 0.1);
    pinch(rig, 0, (ScuInput){0});
    g_assert_cmpint(rig_steps(rig), ==, 1);
    tap_fingers(rig, 2);
    g_assert_cmpint(rig_steps(rig), ==, 0);
    g_assert_cmpfloat(on_screen(rig, 0, 0).y, ==, before.y);
}

SCU_TEST(the_wheel_zooms_at_the_pointer_and_space_drags)
{
    g_autoptr(Rig) rig = rig_new();
    ScuPoint at = on_screen(rig, 150, 100), to = {at.x + 90, at.y + 50};
    scu_studio_scroll(rig->studio, &(ScuScroll){SCU_WHEEL, at, .dy = -2});
    g_assert_cmpfloat(view_of(rig).zoom, >, 1.1);
    g_assert_cmpfloat(point_distance(on_screen(rig, 150, 100), at), <, 2);

    g_assert_true(scu_studio_key(rig->studio, &(ScuKey){"space", .down = true}));
    feed(rig, (ScuInput){SCU_PRESS, SCU_MOUSE, .at = at});
    feed(rig, (ScuInput){SCU_MOTION, SCU_MOUSE, .at = to, .held = SCU_HELD_PRIMARY});
    feed(rig, (ScuInput){SCU_RELEASE, SCU_MOUSE, .at = to});
    g_assert_cmpfloat(point_distance(on_screen(rig, 150, 100), to), <, 2);
    g_assert_cmpint(rig_steps(rig), ==, 0);
}

SCU_TEST(keys_choose_tools_sizes_and_colors)
{
    g_autoptr(Rig) rig = rig_new();
    ScuKit *kit = scu_editor_kit(rig->editor);
    static const char *const keys[] = {"e", "bracketright", "bracketright", "bracketleft"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        rig_key(rig, keys[i], 0);
    g_assert_cmpint(scu_kit_mode(kit), ==, SCU_MODE_ERASE);
    g_assert_cmpfloat_with_epsilon(scu_kit_radius(kit, SCU_MODE_ERASE),
                                   1.2 * scu_brush_radius(scu_kit_brush(kit, SCU_MODE_ERASE)),
                                   1e-6);
    rig_key(rig, "s", 0);
    g_assert_cmpint(scu_kit_mode(kit), ==, SCU_MODE_SMUDGE);
    rig_key(rig, "b", 0);
    rig_key(rig, "x", 0);
    g_assert_cmpfloat(scu_kit_radius(kit, scu_kit_mode(kit)), ==, 6);
    assert_white(scu_kit_color(kit));

    rig_run(rig, "{'op': 'layer.fill', 'color': '#336699'}");
    rig_drag(rig, (ScuInput){.held = SCU_HELD_ALT}, RIG_POINTS({150, 100}));
    assert_color_near(scu_kit_color(kit), 0.2, 0.4, 0.6, 1, 0.001);

    for (int i = 0; i < 4; i++) {
        rig_key(rig, i == 3 ? "y" : "z", SCU_HELD_CONTROL | (i == 1 ? SCU_HELD_SHIFT : 0));
        g_assert_cmpint(rig_steps(rig), ==, i % 2);
    }
}

SCU_TEST(no_two_actions_share_a_key)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Rig) rig = rig_empty();
    FOR_EACH_ACTION(action, rig->editor) {
        g_assert_true(scu_action_find(rig->editor, action->name) == action);
        g_auto(GStrv) choices = g_strsplit(scu_action_keys(rig->editor, action), "|", -1);
        for (char **keys = choices; *keys; keys++) {
            char *label = scu_shortcut_label(*keys);
            if (!label || !g_hash_table_add(taken, label))
                g_error("%s of %s is not a key, or is another action's too", *keys, action->name);
        }
    }
}
