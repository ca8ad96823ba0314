/* Inking on a line layer, and the tool that edits its lines. */
#include "interact/square.h"

static Rig *rig_with_cross(void)
{
    Rig *rig = rig_new();
    g_assert_null(rig_panel(rig, "tool"));
    rig_activate(rig, "layer-add-lines");
    RIG_DRAG(rig, {50, 200}, {550, 200});
    RIG_DRAG(rig, {400, 50}, {400, 350});
    return rig;
}

static void take_up(Rig *rig, const char *job)
{
    if (!rig_is_on(rig, "edit-lines"))
        rig_press(rig, "tool", "edit-lines");
    rig_set(rig, "tool", "job", "%s", job);
}

SCU_TEST(a_tap_erases_an_overshoot_and_a_miss_is_no_step)
{
    g_autoptr(Rig) rig = rig_with_cross();
    int steps = rig_steps(rig);
    take_up(rig, "trim");
    RIG_DRAG(rig, {100, 100});
    RIG_DRAG(rig, {100, 100}, {200, 100});
    g_assert_cmpint(rig_steps(rig), ==, steps);
    RIG_DRAG(rig, {500, 208});
    RIG_DRAG(rig, {380, 100}, {420, 100});
    assert_white(rig_pixel(rig, 420, 200));
    assert_white(rig_pixel(rig, 400, 180));
    assert_black(rig_pixel(rig, 300, 200));
    assert_black(rig_pixel(rig, 400, 300));
    g_assert_cmpint(rig_steps(rig), ==, steps + 2);
}

SCU_TEST(the_preview_takes_in_each_line_as_the_drag_reaches_it)
{
    g_autoptr(Rig) rig = rig_with_cross();
    take_up(rig, "trim");
    ScuInput pen = rig_hold(rig, (ScuInput){0}, RIG_POINTS({500, 220}, {500, 100}));
    assert_white(rig_shown(rig, 520, 200));
    for (pen.at.x = 485; pen.at.x > 380; pen.at.x -= 30) {
        assert_black(rig_shown(rig, 400, 70));
        rig_feed(rig, pen);
    }
    assert_white(rig_shown(rig, 400, 70));
    assert_white(rig_shown(rig, 520, 200));
    rig_let_go(rig, pen);
}

SCU_TEST(each_job_changes_the_line_that_it_touches_in_one_step)
{
    static const struct {
        const char *job;
        ScuPoint from, to, black, white;
    } jobs[] = {
        {"erase", {100, 190}, {100, 210}, {400, 200}, {500, 200}},
        {"move", {100, 200}, {100, 250}, {500, 250}, {500, 200}},
        {"pinch", {200, 200}, {200, 250}, {200, 250}, {200, 200}},
        {"redraw", {480, 200}, {560, 280}, {520, 240}, {530, 200}},
        {"thicken", {100, 200}, {200, 200}, {150, 206}, {300, 207}},
        {"thin", {100, 200}, {200, 200}, {300, 204}, {150, 205}},
    };
    g_autoptr(Rig) rig = rig_with_cross();
    int steps = rig_steps(rig);
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        take_up(rig, jobs[i].job);
        RIG_DRAG(rig, jobs[i].from, jobs[i].to);
        g_test_message("%s", jobs[i].job);
        assert_black(rig_pixel(rig, (int)jobs[i].black.x, (int)jobs[i].black.y));
        assert_white(rig_pixel(rig, (int)jobs[i].white.x, (int)jobs[i].white.y));
        g_assert_cmpint(rig_steps(rig), ==, steps + 1);
        rig_activate(rig, "undo");
    }
}

SCU_TEST(lines_are_joined_smoothed_and_given_the_colour_and_brush_in_hand)
{
    g_autoptr(Rig) rig = rig_with_cross();
    rig_activate(rig, "erase");
    RIG_DRAG(rig, {200, 100}, {200, 300});
    assert_white(rig_pixel(rig, 200, 200));
    rig_activate(rig, "paint");
    take_up(rig, "join");
    RIG_DRAG(rig, {195, 200}, {205, 200});
    assert_black(rig_pixel(rig, 200, 200));
    take_up(rig, "smooth");
    RIG_DRAG(rig, {195, 200}, {205, 200});

    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){1, 0, 0, 1});
    scu_kit_set_radius(scu_editor_kit(rig->editor), 20);
    take_up(rig, "recolor");
    RIG_DRAG(rig, {100, 200});
    take_up(rig, "rebrush");
    RIG_DRAG(rig, {100, 200});
    assert_red(rig_pixel(rig, 300, 212));
    assert_black(rig_pixel(rig, 400, 300));
}

SCU_TEST(smudging_a_line_layer_is_asked_about_first)
{
    g_autoptr(Rig) rig = rig_with_cross();
    int steps = rig_steps(rig);
    rig_activate(rig, "smudge");
    RIG_DRAG(rig, {100, 150}, {100, 250});
    rig_press(rig, "question", "cancel");
    g_assert_cmpint(rig_steps(rig), ==, steps);
}

SCU_TEST(a_fill_that_is_sent_to_a_new_layer_stays_inside_the_lines_and_under_them)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "layer-add-lines");
    ScuLayerId lines = scu_layer_id(scu_editor_active_layer(rig->editor));
    RIG_DRAG(rig, {-50, 200}, {300, 200}, {650, 200});
    RIG_DRAG(rig, {400, -50}, {400, 200}, {400, 450});
    rig_activate(rig, "fill");
    RIG_DRAG(rig, {100, 100});
    rig_wait(rig, 0.2);
    rig_press(rig, "question", "new-layer");
    RIG_DRAG(rig, {500, 300});
    assert_black(rig_pixel(rig, 100, 100));
    assert_black(rig_pixel(rig, 500, 300));
    assert_white(rig_pixel(rig, 100, 300));
    const ScuLayer *root = scu_document_root(scu_editor_document(rig->editor));
    g_assert_cmpint(scu_layer_id(scu_layer_child(root, 2)), ==, lines);
}
