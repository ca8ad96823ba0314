#include "brush/pen/plane.h"
#include "support/test.h"

static double distance_to(ScuGuideLine line, ScuPoint point)
{
    return fabs(
        point_cross(point_unit(point_sub(line.to, line.from)), point_sub(point, line.from)));
}

SCU_TEST(a_grid_has_a_line_for_each_cell_until_they_crowd)
{
    ScuGuides grid = {SCU_GUIDES_GRID, .origin = {5, 5}, .spacing = 10};
    g_autoptr(GArray) all = scu_guides_lines(&grid, (ScuRect){0, 0, 200, 80}, 4);
    g_assert_cmpuint(all->len, ==, 20 + 8);
    g_autoptr(GArray) thinned = scu_guides_lines(&grid, (ScuRect){0, 0, 200, 80}, 25);
    g_assert_cmpuint(thinned->len, ==, 5 + 2);
    g_autoptr(GArray) vast = scu_guides_lines(&grid, (ScuRect){0, 0, 1 << 21, 1 << 21}, 0);
    g_assert_cmpuint(vast->len, <, 5000);
}

SCU_TEST(isometric_lines_meet_in_threes)
{
    ScuGuides guides = {SCU_GUIDES_ISOMETRIC, .origin = {7, 3}, .spacing = 20};
    g_autoptr(GArray) lines = scu_guides_lines(&guides, (ScuRect){0, 0, 300, 300}, 1);
    ScuPoint corner = {7 + 3 * 10 * sqrt(3), 3 + 3 * 10 + 2 * 20};
    int families = 0;
    for (guint i = 0; i < lines->len; i++) {
        ScuGuideLine line = g_array_index(lines, ScuGuideLine, i);
        if (distance_to(line, corner) < 1e-6)
            families += 1 << line.family;
    }
    g_assert_cmpint(families, ==, 7);
}

SCU_TEST(rays_come_from_their_vanishing_points_however_far)
{
    ScuGuides guides = scu_guides_for_canvas(SCU_GUIDES_THREE_POINT, 800, 600);
    scu_guides_move_handle(&guides, 1, (ScuPoint){50000, 120});
    g_autoptr(GArray) lines = scu_guides_lines(&guides, (ScuRect){0, 0, 800, 600}, 1);
    int counts[3] = {0}, horizons = 0;
    for (guint i = 0; i < lines->len; i++) {
        ScuGuideLine line = g_array_index(lines, ScuGuideLine, i);
        g_assert_cmpfloat(distance_to(line, scu_guides_handle(&guides, line.family)), <, 1e-4);
        g_assert_cmpfloat(fmax(fabs(line.from.x - 400), fabs(line.to.x - 400)), <, 400.001);
        g_assert_cmpfloat(fmax(fabs(line.from.y - 300), fabs(line.to.y - 300)), <, 300.001);
        g_assert_true(!line.is_horizon || distance_to(line, guides.vanishing[1]) < 1e-4);
        counts[line.family]++;
        horizons += line.is_horizon;
    }
    g_assert_cmpint(MIN(counts[0], MIN(counts[1], counts[2])), >=, 6);
    g_assert_cmpint(horizons, ==, 1);
}

SCU_TEST(a_grids_second_handle_turns_and_scales_it)
{
    ScuGuides grid = {SCU_GUIDES_GRID, .origin = {100, 100}, .spacing = 10};
    g_assert_cmpint(scu_guides_handle_count(&grid), ==, 2);
    scu_guides_move_handle(&grid, 1, (ScuPoint){100, 300});
    g_assert_cmpfloat(grid.angle, ==, 90);
    g_assert_cmpfloat(point_distance(scu_guides_handle(&grid, 1), (ScuPoint){100, 300}), <, 1e-9);
}
