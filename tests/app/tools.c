/* The tools, each used once or twice as a painter would. */
#include "animation/player.h"
#include "app/dialogs.h"
#include "support/test.h"
#include "widgets/slider.h"

static Rig *rig_with_square(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'select.rect', 'rect': [100, 100, 100, 60]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_run(rig, "{'op': 'select.none'}");
    g_object_set(rig->settings, "transform-snaps", FALSE, NULL);
    return rig;
}

#define assert_red(color) assert_color_near(color, 1, 0, 0, 1, 0.02)

static void assert_bounds(Rig *rig, const char *op, double x, double y, double width, double height,
                          double slack)
{
    g_autoptr(json_object) reply = rig_ask(rig, "{'op': %s}", op);
    const double expected[] = {x, y, width, height};
    double bounds[4];
    g_assert_true(studio_json_read_numbers(json_object_object_get(reply, "rect"), bounds, 4));
    for (int i = 0; i < 4; i++)
        g_assert_cmpfloat(fabs(bounds[i] - expected[i]), <=, slack);
}

SCU_TEST(each_kind_of_selection)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "select");
    RIG_DRAG(rig, {300, 50}, {400, 50}, {350, 150});
    assert_bounds(rig, "select.bounds", 300, 50, 100, 100, 1);

    rig_click(rig, rig_find("Polygon"));
    const ScuPoint corners[] = {{50, 200}, {250, 220}, {100, 300}, {50, 200}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        RIG_DRAG(rig, corners[i]);
    assert_bounds(rig, "select.bounds", 50, 200, 200, 100, 1);

    rig_click(rig, rig_find("Ellipse"));
    rig_drag(rig, (StudioInput){.keys = GDK_SHIFT_MASK}, (ScuPoint[]){{400, 320}, {300, 220}}, 2);
    assert_bounds(rig, "select.bounds", 50, 200, 350, 120, 1);
    RIG_DRAG(rig, {500, 50});
    g_assert_false(studio_has_selection(rig));

    rig_click(rig, rig_find("Magic Wand"));
    RIG_DRAG(rig, {150, 130});
    assert_bounds(rig, "select.bounds", 100, 100, 100, 60, 2);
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
    rig_keys(rig, "Right shift+Down");
    rig_activate(rig, "done");
    assert_bounds(rig, "transform.bounds", 141, 130, 200, 120, 3);
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
}

SCU_TEST(flips_and_quarter_turns_lose_nothing)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {200, 150}, {331, 210}, {260, 240});
    g_autoptr(json_object) before = rig_ask(rig, "{'op': 'transform.bounds'}");
    double rect[4];
    studio_json_read_numbers(json_object_object_get(before, "rect"), rect, 4);
    rig_activate(rig, "transform");
    rig_click(rig, rig_find("Turn a Quarter"));
    rig_click(rig, rig_find("Flip Left to Right"));
    rig_activate(rig, "done");
    g_autoptr(json_object) after = rig_ask(rig, "{'op': 'transform.bounds'}");
    double turned[4];
    studio_json_read_numbers(json_object_object_get(after, "rect"), turned, 4);
    g_assert_cmpfloat(turned[2], ==, rect[3]);
    g_assert_cmpfloat(turned[3], ==, rect[2]);
}

SCU_TEST(distort_warp_snap_and_cancel)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "transform");
    rig_click(rig, rig_find("Distort"));
    RIG_DRAG(rig, {200, 160}, {280, 240});
    assert_red(rig_shown(rig, 240, 205));
    rig_keys(rig, "Escape");
    assert_white(rig_shown(rig, 240, 205));

    rig_activate(rig, "transform");
    rig_click(rig, rig_find("Warp"));
    RIG_DRAG(rig, {133, 160}, {133, 220});
    rig_activate(rig, "done");
    assert_red(rig_pixel(rig, 133, 200));
    rig_activate(rig, "undo");

    g_object_set(rig->settings, "transform-snaps", TRUE, NULL);
    rig_activate(rig, "transform");
    RIG_DRAG(rig, {130, 130}, {276, 204});
    rig_activate(rig, "paint");
    assert_bounds(rig, "transform.bounds", 250, 170, 100, 60, 0);
}

SCU_TEST(sliding_sets_a_fills_threshold)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ffffff'}");
    rig_run(rig, "{'op': 'select.rect', 'rect': [300, 0, 300, 400]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#808080'}");
    rig_run(rig, "{'op': 'select.none'}");
    rig_activate(rig, "fill");
    RIG_DRAG(rig, {50, 100});
    assert_black(rig_pixel(rig, 200, 100));
    assert_color_near(rig_pixel(rig, 500, 100), 0.5, 0.5, 0.5, 1, 0.01);
    rig_activate(rig, "undo");
    RIG_DRAG(rig, {50, 100}, {250, 100});
    assert_black(rig_pixel(rig, 500, 100));
}

SCU_TEST(an_adjustment_previews_and_then_commits)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "adjust-hsb");
    RIG_DRAG(rig, {200, 300}, {500, 300}); /* a third of the way round */
    assert_color_near(rig_shown(rig, 150, 130), 0, 1, 0, 1, 0.02);
    assert_red(rig_pixel(rig, 150, 130));
    rig_activate(rig, "layer-add");
    assert_color_near(rig_pixel(rig, 150, 130), 0, 1, 0, 1, 0.02);
}

static char *hash_of(Rig *rig)
{
    g_autoptr(json_object) reply = rig_ask(rig, "{'op': 'hash'}");
    return g_strdup(studio_json_text(reply, "hash"));
}

SCU_TEST(every_adjustment_changes_the_painting)
{
    static const char *const tools[] = {
        "blur",     "motion-blur",         "sharpen",       "noise",         "liquify",
        "gradient", "adjust-gradient-map", "adjust-curves", "adjust-balance"};
    g_autoptr(Rig) rig = rig_with_square();
    rig_run(rig, "{'op': 'adjust.hsb', 'saturation': -0.6}");
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autofree char *before = hash_of(rig);
        rig_activate(rig, tools[i]);
        GtkWidget *curve = rig_find_type(rig->tool, "StudioCurve");
        if (curve || g_str_equal(tools[i], "adjust-balance")) {
            GtkWidget *control = curve ? curve : rig_find_type(rig->tool, "GtkScale");
            rig_mouse_drag(rig, rig_place_in(control, 0.5, 0.5), rig_place_in(control, 0.8, 0.5));
        } else {
            RIG_DRAG(rig, {150, 130}, {350, 130});
        }
        rig_activate(rig, "done");
        g_autofree char *after = hash_of(rig);
        if (g_str_equal(before, after))
            g_error("%s did nothing", tools[i]);
    }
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

SCU_TEST(crop_by_a_box_and_its_handles)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "crop");
    RIG_DRAG(rig, {100, 100}, {300, 200});
    RIG_DRAG(rig, {300, 150}, {350, 150});
    rig_activate(rig, "done");
    g_assert_cmpint(scu_document_canvas(studio_document(rig))->width, ==, 250);
    g_assert_cmpint(scu_document_canvas(studio_document(rig))->height, ==, 100);
    assert_red(rig_shown(rig, 2, 2));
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
    rig_click(rig, rig_find("Grid"));
    rig_click(rig, rig_find("Follow the Guides"));
    ScuPoint origin = scu_document_canvas(studio_document(rig))->guides.origin;
    RIG_DRAG(rig, origin, {origin.x + 20, origin.y});
    g_assert_cmpfloat(scu_document_canvas(studio_document(rig))->guides.origin.x, ==,
                      origin.x + 20);
    rig_activate(rig, "done");
    RIG_DRAG(rig, {420, 300}, {580, 330});
    assert_black(rig_pixel(rig, 560, 300));
}

SCU_TEST(an_animation_plays_without_changing_the_painting)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "animation");
    rig_click(rig, rig_find("New Frame"));
    RIG_DRAG(rig, {300, 100}, {400, 100});
    rig_find("Frame 2 of 2");
    int steps = rig_steps(rig);
    studio_activate(rig, "play");
    RIG_WAIT_FOR(rig_shown(rig, 150, 130).g < 0.02);
    RIG_WAIT_FOR(rig_shown(rig, 150, 130).g > 0.98);
    RIG_DRAG(rig, {500, 200});
    g_assert_false(studio_is_playing(rig));
    g_assert_cmpint(rig_steps(rig), ==, steps);
    assert_black(rig_shown(rig, 350, 100));
}

SCU_TEST(the_history_slider_goes_back_and_forth)
{
    g_autoptr(Rig) rig = rig_new();
    for (int i = 1; i <= 4; i++)
        RIG_DRAG(rig, {100, 50 * i}, {200, 50 * i});
    rig_activate(rig, "history");
    GtkWidget *scale = rig_find_type(rig_find_type(rig->window, "StudioHistoryPanel"), "GtkScale");
    rig_mouse_drag(rig, rig_place_in(scale, 0.9, 0.5), rig_place_in(scale, 0.26, 0.5));
    g_assert_cmpint(rig_steps(rig), ==, 1);
    rig_find("Stroke · 1 of 4");
    rig_mouse_drag(rig, rig_place_in(scale, 0.26, 0.5), rig_place_in(scale, 0.75, 0.5));
    assert_black(rig_shown(rig, 150, 150));
    assert_white(rig_shown(rig, 150, 200));
}

SCU_TEST(keys_alone_scale_and_turn_a_transform)
{
    g_autoptr(Rig) rig = rig_with_square();
    g_object_set(rig->settings, "transform-snaps", TRUE, NULL);
    rig_keys(rig, "ctrl+t");
    rig_keys(rig, "j j j j j j shift+Right shift+Right Return"); /* the right side */
    assert_bounds(rig, "transform.bounds", 100, 94, 120, 72, 2);

    rig_activate(rig, "undo");
    rig_keys(rig, "ctrl+t");
    rig_keys(rig, "shift+j shift+Right shift+Right shift+Right Return"); /* 27° */
    assert_bounds(rig, "transform.bounds", 92, 81, 116, 98, 3);
}

SCU_TEST(keys_alone_move_symmetry_guides_and_the_clones_source)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "clone");
    rig_keys(rig, "j");
    rig_keys(rig, "--repeat 15 shift+Left");
    rig_keys(rig, "--repeat 7 shift+Up");
    RIG_DRAG(rig, {400, 300}, {560, 300});
    assert_red(rig_pixel(rig, 440, 300));
    assert_white(rig_pixel(rig, 460, 300));

    rig_activate(rig, "symmetry");
    rig_keys(rig, "j");
    rig_keys(rig, "--repeat 9 Right"); /* out of the pull of the middle */
    g_assert_cmpfloat(rig->symmetry.x, ==, 309);

    rig_run(rig, "{'op': 'guides.set', 'kind': 'grid', 'origin': [200, 200]}");
    rig_activate(rig, "guides");
    rig_keys(rig, "j shift+Down");
    g_assert_cmpfloat(scu_document_canvas(studio_document(rig))->guides.origin.y, ==, 210);
}

static GtkWidget *slider_titled(const char *title)
{
    return gtk_widget_get_ancestor(rig_find(title), studio_slider_get_type());
}

static void slide_to(Rig *rig, const char *title, double value)
{
    studio_slider_set_value(slider_titled(title), value);
    g_signal_emit_by_name(slider_titled(title), "changed");
    rig_settle(rig);
}

SCU_TEST(colour_balance_keeps_lightness_unless_told_not_to)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#808080'}");
    rig_activate(rig, "adjust-balance");
    slide_to(rig, "Cyan–Red", 0.5);
    g_assert_cmpfloat(rig_shown(rig, 300, 100).g, <, 0.48);
    press(rig, "Keep Lightness");
    rig_activate(rig, "done");
    g_assert_cmpfloat(rig_pixel(rig, 300, 100).r, >, 0.55);
    g_assert_cmpfloat_with_epsilon(rig_pixel(rig, 300, 100).g, 0.5, 0.01);
}

SCU_TEST(text_wraps_at_a_width)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "text");
    rig_xdotool(rig, "type 'one two one'");
    rig_click(rig, rig_find("Alignment and Spacing"));
    slide_to(rig, "Wrap Width (0 for None)", 120);
    rig_keys(rig, "Escape");
    rig_activate(rig, "done");
    g_autoptr(json_object) reply = rig_ask(rig, "{'op': 'transform.bounds'}");
    double rect[4];
    g_assert_true(studio_json_read_numbers(json_object_object_get(reply, "rect"), rect, 4));
    g_assert_cmpfloat(rect[2], <=, 120);
    g_assert_cmpfloat(rect[3], >, 100);
}

SCU_TEST(an_onion_skin_takes_the_present_colour)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "animation");
    rig_activate(rig, "frame-add");
    studio_kit_set_color(rig->kit, (ScuColor){0, 0, 1, 1});
    rig_click(rig, rig_find("Speed and Onion Skins"));
    rig_click(rig, rig_find("Give Earlier Frames the Present Colour"));
    rig_keys(rig, "Escape");
    ScuColor skin = rig_shown(rig, 150, 130);
    g_assert_cmpfloat(skin.b, >, skin.r + 0.05);
}
