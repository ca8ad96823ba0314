/* Fills, dropped colours and text. */
#include "interact/square.h"

static Rig *rig_with_halves(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ffffff'}");
    rig_run(rig, "{'op': 'select.rect', 'rect': [300, 0, 300, 400]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#808080'}");
    rig_run(rig, "{'op': 'select.none'}");
    return rig;
}

#define assert_grey(color) assert_color_near(color, 0.5, 0.5, 0.5, 1, 0.01)

SCU_TEST(sliding_sets_a_fills_threshold)
{
    g_autoptr(Rig) rig = rig_with_halves();
    rig_activate(rig, "fill");
    RIG_DRAG(rig, {50, 100});
    assert_black(rig_pixel(rig, 200, 100));
    assert_grey(rig_pixel(rig, 500, 100));
    rig_activate(rig, "undo");
    RIG_DRAG(rig, {50, 100}, {250, 100});
    assert_black(rig_pixel(rig, 500, 100));
}

static void drop_color(Rig *rig, const char *phase, ScuPoint at, bool over)
{
    at = scu_viewport_to_widget(scu_editor_viewport(rig->editor), at);
    rig_set(rig, "top-bar", "drop", "{'phase': %s, 'x': %f, 'y': %f, 'overCanvas': %i}", phase,
            at.x, at.y, over);
}

/* It then lets the notice go. */
static void assert_notice(Rig *rig, const char *text)
{
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "notice", "text"), "value"), ==, text);
    rig_wait(rig, 10);
    g_assert_null(rig_panel(rig, "notice"));
}

SCU_TEST(a_fill_that_does_not_show_says_why)
{
    static const ScuPoint own = {100, 200}, outside[] = {{450, 200}, {300, 200}, {5, 5}};
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'panel.cut', 'from': [300, 0], 'to': [300, 400]}");
    for (const ScuPoint *at = outside; at < outside + G_N_ELEMENTS(outside); at++) {
        drop_color(rig, "move", *at, true);
        drop_color(rig, "end", *at, true);
        assert_notice(rig, "This layer only shows in Panel 1");
        rig_activate(rig, "undo");
        rig_activate(rig, "fill");
        RIG_DRAG(rig, *at);
        assert_notice(rig, "This layer only shows in Panel 1");
        assert_white(rig_pixel(rig, (int)at->x, (int)at->y));
        assert_white(rig_pixel(rig, (int)own.x, (int)own.y));
        rig_activate(rig, "undo");
        rig_activate(rig, "done");
    }

    rig_activate(rig, "fill");
    rig_set(rig, "tool", "way", "1");
    RIG_DRAG(rig, outside[0], own);
    g_assert_null(rig_panel(rig, "notice"));
    assert_black(rig_pixel(rig, (int)own.x, (int)own.y));

    rig_run(rig, "{'op': 'layer.set', 'visible': false}");
    drop_color(rig, "move", own, true);
    drop_color(rig, "end", own, true);
    assert_notice(rig, "This layer is hidden");
}

SCU_TEST(a_dropped_colour_fills_and_a_rest_lets_it_be_adjusted)
{
    g_autoptr(Rig) rig = rig_with_halves();
    int steps = rig_steps(rig);
    drop_color(rig, "move", (ScuPoint){50, 100}, false);
    drop_color(rig, "end", (ScuPoint){50, 100}, false);
    g_assert_cmpint(rig_steps(rig), ==, steps);

    drop_color(rig, "move", (ScuPoint){500, 100}, true);
    drop_color(rig, "end", (ScuPoint){50, 100}, true);
    assert_black(rig_pixel(rig, 200, 100));
    assert_grey(rig_pixel(rig, 500, 100));
    g_assert_true(rig_is_on(rig, "paint"));
    rig_activate(rig, "undo");

    drop_color(rig, "move", (ScuPoint){50, 100}, true);
    rig_wait(rig, 0.6);
    assert_black(rig_shown(rig, 200, 100));
    assert_grey(rig_shown(rig, 500, 100));
    drop_color(rig, "move", (ScuPoint){250, 100}, true);
    assert_black(rig_shown(rig, 500, 100));
    drop_color(rig, "cancel", (ScuPoint){0}, true);
    assert_white(rig_shown(rig, 200, 100));
    g_assert_cmpint(rig_steps(rig), ==, steps);
}

SCU_TEST(edges_come_from_all_layers_even_beside_a_reference)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_run(rig, "{'op': 'layer.add'}");
    rig_run(rig, "{'op': 'layer.set', 'reference': true}");
    RIG_DRAG(rig, {400, -20}, {400, 420});
    rig_run(rig, "{'op': 'layer.add'}");
    rig_activate(rig, "fill");
    RIG_DRAG(rig, {20, 20});
    assert_black(rig_pixel(rig, 150, 130));
    assert_white(rig_pixel(rig, 500, 130));

    rig_activate(rig, "undo");
    rig_press(rig, "tool", "all-layers");
    RIG_DRAG(rig, {20, 20});
    assert_black(rig_pixel(rig, 50, 130));
    assert_red(rig_pixel(rig, 150, 130));

    rig_activate(rig, "undo");
    rig_activate(rig, "select");
    rig_set(rig, "tool", "kind", "4"); /* the wand */
    RIG_DRAG(rig, {150, 130});
    assert_bounds(rig, "select.bounds", (ScuRect){100, 100, 100, 60}, 1);
}

/* Three boxes in a row, on the one layer, in red. */
static Rig *rig_with_boxes(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'select.rect', 'rect': [96, 96, 308, 108]}");
    for (int x = 102; x < 400; x += 100)
        rig_run(rig, "{'op': 'select.rect', 'rect': [%d, 102, 96, 96], 'mode': 'subtract'}", x);
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_run(rig, "{'op': 'select.none'}");
    return rig;
}

SCU_TEST(a_fill_drags_across_encloses_and_lassos)
{
    g_autoptr(Rig) rig = rig_with_boxes();
    int steps = rig_steps(rig);
    rig_activate(rig, "fill");
    rig_set(rig, "tool", "way", "1");
    RIG_DRAG(rig, {150, 150}, {250, 150});
    assert_black(rig_pixel(rig, 110, 110));
    assert_black(rig_pixel(rig, 290, 190));
    assert_white(rig_pixel(rig, 350, 150));
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);

    rig_activate(rig, "undo");
    rig_set(rig, "tool", "way", "2");
    RIG_DRAG(rig, {250, 50}, {450, 50}, {450, 250}, {250, 250});
    assert_white(rig_pixel(rig, 270, 150));
    assert_black(rig_pixel(rig, 350, 150));
    assert_white(rig_pixel(rig, 420, 150));

    rig_activate(rig, "undo");
    rig_set(rig, "tool", "way", "3");
    RIG_DRAG(rig, {20, 20});
    RIG_DRAG(rig, {250, 50}, {450, 50}, {450, 250}, {250, 250});
    assert_black(rig_pixel(rig, 270, 99));
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
}

SCU_TEST(flats_follow_scribbles_and_are_one_step)
{
    g_autoptr(Rig) rig = rig_with_boxes();
    int steps = rig_steps(rig);
    rig_activate(rig, "flats");
    g_assert_cmpfloat(rig_shown(rig, 150, 150).r, !=, rig_shown(rig, 250, 150).r);
    rig_set(rig, "tool", "unmarked", "'clear'");
    RIG_DRAG(rig, {130, 150}, {160, 150});
    RIG_DRAG(rig, {350, 150});
    assert_black(rig_shown(rig, 390, 190));
    rig_activate(rig, "undo");
    rig_activate(rig, "done");
    assert_black(rig_pixel(rig, 110, 190));
    assert_red(rig_pixel(rig, 200, 150));
    assert_white(rig_pixel(rig, 390, 190));
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
}
