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

SCU_TEST(a_tapped_slider_does_not_keep_the_keys_and_typing_is_no_shortcut)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_activate(rig, "blur");
    rig_click(rig, rig_find_type(rig_toplevel(rig), "GtkScale"));
    rig_keys(rig, "Return");
    g_assert_false(rig_is_on(rig, "blur"));

    rig_activate(rig, "text");
    rig_xdotool(rig, "type seb");
    g_assert_true(rig_is_on(rig, "text"));
    json_object *typing = json_object_object_get(rig_panel(rig, "tool"), "typing");
    g_assert_cmpstr(scu_json_get_text(typing, "before"), ==, "seb");
}

SCU_TEST(text_is_typed_through_the_input_method_and_the_clipboard)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_keys(rig, "t");
    /* GTK's own method composes a code point, which shows in the text meanwhile. */
    rig_keys(rig, "A space dead_acute e ctrl+shift+u 6 5");
    g_autoptr(json_object) composing = rig_request(rig, "tool", "typing", "0");
    g_assert_cmpstr(scu_json_get_text(composing, "before"), ==, "A é");
    rig_keys(rig, "e 5 Return Return shift+Up ctrl+c ctrl+End");
    rig_keys(rig, "ctrl+v");
    const char *expected = "A é日\nA é日\n";
    RIG_WAIT_FOR(!g_strcmp0(
        scu_json_get_text(json_object_object_get(rig_panel(rig, "tool"), "typing"), "before"),
        expected));
    rig_keys(rig, "Escape");
    g_assert_cmpstr(scu_layer_props(scu_editor_active_layer(rig->editor))->name, ==, "A é日");
}

static bool has_text(GtkWidget *widget)
{
    bool found = GTK_IS_LABEL(widget) && *gtk_label_get_text(GTK_LABEL(widget)) &&
                 gtk_widget_get_visible(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = has_text(child);
    return found;
}

static void check_controls(Rig *rig, GtkWidget *widget, const char *action)
{
    if (!gtk_widget_get_mapped(widget) || GTK_IS_WINDOW_CONTROLS(widget) ||
        GTK_IS_SCROLLBAR(widget))
        return;
    if (GTK_IS_IMAGE(widget) && gtk_image_get_icon_name(GTK_IMAGE(widget)))
        g_assert_true(
            gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                    gtk_image_get_icon_name(GTK_IMAGE(widget))));
    if (GTK_IS_BUTTON(widget) || GTK_IS_RANGE(widget) || GTK_IS_SWITCH(widget)) {
        if (!has_text(widget) && !gtk_widget_get_tooltip_text(widget) &&
            !gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget),
                                              GTK_ACCESSIBLE_PROPERTY_LABEL))
            g_error("With %s, a %s in %s has no accessible name", action,
                    G_OBJECT_TYPE_NAME(widget), gtk_widget_get_name(gtk_widget_get_parent(widget)));
        graphene_rect_t bounds = bounds_of(rig, widget);
        if (bounds.origin.x + bounds.size.width > 1024 ||
            (bounds.origin.y + bounds.size.height > 700 &&
             !gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW)))
            g_error("With %s, a %s is outside the window", action, G_OBJECT_TYPE_NAME(widget));
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        check_controls(rig, child, action);
}

SCU_TEST(every_control_is_named_and_fits_the_smallest_window)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    RIG_DRAG(rig, {100, 100}, {200, 200});
    rig_prefer(rig, "select-kind", "4");
    rig_prefer(rig, "layers-pinned", "true");
    rig_prefer(rig, "color-pinned", "true");
    rig_activate(rig, "layers");
    rig_activate(rig, "colors");
    FOR_EACH_ACTION(action, rig->editor) {
        bool is_in_window =
            action->tool || (action->panel && action->panel->place < SCU_PLACE_PAGE);
        if (!is_in_window || !scu_action_is_enabled(rig->editor, action))
            continue;
        rig_activate(rig, action->name);
        check_controls(rig, GTK_WIDGET(rig_toplevel(rig)), action->name);
        rig_activate(rig, action->name);
    }
}

static void count(void *counter)
{
    ++*(int *)counter;
}

/* Whether, for a while, nothing is drawn and nothing but the test's own timer wakes the program. */
static bool stays_asleep(Rig *rig)
{
    int frames = 0, turns = 0, wakings = 0;
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(rig_toplevel(rig)));
    gulong handler = g_signal_connect_swapped(clock, "before-paint", G_CALLBACK(count), &frames);
    g_timeout_add_once(600, count, &turns);
    while (turns == 0)
        wakings += g_main_context_iteration(NULL, TRUE);
    g_signal_handler_disconnect(clock, handler);
    return frames == 0 && wakings == 1;
}

SCU_TEST(an_idle_window_draws_nothing)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_prefer(rig, "layers-pinned", "true");
    rig_activate(rig, "layers");
    RIG_DRAG(rig, {100, 100}, {200, 200});
    RIG_WAIT_FOR(isinf(scu_studio_dispatch(rig->studio)));
    rig_settle(rig);
    RIG_WAIT_FOR(stays_asleep(rig));
}
