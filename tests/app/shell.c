/* The window around the canvas, worked by a real mouse and keys. */
#include "app/window.h"
#include "interact/core/actions.h"

static double brush_size(Rig *rig)
{
    return 2 * scu_kit_radius(scu_editor_kit(rig->editor), SCU_MODE_PAINT);
}

static graphene_rect_t bounds_of(Rig *rig, GtkWidget *widget)
{
    graphene_rect_t bounds;
    g_assert_true(gtk_widget_compute_bounds(widget, GTK_WIDGET(rig_toplevel(rig)), &bounds));
    return bounds;
}

SCU_TEST(the_size_knob_follows_the_pen_without_a_jump)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    scu_kit_set_radius(scu_editor_kit(rig->editor), 16);
    rig_settle(rig);
    double position = scu_json_get_number(rig_control(rig, "side-bar", "size"), "position");
    /* Grabbed near its edge. */
    ScuPoint knob = rig_place_in(rig_find("Brush Size"), 0.5, 1.03 - position);
    rig_xdotool(rig, "mousemove %.0f %.0f mousedown 1", knob.x, knob.y);
    g_assert_cmpfloat(brush_size(rig), ==, 32);
    rig_xdotool(rig, "mousemove_relative -- 0 -1");
    g_assert_cmpfloat_with_epsilon(brush_size(rig), 33.8, 0.5);
    /* Out to the side, ten pixels do less than two did. */
    rig_xdotool(rig, "mousemove_relative -- 300 0");
    rig_xdotool(rig, "mousemove_relative -- 0 10 mouseup 1");
    g_assert_cmpfloat_with_epsilon(brush_size(rig), 31.6, 0.8);
}

SCU_TEST(a_size_is_typed_and_then_keys_are_the_canvas_s_again)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_keys(rig, "d");
    rig_xdotool(rig, "type 45");
    rig_keys(rig, "Return");
    g_assert_cmpfloat(brush_size(rig), ==, 45);
    rig_keys(rig, "e");
    g_assert_true(rig_is_on(rig, "erase"));
}

SCU_TEST(a_problem_leaves_the_tool_s_buttons_clear)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_activate(rig, "gradient");
    scu_studio_run(rig->studio, scu_json_format("{'op': 'layer.select', 'name': '<b>none'}"), NULL,
                   NULL);
    rig_settle(rig);
    graphene_rect_t done = bounds_of(rig, rig_find("Done"));
    graphene_rect_t problem = bounds_of(
        rig, gtk_widget_get_ancestor(rig_find("Dismiss"), g_type_from_name("StudioPanel")));
    g_assert_false(graphene_rect_intersection(&done, &problem, NULL));
    g_autofree char *text = rig_take_problem(rig);
    g_assert_nonnull(strstr(text, "<b>none"));
}

SCU_TEST(every_tool_s_options_fit_the_smallest_window)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    FOR_EACH_ACTION(action, rig->editor) {
        if (!action->tool)
            continue;
        rig_activate(rig, action->name);
        int least = 0;
        GtkWidget *content =
            gtk_widget_get_next_sibling(gtk_widget_get_next_sibling(rig_canvas(rig)));
        gtk_widget_measure(content, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
        g_test_message("%s needs %d pixels", action->name, least);
        g_assert_cmpint(least, <=, 1024);
        rig_activate(rig, "cancel");
    }
}

SCU_TEST(menus_open_by_key_and_tab_hides_them_all)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_keys(rig, "a");
    rig_keys(rig, "Down Return");
    g_assert_true(rig_is_on(rig, "adjust-balance"));
    g_assert_null(rig_panel(rig, "adjustments"));
    rig_keys(rig, "Escape");
    rig_keys(rig, "Tab");
    g_assert_null(rig_try_find("Undo"));
    rig_click(rig, rig_find("Show Interface"));
    g_assert_nonnull(rig_try_find("Undo"));
}

SCU_TEST(a_key_shows_values_in_grey_and_leaves_the_paint)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_keys(rig, "y");
    /* sRGB's red has a luminance of 0.2126, which is 0.498 when it is encoded. */
    assert_color_near(rig_screen_pixel(rig, 300, 200), 0.498, 0.498, 0.498, 1, 0.02);
    assert_color_near(rig_pixel(rig, 300, 200), 1, 0, 0, 1, 0.001);
    rig_keys(rig, "y");
    assert_color_near(rig_screen_pixel(rig, 300, 200), 1, 0, 0, 1, 0.01);
}
