#include "inking.h"

/* A horizontal line over two upright ones, at x = 60 and 140. */
static ScuSession *crossed_lines(void)
{
    ScuSession *session = inking_session(200, 100);
    ink_line(session, 10, 50, 190, 50);
    ink_line(session, 60, 10, 60, 90);
    ink_line(session, 140, 10, 140, 90);
    return session;
}

/* Whether the horizontal line shows before, between and after the upright ones. */
static void assert_stretches(ScuSession *session, const char *expected)
{
    const int places[][2] = {{10, 55}, {65, 135}, {145, 189}};
    for (int i = 0; i < 3; i++) {
        for (int x = places[i][0]; x <= places[i][1]; x++)
            g_assert_cmpint(is_inked(session, x, 50), ==, expected[i] == '#');
    }
    assert_as_drawn_afresh(session);
}

SCU_TEST(a_touch_erases_as_far_as_the_crossings_or_the_ends)
{
    g_autoptr(ScuSession) session = crossed_lines();
    test_run(session, "{'op':'line.erase','x':170,'y':55,'to':'crossing'}");
    assert_stretches(session, "##.");
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'line.erase','x':100,'y':50,'to':'crossing'}");
    assert_stretches(session, "#.#");
    g_assert_cmpint(line_count(session), ==, 4);
    test_run(session, "{'op':'line.erase','x':20,'y':50,'to':'crossing'}");
    assert_stretches(session, "..#");
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'line.erase','x':100,'y':50,'to':'ends'}");
    assert_stretches(session, "...");
    g_assert_true(is_inked(session, 60, 50));
}

SCU_TEST(both_overshoots_of_a_corner_can_be_erased)
{
    g_autoptr(ScuSession) session = crossed_lines();
    test_run(session, "{'op':'line.erase','x':170,'y':50}");
    test_run(session, "{'op':'line.erase','x':140,'y':20}");
    g_assert_true(!is_inked(session, 140, 44) && is_inked(session, 140, 50));
    g_assert_true(is_inked(session, 140, 85));
}

SCU_TEST(a_swipe_erases_every_stretch_that_it_crosses)
{
    g_autoptr(ScuSession) session = crossed_lines();
    test_run(session,
             "{'op':'line.erase','through':[[30,70],[30,30],[170,30],[170,70]],'reach':0}");
    assert_stretches(session, ".#.");
    g_assert_true(!is_inked(session, 60, 15) && !is_inked(session, 140, 15));
    g_assert_true(is_inked(session, 60, 85) && is_inked(session, 140, 85));
}

SCU_TEST(a_line_that_crosses_itself_is_its_own_crossing)
{
    g_autoptr(ScuSession) session = inking_session(200, 200);
    test_run(session, "{'op':'stroke'," PLAIN_PEN ",'points':[[0,10,100,1],[1,150,100,1],"
                      "[2,150,30,1],[3,80,30,1],[4,80,190,1]]}");
    test_run(session, "{'op':'line.erase','x':80,'y':170}");
    g_assert_true(!is_inked(session, 80, 106) && is_inked(session, 80, 90));
    g_assert_true(is_inked(session, 20, 100));
}

SCU_TEST(a_thick_line_does_not_show_beyond_a_thin_one)
{
    g_autoptr(ScuSession) session = crossed_lines();
    test_run(session, "{'op':'line.set','x':20,'y':50,'radius':12}");
    test_run(session, "{'op':'line.erase','x':170,'y':50}");
    g_assert_true(!is_inked(session, 145, 50) && is_inked(session, 135, 50));
}

SCU_TEST(lines_are_moved_recoloured_and_given_another_brush)
{
    g_autoptr(ScuSession) session = crossed_lines();
    test_run(session, "{'op':'line.move','x':60,'y':20,'by':[-20,5]}");
    g_assert_true(is_inked(session, 40, 94) && !is_inked(session, 60, 20));
    test_run(session, "{'op':'line.set','lines':[1],'color':'#ff0000'}");
    assert_color_near(test_pixel(session, "layer", 100, 50), 1, 0, 0, 1, 0.01);
    assert_color_near(test_pixel(session, "layer", 140, 50), 0, 0, 0, 1, 0.01);

    test_run(session, "{'op':'select.rect','rect':[130,0,20,20]}");
    test_run(session, "{'op':'line.set','brush':'dry/chalk'}");
    test_run(session, "{'op':'select.none'}");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'line.list'}");
    json_object *lines = json_object_object_get(reply, "lines");
    for (size_t i = 0; i < 3; i++)
        g_assert_cmpint(strstr(scu_json_text(json_object_array_get_idx(lines, i)), "chalk") != NULL,
                        ==, i == 2);
    assert_as_drawn_afresh(session);
}

SCU_TEST(a_pinch_pulls_the_touch_and_leaves_what_is_far)
{
    g_autoptr(ScuSession) session = inking_session(200, 100);
    ink_line(session, 10, 50, 190, 50);
    test_run(session, "{'op':'line.pinch','x':100,'y':50,'by':[0,30],'length':40}");
    g_assert_true(is_inked(session, 100, 80) && is_inked(session, 80, 65));
    g_assert_true(is_inked(session, 55, 50) && !is_inked(session, 100, 50));
    test_run(session, "{'op':'line.pinch','x':30,'y':50,'by':[0,-30],'length':80,'fix_ends':true}");
    g_assert_true(is_inked(session, 30, 20) && is_inked(session, 10, 50));
}

SCU_TEST(redrawing_replaces_a_stretch_or_an_end_drawn_either_way)
{
    const char *const detours[] = {"[[60,52],[80,20],[120,20],[140,50]]",
                                   "[[140,50],[120,20],[80,20],[60,52]]"};
    g_autoptr(ScuSession) session = inking_session(200, 100);
    ink_line(session, 10, 50, 190, 50);
    for (size_t i = 0; i < G_N_ELEMENTS(detours); i++) {
        test_run(session, "{'op':'line.redraw','points':%s}", detours[i]);
        g_assert_true(is_inked(session, 100, 20) && !is_inked(session, 100, 50));
        g_assert_true(is_inked(session, 12, 50) && is_inked(session, 188, 50));
        g_assert_cmpint(line_count(session), ==, 1);
        test_run(session, "{'op':'undo'}");
    }
    test_run(session, "{'op':'line.redraw','points':[[140,50],[180,90]]}");
    test_run(session, "{'op':'line.redraw','points':[[20,10],[60,50]]}");
    g_assert_true(is_inked(session, 178, 88) && is_inked(session, 22, 12));
    g_assert_true(!is_inked(session, 170, 50) && !is_inked(session, 30, 50));
    g_assert_true(is_inked(session, 100, 50));
}

SCU_TEST(thickening_multiplies_the_width_all_along_or_where_it_rubs)
{
    g_autoptr(ScuSession) session = inking_session(200, 100);
    ink_line(session, 10, 50, 190, 50);
    double width = ink_in_column(session, 100);
    test_run(session, "{'op':'line.thicken','factor':3}");
    assert_near(ink_in_column(session, 100), 3 * width, 1.5);
    test_run(session, "{'op':'line.thicken','factor':0.5,'through':[[90,50],[110,50]],'reach':20}");
    assert_near(ink_in_column(session, 100), 1.5 * width, 1);
    assert_near(ink_in_column(session, 40), 3 * width, 1.5);
}

static double wobble(ScuSession *session, double from, double to)
{
    g_autoptr(json_object) reply = test_ask(session, "{'op':'line.list','points':true}");
    json_object *points = json_object_object_get(
        json_object_array_get_idx(json_object_object_get(reply, "lines"), 0), "points");
    double most = 0;
    for (size_t i = 0; i < json_object_array_length(points); i++) {
        json_object *point = json_object_array_get_idx(points, i);
        double x = json_object_get_double(json_object_array_get_idx(point, 1));
        if (x >= from && x <= to)
            most =
                MAX(most, fabs(json_object_get_double(json_object_array_get_idx(point, 2)) - 50));
    }
    return most;
}

SCU_TEST(smoothing_takes_out_wobbles_and_keeps_the_ends)
{
    g_autoptr(ScuSession) session = inking_session(200, 100);
    g_autofree char *points = wave_points(10, 50, 190, 50, 3, 20);
    test_run(session, "{'op':'stroke'," PLAIN_PEN ",'points':%s}", points);
    test_run(session, "{'op':'line.smooth','length':25,'through':[[20,50],[80,50]],'reach':10}");
    g_assert_cmpfloat(wobble(session, 25, 75), <, 0.5);
    g_assert_cmpfloat(wobble(session, 110, 190), >, 2.5);
    test_run(session, "{'op':'line.smooth','length':25}");
    g_assert_cmpfloat(wobble(session, 0, 200), <, 0.6);
    g_assert_true(is_inked(session, 10, 50) && is_inked(session, 189, 50));
}

SCU_TEST(joining_bridges_gaps_and_fills_out_the_tapers_there)
{
    g_autoptr(ScuSession) session = inking_session(400, 100);
    const double ends[][2] = {{140, 250}, {130, 10}, {390, 262}};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autofree char *points = wave_points(ends[i][0], 50, ends[i][1], 50, 0, 1);
        test_run(session, "{'op':'stroke','radius':4,'points':%s}", points);
    }
    test_refused(session, "No two of these", "{'op':'line.join','gap':5}");
    test_run(session, "{'op':'line.join','x':134,'y':50,'reach':8}");
    g_assert_cmpint(line_count(session), ==, 2);
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'line.join','gap':15}");
    g_assert_cmpint(line_count(session), ==, 1);
    for (int x = 70; x < 330; x++)
        g_assert_cmpfloat(ink_in_column(session, x), >, 0.7 * ink_in_column(session, 195));
    assert_as_drawn_afresh(session);
}

SCU_TEST(mistakes_are_named_and_change_nothing)
{
    g_autoptr(ScuSession) session = crossed_lines();
    test_refused(session, "no line there", "{'op':'line.erase','x':100,'y':10}");
    test_refused(session, "give \"x\" and \"y\"", "{'op':'line.erase'}");
    test_refused(session, "Give both", "{'op':'line.erase','x':100}");
    test_refused(session, "no line 9", "{'op':'line.move','lines':[1,9],'by':[1,1]}");
    test_refused(session, "too far", "{'op':'line.move','by':[1048570,0]}");
    test_refused(session, "not a line layer", "{'op':'line.list','layer':'Layer 1'}");
    test_run(session, "{'op':'layer.set','locked':true}");
    test_refused(session, "locked", "{'op':'line.move','by':[1,1]}");
}

SCU_TEST(the_edge_of_a_panel_is_a_crossing)
{
    for (int is_inside = 0; is_inside < 2; is_inside++) {
        g_autoptr(ScuSession) session = inking_session(200, 100);
        ScuLayerId ink = test_document(session)->active;
        test_run(session, "{'op':'panel.add','rect':[60,10,80,80],'width':6}");
        if (is_inside)
            test_run(session, "{'op':'layer.add','kind':'lines'}");
        else
            test_run(session, "{'op':'layer.select','layer':%u}", ink);
        ink_line(session, 10, 50, 190, 50);
        test_run(session, "{'op':'line.erase','x':170,'y':50}");
        assert_stretches(session, "##.");
        g_assert_false(is_inked(session, 141, 50));
        test_run(session, "{'op':'line.erase','x':20,'y':50}");
        assert_stretches(session, ".#.");
    }
}

SCU_TEST(a_long_row_of_dashes_joins_into_one_unbroken_line)
{
    g_autoptr(ScuSession) session = inking_session(1200, 40);
    for (int i = 0; i < 30; i++) {
        int x = 10 + (i + 12) % 30 * 39;
        ink_line(session, x + i % 2 * 27, 20, x + (i + 1) % 2 * 27, 20);
    }
    test_run(session, "{'op':'line.join','gap':14}");
    g_assert_cmpint(line_count(session), ==, 1);
    for (int x = 10; x < 1168; x += 3)
        g_assert_true(is_inked(session, x, 20) && !is_inked(session, x, 26));
}

SCU_TEST(a_shrunk_line_keeps_its_weight_and_can_be_enlarged_again)
{
    const char *const brushes[] = {"ink/technical-pen", "ink/calligraphy", "ink/dip-pen"};
    for (size_t i = 0; i < G_N_ELEMENTS(brushes); i++) {
        g_autoptr(ScuSession) session = inking_session(1024, 256);
        test_run(session,
                 "{'op':'stroke','brush':'%s','radius':3,'points':[[0,0,40,1],[2,1024,200,1]]}",
                 brushes[i]);
        double weights[4] = {0};
        const int widths[] = {1024, 256, 32, 1024};
        for (int n = 0; n < 4; n++) {
            int width = widths[n];
            test_run(session, "{'op':'canvas.resample','width':%d}", width);
            for (int x = 8; x < 24; x++)
                weights[n] += ink_in_column(session, x * width / 32) * 1024 / width;
            g_assert_cmpfloat(fabs(weights[n] / weights[0] - 1), <, n == 3 ? 0.05 : 0.3);
        }
    }
}

SCU_TEST(a_preview_draws_only_what_is_in_view)
{
    const char *thicken = "{'op':'line.set','x':20,'y':50,'radius':12}";
    const ScuRect view = {100, 0, 150, 100}, far_end = {900, 0, 100, 100};
    g_autoptr(ScuSession) session = inking_session(1000, 100);
    ink_line(session, 10, 50, 990, 50);
    ink_line(session, 140, 10, 140, 90);
    ink_line(session, 940, 10, 940, 90);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    g_autoptr(ScuDocument) shown = fixture_preview(session, &(ScuPreviewHint){view}, thicken);
    const ScuTileMap *rough = scu_document_find(shown, shown->active)->pixels;
    test_run(session, "%s", thicken);
    g_assert_cmpint(fixture_difference(rough, fixture_tiles(session), view), ==, 0);
    g_assert_cmpint(fixture_difference(rough, before, far_end), ==, 0);
    assert_as_drawn_afresh(session);
}
