#include "brush/pen/plane.h"
#include "support/test.h"

/* The middle of a column's paint, or NAN. */
static double height_of_ink(ScuSession *session, int x)
{
    double sum = 0, weight = 0;
    for (int y = 0; y < 300; y++) {
        double alpha = test_pixel(session, "layer", x, y).a;
        sum += alpha * (y + 0.5);
        weight += alpha;
    }
    return weight > 0 ? sum / weight : NAN;
}

static ScuSession *ruled(const char *guides, const char *points)
{
    ScuSession *session = test_session(400, 300);
    test_run(session, "{'op':'guides.set','assist':true,%s}", guides);
    test_run(session, "{'op':'stroke','brush':'ink/technical-pen','radius':2,'points':%s}", points);
    return session;
}

SCU_TEST(a_parallel_ruler_has_one_direction)
{
    g_autoptr(ScuSession) session =
        ruled("'kind':'parallel','angle':30", "[[0,50,20,1],[1,60,150,1],[2,300,250,1]]");
    for (int x = 80; x < 300; x += 70)
        g_assert_cmpfloat_with_epsilon(height_of_ink(session, x), 20 + (x + 0.5 - 50) / sqrt(3),
                                       0.2);
}

SCU_TEST(a_radial_ruler_points_at_its_center)
{
    g_autoptr(ScuSession) session =
        ruled("'kind':'radial','origin':[20,40]", "[[0,380,220,1],[1,250,250,1],[2,60,100,1]]");
    for (int x = 100; x < 380; x += 90)
        g_assert_cmpfloat_with_epsilon(height_of_ink(session, x), 40 + (x + 0.5 - 20) / 2, 0.2);
}

/* Its points lie on y = 100 + (x - 200)² / 225. */
#define PARABOLA "'kind':'curve','curve':[50,200,150,111.111111,250,111.111111,350,200]"

SCU_TEST(a_stroke_that_starts_near_a_curve_ruler_runs_on_it)
{
    g_autoptr(ScuSession) session = ruled(PARABOLA, "[[0,74,166,1],[1,200,60,1],[2,326,166,1]]");
    for (int x = 100; x <= 300; x += 40)
        g_assert_cmpfloat_with_epsilon(height_of_ink(session, x), 100 + pow(x + 0.5 - 200, 2) / 225,
                                       0.2);
}

SCU_TEST(any_other_keeps_its_distance)
{
    g_autoptr(ScuSession) session = ruled(PARABOLA, "[[0,200,60,1],[1,390,90,1]]");
    for (int x = 220; x <= 320; x += 50) {
        ScuPoint ink = {x + 0.5, height_of_ink(session, x)};
        double least = INFINITY;
        for (int i = 0; i < 1500; i++)
            least =
                fmin(least,
                     point_distance(ink, (ScuPoint){200 + i / 10.0, 100 + pow(i / 10.0, 2) / 225}));
        g_assert_cmpfloat_with_epsilon(least, 40, 0.2);
    }
}
