/* Fingers, the wheel and the keys. */
#include "app/rig.h"
#include "support/test.h"

/* Two fingers either side of a point, which go from one reach and angle to another. */
static char *pinch_script(Rig *rig, double delay, double reach, double to_reach, double turn)
{
    enum { STEPS = 12 };
    GString *script = g_string_new(NULL);
    ScuPoint middle = rig_on_screen(rig, 200, 200);
    for (int i = 0; i <= STEPS; i++) {
        double radius = reach + (to_reach - reach) * i / STEPS, angle = turn * i / STEPS;
        for (int finger = 0; finger < 2; finger++, radius = -radius)
            rig_script_add(
                script, delay + 0.012 * i, finger,
                (ScuPoint){middle.x + radius * cos(angle), middle.y + radius * sin(angle)}, 1);
    }
    return g_string_free(script, FALSE);
}

SCU_TEST(a_pinch_zooms_and_rotates_about_the_fingers)
{
    g_autoptr(Rig) rig = rig_new();
    ScuPoint before = rig_on_screen(rig, 200, 200);
    g_autofree char *script = pinch_script(rig, 0, 60, 120, G_PI / 6);
    rig_play(rig, "touch", script);
    g_assert_cmpfloat_with_epsilon(studio_view_get(rig->view)->zoom, 2, 0.05);
    g_assert_cmpfloat_with_epsilon(studio_view_get(rig->view)->rotation, G_PI / 6, 0.02);
    g_assert_cmpfloat(studio_distance(rig_on_screen(rig, 200, 200), before), <, 3);
    g_assert_cmpint(rig_steps(rig), ==, 0);

    rig_pen_line(rig, "pen", (ScuPoint){150, 200}, (ScuPoint){300, 200});
    assert_black(rig_pixel(rig, 280, 200));
    assert_black(rig_shown(rig, 200, 200));
}

SCU_TEST(a_finger_paints_until_a_pen_is_seen_and_taps_undo_and_redo)
{
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i <= 20; i++)
        rig_script_add(script, 0.55 + 0.008 * i, 0, rig_on_screen(rig, 100 + 10 * i, 100), 1);
    rig_play(rig, "touch", script->str);
    assert_black(rig_pixel(rig, 200, 100));
    rig_tap_fingers(rig, 2);
    g_assert_cmpint(rig_steps(rig), ==, 0);
    rig_tap_fingers(rig, 3);
    g_assert_cmpint(rig_steps(rig), ==, 1);

    RIG_DRAG(rig, {100, 300}, {200, 300});
    ScuPoint before = rig_on_screen(rig, 0, 0);
    rig_play(rig, "touch", script->str);
    g_assert_cmpint(rig_steps(rig), ==, 2);
    g_assert_cmpfloat_with_epsilon(rig_on_screen(rig, 0, 0).x, before.x + 200, 2);
}

SCU_TEST(a_palm_does_nothing_while_the_pen_hovers)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 300}, {200, 300});
    ScuView before = *studio_view_get(rig->view);
    g_autofree char *hover =
        rig_line_script(rig_on_screen(rig, 400, 100), rig_on_screen(rig, 500, 100), 1.6, 0);
    g_autofree char *palm = pinch_script(rig, 0, 60, 120, 1);
    GSubprocess *pen = rig_start("pen", hover);
    RIG_WAIT_FOR(g_strcmp0(gdk_cursor_get_name(gtk_widget_get_cursor(rig->canvas)), "none") == 0);
    rig_pause(0.3);
    rig_play(NULL, "touch", palm);
    rig_finish(rig, pen);
    g_assert_cmpfloat(studio_view_get(rig->view)->zoom, ==, before.zoom);
    g_assert_cmpfloat(studio_view_get(rig->view)->center_x, ==, before.center_x);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(a_palm_that_lands_just_before_the_pen_is_taken_back)
{
    g_autoptr(Rig) rig = rig_new();
    g_object_set(rig->settings, "finger-paints", FALSE, NULL);
    ScuPoint before = rig_on_screen(rig, 0, 0);
    rig_feed(rig, (StudioInput){STUDIO_PRESS, STUDIO_FINGER, .at = {400, 300}, .finger = rig});
    rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_FINGER, .at = {430, 300}, .finger = rig});
    g_assert_cmpfloat(rig_on_screen(rig, 0, 0).x, ==, before.x + 30);
    rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_PEN, .at = {200, 100}});
    rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_FINGER, .at = {460, 300}, .finger = rig});
    g_assert_cmpfloat(rig_on_screen(rig, 0, 0).x, ==, before.x);
}

SCU_TEST(just_after_a_stroke_fingers_may_tap_but_not_drag)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 100}, {200, 100});
    ScuPoint before = rig_on_screen(rig, 0, 0);
    for (int drags = 1; drags >= 0; drags--) {
        for (int i = 0; i < 20; i++) /* a tenth of a second */
            rig_feed(rig, (StudioInput){STUDIO_MOTION, STUDIO_MOUSE, .at = {10, 10}});
        for (StudioPhase phase = STUDIO_PRESS; phase <= STUDIO_RELEASE; phase++) {
            double y = 200 + 50 * drags * (int)phase;
            rig_feed(rig, (StudioInput){phase, STUDIO_FINGER, .at = {300, y}, .finger = rig});
            rig_feed(rig, (StudioInput){phase, STUDIO_FINGER, .at = {380, y}, .finger = &before});
        }
        rig_settle(rig);
        g_assert_cmpint(rig_steps(rig), ==, drags);
        g_assert_cmpfloat(rig_on_screen(rig, 0, 0).y, ==, before.y);
    }
}

SCU_TEST(the_wheel_zooms_at_the_pointer_and_space_drags)
{
    g_autoptr(Rig) rig = rig_new();
    ScuPoint at = rig_on_screen(rig, 150, 100);
    rig_xdotool(rig, "mousemove %.0f %.0f sleep 0.05 click 4 click 4", at.x, at.y);
    g_assert_cmpfloat(studio_view_get(rig->view)->zoom, >, 1.1);
    g_assert_cmpfloat(studio_distance(rig_on_screen(rig, 150, 100), at), <, 2);

    ScuPoint to = {at.x + 90, at.y + 50};
    rig_xdotool(rig, "keydown space");
    rig_mouse_drag(rig, at, to);
    rig_xdotool(rig, "keyup space");
    g_assert_cmpfloat(studio_distance(rig_on_screen(rig, 150, 100), to), <, 2);
    g_assert_cmpint(rig_steps(rig), ==, 0);
}

SCU_TEST(keys_choose_tools_sizes_and_colors)
{
    g_autoptr(Rig) rig = rig_new();
    rig_keys(rig, "e bracketright bracketright bracketleft");
    g_assert_cmpint(studio_kit_mode(rig->kit), ==, STUDIO_ERASE);
    g_assert_cmpfloat_with_epsilon(studio_kit_radius(rig->kit, STUDIO_ERASE),
                                   1.2 * scu_brush_radius(studio_kit_brush(rig->kit, STUDIO_ERASE)),
                                   1e-6);
    rig_keys(rig, "s");
    g_assert_cmpint(studio_kit_mode(rig->kit), ==, STUDIO_SMUDGE);
    rig_keys(rig, "b x");
    g_assert_cmpfloat(studio_kit_radius(rig->kit, studio_kit_mode(rig->kit)), ==, 6);
    assert_white(studio_kit_color(rig->kit));

    rig_run(rig, "{'op': 'layer.fill', 'color': '#336699'}");
    ScuPoint at = rig_on_screen(rig, 150, 100);
    rig_xdotool(rig, "mousemove %.0f %.0f keydown alt click 1 keyup alt", at.x, at.y);
    assert_color_near(studio_kit_color(rig->kit), 0.2, 0.4, 0.6, 1, 0.001);

    static const char *const history[] = {"ctrl+z", "ctrl+shift+z", "ctrl+z", "ctrl+y"};
    for (int i = 0; i < 4; i++) {
        rig_keys(rig, history[i]);
        g_assert_cmpint(rig_steps(rig), ==, i % 2);
    }
    rig_keys(rig, "Tab");
    g_assert_null(rig_try_find("Layers"));
    rig_keys(rig, "Tab");
    g_assert_nonnull(rig_try_find("Layers"));
}

SCU_TEST(a_tapped_slider_does_not_keep_the_keys)
{
    g_autoptr(Rig) rig = rig_new();
    rig_click(rig, rig_find("Brush Opacity"));
    g_assert_cmpfloat_with_epsilon(studio_kit_opacity(rig->kit, STUDIO_PAINT), 0.5, 0.02);
    rig_keys(rig, "Tab");
    g_assert_true(rig->interface_hidden);
}

SCU_TEST(typing_in_a_field_is_no_shortcut)
{
    g_autoptr(Rig) rig = rig_new();
    rig_keys(rig, "t");
    rig_xdotool(rig, "type 'see [x]'");
    rig_keys(rig, "ctrl+a");
    g_assert_false(studio_has_selection(rig));
    g_assert_true(studio_action_is_on(rig, "text"));
    assert_black(studio_kit_color(rig->kit));
    rig_click(rig, rig_find("Done"));
    g_assert_nonnull(strstr(scu_layer_props(studio_active_layer(rig))->name, "see [x]"));
}

SCU_TEST(no_two_actions_share_a_key)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(
        gtk_shortcut_trigger_hash, gtk_shortcut_trigger_equal, g_object_unref, NULL);
    g_autoptr(Rig) rig = rig_window();
    FOR_EACH_ACTION(action) {
        g_auto(GStrv) choices = g_strsplit(studio_action_keys(rig, action), "|", -1);
        for (char **keys = choices; *keys; keys++) {
            GtkShortcutTrigger *trigger = gtk_shortcut_trigger_parse_string(*keys);
            if (!trigger || !g_hash_table_add(taken, trigger))
                g_error("%s of %s is not a key, or is another action's too", *keys, action->name);
        }
    }
}

SCU_TEST(a_key_can_be_rebound_and_is_remembered)
{
    g_autoptr(Rig) rig = rig_new();
    rig_keys(rig, "F1");
    rig_click(rig, rig_find("Smudge"));
    rig_keys(rig, "e");
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(rig_find("Reset All"))));
    g_clear_pointer(&rig, rig_close);

    rig = rig_new();
    rig_keys(rig, "e");
    g_assert_cmpint(studio_kit_mode(rig->kit), ==, STUDIO_SMUDGE);
    g_assert_cmpstr(studio_action_keys(rig, studio_action_find("erase")), ==, "");
}
