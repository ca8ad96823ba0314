#include "support/test.h"

#include <scumble/view.h>

static ScuView random_view(void)
{
    return (ScuView){g_test_rand_int_range(1, 4000),
                     g_test_rand_int_range(1, 4000),
                     g_test_rand_double_range(-100, 5000),
                     g_test_rand_double_range(-100, 5000),
                     exp2(g_test_rand_double_range(-5, 6)),
                     g_test_rand_double_range(0.1, 1.4),
                     g_test_rand_bit()};
}

static void assert_shows(const ScuView *view, double x, double y, double window_x, double window_y)
{
    scu_view_to_window(view, &x, &y);
    g_assert_cmpfloat_with_epsilon(x, window_x, 1e-6);
    g_assert_cmpfloat_with_epsilon(y, window_y, 1e-6);
}

SCU_TEST(rotation_is_clockwise_and_follows_the_mirror)
{
    ScuView view = {200, 100, 50, 50, .zoom = 2, .rotation = G_PI / 2};
    assert_shows(&view, 50, 50, 100, 50);
    assert_shows(&view, 60, 50, 100, 70);
    assert_shows(&view, 50, 60, 80, 50);
    view.mirrored = true;
    assert_shows(&view, 60, 50, 100, 30);
    assert_shows(&view, 50, 60, 80, 50);
}

SCU_TEST(gestures_keep_what_is_under_the_fingers)
{
    for (int round = 0; round < 200; round++) {
        ScuView view = random_view();
        double window_x = g_test_rand_double_range(0, view.width);
        double window_y = g_test_rand_double_range(0, view.height);
        double x = window_x;
        double y = window_y;
        scu_view_to_canvas(&view, &x, &y);
        assert_shows(&view, x, y, window_x, window_y);
        g_assert_true(scu_rect_contains(scu_view_visible(&view), (int)floor(x), (int)floor(y)));

        scu_view_zoom_at(&view, exp2(g_test_rand_double_range(-9, 9)), window_x, window_y);
        g_assert_true(view.zoom >= SCU_MIN_ZOOM && view.zoom <= SCU_MAX_ZOOM);
        scu_view_rotate_at(&view, 0.05, window_x, window_y);
        assert_shows(&view, x, y, window_x, window_y);
        scu_view_pan(&view, 7, -3);
        assert_shows(&view, x, y, window_x + 7, window_y - 3);
        scu_view_mirror(&view);
        assert_shows(&view, x, y, view.width - (window_x + 7), window_y - 3);
    }
}

SCU_TEST(tilt_turns_and_mirrors_with_the_view)
{
    ScuView view = {101, 100, 3.3, 7, .zoom = 5, .rotation = G_PI / 2, .mirrored = true};
    double x = 0;
    double y = 0.5;
    scu_view_direction_to_canvas(&view, &x, &y);
    g_assert_cmpfloat(x, ==, -0.5);
    g_assert_cmpfloat(y, ==, 0);
}

SCU_TEST(a_fitted_canvas_is_whole_and_in_the_middle)
{
    ScuView view = scu_view_fit(1000, 600, 4000, 1000);
    ScuRect canvas = {0, 0, 4000, 1000};
    g_assert_true(scu_rect_equal(scu_rect_intersect(scu_view_visible(&view), canvas), canvas));
    g_assert_cmpfloat(view.zoom, >, 0.2);
    g_assert_cmpfloat(view.center_x, ==, 2000);
    g_assert_cmpint(scu_view_coarseness(&view), ==, 2);
}
