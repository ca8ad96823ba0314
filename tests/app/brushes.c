#include "app/window.h"

static const char *in_hand(Rig *rig)
{
    return scu_kit_brush_name(scu_editor_kit(rig->editor), SCU_MODE_PAINT);
}

SCU_TEST(brushes_are_found_by_keys_alone_twice_over)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_keys(rig, "shift+b");
    rig_keys(rig, "g o u a Return");
    g_assert_cmpstr(in_hand(rig), ==, "paint/gouache");
    rig_keys(rig, "shift+b");
    rig_keys(rig, "h a l f t Return");
    g_assert_cmpstr(in_hand(rig), ==, "ink/halftone");
}

SCU_TEST(a_pen_drags_the_list_without_choosing)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_activate(rig, "brushes");
    rig_click(rig, rig_find("Classic"));
    GtkWidget *list =
        rig_find_type(rig_find_type(rig_toplevel(rig), "StudioBrushList"), "GtkListView");
    g_autofree char *script =
        rig_line_script(rig_place_in(list, 0.5, 0.8), rig_place_in(list, 0.5, 0.3), 0.1, 1);
    rig_play(rig, "pen", script);
    g_assert_cmpfloat(
        gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list))), >, 150);
    g_assert_cmpstr(in_hand(rig), ==, "ink/technical-pen");
}

SCU_TEST(the_pad_paints_with_the_edited_brush)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_activate(rig, "edit-brush");
    GtkWidget *editor = GTK_WIDGET(gtk_widget_get_root(rig_find("Hardness")));
    GtkWidget *hardness = rig_find_type(studio_find_widget(editor, "hardness"), "GtkScale");
    rig_mouse_drag(rig, rig_place_in(hardness, 0.8, 0.5), rig_place_in(hardness, 0.3, 0.5));
    GtkWidget *pad = rig_find_type(editor, "StudioPad");
    rig_mouse_drag(rig, rig_place_in(pad, 0.2, 0.5), rig_place_in(pad, 0.8, 0.5));
    RIG_WAIT_FOR(rig_screen_color(rig_place_in(pad, 0.4, 0.5)).r < 0.5);
    rig_click(rig, rig_find("Done"));
    g_autoptr(ScuBrush) saved = scu_brush_find("ink/technical-pen", NULL);
    g_autoptr(json_object) settings = scu_brush_settings(saved);
    g_assert_cmpfloat(scu_json_get_number(settings, "hardness"), <, 0.4);
    g_assert_cmpint(rig_steps(rig), ==, 0);
}

SCU_TEST(a_curve_is_drawn_for_a_setting_and_an_erasers_pad_has_paint)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_activate(rig, "erase");
    rig_activate(rig, "edit-brush");
    GtkWidget *editor = GTK_WIDGET(gtk_widget_get_root(rig_find("Hardness")));
    RIG_WAIT_FOR(rig_screen_color(rig_place_in(rig_find_type(editor, "StudioPad"), 0.9, 0.5)).r <
                 0.3);
    rig_click(rig, studio_find_widget(editor, "hardness/curves"));
    GtkWidget *curve = gtk_widget_get_last_child(studio_find_widget(editor, "curve"));
    RIG_WAIT_FOR(gtk_widget_get_width(curve) > 0);
    rig_mouse_drag(rig, rig_place_in(curve, 0.5, 0.5), rig_place_in(curve, 0.5, 0.93));
    rig_click(rig, rig_find("Done"));
    g_autoptr(ScuBrush) saved = scu_brush_find("erase/hard", NULL);
    g_autoptr(json_object) settings = scu_brush_settings(saved);
    json_object *added = NULL;
    g_assert_cmpint(json_pointer_get(settings, "/curves/hardness/pressure/1/1", &added), ==, 0);
    g_assert_cmpfloat(json_object_get_double(added), <, -0.8);
}

SCU_TEST(a_reference_image_gives_its_colors)
{
    g_autofree char *path = test_path("teal.png");
    g_autoptr(ScuSession) session = test_session(300, 200);
    test_run(session, "{'op': 'layer.fill', 'color': '#008080'}");
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    g_autoptr(Rig) rig = rig_window_with_painting();
    scu_studio_keep(rig->studio, "reference", json_object_new_string(path));
    rig_activate(rig, "reference");
    rig_click(rig, rig_find("An Image"));
    RIG_WAIT_FOR(rig_find_type(rig_toplevel(rig), "StudioPad"));
    rig_settle(rig);
    ScuPoint middle = rig_place_in(rig_find_type(rig_toplevel(rig), "StudioPad"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f click 3", middle.x, middle.y);
    RIG_WAIT_FOR(scu_kit_color(scu_editor_kit(rig->editor)).g > 0.49);
    g_assert_cmpint(rig_steps(rig), ==, 0);
}
