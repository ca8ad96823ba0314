#include "interact/rig.h"

/* A blue square from 200, 100 to 300, 200, with the panel open. */
static Rig *rig_with_square(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'select.rect', 'rect': [200, 100, 100, 100]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#0000ff'}");
    rig_run(rig, "{'op': 'select.none'}");
    rig_activate(rig, "layers");
    rig_press(rig, "layers", "effects");
    return rig;
}

static bool shows(Rig *rig, const char *control)
{
    return !scu_json_get_bool(rig_control(rig, "effects", control), "hidden");
}

SCU_TEST(a_drag_shows_at_once_and_is_one_undo_step)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_press(rig, "effects", "outline");
    assert_black(rig_pixel(rig, 198, 150));
    int steps = rig_steps(rig);
    rig_set(rig, "effects", "size", "{'position': 0.3, 'held': true}");
    rig_set(rig, "effects", "size", "{'position': 0.6, 'held': true}");
    assert_black(rig_shown(rig, 180, 150));
    assert_white(rig_pixel(rig, 180, 150));
    rig_set(rig, "effects", "size", "{'position': 0.6}");
    assert_black(rig_pixel(rig, 180, 150));
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
    rig_set(rig, "effects", "size", "{'position': 0.1, 'held': true}");
    rig_key(rig, "Escape", 0);
    rig_set(rig, "effects", "size", "{'position': 0.1}");
    assert_black(rig_shown(rig, 180, 150));
    rig_activate(rig, "undo");
    g_assert_cmpfloat(scu_json_get_number(rig_control(rig, "effects", "size"), "value"), ==, 3);
}

SCU_TEST(every_kind_can_be_added_and_shows_its_own_settings)
{
    static const char *const kinds[][3] = {
        {"outline", "position", "angle"},
        {"drop_shadow", "knocked_out", "range"},
        {"inner_shadow", "distance", "knocked_out"},
        {"outer_glow", "range", "from_center"},
        {"inner_glow", "from_center", "distance"},
        {"color_overlay", "color", "size"},
        {"gradient_overlay", "last-stop", "color"},
        {"pattern_overlay", "pattern-scale", "scale"},
        {"bevel", "shadow_color", "texture_depth"},
        {"satin", "invert", "noise"},
        {"screentone", "lpi", "opacity"},
        {"tint", "color", "lpi"},
    };
    g_autoptr(Rig) rig = rig_with_square();
    g_assert_false(shows(rig, "opacity"));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        rig_press(rig, "effects", kinds[i][0]);
        g_assert_true(shows(rig, kinds[i][1]));
        g_assert_false(shows(rig, kinds[i][2]));
    }
    rig_set(rig, "effects", "effect", "0");
    g_assert_true(shows(rig, "position"));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        rig_press(rig, "effects", "remove");
    assert_color_near(rig_pixel(rig, 250, 150), 0, 0, 1, 1, 0);
}

SCU_TEST(a_swatch_takes_the_present_colour_and_the_row_is_marked)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_press(rig, "effects", "outline");
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){1, 0, 0, 1});
    rig_press(rig, "effects", "color");
    assert_color_near(rig_pixel(rig, 198, 150), 1, 0, 0, 1, 0);
    rig_activate(rig, "layers");
    g_autoptr(json_object) rows = rig_request(rig, "layers", "rows", "{'first': 0, 'count': 1}");
    g_assert_true(scu_json_get_bool(json_object_array_get_idx(rows, 0), "effects"));
    rig_activate(rig, "effects-apply");
    assert_color_near(rig_pixel(rig, 198, 150), 1, 0, 0, 1, 0);
    g_autoptr(json_object) after = rig_request(rig, "layers", "rows", "{'first': 0, 'count': 1}");
    g_assert_false(scu_json_get_bool(json_object_array_get_idx(after, 0), "effects"));
}

SCU_TEST(a_change_that_is_refused_goes_back)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "layer-lock");
    rig_press(rig, "effects", "satin");
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_nonnull(problem);
    g_assert_false(shows(rig, "size"));
}

SCU_TEST(blue_pencil_and_draft_are_switches_in_the_menu)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "layer-tint");
    g_assert_cmpfloat(rig_pixel(rig, 250, 150).g, >, 0.6);
    rig_activate(rig, "layer-draft");
    rig_activate(rig, "layer-tint");
    assert_color_near(rig_shown(rig, 250, 150), 0, 0, 1, 1, 0);
    rig_activate(rig, "layers");
    g_autoptr(json_object) rows = rig_request(rig, "layers", "rows", "{'first': 0, 'count': 1}");
    g_assert_cmpstr(scu_json_get_text(json_object_array_get_idx(rows, 0), "details"), ==, "Draft");
}

SCU_TEST(the_blending_options_have_controls)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_activate(rig, "blending");
    rig_set(rig, "blending", "green", "false");
    assert_color_near(rig_pixel(rig, 250, 150), 0, 1, 1, 1, 0);

    int steps = rig_steps(rig);
    rig_set(rig, "blending", "if-side", "1");
    rig_set(rig, "blending", "if-ends", "{'position': 0.5, 'held': true}");
    assert_white(rig_shown(rig, 250, 150));
    rig_set(rig, "blending", "if-ends", "{'position': 0.5}");
    assert_white(rig_pixel(rig, 250, 150));
    g_assert_cmpint(rig_steps(rig), ==, steps + 1);
    g_assert_cmpfloat(scu_json_get_number(rig_control(rig, "blending", "if-fades"), "value"), ==,
                      0.5);

    rig_press(rig, "blending", "reset");
    rig_set(rig, "blending", "fill-opacity", "0.5");
    rig_press(rig, "blending", "linear-light");
    assert_color_near(rig_pixel(rig, 250, 150), 0.735, 0.735, 1, 1, 0.003);
}

SCU_TEST(the_panel_opens_at_an_effect_that_shows)
{
    g_autoptr(Rig) rig = rig_with_square();
    rig_run(rig, "{'op': 'layer.set', 'effects': [{'kind': 'satin', 'enabled': false}, "
                 "{'kind': 'outline'}]}");
    rig_run(rig, "{'op': 'layer.duplicate'}");
    g_assert_true(shows(rig, "position"));
}

SCU_TEST(a_screentone_says_what_it_is_drawn_as)
{
    static const struct {
        int dpi;
        const char *text;
    } notes[] = {{300, "Drawn as 53 lines an inch at 45°"},
                 {600, "Drawn as 61 lines an inch at 45°"},
                 {72, "Too fine for this canvas, so drawn as grey"}};
    g_autoptr(Rig) rig = rig_with_square();
    g_assert_false(shows(rig, "screen-note"));
    rig_press(rig, "effects", "screentone");
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        rig_run(rig, "{'op': 'canvas.dpi', 'dpi': %d}", notes[i].dpi);
        g_assert_cmpstr(scu_json_get_text(rig_control(rig, "effects", "screen-note"), "title"), ==,
                        notes[i].text);
    }
}
