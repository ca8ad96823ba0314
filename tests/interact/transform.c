/* The Transform and Crop tools, and what else has handles. */
#include "interact/square.h"

enum { DISTORT = 2, WARP = 3 };

static void repeat_key(Rig *rig, int times, const char *name, unsigned held)
{
    for (int i = 0; i < times; i++)
        rig_key(rig, name, held);
}

SCU_TEST(a_transform_is_one_step_however_often_it_is_adjusted)
{
    g_autoptr(Rig) rig = rig_with_square();
    int steps = rig_steps(rig);
    rig_activate(rig, "transform");
    RIG_DRAG(rig, {200, 160}, {300, 220});
    RIG_DRAG(rig, {150, 130}, {190, 150});
    RIG_DRAG(rig, {200, 150}, {500, 350});
    rig_activate(rig, "undo");
    rig_key(rig, "Right", 0);
    rig_key(rig, "Down", SCU_HELD_SHIFT);
    rig_activate(rig, "done");
    assert_bounds(rig, "transform.bounds", (ScuRect){141, 130, 200, 120}, 3);
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
}

SCU_TEST(flips_and_quarter_turns_lose_nothing)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {200, 150}, {331, 210}, {260, 240});
    g_autoptr(json_object) before = rig_ask(rig, "{'op': 'transform.bounds'}");
    double rect[4], turned[4];
    g_assert_true(scu_json_read_numbers(json_object_object_get(before, "rect"), rect, 4));
    rig_activate(rig, "transform");
    rig_press(rig, "tool", "turn");
    rig_press(rig, "tool", "flip-across");
    rig_activate(rig, "done");
    g_autoptr(json_object) after = rig_ask(rig, "{'op': 'transform.bounds'}");
    g_assert_true(scu_json_read_numbers(json_object_object_get(after, "rect"), turned, 4));
    g_assert_cmpfloat(turned[2], ==, rect[3]);
    g_assert_cmpfloat(turned[3], ==, rect[2]);
}

SCU_TEST(distort_warp_snap_fit_and_cancel)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "transform");
    rig_set(rig, "tool", "mode", "%d", DISTORT);
    RIG_DRAG(rig, {200, 160}, {280, 240});
    assert_red(rig_shown(rig, 240, 205));
    rig_key(rig, "Escape", 0);
    assert_white(rig_shown(rig, 240, 205));

    rig_activate(rig, "transform");
    rig_set(rig, "tool", "mode", "%d", WARP);
    RIG_DRAG(rig, {133, 160}, {133, 220});
    rig_activate(rig, "done");
    assert_red(rig_pixel(rig, 133, 200));
    rig_activate(rig, "undo");

    rig_prefer(rig, "transform-snaps", "true");
    rig_activate(rig, "transform");
    RIG_DRAG(rig, {130, 130}, {276, 204});
    rig_activate(rig, "paint");
    assert_bounds(rig, "transform.bounds", (ScuRect){250, 170, 100, 60}, 0);

    rig_activate(rig, "transform");
    rig_press(rig, "tool", "fit");
    rig_activate(rig, "done");
    assert_red(rig_pixel(rig, 10, 30));
    assert_red(rig_pixel(rig, 590, 370));
    assert_white(rig_pixel(rig, 300, 5));
}

SCU_TEST(keys_alone_scale_and_turn_a_transform)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_prefer(rig, "transform-snaps", "true");
    rig_key(rig, "t", SCU_HELD_CONTROL);
    repeat_key(rig, 6, "j", 0); /* the right side */
    repeat_key(rig, 2, "Right", SCU_HELD_SHIFT);
    rig_key(rig, "Return", 0);
    assert_bounds(rig, "transform.bounds", (ScuRect){100, 94, 120, 72}, 2);

    rig_activate(rig, "undo");
    rig_key(rig, "t", SCU_HELD_CONTROL);
    rig_key(rig, "j", SCU_HELD_SHIFT);
    repeat_key(rig, 3, "Right", SCU_HELD_SHIFT); /* 27° */
    rig_key(rig, "Return", 0);
    assert_bounds(rig, "transform.bounds", (ScuRect){92, 81, 116, 98}, 3);
}

static void crop_square(Rig *rig)
{
    rig_activate(rig, "crop");
    RIG_DRAG(rig, {150, 100}, {300, 200});
    RIG_DRAG(rig, {300, 150}, {400, 150});
}

SCU_TEST(crop_by_a_box_and_its_handles)
{
    g_autoptr(Rig) rig = rig_with_square();
    crop_square(rig);
    rig_activate(rig, "done");
    g_assert_cmpint(scu_editor_canvas(rig->editor)->width, ==, 250);
    g_assert_cmpint(scu_editor_canvas(rig->editor)->height, ==, 100);
    assert_red(rig_shown(rig, 2, 2));
    assert_bounds(rig, "transform.bounds", (ScuRect){0, 0, 50, 60}, 0);

    rig_activate(rig, "undo");
    crop_square(rig);
    rig_press(rig, "tool", "keep-paint");
    rig_activate(rig, "done");
    assert_bounds(rig, "transform.bounds", (ScuRect){-50, 0, 100, 60}, 0);
}

SCU_TEST(a_crop_box_is_on_disk_within_a_second)
{
    g_autoptr(Rig) rig = rig_with_square();
    crop_square(rig);
    rig_wait(rig, 1);
    g_autoptr(Rig) next_run = rig_new();
    rig_activate(next_run, "crop");
    g_assert_cmpfloat(scu_json_get_number(rig_control(next_run, "tool", "width"), "value"), ==,
                      250);
    rig_activate(next_run, "cancel");
    rig_activate(next_run, "crop");
    g_assert_cmpfloat(scu_json_get_number(rig_control(next_run, "tool", "width"), "value"), ==,
                      600);
}

SCU_TEST(the_clone_copies_from_where_its_source_was_dragged)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "clone");
    RIG_DRAG(rig, {300, 200}, {120, 130});
    RIG_DRAG(rig, {400, 300}, {560, 300});
    assert_red(rig_pixel(rig, 440, 300));
    assert_white(rig_pixel(rig, 530, 300));
}

SCU_TEST(symmetry_and_guides_steer_strokes)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "symmetry");
    RIG_DRAG(rig, {300, 200}, {200, 200});
    rig_activate(rig, "done");
    RIG_DRAG(rig, {100, 50}, {100, 150});
    assert_black(rig_pixel(rig, 300, 100));

    rig_activate(rig, "guides");
    rig_set(rig, "tool", "kind", "'grid'");
    rig_press(rig, "tool", "assist");
    ScuPoint origin = scu_editor_canvas(rig->editor)->guides.origin;
    RIG_DRAG(rig, origin, {origin.x + 20, origin.y});
    g_assert_cmpfloat(scu_editor_canvas(rig->editor)->guides.origin.x, ==, origin.x + 20);
    rig_activate(rig, "done");
    RIG_DRAG(rig, {420, 300}, {580, 330});
    assert_black(rig_pixel(rig, 560, 300));
}

SCU_TEST(keys_alone_move_symmetry_guides_and_the_clones_source)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "clone");
    rig_key(rig, "j", 0);
    repeat_key(rig, 15, "Left", SCU_HELD_SHIFT);
    repeat_key(rig, 7, "Up", SCU_HELD_SHIFT);
    RIG_DRAG(rig, {400, 300}, {560, 300});
    assert_red(rig_pixel(rig, 440, 300));
    assert_white(rig_pixel(rig, 460, 300));

    rig_activate(rig, "symmetry");
    rig_key(rig, "j", 0);
    repeat_key(rig, 9, "Right", 0); /* out of the pull of the middle */
    g_assert_cmpfloat(scu_editor_symmetry(rig->editor).x, ==, 309);

    rig_run(rig, "{'op': 'guides.set', 'kind': 'grid', 'origin': [200, 200]}");
    rig_activate(rig, "guides");
    rig_key(rig, "j", 0);
    rig_key(rig, "Down", SCU_HELD_SHIFT);
    g_assert_cmpfloat(scu_editor_canvas(rig->editor)->guides.origin.y, ==, 210);
}

SCU_TEST(cancel_drops_a_tools_work_where_escape_only_closes_a_panel)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "symmetry");
    rig_activate(rig, "layers");
    rig_key(rig, "Escape", 0);
    g_assert_null(rig_panel(rig, "layers"));
    g_assert_cmpint(scu_editor_symmetry(rig->editor).kind, ==, SCU_SYMMETRY_VERTICAL);
    rig_activate(rig, "layers");
    rig_press(rig, "tool", "cancel");
    g_assert_false(rig_is_on(rig, "symmetry"));
    g_assert_cmpint(scu_editor_symmetry(rig->editor).kind, ==, SCU_SYMMETRY_NONE);
}
