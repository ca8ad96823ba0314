/* The timeline and the history slider. */
#include "app/window.h"

SCU_TEST(frames_are_added_played_tapped_and_tinted)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    RIG_DRAG(rig, {100, 130}, {200, 130});
    rig_activate(rig, "animation");
    rig_click(rig, rig_find("New Frame"));
    rig_find("Frame 2 of 2");
    scu_studio_activate(rig->studio, "play");
    RIG_WAIT_FOR(rig_screen_pixel(rig, 150, 130).g < 0.06);
    RIG_WAIT_FOR(rig_screen_pixel(rig, 150, 130).g > 0.98);
    rig_click(rig, rig_find("Layer 1"));
    g_assert_false(rig_is_on(rig, "play"));
    rig_find("Frame 1 of 2");

    rig_keys(rig, "period");
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){0, 0, 1, 1});
    rig_click(rig, rig_find("Speed and Onion Skins"));
    rig_click(rig, rig_find("Give Earlier Frames the Present Colour"));
    ScuColor skin = rig_screen_pixel(rig, 150, 130);
    g_assert_cmpfloat(skin.b, >, skin.r + 0.05);
}

SCU_TEST(the_history_slider_is_dragged)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    for (int i = 1; i <= 4; i++)
        RIG_DRAG(rig, {100, 50 * i}, {200, 50 * i});
    rig_activate(rig, "history");
    GtkWidget *scale = rig_find_type(rig_toplevel(rig), "GtkScale");
    rig_mouse_drag(rig, rig_place_in(scale, 0.9, 0.5), rig_place_in(scale, 0.26, 0.5));
    g_assert_cmpint(rig_steps(rig), ==, 1);
    rig_find("Stroke · 1 of 4");
}

SCU_TEST(escape_puts_back_a_slider_in_a_menu)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    RIG_DRAG(rig, {100, 130}, {200, 130});
    rig_activate(rig, "animation");
    rig_activate(rig, "frame-add");
    ScuColor skin = rig_shown(rig, 150, 130);
    int steps = rig_steps(rig);
    rig_click(rig, rig_find("Speed and Onion Skins"));
    GtkWidget *opacity = studio_find_widget(GTK_WIDGET(rig_toplevel(rig)), "onion-opacity");
    ScuPoint end = rig_place_in(rig_find_type(opacity, "GtkScale"), 0.95, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f mousedown 1", end.x, end.y);
    RIG_WAIT_FOR(rig_shown(rig, 150, 130).g < skin.g - 0.1);
    rig_xdotool(rig, "key Escape mouseup 1");
    assert_color_near(rig_shown(rig, 150, 130), skin.r, skin.g, skin.b, 1, 0.01);
    g_assert_cmpint(rig_steps(rig), ==, steps);
}
