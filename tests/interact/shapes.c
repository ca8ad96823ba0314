#include "interact/rig.h"
#include "shapes/lettering.h"
#include "shapes/panels.h"

static const ScuLayer *layer_named(Rig *rig, const char *name)
{
    return scu_document_find_named(scu_editor_document(rig->editor), name, NULL);
}

static const ScuFigure *figure_of(Rig *rig, const char *layer, int id)
{
    const ScuFigure *figure = scu_layer_find_figure(layer_named(rig, layer), id);
    g_assert_nonnull(figure);
    return figure;
}

static void assert_frame(const ScuFigure *figure, double x, double y, double width, double height)
{
    g_assert_cmpmem(figure->rect, sizeof figure->rect, ((double[]){x, y, width, height}),
                    sizeof figure->rect);
}

static void tap(Rig *rig, double x, double y)
{
    RIG_DRAG(rig, {x, y});
    rig_wait(rig, 0.5);
}

SCU_TEST(a_shape_is_dragged_out_sized_moved_and_restyled)
{
    g_autoptr(Rig) rig = rig_new();
    int steps = rig_steps(rig);
    rig_activate(rig, "shapes");
    RIG_DRAG(rig, {100, 100}, {200, 150}, {300, 200});
    assert_frame(figure_of(rig, "Shapes 1", 1), 100, 100, 200, 100);
    RIG_DRAG(rig, {300, 200}, {340, 260});
    RIG_DRAG(rig, {160, 160}, {170, 180});
    assert_frame(figure_of(rig, "Shapes 1", 1), 110, 120, 240, 160);
    g_assert_cmpint(rig_steps(rig), ==, steps + 3);

    rig_set(rig, "tool", "width", "20");
    assert_black(rig_shown(rig, 117, 200));
    tap(rig, 500, 50);
    assert_black(rig_pixel(rig, 117, 200));
    RIG_DRAG(rig, {160, 160}, {200, 200});
    assert_frame(figure_of(rig, "Shapes 1", 2), 160, 160, 40, 40);
    tap(rig, 350, 240);
    rig_key(rig, "Delete", 0);
    assert_white(rig_pixel(rig, 117, 200));
    rig_activate(rig, "undo");
    assert_black(rig_pixel(rig, 117, 200));
}

SCU_TEST(a_curve_is_tapped_out_and_its_nodes_are_edited)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "shapes");
    rig_set(rig, "tool", "kind", "3");
    tap(rig, 100, 200);
    tap(rig, 200, 100);
    tap(rig, 500, 380);
    rig_activate(rig, "undo");
    tap(rig, 300, 200);
    tap(rig, 200, 300);
    tap(rig, 100, 200);
    g_assert_true(figure_of(rig, "Shapes 1", 1)->closed);
    assert_black(rig_pixel(rig, 270, 129));

    RIG_DRAG(rig, {271, 129}, {320, 80});
    g_assert_cmpint(figure_of(rig, "Shapes 1", 1)->nodes->len, ==, 5);
    assert_black(rig_pixel(rig, 319, 80));
    rig_press(rig, "tool", "remove-point");
    tap(rig, 200, 300);
    RIG_DRAG(rig, {145, 300}, {145, 355});
    const ScuNode *node = scu_figure_node(figure_of(rig, "Shapes 1", 1), 3);
    g_assert_cmpfloat_with_epsilon(node->out.y, 55, 0.01);
    g_assert_cmpfloat_with_epsilon(point_cross(node->in, node->out), 0, 1e-6);
}

SCU_TEST(panels_are_cut_level_and_a_tap_turns_to_one)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "panels");
    RIG_DRAG(rig, {300, 5}, {303, 200}, {306, 395});
    g_assert_cmpfloat(scu_figure_node(figure_of(rig, "Border", 1), 1)->at.x, ==,
                      scu_figure_node(figure_of(rig, "Border", 1), 2)->at.x);
    rig_set(rig, "tool", "mode", "1");
    RIG_DRAG(rig, {300, 200}, {200, 210});
    tap(rig, 400, 200);
    rig_activate(rig, "done");
    RIG_DRAG(rig, {5, 200}, {300, 200}, {595, 200});
    assert_white(rig_pixel(rig, 100, 200));
    assert_white(rig_pixel(rig, 200, 200));
    assert_black(rig_pixel(rig, 300, 200));
    assert_white(rig_pixel(rig, 590, 200));
}

SCU_TEST(a_stroke_in_another_panel_says_why_it_does_not_show)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'panel.cut', 'from': [300, 0], 'to': [300, 400]}");
    RIG_DRAG(rig, {400, 200}, {300, 200}, {200, 200});
    g_assert_null(rig_panel(rig, "notice"));
    RIG_DRAG(rig, {400, 200}, {450, 200}, {500, 200});
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "notice", "text"), "value"), ==,
                    "This layer only shows in Panel 1");
}

SCU_TEST(a_reference_in_another_panel_does_not_take_the_edges_from_this_one)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'panel.add', 'rect': [20, 20, 200, 360]}");
    rig_run(rig, "{'op': 'layer.set', 'reference': true}");
    rig_run(rig, "{'op': 'panel.add', 'rect': [300, 20, 200, 360]}");
    RIG_DRAG(rig, {280, 200}, {400, 200}, {520, 200});
    rig_activate(rig, "fill");
    tap(rig, 400, 100);
    assert_black(rig_pixel(rig, 400, 100));
    assert_white(rig_pixel(rig, 400, 300));
}

#ifndef __EMSCRIPTEN__
SCU_TEST(a_balloon_grows_as_it_is_typed_in_and_its_tail_is_dragged)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "balloons");
    tap(rig, 300, 150);
    double width = figure_of(rig, "Balloons", 1)->rect[2];
    rig_set(rig, "tool", "insert", "{'text': 'Who goes?'}");
    tap(rig, 580, 380);
    const ScuFigure *balloon = figure_of(rig, "Balloons", 1);
    g_assert_cmpfloat(balloon->rect[2], >, 1.5 * width);
    ScuPoint tip = balloon->tails[0].tip;
    RIG_DRAG(rig, tip, {tip.x + 100, tip.y + 40});
    g_assert_cmpfloat_with_epsilon(figure_of(rig, "Balloons", 1)->tails[0].tip.x, tip.x + 100,
                                   1e-6);
    double x = scu_layer_text(layer_named(rig, "Who goes?"))->x;
    RIG_DRAG(rig, {300, 150}, {250, 150});
    g_assert_cmpfloat_with_epsilon(scu_layer_text(layer_named(rig, "Who goes?"))->x, x - 50, 1e-6);
}
#endif

SCU_TEST(a_selection_is_outlined_from_its_menu)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "select");
    rig_run(rig, "{'op': 'select.rect', 'rect': [100, 100, 200, 100]}");
    rig_set(rig, "tool", "outline", "8");
    assert_black(rig_pixel(rig, 96, 96));
    assert_white(rig_pixel(rig, 104, 104));
}

SCU_TEST(a_ruler_is_followed_at_once_and_escape_puts_the_guides_back)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "guides");
    rig_set(rig, "tool", "kind", "%d", SCU_GUIDES_RADIAL);
    RIG_DRAG(rig, {300, 200}, {100, 100});
    rig_activate(rig, "done");
    RIG_DRAG(rig, {500, 300}, {400, 280}, {300, 180});
    assert_black(rig_pixel(rig, 400, 250));
    rig_activate(rig, "guides");
    rig_set(rig, "tool", "kind", "%d", SCU_GUIDES_CURVE);
    rig_activate(rig, "cancel");
    g_assert_cmpint(scu_editor_canvas(rig->editor)->guides.kind, ==, SCU_GUIDES_RADIAL);
    g_assert_cmpfloat(scu_editor_canvas(rig->editor)->guides.origin.x, ==, 100);
}

static ScuPoint random_place(void)
{
    return (ScuPoint){50.0 * g_test_rand_int_range(0, 12), 50.0 * g_test_rand_int_range(0, 8)};
}

static void work_random_control(Rig *rig)
{
    json_object *controls = json_object_object_get(rig_panel(rig, "tool"), "controls");
    if (scu_json_length(controls) < 2)
        return;
    json_object *control = json_object_array_get_idx(
        controls, g_test_rand_int_range(0, scu_json_length(controls) - 1));
    g_autofree char *name = g_strdup(scu_json_get_text(control, "name"));
    const char *type = scu_json_get_text(control, "type");
    if (scu_json_get_bool(control, "hidden") || scu_json_get_bool(control, "disabled"))
        return;
    if (g_str_equal(type, "choice") || g_str_equal(type, "slider"))
        rig_set(rig, "tool", name, "%d", g_test_rand_int_range(0, 3 + g_str_equal(name, "kind")));
    else if (g_str_equal(type, "button") || g_str_equal(type, "toggle"))
        rig_press(rig, "tool", name);
}

SCU_TEST(random_use_of_the_three_tools_can_all_be_undone)
{
    static const char *const tools[] = {"shapes", "panels", "balloons"};
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(json_object) before = rig_ask(rig, "{'op': 'hash'}");
    int steps = rig_steps(rig);
    for (int i = 0; i < 360; i++) {
        if (!rig_is_on(rig, tools[i / 40 % 3]) && (i % 40 == 0 || !rig_is_on(rig, "text")))
            rig_activate(rig, tools[i / 40 % 3]);
        int choice = g_test_rand_int_range(0, 10);
        if (choice < 3)
            RIG_DRAG(rig, random_place());
        else if (choice < 7)
            RIG_DRAG(rig, random_place(), random_place());
        else if (choice < 9)
            work_random_control(rig);
        else if (rig_steps(rig) > steps)
            rig_activate(rig, "undo");
        rig_wait(rig, 0.04);
        g_free(rig_take_problem(rig));
    }
    rig_activate(rig, "done");
    g_assert_cmpint(rig_steps(rig), >, steps + 30);
    while (rig_steps(rig) > steps)
        rig_run(rig, "{'op': 'undo'}");
    g_autoptr(json_object) after = rig_ask(rig, "{'op': 'hash'}");
    g_assert_true(json_object_equal(before, after));
}

/* --- Being asked before a live layer becomes paint --- */

static Rig *rig_with_shape(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'shape.add', 'rect': [100, 100, 200, 100], 'fill': '#ff0000'}");
    return rig;
}

SCU_TEST(a_stroke_asks_first)
{
    g_autoptr(Rig) rig = rig_with_shape();
    RIG_DRAG(rig, {50, 300}, {150, 300});
    assert_white(rig_pixel(rig, 100, 300));
    rig_press(rig, "question", "new-layer");
    RIG_DRAG(rig, {50, 300}, {150, 300});
    assert_black(rig_pixel(rig, 100, 300));
    g_assert_cmpint(layer_named(rig, "Shapes 1")->kind, ==, SCU_LAYER_SHAPES);
}

SCU_TEST(a_command_asks_first_and_then_runs)
{
    g_autoptr(Rig) rig = rig_with_shape();
    int steps = rig_steps(rig);
    rig_activate(rig, "layer-fill");
    rig_press(rig, "question", "cancel");
    g_assert_cmpint(rig_steps(rig), ==, steps);
    rig_activate(rig, "layer-fill");
    rig_press(rig, "question", "rasterize");
    assert_black(rig_pixel(rig, 20, 20));
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
    rig_activate(rig, "undo");
    rig_activate(rig, "layer-fill");
    rig_press(rig, "question", "new-layer");
    assert_black(rig_pixel(rig, 20, 20));
    g_assert_cmpint(layer_named(rig, "Shapes 1")->kind, ==, SCU_LAYER_SHAPES);
}

SCU_TEST(a_preview_asks_once)
{
    g_autoptr(Rig) rig = rig_with_shape();
    rig_activate(rig, "gradient");
    ScuInput last = rig_hold(rig, (ScuInput){0}, RIG_POINTS({0, 200}, {300, 200}));
    rig_wait(rig, 0.2);
    g_assert_null(rig_panel(rig, "question"));
    rig_let_go(rig, last);
    rig_wait(rig, 0.2);
    rig_press(rig, "question", "cancel");
    rig_activate(rig, "done");
    g_assert_null(rig_panel(rig, "question"));

    rig_activate(rig, "gradient");
    RIG_DRAG(rig, {0, 200}, {300, 200}, {600, 200});
    rig_wait(rig, 0.2);
    rig_press(rig, "question", "rasterize");
    assert_black(rig_shown(rig, 1, 20));
    RIG_DRAG(rig, {600, 200}, {500, 200});
    rig_activate(rig, "done");
    g_assert_null(rig_panel(rig, "question"));
    assert_black(rig_pixel(rig, 1, 20));
    g_assert_cmpint(layer_named(rig, "Shapes 1")->kind, ==, SCU_LAYER_PAINT);
}
