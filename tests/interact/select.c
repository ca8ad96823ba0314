/* The Select tool and its bar. */
#include "interact/square.h"

static void choose_kind(Rig *rig, const char *title)
{
    json_object *choices = json_object_object_get(rig_control(rig, "tool", "kind"), "choices");
    int index = 0;
    while (
        !g_str_equal(scu_json_get_text(json_object_array_get_idx(choices, index), "title"), title))
        index++;
    rig_set(rig, "tool", "kind", "%d", index);
}

SCU_TEST(each_kind_of_selection)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "select");
    RIG_DRAG(rig, {300, 50}, {400, 50}, {350, 150});
    assert_bounds(rig, "select.bounds", (ScuRect){300, 50, 100, 100}, 1);

    choose_kind(rig, "Polygon");
    const ScuPoint corners[] = {{50, 200}, {250, 220}, {100, 300}, {50, 200}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        RIG_DRAG(rig, corners[i]);
    assert_bounds(rig, "select.bounds", (ScuRect){50, 200, 200, 100}, 1);

    choose_kind(rig, "Ellipse");
    rig_drag(rig, (ScuInput){.held = SCU_HELD_SHIFT}, RIG_POINTS({400, 320}, {300, 220}));
    assert_bounds(rig, "select.bounds", (ScuRect){50, 200, 350, 120}, 1);
    RIG_DRAG(rig, {500, 50});
    g_assert_false(scu_editor_has_selection(rig->editor));

    choose_kind(rig, "Wand");
    RIG_DRAG(rig, {150, 130});
    assert_bounds(rig, "select.bounds", (ScuRect){100, 100, 100, 60}, 2);

    choose_kind(rig, "Rectangle");
    rig_drag(rig, (ScuInput){.held = SCU_HELD_ALT}, RIG_POINTS({150, 50}, {300, 300}));
    assert_bounds(rig, "select.bounds", (ScuRect){100, 100, 50, 60}, 0);
    rig_set(rig, "tool", "mode", "'intersect'");
    RIG_DRAG(rig, {120, 120}, {300, 300});
    assert_bounds(rig, "select.bounds", (ScuRect){120, 120, 30, 40}, 0);
}

SCU_TEST(undo_takes_back_a_polygons_last_corner)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "select");
    choose_kind(rig, "Polygon");
    const ScuPoint corners[] = {{50, 200}, {250, 220}, {100, 300}, {20, 390}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        RIG_DRAG(rig, corners[i]);
    rig_activate(rig, "undo");
    rig_activate(rig, "done");
    assert_bounds(rig, "select.bounds", (ScuRect){50, 200, 200, 100}, 1);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(a_drag_of_grow_is_one_step_and_selections_can_be_saved)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'select.rect', 'rect': [100, 100, 100, 60]}");
    rig_run(rig, "{'op': 'select.save', 'name': 'Face'}");
    rig_activate(rig, "select");
    int steps = rig_steps(rig);
    rig_set(rig, "tool", "grow", "{'position': 0.4, 'held': true}");
    rig_set(rig, "tool", "grow", "{'position': 0.2, 'held': true}");
    rig_set(rig, "tool", "grow", "{'position': 0.2}"); /* 500 × 0.2³ */
    assert_bounds(rig, "select.bounds", (ScuRect){96, 96, 108, 68}, 1);
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
    g_assert_cmpfloat(scu_json_get_number(rig_control(rig, "tool", "grow"), "value"), ==, 0);

    rig_set(rig, "tool", "shrink", "{'position': 0.2, 'held': true}");
    rig_activate(rig, "done");
    g_assert_cmpint(rig_steps(rig), ==, steps + 2);

    rig_activate(rig, "select");
    rig_press(rig, "tool", "load");
    assert_bounds(rig, "select.bounds", (ScuRect){100, 100, 100, 60}, 0);
    rig_press(rig, "tool", "forget");
    g_assert_true(scu_json_get_bool(rig_control(rig, "tool", "saved-group"), "hidden"));
}

static char *words_on_bar(Rig *rig)
{
    GString *words = g_string_new(NULL);
    json_object *controls = json_object_object_get(rig_panel(rig, "tool"), "controls");
    for (int i = 0; i < scu_json_length(controls); i++) {
        json_object *control = json_object_array_get_idx(controls, i);
        g_assert_false(scu_json_get_bool(control, "hidden"));
        g_assert_null(scu_json_get_text(control, "icon"));
        g_string_append_printf(words, "%s|", scu_json_get_text(control, "title"));
    }
    return g_string_free(words, false);
}

SCU_TEST(the_bar_is_words_that_keep_still)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "select");
    g_autofree char *before = words_on_bar(rig);
    choose_kind(rig, "Wand");
    RIG_DRAG(rig, {150, 130});
    g_autofree char *after = words_on_bar(rig);
    g_assert_cmpstr(before, ==, after);
}
