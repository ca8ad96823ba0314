/* The path between a fast pen's samples, against the curves that they were taken from. */
#include "brush/pen/pen.h"
#include "brush/pen/samples.h"
#include "support/test.h"

static const ScuPenOptions live = {.settings = SCU_DEFAULT_PEN_SETTINGS,
                                   .device_curve = {0, 0.25, 0.5, 0.75, 1},
                                   .radius = 2,
                                   .zoom = 1,
                                   .live = true};

/* Gives the place at a sample's number, which need not be whole. */
typedef ScuPoint (*Figure)(double at);

typedef struct {
    int count;
    double rate;
    int repeats; /* of each place */
} Sampling;

static ScuPen *draw(Figure figure, Sampling sampling)
{
    ScuPen *pen = scu_pen_new(&live);
    for (int i = 0; i < sampling.count; i++) {
        ScuPoint place = figure(i);
        for (int again = 0; again <= sampling.repeats; again++)
            scu_pen_add(pen, (ScuPenSample){i / sampling.rate + again / 1e3, place.x, place.y, 1});
        ScuPenPath path = scu_pen_take(pen);
        g_assert_cmpfloat(point_distance(sample_place(path.samples[path.count - 1].pen), place), ==,
                          0);
    }
    return pen;
}

/* Of the path's pieces from the figure, from some sample on. */
static double worst_error(Figure figure, Sampling sampling, int from)
{
    g_autoptr(ScuPen) pen = draw(figure, sampling);
    ScuPenPath path = scu_pen_take(pen);
    double worst = 0;
    for (size_t i = 1; i < path.count; i++) {
        ScuPenSample middle = sample_between(path.samples[i - 1].pen, path.samples[i].pen, 0.5);
        double at = middle.time * sampling.rate, nearest = INFINITY;
        for (int step = -1000; step <= 1000; step++)
            nearest = fmin(nearest, point_distance(figure(at + step / 2e3), sample_place(middle)));
        worst = fmax(worst, at > from ? nearest : 0);
    }
    return worst;
}

/* Its chords are 2.9 pixels short of it. */
static ScuPoint circle(double at)
{
    return point_scale(point_at_angle(at * G_PI / 8), 150);
}

static ScuPoint wave(double at)
{
    return (ScuPoint){60 * at, 120 * sin(at * G_PI / 8)};
}

static ScuPoint loops(double at)
{
    return (ScuPoint){12 * at + 70 * cos(at * G_PI / 8), 130 * sin(at * G_PI / 8)};
}

SCU_TEST(a_fast_circle_is_round_from_its_first_sample)
{
    g_assert_cmpfloat(worst_error(circle, (Sampling){17, 60}, 0), <, 0.15);
    g_assert_cmpfloat(worst_error(circle, (Sampling){17, 30}, 0), <, 0.15);
    g_assert_cmpfloat(worst_error(circle, (Sampling){17, 60, .repeats = 1}, 4), <, 0.15);
}

SCU_TEST(changing_curves_are_followed_far_better_than_by_chords)
{
    const Figure figures[] = {wave, loops};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        double chords = worst_error(figures[i], (Sampling){40, 10}, 0);
        g_assert_cmpfloat(chords, >, 2);
        g_assert_cmpfloat(worst_error(figures[i], (Sampling){40, 60}, 0), <, chords / 2);
    }
}

static void assert_only_chords(const ScuPoint *places, int count, double rate)
{
    g_autoptr(ScuPen) pen = scu_pen_new(&live);
    for (int i = 0; i < count; i++)
        scu_pen_add(pen, (ScuPenSample){i / rate, places[i].x, places[i].y, 1});
    scu_pen_lift(pen);
    g_assert_cmpuint(scu_pen_take(pen).count, ==, count);
}

SCU_TEST(corners_stay_corners)
{
    enum { COUNT = 16 };
    for (int degrees = 10; degrees <= 180; degrees += 10) {
        for (int halves = 2; halves < 2 * COUNT - 2; halves++) {
            double corner = halves / 2.0;
            ScuPoint places[COUNT];
            for (int i = 0; i < COUNT; i++) {
                places[i] = point_scale(point_at_angle(i > corner ? degrees * SCU_DEGREE : 0),
                                        50 * (i - corner));
            }
            assert_only_chords(places, COUNT, 60);
        }
    }
}

SCU_TEST(polygons_and_zigzags_stay_as_they_are)
{
    ScuPoint places[25];
    for (int sides = 3; sides <= 24; sides++) {
        for (int i = 0; i <= sides; i++)
            places[i] = point_scale(point_at_angle(2 * G_PI * i / sides), 150);
        assert_only_chords(places, sides + 1, sides < 8 ? 240 : 20);
    }
    for (int i = 0; i < 25; i++)
        places[i] = (ScuPoint){50 * i, i % 2 * 15};
    assert_only_chords(places, 25, 60);
}

SCU_TEST(only_a_marks_start_is_laid_twice_and_a_scripts_later_marks_never)
{
    ScuPenOptions scripted = live;
    scripted.live = false;
    g_autoptr(ScuPen) pen = scu_pen_new(&scripted);
    size_t given = 0;
    for (int i = 0; i < 100; i++) {
        scu_pen_add(pen, (ScuPenSample){i / 60.0, circle(i).x, circle(i).y, i % 20 < 19});
        ScuPenPath path = scu_pen_take(pen);
        g_assert_cmpuint(path.unchanged, ==, i == 4 ? 0 : given);
        given = path.count;
    }
}
