#include "shapes/panels.h"
#include "shapes/measures.h"

#include <scumble/json.h>

static ScuSession *page(void)
{
    ScuSession *session = test_session(600, 800);
    test_run(session, "{'op':'panel.add','rect':[50,50,500,700],'width':6}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    return session;
}

static double picture_area(ScuSession *session, int channel)
{
    g_autoptr(ScuTileMap) picture = fixture_picture(test_document(session));
    return channel_area(picture, channel);
}

/* How much of a column or a row of the picture is clear, between two places. */
static double clear_length(ScuSession *session, bool down, int at, int from, int to)
{
    g_autoptr(ScuTileMap) picture = fixture_picture(test_document(session));
    double length = 0;
    for (int i = from; i < to; i++)
        length += 1 - fixture_channel(picture, down ? at : i, down ? i : at, SCU_A);
    return length;
}

static int panel_count(ScuSession *session)
{
    g_autoptr(GArray) panels = scu_comic_panels(test_document(session));
    return (int)panels->len;
}

SCU_TEST(a_panel_clips_its_layers_under_a_border_with_square_corners)
{
    g_autoptr(ScuSession) session = page();
    assert_near(picture_area(session, SCU_A), 500 * 700, 0.01);
    assert_near(picture_area(session, SCU_R), 488 * 688, 0.01);
    assert_color_near(test_pixel(session, "canvas", 50, 50), 0, 0, 0, 1, 0);
    assert_color_near(test_pixel(session, "canvas", 56, 56), 1, 0, 0, 1, 0);
}

SCU_TEST(gutters_are_even_at_any_slant_and_no_paint_shows_at_their_edges)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'panel.cut','from':[0,300],'to':[600,450],'gutter':24}");
    double upright = 24 * hypot(600, 150) / 600;
    for (int x = 60; x < 550; x += 97)
        assert_near(clear_length(session, true, x, 60, 740), upright, 0.02);
    assert_near(picture_area(session, SCU_A), 500 * (700 - upright), 2);
    for (int y = 360; y < 391; y++)
        assert_near(test_pixel(session, "canvas", 300, y).r, 0, 1e-3);
    assert_as_if_fresh(session);
}

SCU_TEST(a_cut_goes_through_the_panels_that_it_crosses_and_no_others)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'panel.cut','from':[200,400],'to':[260,400],'gutter':20}");
    test_run(session, "{'op':'panel.cut','from':[300,20],'to':[300,440],'gutter':20}");
    g_assert_cmpint(panel_count(session), ==, 3);
    assert_near(clear_length(session, false, 200, 50, 550), 20, 0);
    assert_near(clear_length(session, false, 600, 50, 550), 0, 0);
    test_run(session, "{'op':'panel.cut','from':[0,200],'to':[600,200],'gutter':20}");
    g_assert_cmpint(panel_count(session), ==, 5);
    test_refused(session, "does not go across", "{'op':'panel.cut','from':[0,10],'to':[600,10]}");
    test_refused(session, "does not go across", "{'op':'panel.cut','from':[0,52],'to':[600,52]}");

    /* Each has layers of its own. */
    test_run(session, "{'op':'layer.fill','color':'#0000ff'}");
    assert_near(picture_area(session, SCU_B), (240 - 12) * (140 - 12), 0.01);
    assert_as_if_fresh(session);
}

SCU_TEST(a_gutter_moves_as_one_and_stops_short_of_a_panels_end)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'panel.cut','from':[0,400],'to':[600,400],'gutter':20}");
    test_run(session, "{'op':'panel.cut','from':[260,410],'to':[340,750],'gutter':20}");
    test_run(session, "{'op':'panel.move_edge','near':[100,412],'by':[30,-100]}");
    for (int x = 100; x < 550; x += 400) {
        assert_near(clear_length(session, true, x, 290, 310), 20, 0);
        assert_near(clear_length(session, true, x, 50, 750), 20, 0);
    }
    assert_near(clear_length(session, false, 330, 50, 550), 20 * hypot(80, 340) / 340, 0.02);
    test_run(session, "{'op':'panel.move_edge','near':[100,288],'by':[0,-15],'alone':true}");
    assert_near(clear_length(session, true, 500, 50, 750), 35, 0);
    test_run(session, "{'op':'panel.move_edge','near':[100,275],'by':[0,-900]}");
    assert_near(clear_length(session, true, 500, 50, 750), 35, 0.01);
    assert_near(clear_length(session, true, 500, 50, 70), 0, 0);
    assert_as_if_fresh(session);
}

SCU_TEST(the_mask_follows_a_panel_through_edits_and_transforms)
{
    g_autoptr(ScuSession) session = page();
    test_run(session,
             "{'op':'shape.set','layer':'Border','points':[[100,100],[500,100],[100,400]]}");
    assert_near(picture_area(session, SCU_A), 400 * 300 / 2.0, 1);
    test_run(session, "{'op':'transform.by','layer':'Border','scale':[0.5,1]}");
    assert_near(picture_area(session, SCU_A), 400 * 300 / 4.0, 1);
    test_run(session, "{'op':'transform.by','layer':'Panel 1','rotate':20}");
    test_run(session, "{'op':'canvas.resample','width':1200}");
    assert_near(picture_area(session, SCU_A), 400 * 300, 2);
    assert_as_if_fresh(session);

    /* Only a panel's group lends its mask. */
    test_run(session, "{'op':'layer.group','layers':['Border'],'name':'Other'}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'shape.set','layer':'Border','move':[5,5]}");
    g_assert_null(layer_named(session, "Other")->mask);
}

SCU_TEST(a_crop_leaves_none_of_a_panel_off_the_canvas)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'canvas.crop','rect':[100,100,200,150]}");
    assert_near(channel_area(layer_named(session, "Panel 1")->mask, SCU_A), 200 * 150, 0);
}

SCU_TEST(the_first_panel_fills_the_safe_area)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session,
             "{'op':'new','width':500,'height':700,'bleed':20,'safe':35,'background':null}");
    test_run(session, "{'op':'panel.cut','from':[0,300],'to':[540,300],'gutter':10}");
    double area = channel_area(layer_named(session, "Panel 1")->mask, SCU_A) +
                  channel_area(layer_named(session, "Panel 2")->mask, SCU_A);
    assert_near(area, 430 * (630 - 10), 0);
    assert_near(test_pixel(session, "canvas", 55, 55).a, 1, 0);
    assert_near(test_pixel(session, "canvas", 54, 55).a, 0, 0);
}

SCU_TEST(a_photoshop_file_keeps_panels_as_masked_groups)
{
    g_autoptr(ScuSession) session = page();
    g_autofree char *path = test_path("page.psd");
    test_run(session, "{'op':'panel.cut','from':[0,300],'to':[600,450]}");
    test_run(session, "{'op':'panel.add','rect':[200,200,200,300],'background':'#ffffff'}");
    assert_color_near(test_pixel(session, "canvas", 300, 375), 1, 1, 1, 1, 0);
    g_autoptr(ScuTileMap) before = fixture_picture(test_document(session));
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_autoptr(ScuTileMap) after = fixture_picture(test_document(session));
    g_assert_cmpint(fixture_difference(before, after, (ScuRect){0, 0, 600, 800}), <=,
                    SCU_FIX15_ONE / 128);
    g_assert_true(layer_named(session, "Panel 2")->props.has_mask);
}

/* A level line that overshoots the panel on both sides, and an empty layer over it. */
static ScuSession *panel_with_horizon(const char *border)
{
    ScuSession *session = test_session(600, 800);
    test_run(session, "{'op':'panel.add','rect':[100,100,400,600]%s}", border);
    test_run(session, "{'op':'layer.add','kind':'lines','name':'Ink'}");
    test_run(session, "{'op':'stroke','radius':3,'points':[[0,60,400,1],[1,540,400,1]]}");
    test_run(session, "{'op':'layer.set','reference':true}");
    test_run(session, "{'op':'layer.add','name':'Colour'}");
    return session;
}

static const char *const borders[] = {",'width':6", ",'outline':null", ",'width':0.5",
                                      ",'outline':'#00000040'"};

SCU_TEST(a_fill_does_not_go_round_a_line_outside_its_panel)
{
    static const char *const references[] = {"reference", "all"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(borders); i++) {
        g_autoptr(ScuSession) session = panel_with_horizon(borders[i / 2]);
        test_run(session, "{'op':'layer.set','layer':'Border','locked':true}");
        test_run(session, "{'op':'fill','x':300,'y':200,'color':'#ff0000','reference':'%s'}",
                 references[i % 2]);
        assert_color_near(test_pixel(session, "layer", 110, 110), 1, 0, 0, 1, 0);
        assert_near(test_pixel(session, "layer", 300, 600).a, 0, 0);
        if (strstr(borders[i / 2], "null"))
            assert_color_near(test_pixel(session, "canvas", 100, 100), 1, 0, 0, 1, 0);
    }
}

SCU_TEST(flats_enclosing_and_the_wand_stop_at_the_panel_too)
{
    for (size_t i = 0; i < G_N_ELEMENTS(borders); i++) {
        g_autoptr(ScuSession) session = panel_with_horizon(borders[i]);
        test_run(session, "{'op':'fill.enclose','color':'#ff0000','reference':'reference',"
                          "'points':[[80,80],[520,80],[520,450],[80,450]]}");
        assert_near(test_pixel(session, "layer", 300, 200).a, 1, 0);
        assert_near(test_pixel(session, "layer", 300, 430).a, 0, 0);
        test_run(session, "{'op':'fill.flats','layer':'Ink'}");
        ScuColor sky = test_pixel(session, "layer", 300, 200);
        ScuColor ground = test_pixel(session, "layer", 300, 600);
        g_assert_cmpfloat(fabs(sky.r - ground.r) + fabs(sky.b - ground.b), >, 0.05);
        assert_color_near(test_pixel(session, "layer", 300, 80), sky.r, sky.g, sky.b, 1, 0);
        test_run(session, "{'op':'select.wand','x':300,'y':600,'layer':'Ink'}");
        test_run(session, "{'op':'layer.fill','color':'#000000'}");
        assert_color_near(test_pixel(session, "layer", 300, 600), 0, 0, 0, 1, 0);
        assert_color_near(test_pixel(session, "layer", 300, 200), sky.r, sky.g, sky.b, 1, 0);
    }
}

SCU_TEST(a_line_that_its_panel_hides_bounds_no_fill_in_the_next)
{
    g_autoptr(ScuSession) session = test_session(600, 800);
    test_run(session, "{'op':'panel.add','rect':[50,50,200,700]}");
    test_run(session, "{'op':'stroke','radius':3,'points':[[0,0,400,1],[1,600,400,1]]}");
    test_run(session, "{'op':'layer.set','reference':true}");
    test_run(session, "{'op':'panel.add','rect':[300,50,200,700]}");
    test_run(session, "{'op':'fill','x':400,'y':200,'color':'#ff0000','reference':'reference'}");
    assert_color_near(test_pixel(session, "canvas", 400, 600), 1, 0, 0, 1, 0);
}

SCU_TEST(ink_over_the_whole_page_is_filled_a_panel_at_a_time)
{
    g_autoptr(ScuSession) session = test_session(600, 800);
    test_run(session, "{'op':'layer.set','name':'Ink','reference':true}");
    test_run(session, "{'op':'panel.cut','from':[0,400],'to':[600,400]}");
    test_run(session, "{'op':'layer.add','layer':'Ink'}");
    test_run(session, "{'op':'fill','x':300,'y':200,'color':'#ff0000','reference':'reference'}");
    assert_near(test_pixel(session, "layer", 300, 300).a, 1, 0);
    assert_near(test_pixel(session, "layer", 300, 600).a, 0, 0);
    test_run(session, "{'op':'fill','x':300,'y':600,'color':'#0000ff'}");
    assert_color_near(test_pixel(session, "layer", 5, 5), 0, 0, 1, 1, 0);
}

SCU_TEST(a_cut_adds_no_panel_over_those_that_are_locked)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'layer.set','layer':'Border','locked':true}");
    test_refused(session, "not locked", "{'op':'panel.cut','from':[0,400],'to':[600,400]}");
}

SCU_TEST(after_any_cuts_and_moves_the_panels_are_as_if_drawn_afresh)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    for (int round = 0; round < 6; round++) {
        g_autoptr(ScuSession) session = page();
        for (int step = 0; step < 4; step++) {
            int at = 120 + 100 * step + g_rand_int_range(random, 0, 30);
            int end = at + g_rand_boolean(random) * g_rand_int_range(random, -30, 30);
            bool is_level = g_rand_boolean(random);
            test_run(session, "{'op':'panel.cut','from':[%d,%d],'to':[%d,%d],'gutter':9}",
                     is_level ? 0 : at, is_level ? at : 0, is_level ? 600 : end,
                     is_level ? end : 800);
            assert_as_if_fresh(session);
            test_run(session, "{'op':'panel.move_edge','near':[%d,%d],'by':[%g,%g]}",
                     g_rand_int_range(random, 0, 600), g_rand_int_range(random, 0, 800),
                     g_rand_double_range(random, -20, 20), g_rand_double_range(random, -20, 20));
            assert_as_if_fresh(session);
        }
    }
}

SCU_TEST(a_panel_bounds_a_fill_when_its_border_is_no_longer_a_shape)
{
    static const char *const ops[] = {"layer.delete", "layer.rasterize"};
    for (size_t i = 0; i < G_N_ELEMENTS(ops); i++) {
        g_autoptr(ScuSession) session = panel_with_horizon("");
        test_run(session, "{'op':'%s','layer':'Border'}", ops[i]);
        test_run(session, "{'op':'layer.select','layer':'Colour'}");
        test_run(session,
                 "{'op':'fill','x':300,'y':200,'color':'#ff0000','reference':'reference'}");
        assert_color_near(test_pixel(session, "layer", 100, 100), 1, 0, 0, 1, 0);
        assert_near(test_pixel(session, "layer", 300, 600).a, 0, 0);
    }
}

SCU_TEST(a_panel_needs_an_area)
{
    g_autoptr(ScuSession) session = test_session(200, 200);
    test_refused(session, "area", "{'op':'panel.add','points':[[10,10],[50,50],[90,90]]}");
    test_refused(session, "area", "{'op':'panel.add','rect':[10,10,100,0.001]}");
    test_run(session, "{'op':'panel.add'}");
    test_refused(session, "area",
                 "{'op':'shape.set','layer':'Border','points':[[10,10],[10,10],[90,90]]}");
}

SCU_TEST(flats_of_a_whole_page_leave_the_gutters_clear)
{
    g_autoptr(ScuSession) session = test_session(400, 400);
    test_run(session, "{'op':'layer.set','name':'Ink'}");
    /* A box that breaks out of one panel into the other. */
    test_run(session, "{'op':'shape.add','rect':[160,160,80,80],'width':4}");
    test_run(session, "{'op':'layer.merge_down'}");
    test_run(session, "{'op':'panel.add','rect':[20,20,170,360]}");
    test_run(session, "{'op':'panel.add','rect':[210,20,170,360],'outline':null}");
    const char *const options[] = {
        "", ",'unmarked':'nearest','scribbles':[{'color':'#ff0000','points':[[100,100]]}]"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        test_run(session, "{'op':'fill.flats','layer':'Ink'%s}", options[i]);
        const int places[][3] = {{200, 80, 0},  {200, 320, 0}, {5, 200, 0},
                                 {100, 100, 1}, {300, 300, 1}, {200, 200, 1}};
        for (size_t n = 0; n < G_N_ELEMENTS(places); n++)
            assert_near(test_pixel(session, "layer", places[n][0], places[n][1]).a, places[n][2],
                        0);
    }
    test_run(session, "{'op':'fill.flats','layer':'Ink',"
                      "'scribbles':[{'color':'#000000','points':[[200,60],[200,100]]}]}");
    assert_color_near(test_pixel(session, "layer", 200, 80), 0, 0, 0, 1, 0);
}
