/* Wet paint through the rest of the program. */
#include "wet/measure.h"

static const ScuRect sheet = {0, 0, 384, 256}, wash = {60, 60, 120, 80};

static ScuSession *with_wash(const char *brush)
{
    ScuSession *session = test_session(sheet.width, sheet.height);
    wet_area(session, brush, BLUE, wash);
    return session;
}

SCU_TEST(a_selection_is_masking_fluid)
{
    g_autoptr(ScuSession) session = with_wash("wash");
    test_run(session, "{'op':'paint.tilt','tilt':[1,0]}");
    const ScuRect outside = {122, 0, 262, 256};
    double before = mean_density(session, SCU_G, outside);
    test_run(session, "{'op':'select.rect','rect':[0,0,122,256]}");
    wet_drop(session, "wash", RED, (ScuPoint){115, 100});
    let_flow(session, 3);
    g_assert_cmpfloat(mean_density(session, SCU_G, outside), ==, before);
    g_assert_cmpfloat(mean_density(session, SCU_G, (ScuRect){116, 90, 6, 20}), >, 1.2);
}

SCU_TEST(alpha_lock_keeps_the_alpha)
{
    g_autoptr(ScuSession) session = test_session(sheet.width, sheet.height);
    test_run(session, "{'op':'select.rect','rect':[100,0,50,256]}");
    test_run(session, "{'op':'layer.fill','color':'#ffffff80'}");
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'layer.set','alpha_lock':true}");
    double alpha = test_pixel(session, "layer", 120, 100).a;
    wet_area(session, "wash", BLUE, wash);
    let_flow(session, 1);
    g_assert_cmpfloat(test_pixel(session, "layer", 120, 100).a, ==, alpha);
    g_assert_cmpfloat(test_pixel(session, "layer", 120, 100).r, <, 0.6);
    g_assert_cmpfloat(test_pixel(session, "layer", 99, 100).a, ==, 0);
    test_run(session, "{'op':'layer.set','alpha_lock':false}");
    g_assert_false(is_wet(session));
}

SCU_TEST(a_mask_takes_the_paint_and_no_water)
{
    g_autoptr(ScuSession) session = test_session(sheet.width, sheet.height);
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'mask.add'}");
    wet_area(session, "wash", "#000000", wash);
    g_assert_false(is_wet(session));
    g_assert_cmpfloat(test_pixel(session, "canvas", 120, 100).a, <, 0.6);
}

SCU_TEST(every_copy_of_a_symmetric_stroke_is_wet)
{
    g_autoptr(ScuSession) session = test_session(sheet.width, sheet.height);
    wet_line(session, "water", BLUE, (ScuPoint){70, 80}, (ScuPoint){70, 170},
             "'symmetry':'vertical',");
    wet_line(session, "wash", BLUE, (ScuPoint){70, 120}, (ScuPoint){70, 130},
             "'radius':12,'symmetry':'vertical',");
    let_flow(session, 3);
    g_assert_cmpfloat(mean_density(session, SCU_R, (ScuRect){60, 148, 20, 6}), >, 0.02);
    g_assert_cmpfloat(mean_density(session, SCU_R, (ScuRect){304, 148, 20, 6}), >, 0.02);
}

SCU_TEST(what_another_edit_changes_stays_as_it_left_it)
{
    static const char *const edits[] = {
        "{'op':'layer.clear'}",
        "{'op':'layer.fill','color':'#00ff00'}",
        "{'op':'adjust.invert'}",
        "{'op':'stroke','brush':'erase/hard','radius':90,'points':[[0,110,99,1],[0,130,99,1]]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(ScuSession) session = with_wash("wash");
        test_run(session, "{'op':'select.rect','rect':[105,85,30,30]}");
        test_run(session, "%s", edits[i]);
        test_run(session, "{'op':'select.none'}");
        double edited = mean_density(session, SCU_R, around(120, 100));
        double beside = mean_density(session, SCU_R, around(70, 70));
        let_flow(session, 1);
        g_assert_cmpfloat(mean_density(session, SCU_R, around(120, 100)), ==, edited);
        g_assert_cmpfloat(mean_density(session, SCU_R, around(70, 70)), !=, beside);
    }
}

SCU_TEST(water_goes_with_its_layer_and_its_canvas)
{
    static const struct {
        const char *command;
        ScuPoint drop;
    } moves[] = {
        {"{'op':'transform','matrix':[1,0,157,0,1,31,0,0,1]}", {277, 131}},
        {"{'op':'transform','matrix':[-1,0,384,0,1.3,0.5,0,0,1]}", {264, 130}},
        {"{'op':'canvas.flip','axis':'horizontal'}", {264, 100}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        g_autoptr(ScuSession) session = test_session(sheet.width, sheet.height);
        test_run(session, "{'op':'layer.fill','color':'#ffff80'}");
        wet_area(session, "water", BLUE, wash);
        wet_drop(session, "wash", BLUE, (ScuPoint){120, 100});
        test_run(session, "%s", moves[i].command);
        double blue = mean_density(session, SCU_R, sheet),
               ground = mean_density(session, SCU_B, sheet);
        ScuRect middle = around((int)moves[i].drop.x, (int)moves[i].drop.y);
        double peak = mean_density(session, SCU_R, middle);
        let_flow(session, 2);
        g_assert_cmpfloat(mean_density(session, SCU_R, middle), <, 0.9 * peak);
        g_assert_cmpfloat_with_epsilon(mean_density(session, SCU_R, sheet) / blue, 1, 0.03);
        g_assert_cmpfloat_with_epsilon(mean_density(session, SCU_B, sheet) / ground, 1, 0.01);
        g_assert_cmpfloat(mean_density(session, SCU_R, around(120, 100)), ==, 0);
    }
}

SCU_TEST(a_duplicate_flows_by_itself_and_a_merge_dries)
{
    g_autoptr(ScuSession) session = with_wash("wash");
    test_run(session, "{'op':'layer.duplicate'}");
    double single = mean_density(session, SCU_R, around(120, 100));
    let_flow(session, 0.5);
    g_assert_cmpfloat(mean_density(session, SCU_R, around(120, 100)), !=, single);
    ScuColor shown = test_pixel(session, "canvas", 120, 100);
    test_run(session, "{'op':'layer.merge_down'}");
    g_assert_false(is_wet(session));
    assert_color_near(test_pixel(session, "canvas", 120, 100), shown.r, shown.g, shown.b, shown.a,
                      1e-3);
}

SCU_TEST(a_snapped_stroke_leaves_nothing_of_its_first_path)
{
    g_autoptr(ScuSession) session = test_session(sheet.width, sheet.height);
    g_autoptr(GString) points = g_string_new(NULL);
    for (int i = 0; i <= 30; i++)
        g_string_append_printf(points, "%s[%de-2,%d,%d,1]", i ? "," : "", i, 40 + 10 * i,
                               i == 10 || i == 11 ? 112 : 100);
    test_run(session, "{'op':'stroke','brush':'watercolor/dip-pen','snap':true,'points':[%s]}",
             points->str);
    g_assert_cmpfloat(mean_density(session, SCU_R, (ScuRect){130, 97, 30, 8}), >, 1);
    g_assert_cmpfloat(mean_density(session, SCU_R, (ScuRect){130, 108, 30, 12}), ==, 0);
}
