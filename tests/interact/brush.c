#include "interact/rig.h"

static double radius(Rig *rig)
{
    return scu_kit_radius(scu_editor_kit(rig->editor), SCU_MODE_PAINT);
}

static ScuInput hold_a_wobbly_line(Rig *rig)
{
    ScuInput last = rig_hold(rig, (ScuInput){0}, RIG_POINTS({100, 200}, {300, 208}, {500, 200}));
    rig_wait(rig, 1);
    return last;
}

SCU_TEST(a_drag_paints_one_step_that_keys_undo_and_redo)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {100, 100}, {300, 100});
    assert_black(rig_pixel(rig, 200, 100));
    assert_black(rig_shown(rig, 200, 100));
    g_assert_cmpint(rig_steps(rig), ==, 1);
    rig_key(rig, "z", SCU_HELD_CONTROL);
    assert_white(rig_pixel(rig, 200, 100));
    g_assert_true(scu_json_get_bool(rig_control(rig, "side-bar", "undo"), "disabled"));
    rig_key(rig, "Z", SCU_HELD_CONTROL | SCU_HELD_SHIFT);
    assert_black(rig_pixel(rig, 200, 100));
}

SCU_TEST(a_held_stroke_snaps_and_its_edits_stay_one_step)
{
    g_autoptr(Rig) rig = rig_new();
    rig_let_go(rig, hold_a_wobbly_line(rig));
    assert_white(rig_pixel(rig, 300, 212));
    rig_press(rig, "tool", "edit-shape");
    RIG_DRAG(rig, {500, 200}, {500, 300});
    assert_black(rig_pixel(rig, 300, 250));
    assert_white(rig_pixel(rig, 400, 200));
    g_assert_cmpint(rig_steps(rig), ==, 1);

    rig_hold(rig, (ScuInput){0}, RIG_POINTS({500, 300}, {500, 50}));
    rig_key(rig, "Escape", 0);
    assert_black(rig_pixel(rig, 300, 250));
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

SCU_TEST(editing_a_shape_never_takes_back_a_later_step)
{
    g_autoptr(Rig) rig = rig_new();
    rig_let_go(rig, hold_a_wobbly_line(rig));
    /* The button is pressed before the front end has heard of the new layer. */
    scu_studio_run(rig->studio, scu_json_format("{'op': 'layer.add'}"), NULL, NULL);
    rig_press(rig, "tool", "make-regular");
    g_free(rig_take_problem(rig));
    g_assert_cmpint(scu_layer_child_count(scu_document_root(scu_studio_document(rig->studio))), ==,
                    2);
    g_assert_cmpint(rig_steps(rig), ==, 2);
    g_assert_null(rig_panel(rig, "tool"));
}

SCU_TEST(sizes_are_typed_and_saved_for_each_brush)
{
    g_autoptr(Rig) rig = rig_new();
    rig_press(rig, "side-bar", "brush-size");
    rig_set(rig, "brush-size", "size", "%s", "7,5 px");
    g_assert_cmpfloat(radius(rig), ==, 3.75);
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "side-bar", "brush-size"), "title"), ==,
                    "7.5");
    rig_press(rig, "brush-size", "save-size");
    rig_set(rig, "brush-size", "size", "%s", "nonsense");
    g_assert_cmpfloat(radius(rig), ==, 3.75);
    rig_set(rig, "brush-size", "size", "%s", "99999");
    g_assert_cmpfloat(radius(rig), ==, SCU_MAX_RADIUS);
    rig_set(rig, "brush-size", "saved-size", "%d", 0);
    g_assert_cmpfloat(radius(rig), ==, 3.75);

    g_assert_true(scu_kit_choose_brush(scu_editor_kit(rig->editor), "ink/brush-pen", NULL));
    rig_settle(rig);
    g_assert_true(scu_json_get_bool(rig_control(rig, "brush-size", "saved-size"), "hidden"));
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "top-bar", "brushes"), "title"), ==,
                    "Brush Pen");
}

SCU_TEST(the_stabiliser_cuts_a_corner)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "brush-size");
    for (int steady = 0; steady <= 1; steady++) {
        if (!rig_panel(rig, "brush-size"))
            rig_activate(rig, "brush-size");
        rig_set(rig, "brush-size", "stabilizer", "%d", steady);
        RIG_DRAG(rig, {100, 300}, {300, 100}, {500, 300});
        g_assert_cmpint(rig_pixel(rig, 300, 101).r > 0.5, ==, steady);
        rig_activate(rig, "undo");
    }
}

SCU_TEST(the_quick_menu_runs_what_the_pen_moves_towards)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "choose-quick-menu");
    rig_set(rig, "quick-menu-form", "top", "%s", "erase");
    rig_press(rig, "quick-menu-form", "done");
    rig_prefer(rig, "upper-button", "\"menu\"");

    rig_drag(rig, (ScuInput){.device = SCU_PEN, .button = SCU_HELD_SECONDARY},
             RIG_POINTS({300, 200}, {305, 140}));
    g_assert_true(rig_is_on(rig, "erase"));
    g_assert_null(rig_panel(rig, "quick-menu"));
    g_assert_cmpint(rig_steps(rig), ==, 0);

    rig_key(rig, "q", 0);
    rig_press(rig, "quick-menu", "mirror");
    g_assert_true(rig_is_on(rig, "mirror"));
    g_assert_null(rig_panel(rig, "quick-menu"));
}

SCU_TEST(the_side_bar_opens_a_quick_menu_that_fits_a_phone)
{
    const double width = 320, quarters[] = {2, 3, 3, 2, 1, 1};
    g_autoptr(Rig) rig = rig_new();
    scu_studio_resize(rig->studio, width, 800, 1);
    rig_set(rig, "side-bar", "quick-menu", "{}");
    json_object *menu = rig_panel(rig, "quick-menu");
    json_object *places = json_object_object_get(menu, "places");
    g_assert_false(scu_json_get_bool(menu, "held"));
    g_assert_cmpint(scu_json_length(places), ==, 6);
    for (int i = 0; i < scu_json_length(places); i++) {
        double place[2];
        scu_json_read_numbers(json_object_array_get_idx(places, i), place, 2);
        double x = scu_json_get_number(menu, "x") + place[0];
        g_assert_cmpfloat_with_epsilon(x, quarters[i] * width / 4, 0.5);
    }
}
