#include "edit/coverage.h"
#include "fixture.h"

static double selected_area(ScuSession *session)
{
    g_autoptr(GArray) entries = scu_tile_map_list(test_document(session)->selection, SCU_ALL_TILES);
    double area = 0;
    for (guint n = 0; n < entries->len; n++) {
        ScuCoverage scratch;
        const ScuCoverage *coverage =
            scu_coverage_tile_values(g_array_index(entries, ScuTileEntry, n).tile, &scratch);
        for (int i = 0; i < SCU_TILE_AREA; i++)
            area += coverage->value[i] / 255.0;
    }
    return area;
}

SCU_TEST(a_rectangle_covers_each_pixel_by_area)
{
    g_autoptr(ScuSession) session = test_session(300, 200);
    test_run(session, "{'op':'select.rect','rect':[250.25,20,-240,500.5]}");
    g_assert_cmpint(fixture_selected(session, 9, 50), ==, 0);
    g_assert_cmpint(fixture_selected(session, 10, 50), ==, 191);
    g_assert_cmpint(fixture_selected(session, 250, 50), ==, 64);
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){10, 20, 241, 180});
    g_assert_true(scu_coverage_tile_is_full(
        scu_tile_map_get(test_document(session)->selection, (ScuTilePos){1, 1})));
}

SCU_TEST(feather_is_half_the_width_of_an_even_ramp)
{
    g_autoptr(ScuSession) session = test_session(300, 200);
    test_run(session, "{'op':'select.rect','rect':[50,40,200,120],'feather':10}");
    for (int x = 30; x < 70; x++)
        assert_near(fixture_selected(session, x, 100), 255 * CLAMP((x + 0.5 - 40) / 20, 0, 1),
                    0.51);
}

static double depth_in_ellipse(double x, double y, double a, double b)
{
    double nearest = INFINITY;
    for (int i = 0; i < 4000; i++)
        nearest = fmin(nearest, hypot(x - a * cos(i * G_PI / 2000), y - b * sin(i * G_PI / 2000)));
    return hypot(x / a, y / b) < 1 ? nearest : -nearest;
}

SCU_TEST(an_ellipse_fades_with_the_distance_to_its_outline)
{
    g_autoptr(ScuSession) session = test_session(400, 200);
    SCU_FOR_EACH_TIER(tier) {
        test_run(session, "{'op':'select.ellipse','rect':[30,50,340,100],'feather':20}");
        for (int i = 0; i < 150; i++) {
            int x = g_test_rand_int_range(0, 400);
            int y = g_test_rand_int_range(0, 200);
            double depth = depth_in_ellipse(x + 0.5 - 200, y + 0.5 - 100, 170, 50);
            assert_near(fixture_selected(session, x, y), 255 * CLAMP(0.5 + depth / 40, 0, 1), 1.5);
        }
        test_run(session, "{'op':'select.ellipse','rect':[30,50,340,100]}");
        assert_near(selected_area(session), G_PI * 170 * 50, 3);
    }
}

SCU_TEST(a_lasso_is_antialiased_and_takes_what_it_goes_round_twice)
{
    g_autoptr(ScuSession) session = test_session(2200, 150);
    test_run(session, "{'op':'select.lasso','points':[[2000,10],[2130,10],[2000,140]]}");
    assert_near(selected_area(session), 130 * 130 / 2.0, 5);
    assert_near(fixture_selected(session, 2064, 75), 128, 3);

    test_run(
        session,
        "{'op':'select.lasso','points':[[0,0],[50,0],[50,50],[0,50],[0,0],[50,0],[50,50],[0,50]]}");
    assert_near(selected_area(session), 2500, 0);
    test_refused(session, "from 3 to", "{'op':'select.lasso','points':[[0,0],[5,5]]}");
    test_refused(session, "Point 2", "{'op':'select.lasso','points':[[0,0],[5,'a'],[1,1]]}");
}

SCU_TEST(shapes_add_subtract_intersect_and_invert)
{
    g_autoptr(ScuSession) session = test_session(150, 100);
    test_run(session, "{'op':'select.rect','rect':[0,0,80,80]}");
    test_run(session, "{'op':'select.rect','rect':[70,70,30,30],'mode':'add'}");
    assert_near(selected_area(session), 6400 + 900 - 100, 0);
    test_run(session,
             "{'op':'select.lasso','points':[[0,0],[10,0],[10,10],[0,10]],'mode':'subtract'}");
    test_run(session, "{'op':'select.rect','rect':[0,0,150,50],'mode':'intersect'}");
    assert_near(selected_area(session), 4000 - 100, 0);
    test_run(session, "{'op':'select.invert'}");
    assert_near(selected_area(session), 15000 - 3900, 0);
    test_run(session, "{'op':'select.all'}");
    assert_near(selected_area(session), 15000, 0);
    test_run(session, "{'op':'select.none'}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){0});
    test_refused(session, "Nothing is selected", "{'op':'select.grow','radius':3}");
}

SCU_TEST(growing_and_shrinking_keep_a_circle_round)
{
    g_autoptr(ScuSession) session = test_session(400, 400);
    SCU_FOR_EACH_TIER(tier) {
        test_run(session, "{'op':'select.ellipse','rect':[150,150,100,100]}");
        test_run(session, "{'op':'select.grow','radius':100}");
        assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){50, 50, 300, 300});
        assert_near(sqrt(selected_area(session) / G_PI), 150, 0.5);
        test_run(session, "{'op':'select.shrink','radius':70}");
        assert_near(sqrt(selected_area(session) / G_PI), 80, 0.6);
    }
    test_run(session, "{'op':'select.all'}");
    test_run(session, "{'op':'select.shrink','radius':5}");
    assert_near(selected_area(session), 390 * 390, 0);
    test_run(session, "{'op':'select.grow','radius':20}");
    assert_near(selected_area(session), 400 * 400, 0);
}

SCU_TEST(feathering_reaches_as_far_as_its_radius_but_not_from_the_canvas_edge)
{
    g_autoptr(ScuSession) session = test_session(300, 100);
    for (int radius = 4; radius < 100; radius *= 4) {
        test_run(session, "{'op':'select.rect','rect':[0,0,150,100]}");
        test_run(session, "{'op':'select.feather','radius':%d}", radius);
        g_assert_cmpint(fixture_selected(session, 149 - radius, 0), ==, 255);
        g_assert_cmpint(fixture_selected(session, 150 + radius, 99), ==, 0);
        assert_near(fixture_selected(session, 149, 50) + fixture_selected(session, 150, 50), 255,
                    1);
        g_assert_cmpint(fixture_selected(session, 150 + radius / 2, 50), >, 15);
        g_assert_cmpint(fixture_selected(session, 0, 100), ==, 0);
    }
}

SCU_TEST(a_layers_alpha_can_be_selected)
{
    g_autoptr(ScuSession) session = fixture_dense(100, 70);
    test_run(session, "{'op':'transform.by','move':[30,0]}");
    test_run(session, "{'op':'select.alpha'}");
    for (int x = 0; x < 100; x++)
        assert_near(fixture_selected(session, x, 66), 255 * fixture_alpha(session, x, 66), 0.51);
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){30, 0, 70, 70});
}

SCU_TEST(selections_are_saved_by_name)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    test_run(session, "{'op':'select.all'}");
    test_run(session, "{'op':'select.save','name':'Sky'}");
    test_run(session, "{'op':'select.rect','rect':[0,0,100,30]}");
    test_run(session, "{'op':'select.save','name':'Sky'}");
    g_assert_cmpint(scu_layer_child_count(test_document(session)->saved_selections), ==, 1);

    test_run(session, "{'op':'select.rect','rect':[0,0,20,100]}");
    test_run(session, "{'op':'select.load','name':'Sky','mode':'intersect'}");
    assert_near(selected_area(session), 600, 0);
    test_run(session, "{'op':'select.forget','name':'Sky'}");
    test_refused(session, "No selection is saved", "{'op':'select.load','name':'Sky'}");
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'select.load','name':'Sky'}");
    assert_near(selected_area(session), 3000, 0);
}

static int winding_at(const double *points, int count, double x, double y)
{
    int winding = 0;
    for (int i = 0; i < count; i++) {
        const double *a = points + 2 * i;
        const double *b = points + 2 * ((i + 1) % count);
        if ((a[1] <= y) != (b[1] <= y) && a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) < x)
            winding += a[1] < b[1] ? 1 : -1;
    }
    return winding;
}

SCU_TEST(a_tangled_lasso_selects_all_that_it_winds_round)
{
    enum { POINTS = 12, FINE = 12 };
    for (int round = 0; round < 4; round++) {
        double points[2 * POINTS];
        g_autoptr(GString) list = g_string_new(NULL);
        for (int i = 0; i < 2 * POINTS; i += 2) {
            points[i] = g_test_rand_int_range(-400, 2800) / 8.0;
            points[i + 1] = g_test_rand_int_range(-400, 1600) / 8.0;
            g_string_append_printf(list, "%s[%g,%g]", i ? "," : "", points[i], points[i + 1]);
        }
        g_autoptr(ScuSession) session = test_session(300, 150);
        test_run(session, "{'op':'select.lasso','points':[%s]}", list->str);
        int wrong = 0;
        for (int y = 0; y < 150; y += 7) {
            for (int x = 0; x < 300; x++) {
                int inside = 0;
                for (int i = 0; i < FINE * FINE; i++) {
                    int row = i / FINE;
                    inside += winding_at(points, POINTS, x + (i % FINE + 0.5) / FINE,
                                         y + (row + 0.5) / FINE) != 0;
                }
                wrong += abs(fixture_selected(session, x, y) - inside * 255 / (FINE * FINE)) > 16;
            }
        }
        /* Where two edges cross one pixel, its winding is a mean. */
        g_assert_cmpint(wrong, <=, 20);
        g_assert_cmpint(fixture_selected(session, 300, 70) + fixture_selected(session, 9, 150), ==,
                        0);
    }
}

SCU_TEST(a_wide_feather_on_a_circle_follows_the_distance_from_its_edge)
{
    g_autoptr(ScuSession) session = test_session(500, 500);
    test_run(session, "{'op':'select.ellipse','rect':[-300,-250,1000,1000],'feather':1100}");
    for (int i = 0; i < 2000; i++) {
        int x = g_test_rand_int_range(0, 500), y = g_test_rand_int_range(0, 500);
        double depth = 500 - hypot(x + 0.5 - 200, y + 0.5 - 250);
        g_assert_cmpfloat_with_epsilon(scu_coverage_at(test_document(session)->selection, x, y),
                                       255 * (0.5 + depth / 2200), 1.05);
    }
}
