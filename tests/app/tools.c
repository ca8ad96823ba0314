/* What the tools need of the real window. */
#include "app/window.h"

static GtkWidget *control_named(Rig *rig, const char *name)
{
    GtkWidget *bar = gtk_widget_get_ancestor(rig_find("Done"), g_type_from_name("StudioPanel"));
    rig_settle(rig);
    return studio_find_widget(bar, name);
}

SCU_TEST(the_selection_bar_keeps_still)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_activate(rig, "select");
    ScuPoint before = rig_place_in(control_named(rig, "done"), 0, 0);
    rig_click(rig, rig_find("Wand"));
    rig_set(rig, "tool", "mode", "'intersect'");
    rig_activate(rig, "select-all");
    g_assert_cmpfloat(point_distance(rig_place_in(control_named(rig, "done"), 0, 0), before), ==,
                      0);
    rig_click(rig, rig_find("More"));
    rig_find("Feather");
    rig_keys(rig, "Escape");
}

SCU_TEST(a_curve_is_bent_by_the_mouse)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#808080'}");
    rig_activate(rig, "adjust-curves");
    GtkWidget *curve = control_named(rig, "curve");
    rig_mouse_drag(rig, rig_place_in(curve, 0.5, 0.5), rig_place_in(curve, 0.5, 0.25));
    rig_click(rig, rig_find("Done"));
    g_assert_cmpfloat_with_epsilon(rig_pixel(rig, 300, 100).r, 0.77, 0.02);
}

SCU_TEST(a_colour_is_dragged_from_the_top_bar_to_fill)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_mouse_drag(rig, rig_place_in(rig_find("Colours"), 0.5, 0.5), rig_on_screen(rig, 300, 200));
    assert_black(rig_pixel(rig, 20, 20));
    g_assert_true(rig_is_on(rig, "paint"));
}

SCU_TEST(typing_text_is_no_shortcut_even_in_a_box_dragged_out_next)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_keys(rig, "t");
    rig_xdotool(rig, "type 'see '");
    rig_mouse_drag(rig, rig_on_screen(rig, 200, 120), rig_on_screen(rig, 220, 40));
    rig_xdotool(rig, "type '[x]'");
    rig_keys(rig, "ctrl+a");
    g_assert_false(scu_editor_has_selection(rig->editor));
    g_assert_true(rig_is_on(rig, "text"));
    assert_black(scu_kit_color(scu_editor_kit(rig->editor)));
    rig_click(rig, rig_find("Done"));
    const ScuLayer *root = scu_document_root(scu_editor_document(rig->editor));
    g_assert_cmpint(scu_layer_child_count(root), ==, 3);
    g_assert_true(g_str_has_prefix(scu_layer_props(scu_layer_child(root, 1))->name, "see"));
    g_assert_cmpstr(scu_layer_props(scu_layer_child(root, 2))->name, ==, "[x]");
}
