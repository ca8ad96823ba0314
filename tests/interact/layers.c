#include "interact/layer-rows.h"

static int list_number(Rig *rig, const char *name)
{
    return scu_json_get_int(json_object_object_get(rig_panel(rig, "layers"), "list"), name);
}

static int row_number(Rig *rig, int index, const char *name)
{
    g_autoptr(json_object) row = row_at(rig, index);
    return scu_json_get_int(row, name);
}

static void click(Rig *rig, int index, const char *part, unsigned held)
{
    rig_set(rig, "layers", "click", "{'id': %d, 'part': %s, 'held': %u, 'count': 1}",
            row_number(rig, index, "id"), part, held);
}

static void hold_over(Rig *rig, int index, double place)
{
    int id = row_number(rig, index, "id");
    rig_set(rig, "layers", "grab", "{'id': %d}", id);
    rig_set(rig, "layers", "drag", "{'id': %d, 'at': %f}", id, place);
}

static void drag(Rig *rig, int index, double place)
{
    hold_over(rig, index, place);
    rig_set(rig, "layers", "drop", "{}");
}

/* From the top: A for the active row, + for another that is chosen. */
static void assert_chosen(Rig *rig, const char *expected)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    for (int i = 0; i < list_number(rig, "count"); i++)
        g_string_append_c(marks,
                          "-+A"[row_number(rig, i, "chosen") + row_number(rig, i, "active")]);
    g_assert_cmpstr(marks->str, ==, expected);
}

SCU_TEST(rows_are_dragged_to_reorder_and_to_group)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    drag(rig, 2, 0.1);
    assert_layers(rig, "bca");
    drag(rig, 2, 0.5);
    assert_layers(rig, "c(ba)");
    drag(rig, 3, 1.9);
    assert_layers(rig, "(bca)");
    drag(rig, 1, 7); /* past the end is outside the group */
    assert_layers(rig, "a(bc)");
    drag(rig, 3, 0.9); /* just under an open group is inside it */
    assert_layers(rig, "(bca)");
    drag(rig, 3, -5);
    assert_layers(rig, "(ca)b");
    click(rig, 1, "fold", 0);
    drag(rig, 0, 1.9);
    assert_layers(rig, "b(ca)");
}

SCU_TEST(a_drag_is_marked_and_lands_nowhere_when_cancelled_or_inside_itself)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    rig_activate(rig, "layer-group");
    int steps = rig_steps(rig);
    hold_over(rig, 0, 2.5);
    g_autoptr(json_object) target = row_at(rig, 2);
    g_assert_cmpstr(scu_json_get_text(target, "drop"), ==, "onto");
    rig_set(rig, "layers", "drag", "{}");
    rig_set(rig, "layers", "drop", "{}");
    drag(rig, 0, 1.5);
    drag(rig, 0, 0.1);
    g_assert_cmpint(rig_steps(rig), ==, steps);
}

SCU_TEST(clicks_choose_one_layer_several_or_a_run)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    click(rig, 2, NULL, SCU_HELD_CONTROL);
    assert_chosen(rig, "A-+");
    click(rig, 0, NULL, SCU_HELD_CONTROL);
    assert_chosen(rig, "--A");
    click(rig, 2, NULL, SCU_HELD_CONTROL);
    assert_chosen(rig, "--A");
    click(rig, 0, NULL, SCU_HELD_SHIFT);
    assert_chosen(rig, "++A");
    click(rig, 1, "picture", 0);
    assert_chosen(rig, "-A-");
    click(rig, 0, "eye", 0);
    assert_chosen(rig, "-A-");
    g_assert_false(row_number(rig, 0, "visible"));
}

SCU_TEST(several_layers_are_chosen_without_keys_and_changed_in_one_step)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    rig_press(rig, "layers", "several");
    click(rig, 2, NULL, 0);
    rig_press(rig, "layers", "layer-alpha-lock");
    rig_set(rig, "layers", "opacity", "0.5");
    rig_set(rig, "layers", "blend", "'multiply'");
    g_assert_cmpint(rig_steps(rig), ==, 3 + 3);
    for (int i = 0; i < 3; i++) {
        g_autoptr(json_object) row = row_at(rig, i);
        g_assert_cmpint(scu_json_get_bool(row, "alphaLock"), ==, i != 1);
        g_assert_cmpstr(scu_json_get_text(row, "details"), ==, i != 1 ? "Multiply · 50%" : "");
    }
    rig_press(rig, "layers", "layer-merge");
    assert_layers(rig, "ab");
}

SCU_TEST(a_folded_group_opens_for_the_active_layer)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    rig_activate(rig, "layer-group");
    click(rig, 0, "fold", 0);
    g_assert_cmpint(list_number(rig, "count"), ==, 3);
    rig_key(rig, "Page_Down", 0);
    g_assert_cmpstr(active_props(rig)->name, ==, "c");
    assert_chosen(rig, "-A--");
    g_assert_cmpint(list_number(rig, "focus"), ==, 1);
    rig_key(rig, "bracketleft", SCU_HELD_CONTROL);
    assert_layers(rig, "abc()");
}

SCU_TEST(a_layer_is_renamed_unless_the_name_is_empty_or_withdrawn)
{
    g_autoptr(Rig) rig = rig_new();
    scu_studio_activate(rig->studio, "layer-add");
    rig_key(rig, "F2", 0);
    g_assert_true(row_number(rig, 0, "renaming"));
    rig_set(rig, "layers", "rename", "{'id': %d, 'name': ' <b> '}", row_number(rig, 0, "id"));
    g_assert_cmpstr(active_props(rig)->name, ==, "<b>");

    const char *const no_names[] = {NULL, " ", "<b>"};
    for (size_t i = 0; i < G_N_ELEMENTS(no_names); i++) {
        int id = row_number(rig, 0, "id");
        rig_set(rig, "layers", "click", "{'id': %d, 'count': 2}", id);
        g_assert_true(row_number(rig, 0, "renaming"));
        rig_set(rig, "layers", "rename", "{'id': %d, 'name': %s}", id, no_names[i]);
        g_assert_false(row_number(rig, 0, "renaming"));
    }
    g_assert_cmpint(rig_steps(rig), ==, 2);
}

static Rig *rig_with_cyan_over_yellow(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ffff00'}");
    rig_run(rig, "{'op': 'layer.add'}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#00ffff'}");
    rig_activate(rig, "layers");
    return rig;
}

SCU_TEST(a_blend_mode_is_tried_until_it_is_chosen_or_left)
{
    g_autoptr(Rig) rig = rig_with_cyan_over_yellow();
    for (int closes = 0; closes < 2; closes++) {
        rig_set(rig, "layers", "try-blend", "'multiply'");
        assert_color_near(rig_shown(rig, 50, 50), 0, 1, 0, 1, 0.01);
        assert_color_near(rig_pixel(rig, 50, 50), 0, 1, 1, 1, 0.01);
        rig_set(rig, "layers", closes ? "close" : "try-blend", "false");
        assert_color_near(rig_shown(rig, 50, 50), 0, 1, 1, 1, 0.01);
    }
    rig_activate(rig, "layers");
    rig_set(rig, "layers", "blend", "'multiply'");
    assert_color_near(rig_pixel(rig, 50, 50), 0, 1, 0, 1, 0.01);
    g_assert_cmpstr(scu_json_get_text(rig_panel(rig, "layers"), "blend"), ==, "Multiply");
}

static bool offers_pass_through(Rig *rig)
{
    g_autoptr(json_object) columns = rig_request(rig, "layers", "blends", "{}");
    return strstr(json_object_get_string(columns), "pass-through") != NULL;
}

SCU_TEST(pass_through_is_offered_for_groups_alone)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    g_assert_false(offers_pass_through(rig));
    rig_activate(rig, "layer-group");
    g_assert_true(offers_pass_through(rig));
    click(rig, 3, NULL, SCU_HELD_CONTROL);
    g_assert_false(offers_pass_through(rig));
}

SCU_TEST(a_drag_of_the_opacity_is_previewed_and_is_one_step)
{
    g_autoptr(Rig) rig = rig_with_cyan_over_yellow();
    rig_set(rig, "layers", "opacity", "{'position': 0.9, 'held': true}");
    rig_set(rig, "layers", "opacity", "{'position': 0.5, 'held': true}");
    assert_color_near(rig_shown(rig, 50, 50), 0.5, 1, 0.5, 1, 0.01);
    g_assert_cmpint(rig_steps(rig), ==, 3);
    rig_set(rig, "layers", "opacity", "{'position': 0.5}");
    assert_color_near(rig_pixel(rig, 50, 50), 0.5, 1, 0.5, 1, 0.01);
    g_assert_cmpint(rig_steps(rig), ==, 4);

    rig_set(rig, "layers", "opacity", "{'position': 0.1, 'held': true}");
    rig_activate(rig, "layers");
    assert_color_near(rig_shown(rig, 50, 50), 0.5, 1, 0.5, 1, 0.01);
}

SCU_TEST(escape_puts_a_held_slider_back)
{
    g_autoptr(Rig) rig = rig_with_cyan_over_yellow();
    rig_set(rig, "layers", "opacity", "{'position': 0.5, 'held': true}");
    rig_key(rig, "Escape", 0);
    rig_set(rig, "layers", "opacity", "{'position': 0.4, 'held': true}");
    assert_color_near(rig_shown(rig, 50, 50), 0, 1, 1, 1, 0.01);
    rig_set(rig, "layers", "opacity", "{}");
    g_assert_cmpfloat(scu_json_get_number(rig_control(rig, "layers", "opacity"), "value"), ==, 1);
    g_assert_cmpint(rig_steps(rig), ==, 3);

    rig_set(rig, "layers", "opacity", "{'position': 0.5, 'held': true}");
    rig_set(rig, "layers", "opacity", "{}");
    assert_color_near(rig_pixel(rig, 50, 50), 0.5, 1, 0.5, 1, 0.01);

    rig_activate(rig, "brush-size");
    rig_set(rig, "brush-size", "size", "{'position': 0.9, 'held': true}");
    rig_key(rig, "Escape", 0);
    g_assert_cmpfloat(scu_kit_radius(scu_editor_kit(rig->editor), SCU_MODE_PAINT), ==, 6);
}

SCU_TEST(a_loose_panel_closes_at_a_tap_and_a_pinned_one_paints_masks)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    RIG_DRAG(rig, {50, 50});
    g_assert_null(rig_panel(rig, "layers"));
    g_assert_cmpint(rig_steps(rig), ==, 3);

    rig_prefer(rig, "layers-pinned", "true");
    rig_activate(rig, "layers");
    RIG_DRAG(rig, {100, 200}, {500, 200});
    rig_press(rig, "layers", "mask");
    g_assert_false(scu_json_get_bool(rig_control(rig, "layers", "mask-density"), "hidden"));
    RIG_DRAG(rig, {300, 50}, {300, 350});
    assert_white(rig_shown(rig, 300, 200));
    click(rig, 0, "picture", 0);
    g_assert_false(row_number(rig, 0, "maskActive"));
    click(rig, 0, "mask", 0);
    g_assert_true(row_number(rig, 0, "maskActive"));
}

SCU_TEST(a_hidden_background_comes_back_in_its_colour)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){0, 0, 1, 1});
    rig_press(rig, "layers", "background");
    rig_press(rig, "layers", "show-background");
    g_assert_cmpfloat(rig_pixel(rig, 5, 5).a, ==, 0);
    rig_press(rig, "layers", "show-background");
    assert_color_near(rig_pixel(rig, 5, 5), 0, 0, 1, 1, 0);
}

SCU_TEST(the_description_does_not_grow_with_the_layers)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    size_t size = strlen(json_object_get_string(rig_panel(rig, "layers")));
    double_layers(rig, 9);
    g_assert_cmpint(list_number(rig, "count"), ==, 3 << 9);
    g_assert_cmpuint(strlen(json_object_get_string(rig_panel(rig, "layers"))), <, size + 20);
    click(rig, (3 << 9) - 1, NULL, SCU_HELD_SHIFT);
    rig_press(rig, "layers", "layer-lock");
    g_assert_true(row_number(rig, 1000, "locked"));
    g_autoptr(json_object) end =
        rig_request(rig, "layers", "rows", "{'first': %d, 'count': 50}", (3 << 9) - 2);
    g_assert_cmpint(scu_json_length(end), ==, 2);
}
