/* Adjustments, and the curve control. */
#include "interact/tools/adjustments.h"
#include "interact/core/curve.h"
#include "interact/square.h"

#define assert_green(color) assert_color_near(color, 0, 1, 0, 1, 0.02)

SCU_TEST(an_adjustment_previews_and_then_commits)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "adjust-hsb");
    RIG_DRAG(rig, {200, 300}, {500, 300}); /* a third of the way round */
    assert_green(rig_shown(rig, 150, 130));
    assert_red(rig_pixel(rig, 150, 130));
    rig_run(rig, "{'op': 'layer.add'}");
    assert_green(rig_pixel(rig, 150, 130));
}

static const char *const adjustments[] = {
    "adjust-hsb", "blur",          "motion-blur",    "sharpen", "noise",
    "liquify",    "adjust-curves", "adjust-balance", "invert",  "adjust-gradient-map"};

static void work_with(Rig *rig, const char *tool)
{
    rig_activate(rig, tool);
    if (g_str_equal(tool, "adjust-curves"))
        rig_set(rig, "tool", "curve", "{'press': [0.8, 0.5]}");
    else if (g_str_equal(tool, "adjust-balance"))
        rig_set(rig, "tool", "cyan-red", "0.6");
    else if (g_str_equal(tool, "text"))
        rig_set(rig, "tool", "insert", "{'text': 'Fox'}");
    else if (!g_str_equal(tool, "invert"))
        RIG_DRAG(rig, {150, 130}, {350, 130});
}

/* Its own pixels, round the square's right edge. */
static char *edge_of(Rig *rig, ScuLayerId layer)
{
    GString *pixels = g_string_new(NULL);
    for (int x = 196; x < 204; x++) {
        g_autoptr(json_object) reply = rig_ask(
            rig, "{'op': 'pixel', 'from': 'layer', 'layer': %u, 'x': %d, 'y': 130}", layer, x);
        g_string_append(pixels, scu_json_text(reply));
    }
    return g_string_free(pixels, false);
}

static void assert_each_adjusts(Rig *rig, const ScuLayerId layers[2])
{
    for (size_t i = 0; i < G_N_ELEMENTS(adjustments); i++) {
        g_autofree char *before = edge_of(rig, layers[0]);
        int steps = rig_steps(rig);
        work_with(rig, adjustments[i]);
        rig_activate(rig, "paint");
        g_assert_cmpint(rig_steps(rig), ==, steps + 1);
        for (int j = 0; j < 2; j++) {
            g_autofree char *after = edge_of(rig, layers[j]);
            if (g_str_equal(before, after))
                g_error("%s did nothing to layer %d", adjustments[i], j);
        }
        rig_activate(rig, "undo");
    }
}

SCU_TEST(every_adjustment_changes_all_chosen_layers_and_all_of_a_group)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_run(rig, "{'op': 'adjust.hsb', 'saturation': -0.6}");
    rig_run(rig, "{'op': 'adjust.blur', 'sigma': 1.5}");
    ScuLayerId layers[2] = {scu_layer_id(scu_editor_active_layer(rig->editor))};
    rig_run(rig, "{'op': 'layer.duplicate'}");
    layers[1] = scu_layer_id(scu_editor_active_layer(rig->editor));
    scu_editor_choose_layers(rig->editor, layers, 2);
    assert_each_adjusts(rig, layers);

    rig_run(rig, "{'op': 'layer.group', 'layers': [%u, %u]}", layers[0], layers[1]);
    g_assert_cmpint(scu_layer_child_count(scu_editor_active_layer(rig->editor)), ==, 2);
    assert_each_adjusts(rig, layers);
}

SCU_TEST(colour_balance_keeps_lightness_unless_told_not_to)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#808080'}");
    rig_activate(rig, "adjust-balance");
    rig_set(rig, "tool", "cyan-red", "0.5");
    g_assert_cmpfloat(rig_shown(rig, 300, 100).g, <, 0.48);
    rig_set(rig, "tool", "range", "'shadows'");
    g_assert_cmpfloat(scu_json_get_number(rig_control(rig, "tool", "cyan-red"), "value"), ==, 0);
    rig_press(rig, "tool", "keep_luminosity");
    rig_activate(rig, "done");
    g_assert_cmpfloat(rig_pixel(rig, 300, 100).r, >, 0.55);
    g_assert_cmpfloat_with_epsilon(rig_pixel(rig, 300, 100).g, 0.5, 0.01);
}

SCU_TEST(a_gradient_maps_stop_takes_the_present_colour)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ffffff'}");
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){0, 1, 0, 1});
    rig_activate(rig, "adjust-gradient-map");
    rig_press(rig, "tool", "stop-0");
    rig_press(rig, "tool", "reverse");
    assert_green(rig_shown(rig, 300, 100));
}

SCU_TEST(each_of_the_other_adjustments_changes_paint_in_one_step)
{
    static const char *const cases[][3] = {
        {"adjust-levels", "black", "2"},
        {"adjust-brightness", "contrast", "0.5"},
        {"adjust-exposure", "gamma", "2"},
        {"adjust-vibrance", "vibrance", "-1"},
        {"adjust-black-white", "lightness", "0"},
        {"adjust-photo-filter", "density", "1"},
        {"adjust-channel-mixer", "constant", "-0.5"},
        {"adjust-selective-color", "black", "0.5"},
        {"adjust-posterize", "levels", "2"},
        {"adjust-threshold", "level", "0.9"},
        {"lightness-to-alpha", "black", "1"},
        {"bloom", "amount", "3"},
        {"chromatic-aberration", "distance", "20"},
    };
    g_autoptr(Rig) rig = rig_with_square();
    rig_run(rig, "{'op': 'adjust.solid', 'color': '#e08060'}");
    ScuLayerId layer = scu_layer_id(scu_editor_active_layer(rig->editor));
    g_autofree char *before = edge_of(rig, layer);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i][0]);
        int steps = rig_steps(rig);
        rig_activate(rig, cases[i][0]);
        rig_set(rig, "tool", cases[i][1], "%f", g_ascii_strtod(cases[i][2], NULL));
        rig_activate(rig, "done");
        g_autofree char *after = edge_of(rig, layer);
        g_assert_cmpstr(after, !=, before);
        g_assert_cmpint(rig_steps(rig), ==, steps + 1);
        rig_activate(rig, "undo");
    }
}

/* --- Adjustment and fill layers --- */

static json_object *top_row(Rig *rig)
{
    g_autoptr(json_object) rows = rig_request(rig, "layers", "rows", "{'first': 0, 'count': 1}");
    return json_object_get(json_object_array_get_idx(rows, 0));
}

static void tap_top_picture(Rig *rig)
{
    if (!rig_panel(rig, "layers"))
        rig_activate(rig, "layers");
    g_autoptr(json_object) row = top_row(rig);
    rig_set(rig, "layers", "click", "{'id': %d, 'part': 'picture'}", scu_json_get_int(row, "id"));
}

SCU_TEST(an_adjustment_layer_is_added_and_changed_again_with_its_tool)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "layers");
    rig_press(rig, "layers", "new-hue_saturation");
    rig_set(rig, "tool", "range", "'reds'");
    rig_set(rig, "tool", "hue", "120");
    assert_green(rig_shown(rig, 150, 130));
    rig_activate(rig, "done");
    assert_green(rig_pixel(rig, 150, 130));

    tap_top_picture(rig);
    rig_set(rig, "tool", "range", "'reds'");
    g_assert_cmpfloat(scu_json_get_number(rig_control(rig, "tool", "hue"), "value"), ==, 120);
    rig_set(rig, "tool", "hue", "-120");
    rig_activate(rig, "cancel");
    assert_green(rig_shown(rig, 150, 130));

    RIG_DRAG(rig, {120, 130}, {180, 130});
    assert_red(rig_pixel(rig, 150, 130));
    rig_activate(rig, "layers");
    g_autoptr(json_object) row = top_row(rig);
    g_assert_cmpstr(scu_json_get_text(row, "details"), ==, "Hue and Saturation");
    g_assert_cmpstr(scu_json_get_text(row, "icon"), ==, "hue");
    g_assert_true(scu_json_get_bool(row, "maskActive"));
}

SCU_TEST(an_adjustment_is_painted_on_with_the_brush)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "adjust-hsb");
    rig_set(rig, "tool", "hue", "120");
    rig_press(rig, "tool", "paint-on");
    assert_red(rig_shown(rig, 150, 130));
    RIG_DRAG(rig, {120, 130}, {280, 130});
    assert_green(rig_pixel(rig, 150, 130));
    assert_red(rig_pixel(rig, 150, 110));
    assert_white(rig_pixel(rig, 250, 130));
}

SCU_TEST(every_kind_of_layer_opens_its_tool_and_is_left_as_it_was)
{
    g_autoptr(Rig) rig = rig_with_square();
    g_autofree char *pattern = test_path("pattern.png");
    rig_run(rig, "{'op': 'export', 'path': %s}", pattern);
    for (const ScuControl *item = scu_new_adjustment_items; item->name; item++) {
        g_test_message("%s", item->name);
        int steps = rig_steps(rig);
        if (!rig_panel(rig, "layers"))
            rig_activate(rig, "layers");
        rig_press(rig, "layers", item->name);
        if (g_str_equal(item->name, "new-pattern"))
            rig_choose_file(rig, pattern);
        g_assert_true(scu_layer_has_settings(scu_editor_active_layer(rig->editor)));
        g_assert_cmpint(rig_is_on(rig, "paint"), ==, g_str_equal(item->name, "new-invert"));
        rig_activate(rig, "undo");
        g_assert_cmpint(rig_steps(rig), ==, steps);
        g_assert_true(rig_is_on(rig, "paint"));
    }
}

SCU_TEST(curves_and_gradients_keep_what_is_not_touched)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_run(rig, "{'op': 'layer.add', 'adjustment': {'kind': 'curves', 'red': [[0, 0], [1, 0]]}}");
    tap_top_picture(rig);
    rig_set(rig, "tool", "channel", "'green'");
    rig_set(rig, "tool", "curve", "{'press': [0, 1]}");
    rig_activate(rig, "done");
    assert_green(rig_pixel(rig, 150, 130));

    rig_run(rig, "{'op': 'layer.add', 'adjustment': {'kind': 'gradient', 'from': [0, 0], 'to': "
                 "[9, 0], 'stops': [[0, '#ff0000'], [1, '#00ff00']]}}");
    tap_top_picture(rig);
    RIG_DRAG(rig, {300, 200}, {400, 200});
    rig_activate(rig, "done");
    assert_red(rig_pixel(rig, 150, 130));
    assert_green(rig_pixel(rig, 450, 130));
}

/* --- Work in an open tool is durable --- */

/* What a crash now would leave: a copy of the painting's files as they are. NULL while a write
 * makes the copy unreadable. */
static char *hash_after_a_crash(const char *path)
{
    static int copies;
    g_autofree char *copy = g_strdup_printf("%s.%d.scumble", path, copies++);
    for (const char *const *suffix = (const char *const[]){"", "-wal", NULL}; *suffix; suffix++) {
        g_autofree char *from = g_strconcat(path, *suffix, NULL), *bytes = NULL;
        g_autofree char *to = g_strconcat(copy, *suffix, NULL);
        gsize size = 0;
        if (g_file_get_contents(from, &bytes, &size, NULL))
            g_assert_true(g_file_set_contents(to, bytes, (gssize)size, NULL));
    }
    g_autoptr(ScuSession) session = test_session(1, 1);
    g_autoptr(json_object) open = scu_json_format("{'op': 'open', 'path': %s}", copy);
    g_autoptr(json_object) reply = scu_session_call(session, open, NULL, NULL);
    return reply ? test_hash(session) : NULL;
}

SCU_TEST(work_in_an_open_tool_survives_a_crash)
{
    static const char *const tools[] = {"liquify", "transform", "gradient", "text", "blur"};
    g_autoptr(Rig) rig = rig_with_square();
    g_autofree char *path = test_path("open.scumble");
    rig_run(rig, "{'op': 'save', 'path': %s, 'autosave': true}", path);
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autofree char *before = hash_of(rig);
        work_with(rig, tools[i]);
        rig_activate(rig, "done");
        g_autofree char *done = hash_of(rig);
        g_assert_cmpstr(before, !=, done);
        rig_activate(rig, "undo");
        rig_run(rig, "{'op': 'save'}");

        work_with(rig, tools[i]);
        gint64 deadline = g_get_monotonic_time() + 30L * G_USEC_PER_SEC;
        for (bool is_kept = false; !is_kept; g_usleep(G_USEC_PER_SEC / 20)) {
            g_assert_cmpint(g_get_monotonic_time(), <, deadline);
            rig_wait(rig, 0.05);
            g_autofree char *left = hash_after_a_crash(path);
            is_kept = g_strcmp0(left, done) == 0;
        }
        rig_activate(rig, "cancel");
    }
}

/* --- The curve control --- */

static bool give(ScuCurveEditor *curve, const char *input)
{
    g_autoptr(json_object) json = json_tokener_parse(input);
    return scu_curve_editor_take(curve, json);
}

SCU_TEST(a_curves_points_are_added_kept_in_order_and_removed)
{
    ScuCurveEditor curve = {SCU_CURVE_SMOOTH};
    scu_curve_editor_set(&curve, (ScuPoint[]){{0, 0}, {1, 1}}, 2);
    g_assert_true(give(&curve, "{'press': [0.5, 0.7], 'reach': 0.05, 'held': true}"));
    g_assert_cmpint(curve.count, ==, 3);
    give(&curve, "{'drag': [1.4, 1.1], 'held': true}");
    g_assert_cmpfloat(curve.points[1].x, <, 1);
    g_assert_cmpfloat(curve.points[1].y, ==, 1);
    give(&curve, "{'drag': [0.5, 1.4], 'held': true}");
    g_assert_cmpint(curve.count, ==, 2);
    g_assert_false(give(&curve, "{'drag': [0.5, 0.5], 'held': true}"));

    give(&curve, "{'press': [0.03, 0.2], 'reach': 0.05, 'held': true}");
    give(&curve, "{'drag': [0.03, -3], 'held': true}");
    g_assert_cmpint(curve.count, ==, 2);
}

SCU_TEST(posts_move_only_up_and_down)
{
    ScuCurveEditor curve = {0};
    double levels[SCU_CURVE_LEVELS] = {0, 0.25, 0.5, 0.75, 1};
    scu_curve_editor_set_levels(&curve, levels);
    give(&curve, "{'press': [0.4, 0.9]}");
    give(&curve, "{'arrow': [1, -1]}");
    scu_curve_editor_get_levels(&curve, levels);
    g_assert_cmpint(curve.count, ==, SCU_CURVE_LEVELS);
    g_assert_cmpfloat(curve.points[2].x, ==, 0.5);
    g_assert_cmpfloat(levels[2], ==, 0.9);
    g_assert_cmpfloat_with_epsilon(levels[3], 0.73, 1e-9);
}
