#include "app/window.h"
#include "interact/layer-rows.h"

static GtkWidget *row_of(const char *name)
{
    return gtk_widget_get_ancestor(rig_find(name), g_type_from_name("StudioLayerRow"));
}

static GtkWidget *list_of(Rig *rig)
{
    return rig_find_type(rig_toplevel(rig), "StudioLayerList");
}

static void drag_row(Rig *rig, const char *name, const char *onto, double down)
{
    g_autofree char *script = rig_line_script(rig_place_in(row_of(name), 0.5, 0.5),
                                              rig_place_in(row_of(onto), 0.5, down), 0.15, 1);
    rig_play(rig, "pen", script);
}

SCU_TEST(a_pen_drags_rows_to_reorder_and_to_group)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    drag_row(rig, "a", "c", 0.1);
    assert_layers(rig, "bca");
    drag_row(rig, "b", "a", 0.5);
    assert_layers(rig, "c(ba)");
    drag_row(rig, "c", "a", 0.9);
    assert_layers(rig, "(bca)");
}

SCU_TEST(a_finger_that_rests_on_a_layer_drags_it)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    ScuPoint from = rig_place_in(row_of("a"), 0.5, 0.5), to = rig_place_in(row_of("c"), 0.5, 0.1);
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i <= 10; i++)
        rig_script_add(script, (i > 0) + 0.015 * i, 0, point_between(from, to, i / 10.0), 1);
    rig_play(rig, "touch", script->str);
    assert_layers(rig, "bca");
    g_assert_null(rig_try_find("Ungroup"));
}

SCU_TEST(a_layer_is_renamed_in_its_row)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    rig_keys(rig, "F2");
    RIG_WAIT_FOR(rig_find_type(list_of(rig), "GtkEntry"));
    rig_keys(rig, "x Return");
    ScuPoint name = rig_place_in(rig_find("a"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f click --repeat 2 --delay 30 1", name.x, name.y);
    rig_keys(rig, "y Return F2");
    RIG_WAIT_FOR(rig_find_type(list_of(rig), "GtkEntry"));
    rig_keys(rig, "z Escape");
    assert_layers(rig, "ybx");
    g_assert_nonnull(rig_try_find("Blend Mode"));

    rig_keys(rig, "F2");
    rig_keys(rig, "w");
    rig_click(rig, rig_find("b"));
    assert_layers(rig, "wbx");
    g_assert_cmpstr(active_props(rig)->name, ==, "b");
}

/* A click must not turn into a hold on a busy machine. */
static Rig *with_layers_and_no_holding(void)
{
    Rig *rig = with_layers(rig_window_with_painting());
    g_object_set(gtk_settings_get_default(), "gtk-long-press-time", 60000, NULL);
    return rig;
}

SCU_TEST(a_click_between_rows_or_in_an_indent_chooses_a_layer)
{
    g_autoptr(Rig) rig = with_layers_and_no_holding();
    ScuPoint foot = rig_place_in(row_of("b"), 0.5, 1);
    rig_xdotool(rig, "mousemove %.0f %.0f click 1", foot.x, foot.y);
    g_assert_cmpstr(active_props(rig)->name, ==, "b");

    rig_run(rig, "{'op': 'layer.group'}");
    rig_click(rig, rig_find("c"));
    rig_xdotool(rig, "mousemove %.0f %.0f click 1", rig_place_in(list_of(rig), 0, 0).x + 3,
                rig_place_in(row_of("b"), 0, 0.5).y);
    g_assert_cmpstr(active_props(rig)->name, ==, "b");
    gtk_settings_reset_property(gtk_settings_get_default(), "gtk-long-press-time");
}

SCU_TEST(a_click_chooses_the_layer_pressed_though_the_pointer_slips_or_the_rows_move)
{
    g_autoptr(Rig) rig = with_layers_and_no_holding();
    rig_click(rig, rig_find("Keep Open"));
    rig_pen_line(rig, "pen", (ScuPoint){20, 20}, (ScuPoint){200, 40});
    ScuPoint foot = rig_place_in(row_of("b"), 0.5, 1);
    rig_xdotool(rig, "mousemove %.0f %.0f mousedown 1 mousemove_relative 0 6 mouseup 1", foot.x,
                foot.y - 2);
    g_assert_cmpstr(active_props(rig)->name, ==, "b");

    ScuPoint middle = rig_place_in(row_of("a"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f mousedown 1", middle.x, middle.y);
    rig_run(rig, "{'op': 'layer.add'}");
    rig_xdotool(rig, "mouseup 1");
    g_assert_cmpstr(active_props(rig)->name, ==, "a");
    gtk_settings_reset_property(gtk_settings_get_default(), "gtk-long-press-time");
}

SCU_TEST(a_hold_opens_a_layers_menu_and_a_click_on_its_eye_does_not)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    g_object_set(gtk_settings_get_default(), "gtk-long-press-time", 200, NULL);
    rig_click(rig, gtk_widget_get_last_child(row_of("b")));
    rig_pause(0.5);
    g_assert_null(rig_try_find("Ungroup"));
    g_assert_cmpstr(active_props(rig)->name, ==, "c");

    ScuPoint name = rig_place_in(rig_find("a"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f mousedown 1", name.x, name.y);
    rig_pause(0.5);
    gtk_settings_reset_property(gtk_settings_get_default(), "gtk-long-press-time");
    rig_xdotool(rig, "mouseup 1");
    rig_click(rig, rig_find("Group"));
    assert_layers(rig, "(a)bc");
}

SCU_TEST(several_layers_are_chosen_by_pen_alone_and_merged)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    rig_click(rig, rig_find("Choose Several"));
    rig_click(rig, rig_find("a"));
    rig_click(rig, rig_find("Merge"));
    assert_layers(rig, "ab");
}

SCU_TEST(a_blend_mode_is_previewed_under_the_pointer_and_leaves_space_to_pan)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ffff00'}");
    rig_run(rig, "{'op': 'layer.add'}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#00ffff'}");
    rig_activate(rig, "layers");
    rig_click(rig, rig_find("Keep Open"));
    rig_click(rig, rig_find("Blend Mode"));
    ScuPoint multiply = rig_place_in(rig_find("Multiply"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f", multiply.x, multiply.y);
    RIG_WAIT_FOR(rig_screen_pixel(rig, 50, 50).b < 0.01);
    assert_color_near(rig_pixel(rig, 50, 50), 0, 1, 1, 1, 0.01);
    rig_click(rig, rig_find("Multiply"));
    assert_color_near(rig_pixel(rig, 50, 50), 0, 1, 0, 1, 0.01);

    int steps = rig_steps(rig);
    ScuPoint from = rig_on_screen(rig, 100, 100);
    rig_xdotool(rig, "keydown space");
    rig_mouse_drag(rig, from, (ScuPoint){from.x + 40, from.y});
    rig_xdotool(rig, "keyup space");
    g_assert_cmpfloat_with_epsilon(rig_on_screen(rig, 100, 100).x, from.x + 40, 2);
    g_assert_null(rig_try_find("Dissolve"));
    g_assert_cmpint(rig_steps(rig), ==, steps);

    GtkWidget *opacity =
        rig_find_type(studio_find_widget(GTK_WIDGET(rig_toplevel(rig)), "dock-place"), "GtkScale");
    rig_mouse_drag(rig, rig_place_in(opacity, 0.9, 0.5), rig_place_in(opacity, 0.5, 0.5));
    assert_color_near(rig_pixel(rig, 50, 50), 0.5, 1, 0, 1, 0.03);
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
}

SCU_TEST(thumbnails_are_live)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    rig_prefer(rig, "layers-pinned", "true");
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){1, 0, 0, 1});
    scu_kit_set_radius(scu_editor_kit(rig->editor), 80);
    RIG_DRAG(rig, {100, 200}, {500, 200});
    ScuPoint thumbnail = rig_place_in(rig_find_type(row_of("c"), "StudioThumbnail"), 0.5, 0.5);
    RIG_WAIT_FOR(rig_screen_color(thumbnail).g < 0.02);
}

static double rows_in_sight(Rig *rig)
{
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list_of(rig)));
    return gtk_adjustment_get_page_size(scroll) / gtk_adjustment_get_step_increment(scroll);
}

SCU_TEST(colours_leave_room_for_five_layers_in_the_least_window_and_eight_in_a_laptops)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    double_layers(rig, 3);
    rig_prefer(rig, "layers-pinned", "true");
    rig_prefer(rig, "color-pinned", "true");
    rig_activate(rig, "colors");
    g_assert_cmpfloat(rows_in_sight(rig), >=, 5);
    g_assert_cmpfloat(rig_place_in(rig_find("Background"), 0, 1).y, <, 700);

    GtkWidget *ring = rig_find_type(rig_toplevel(rig), "StudioPicker");
    int cramped = gtk_widget_get_height(ring);
    rig_activate(rig, "layers");
    RIG_WAIT_FOR(gtk_widget_get_height(ring) > cramped);

    rig_activate(rig, "layers");
    gtk_window_set_default_size(rig_toplevel(rig), 1440, 900);
    RIG_WAIT_FOR(rows_in_sight(rig) >= 8);
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(rig_toplevel(rig))), <=, 900);
}

SCU_TEST(the_timeline_the_history_and_curves_stay_beside_the_layers)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    double_layers(rig, 3);
    rig_prefer(rig, "layers-pinned", "true");
    rig_prefer(rig, "color-pinned", "true");
    rig_activate(rig, "colors");
    double left = rig_place_in(list_of(rig), 0, 0).x;
    const char *const actions[] = {"animation", "history", "adjust-curves"};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        rig_activate(rig, actions[i]);
        g_assert_cmpfloat(rows_in_sight(rig), >=, 5);
        g_assert_cmpfloat(rig_place_in(list_of(rig), 0, 0).x, ==, left);
    }
}

SCU_TEST(a_thousand_layers_need_few_rows)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    double_layers(rig, 10);
    rig_activate(rig, "layers");
    const ScuLayer *root = scu_document_root(scu_editor_document(rig->editor));
    rig_run(rig, "{'op': 'layer.add', 'name': 'Deep', 'layer': %u}",
            scu_layer_id(scu_layer_child(root, 300)));
    RIG_WAIT_FOR(rig_try_find("Deep"));
    rig_settle(rig);
    g_autoptr(GListModel) rows = gtk_widget_observe_children(list_of(rig));
    g_assert_cmpuint(g_list_model_get_n_items(rows), <, 20);
    rig_click(rig, gtk_widget_get_last_child(row_of("Deep")));
    g_assert_false(active_props(rig)->visible);
}

SCU_TEST(the_mask_menu_within_a_rows_menu_closes_both)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    ScuPoint name = rig_place_in(rig_find("a"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f click 3", name.x, name.y);
    rig_click(rig, rig_find("Mask"));
    rig_find("Apply the Mask");
    rig_keys(rig, "Return");
    g_assert_true(active_props(rig)->has_mask);
    g_assert_null(rig_try_find("Ungroup"));
}

SCU_TEST(a_tap_outside_closes_a_menu_whose_submenu_has_closed)
{
    g_autoptr(Rig) rig = with_layers(rig_window_with_painting());
    ScuPoint name = rig_place_in(rig_find("a"), 0.5, 0.5);
    for (int round = 0; round < 2; round++) {
        rig_xdotool(rig, "mousemove %.0f %.0f click 3", name.x, name.y);
        rig_click(rig, rig_find("Mask"));
        rig_keys(rig, "Escape");
        g_assert_null(rig_try_find("Apply the Mask"));
        rig_xdotool(rig, "mousemove 200 300 click 1");
        g_assert_null(rig_try_find("Ungroup"));
    }
    g_assert_cmpint(rig_steps(rig), ==, 3);
}

SCU_TEST(the_colours_keep_their_size_as_the_list_grows)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_prefer(rig, "layers-pinned", "true");
    rig_prefer(rig, "color-pinned", "true");
    rig_activate(rig, "layers");
    rig_activate(rig, "colors");
    GtkWidget *picker = rig_find_type(rig_toplevel(rig), "StudioPicker");
    int height = gtk_widget_get_height(picker);
    g_assert_cmpint(height, >, 0);
    double_layers(rig, 5);
    g_assert_cmpint(gtk_widget_get_height(picker), ==, height);
}

SCU_TEST(a_fitted_canvas_stays_still_and_clear_of_the_history_and_a_wet_brushs_strip)
{
    g_autoptr(Rig) rig = rig_window();
    rig_run(rig, "{'op': 'new', 'width': 1000, 'height': 2000}");
    rig_activate(rig, "history");
    double foot = rig_on_screen(rig, 500, 2000).y;
    g_assert_true(scu_kit_choose_brush(scu_editor_kit(rig->editor), "watercolor/wash", NULL));
    rig_settle(rig);
    g_assert_cmpfloat(rig_on_screen(rig, 500, 2000).y, ==, foot);
    g_assert_cmpfloat(foot, <, rig_place_in(rig_find("Dry Now"), 0, 0).y);
    rig_activate(rig, "erase");
    g_assert_cmpfloat(rig_on_screen(rig, 500, 2000).y, ==, foot);
}
