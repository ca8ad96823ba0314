/* The layers and the brushes, and what is true of every part of the window. */
#include "app/rig.h"
#include "files/exchange.h"
#include "support/test.h"

static void describe_layers(const ScuLayer *group, GString *names)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        bool is_group = scu_layer_kind(layer) == SCU_LAYER_GROUP;
        g_string_append(names, is_group ? "(" : scu_layer_props(layer)->name);
        describe_layers(layer, names);
        g_string_append(names, is_group ? ")" : "");
    }
}

static void assert_layers(Rig *rig, const char *from_the_bottom)
{
    g_autoptr(GString) names = g_string_new(NULL);
    describe_layers(scu_document_root(studio_document(rig)), names);
    g_assert_cmpstr(names->str, ==, from_the_bottom);
}

static Rig *rig_with_layers(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'layer.set', 'name': 'a'}");
    rig_run(rig, "{'op': 'layer.add', 'name': 'b'}");
    rig_run(rig, "{'op': 'layer.add', 'name': 'c'}");
    rig_activate(rig, "layers");
    return rig;
}

static GtkWidget *row_of(const char *name)
{
    return gtk_widget_get_ancestor(rig_find(name), g_type_from_name("StudioLayerRow"));
}

static void drag_row(Rig *rig, const char *name, const char *onto, double down)
{
    g_autofree char *script = rig_line_script(rig_place_in(row_of(name), 0.5, 0.5),
                                              rig_place_in(row_of(onto), 0.5, down), 0.15, 1);
    rig_play(rig, "pen", script);
}

SCU_TEST(layers_are_dragged_to_reorder_and_to_group)
{
    g_autoptr(Rig) rig = rig_with_layers();
    drag_row(rig, "a", "c", 0.1);
    assert_layers(rig, "bca");
    drag_row(rig, "b", "a", 0.5);
    assert_layers(rig, "c(ba)");
    drag_row(rig, "c", "a", 0.9);
    assert_layers(rig, "(bca)");
}

SCU_TEST(a_finger_that_rests_on_a_layer_drags_it)
{
    g_autoptr(Rig) rig = rig_with_layers();
    ScuPoint from = rig_place_in(row_of("a"), 0.5, 0.5), to = rig_place_in(row_of("c"), 0.5, 0.1);
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i <= 10; i++)
        rig_script_add(script, (i > 0) + 0.015 * i, 0,
                       (ScuPoint){from.x, from.y + (to.y - from.y) * i / 10}, 1);
    rig_play(rig, "touch", script->str);
    assert_layers(rig, "bca");
    g_assert_null(rig_try_find("Ungroup"));
}

SCU_TEST(a_layer_is_renamed_in_its_row)
{
    g_autoptr(Rig) rig = rig_with_layers();
    rig_keys(rig, "F2");
    RIG_WAIT_FOR(rig_try_find("Name"));
    rig_keys(rig, "x Return");
    ScuPoint name = rig_place_in(rig_find("a"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f click --repeat 2 --delay 30 1", name.x, name.y);
    rig_keys(rig, "y Return F2");
    RIG_WAIT_FOR(rig_try_find("Name"));
    rig_keys(rig, "z Escape");
    assert_layers(rig, "ybx");
    g_assert_nonnull(rig_try_find("Blend Mode"));
}

SCU_TEST(a_hold_opens_a_layers_menu_and_a_click_on_its_eye_does_not)
{
    g_autoptr(Rig) rig = rig_with_layers();
    g_object_set(gtk_settings_get_default(), "gtk-long-press-time", 200, NULL);
    rig_click(rig, gtk_widget_get_last_child(row_of("b")));
    rig_pause(0.5);
    g_assert_null(rig_try_find("Ungroup"));
    g_assert_cmpstr(scu_layer_props(studio_active_layer(rig))->name, ==, "c");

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
    g_autoptr(Rig) rig = rig_with_layers();
    rig_click(rig, rig_find("Choose Several"));
    rig_click(rig, rig_find("a"));
    rig_click(rig, rig_find("Merge"));
    assert_layers(rig, "ab");
}

SCU_TEST(a_blend_mode_is_previewed_under_the_pointer)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ffff00'}");
    rig_run(rig, "{'op': 'layer.add'}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#00ffff'}");
    rig_activate(rig, "layers");
    rig_click(rig, rig_find("Blend Mode"));
    ScuPoint multiply = rig_place_in(rig_find("Multiply"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f", multiply.x, multiply.y);
    RIG_WAIT_FOR(rig_shown(rig, 50, 50).b < 0.01);
    assert_color_near(rig_pixel(rig, 50, 50), 0, 1, 1, 1, 0.01);
    rig_click(rig, rig_find("Multiply"));
    assert_color_near(rig_pixel(rig, 50, 50), 0, 1, 0, 1, 0.01);

    int steps = rig_steps(rig);
    GtkWidget *opacity = rig_find_type(rig_find_type(rig->window, "StudioLayersPanel"), "GtkScale");
    rig_mouse_drag(rig, rig_place_in(opacity, 0.9, 0.5), rig_place_in(opacity, 0.5, 0.5));
    assert_color_near(rig_pixel(rig, 50, 50), 0.5, 1, 0, 1, 0.03);
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
}

SCU_TEST(thumbnails_are_live_and_a_pinned_panel_stays)
{
    g_autoptr(Rig) rig = rig_with_layers();
    RIG_DRAG(rig, {50, 50});
    g_assert_null(rig_try_find("Blend Mode"));
    g_assert_cmpint(rig_steps(rig), ==, 3); /* the tap only closed the panel */

    rig_activate(rig, "layers");
    rig_click(rig, rig_find("Keep Open"));
    studio_kit_set_color(rig->kit, (ScuColor){1, 0, 0, 1});
    studio_kit_set_radius(rig->kit, 80);
    RIG_DRAG(rig, {100, 200}, {500, 200});
    ScuPoint thumbnail = rig_place_in(rig_find_type(row_of("c"), "StudioThumbnail"), 0.5, 0.5);
    RIG_WAIT_FOR(rig_screen_color(thumbnail).g < 0.02);

    rig_click(rig, rig_find("Paint a Mask"));
    studio_kit_set_color(rig->kit, (ScuColor){0, 0, 0, 1});
    RIG_DRAG(rig, {300, 50}, {300, 350});
    assert_white(rig_shown(rig, 300, 200));
}

SCU_TEST(colours_leave_room_for_several_layers_in_the_least_window)
{
    g_autoptr(Rig) rig = rig_with_layers();
    rig_run(rig, "{'op': 'layer.add', 'name': 'd'}");
    g_object_set(rig->settings, "layers-pinned", TRUE, "color-pinned", TRUE, NULL);
    rig_activate(rig, "colors");
    GtkWidget *list = gtk_widget_get_ancestor(row_of("d"), GTK_TYPE_LIST_VIEW);
    RIG_WAIT_FOR(gtk_widget_get_height(list) >= 4 * gtk_widget_get_allocated_height(row_of("d")));
    g_assert_cmpfloat(rig_place_in(rig_find("Background"), 0, 1).y, <, 700);

    GtkWidget *ring = rig_find_type(rig->window, "StudioColorField");
    int cramped = gtk_widget_get_width(ring);
    rig_activate(rig, "layers");
    RIG_WAIT_FOR(gtk_widget_get_width(ring) > cramped);
}

static int count_type(GtkWidget *widget, GType type)
{
    int count = G_OBJECT_TYPE(widget) == type;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += count_type(child, type);
    return count;
}

SCU_TEST(a_thousand_layers_need_few_rows)
{
    g_autoptr(Rig) rig = rig_new();
    for (int i = 0; i < 10; i++) {
        g_autoptr(json_object) info = rig_ask(rig, "{'op': 'info'}");
        json_object *layers = json_object_object_get(info, "layers"),
                    *ids = json_object_new_array();
        for (int j = 0; j < studio_json_length(layers); j++)
            json_object_array_add(ids, json_object_new_int(studio_json_int(
                                           json_object_array_get_idx(layers, j), "id")));
        rig_run(rig, "{'op': 'layer.duplicate', 'layers': %p}", ids);
    }
    rig_activate(rig, "layers");
    rig_run(rig, "{'op': 'layer.add', 'name': 'Deep', 'layer': %u}",
            scu_layer_id(scu_layer_child(scu_document_root(studio_document(rig)), 300)));
    rig_settle(rig);
    g_assert_cmpint(count_type(GTK_WIDGET(rig->window), g_type_from_name("StudioLayerRow")), <,
                    300);
    rig_click(rig, gtk_widget_get_last_child(row_of("Deep")));
    g_assert_false(scu_layer_props(studio_active_layer(rig))->visible);
}

SCU_TEST(a_brush_is_searched_for_and_each_mode_keeps_its_own)
{
    g_autoptr(Rig) rig = rig_new();
    rig_click(rig, rig_find("Erase"));
    rig_click(rig, rig_find("Erase"));
    rig_click(rig, rig_find("Search the Brushes"));
    rig_xdotool(rig, "type halfto");
    rig_click(rig, rig_find("Halftone"));
    g_clear_pointer(&rig, rig_close);

    rig = rig_window();
    g_assert_cmpstr(studio_kit_brush_name(rig->kit, STUDIO_ERASE), ==, "ink/halftone");
    g_assert_cmpstr(studio_kit_brush_name(rig->kit, STUDIO_PAINT), ==, "ink/technical-pen");
}

SCU_TEST(menus_and_brushes_are_reached_by_keys_alone)
{
    g_autoptr(Rig) rig = rig_new();
    rig_keys(rig, "shift+b");
    rig_keys(rig, "g o u a Return");
    g_assert_cmpstr(studio_kit_brush_name(rig->kit, STUDIO_PAINT), ==, "paint/gouache");
    rig_keys(rig, "a");
    rig_keys(rig, "Down Down Return");
    RIG_WAIT_FOR(studio_action_is_on(rig, "adjust-curves"));
}

SCU_TEST(a_pen_drags_the_list_of_brushes_without_choosing)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "brushes");
    rig_click(rig, rig_find("Classic"));
    GtkWidget *list =
        rig_find_type(rig_find_type(rig->window, "StudioLibraryPanel"), "GtkListView");
    g_autofree char *script =
        rig_line_script(rig_place_in(list, 0.5, 0.8), rig_place_in(list, 0.5, 0.3), 0.1, 1);
    rig_play(rig, "pen", script);
    g_assert_cmpfloat(
        gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list))), >, 150);
    g_assert_cmpstr(studio_kit_brush_name(rig->kit, STUDIO_PAINT), ==, "ink/technical-pen");
}

SCU_TEST(a_brush_is_edited_tried_and_saved_or_not)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "brushes");
    for (int saves = 0; saves < 2; saves++) {
        rig_click(rig, rig_find("Edit This Brush"));
        GtkWidget *hardness = rig_find_type(
            gtk_widget_get_parent(gtk_widget_get_parent(rig_find("Hardness"))), "GtkScale");
        rig_mouse_drag(rig, rig_place_in(hardness, 0.8, 0.5), rig_place_in(hardness, 0.3, 0.5));
        GtkWidget *pad = rig_find_type(gtk_widget_get_root(hardness), "StudioPad");
        rig_mouse_drag(rig, rig_place_in(pad, 0.2, 0.5), rig_place_in(pad, 0.8, 0.5));
        RIG_WAIT_FOR(rig_screen_color(rig_place_in(pad, 0.4, 0.5)).r < 0.5);
        rig_click(rig, rig_find(saves ? "Done" : "Cancel"));

        g_autoptr(json_object) settings =
            scu_brush_settings(studio_kit_brush(rig->kit, STUDIO_PAINT));
        g_assert_cmpint(studio_json_number(settings, "hardness") < 0.4, ==, saves);
        g_assert_cmpint(scu_library_origin("ink/technical-pen"), ==,
                        saves ? SCU_BRUSH_EDITED : SCU_BRUSH_STOCK);
    }
    g_assert_cmpint(rig_steps(rig), ==, 0);
}

SCU_TEST(a_curve_is_drawn_for_a_setting_and_an_erasers_pad_has_paint)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "erase");
    rig_activate(rig, "brushes");
    rig_click(rig, rig_find("Edit This Brush"));
    GtkRoot *editor = gtk_widget_get_root(rig_find("Hardness"));
    RIG_WAIT_FOR(rig_screen_color(rig_place_in(rig_find_type(editor, "StudioPad"), 0.9, 0.5)).r <
                 0.3);
    GtkWidget *row =
        gtk_widget_get_ancestor(rig_find("Hardness"), g_type_from_name("StudioSettingRow"));
    rig_click(rig, rig_find_type(row, "GtkToggleButton"));
    GtkWidget *curve =
        gtk_widget_get_prev_sibling(gtk_widget_get_last_child(gtk_widget_get_last_child(row)));
    RIG_WAIT_FOR(gtk_widget_get_width(curve) > 0);
    rig_mouse_drag(rig, rig_place_in(curve, 0.5, 0.5), rig_place_in(curve, 0.5, 0.95));
    rig_click(rig, rig_find("Done"));

    g_autoptr(ScuBrush) saved = scu_brush_find("erase/hard", NULL);
    g_autoptr(json_object) settings = scu_brush_settings(saved);
    json_object *added = NULL;
    g_assert_cmpint(json_pointer_get(settings, "/curves/hardness/pressure/1/1", &added), ==, 0);
    g_assert_cmpfloat(json_object_get_double(added), <, -0.8);
}

SCU_TEST(a_dropped_brush_file_joins_the_library)
{
    g_autoptr(Rig) rig = rig_new();
    g_autofree char *path = test_path("Gift.scumblebrush");
    const ScuBrush *brush = studio_kit_brush(rig->kit, STUDIO_PAINT);
    g_assert_true(scu_brushes_write(&brush, 1, path, NULL));
    rig_activate(rig, "brushes");
    studio_insert_file(rig, path);
    rig_settle(rig);
    g_autofree char *told = rig_take_problem(rig);
    g_assert_cmpstr(told, ==, "Added 1 brush to “Gift”");
    rig_find("Gift");
}

SCU_TEST(a_reference_image_gives_its_colors)
{
    g_autofree char *path = test_path("teal.png");
    g_autoptr(ScuSession) session = test_session(300, 200);
    test_run(session, "{'op': 'layer.fill', 'color': '#008080'}");
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    g_autoptr(Rig) rig = rig_new();
    studio_settings_keep(rig->settings, "reference", json_object_new_string(path));
    rig_activate(rig, "reference");
    rig_click(rig, rig_find("An Image"));
    RIG_WAIT_FOR(rig_find_type(rig->window, "StudioPad"));
    rig_settle(rig);
    ScuPoint middle = rig_place_in(rig_find_type(rig->window, "StudioPad"), 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f click 3", middle.x, middle.y);
    RIG_WAIT_FOR(studio_kit_color(rig->kit).g > 0.49);
    g_assert_cmpint(rig_steps(rig), ==, 0);
}

/* --- Everywhere --- */

static bool has_text(GtkWidget *widget)
{
    bool found = GTK_IS_LABEL(widget) && *gtk_label_get_text(GTK_LABEL(widget));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = has_text(child);
    return found;
}

static void check_controls(GtkWidget *widget, const char *action)
{
    if (!gtk_widget_get_mapped(widget) || GTK_IS_WINDOW_CONTROLS(widget))
        return;
    bool is_control = GTK_IS_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) || GTK_IS_RANGE(widget) ||
                      GTK_IS_SWITCH(widget);
    if (is_control && !GTK_IS_SCROLLBAR(gtk_widget_get_parent(widget))) {
        if (!has_text(widget) && !gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget),
                                                                   GTK_ACCESSIBLE_PROPERTY_LABEL))
            g_error("With %s, a %s in a %s has no accessible name", action,
                    G_OBJECT_TYPE_NAME(widget), G_OBJECT_TYPE_NAME(gtk_widget_get_parent(widget)));
        graphene_rect_t bounds;
        g_assert_true(
            gtk_widget_compute_bounds(widget, GTK_WIDGET(gtk_widget_get_root(widget)), &bounds));
        if (bounds.origin.x + bounds.size.width > 1024 ||
            (bounds.origin.y + bounds.size.height > 700 &&
             !gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW)))
            g_error("With %s, a %s is outside the window", action, G_OBJECT_TYPE_NAME(widget));
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        check_controls(child, action);
}

SCU_TEST(every_control_is_named_and_fits_the_least_window)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 100}, {200, 200});
    studio_settings_keep(rig->settings, "select-kind", json_object_new_int(4));
    g_object_set(rig->settings, "layers-pinned", TRUE, "color-pinned", TRUE, NULL);
    rig_activate(rig, "layers");
    rig_activate(rig, "colors");
    GtkIconTheme *icons = gtk_icon_theme_get_for_display(gdk_display_get_default());
    FOR_EACH_ACTION(action) {
        g_autofree char *icon =
            g_strdup_printf("studio-%s-symbolic", action->icon ? action->icon : "add");
        g_assert_true(gtk_icon_theme_has_icon(icons, icon));
        if (!action->tool && !action->panel)
            continue;
        rig_activate(rig, action->name);
        check_controls(GTK_WIDGET(rig->window), action->name);
        rig_activate(rig, action->name);
    }
}

static void count_frame(int *frames)
{
    ++*frames;
}

SCU_TEST(an_idle_window_draws_nothing)
{
    g_autoptr(Rig) rig = rig_with_layers();
    g_object_set(rig->settings, "layers-pinned", TRUE, NULL);
    RIG_DRAG(rig, {100, 100}, {200, 200});
    rig_pause(1.5); /* for the settings and the painting to be saved */
    int frames = 0, turns = 0;
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(rig->window));
    gulong handler =
        g_signal_connect_swapped(clock, "before-paint", G_CALLBACK(count_frame), &frames);
    g_timeout_add_once(600, (GSourceOnceFunc)count_frame, &turns);
    int wakings = 0;
    while (turns == 0)
        wakings += g_main_context_iteration(NULL, TRUE);
    g_signal_handler_disconnect(clock, handler);
    g_assert_cmpint(frames, ==, 0);
    g_assert_cmpint(wakings, ==, 1);
}

SCU_TEST(moving_the_view_recomposes_nothing_that_is_cached)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {50, 50}, {550, 350});
    uint64_t before = studio_engine_display_stats(rig->engine).tiles_composed;
    g_assert_cmpuint(before, >, 0);
    static const char *const moves[] = {"zoom-in",  "turn-right", "mirror", "zoom-out",
                                        "zoom-out", "zoom-out",   "fit"};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        studio_view_pan(rig->view, 33, -21);
        rig_activate(rig, moves[i]);
    }
    g_assert_cmpuint(studio_engine_display_stats(rig->engine).tiles_composed, ==, before);
}
