#include "brush/pen/plane.h"
#include "support/test.h"

#include <scumble/stroke.h>

static void assert_tilt(double degrees_x, double degrees_y, double x, double y)
{
    ScuPenSample sample = {0};
    scu_pen_sample_set_tilt(&sample, degrees_x, degrees_y);
    g_assert_cmpfloat_with_epsilon(sample.tilt_x, x, 1e-9);
    g_assert_cmpfloat_with_epsilon(sample.tilt_y, y, 1e-9);
}

SCU_TEST(the_length_is_the_angle_from_upright_over_60_degrees)
{
    for (int degrees = 0; degrees < 90; degrees += 7) {
        for (int azimuth = 0; azimuth < 360; azimuth += 25) {
            ScuPoint way = point_at_angle(azimuth * SCU_DEGREE);
            ScuPoint top = point_scale(way, tan(degrees * SCU_DEGREE)); /* at a height of 1 */
            double length = fmin(degrees / 60.0, 1);
            assert_tilt(atan(top.x) / SCU_DEGREE, atan(top.y) / SCU_DEGREE, way.x * length,
                        way.y * length);
        }
    }
}

SCU_TEST(a_flat_pen_keeps_its_direction)
{
    assert_tilt(90, 0, 1, 0);
    assert_tilt(20, -90, 0, -1);
    assert_tilt(-90, 90, -G_SQRT2 / 2, G_SQRT2 / 2);
    assert_tilt(INFINITY, NAN, 1, 0);
}
