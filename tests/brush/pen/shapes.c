#include "brush/pen/shape.h"
#include "support/test.h"

enum { POINTS = 240, ROUNDS = 25 };

static double chance(double from, double to)
{
    return g_test_rand_double_range(from, to);
}

/* A figure about the origin, of radius 1, from t = 0 to 1. */
typedef struct {
    int corners; /* 0 for a curve */
    double turns, squash;
} Figure;

static ScuPoint figure_at(Figure figure, double t)
{
    ScuPoint place = point_at_angle(2 * G_PI * t);
    if (figure.corners > 0) {
        double side = floor(t * figure.corners), step = 2 * G_PI / figure.corners;
        place = point_between(point_at_angle((side + 0.5) * step),
                              point_at_angle((side + 1.5) * step), t * figure.corners - side);
    }
    return (ScuPoint){place.x, place.y * figure.squash};
}

/* As a hand draws it: anywhere, either way round, at an uneven speed, wandering and trembling. A
 * closed figure starts anywhere, and falls short or overshoots. */
static ScuShape fit_drawn(Figure figure, double *radius)
{
    *radius = chance(40, 900);
    ScuPoint center = {chance(-500, 3000), chance(-500, 3000)};
    ScuPoint way = point_at_angle(chance(0, 7));
    double mirror = g_test_rand_bit() ? 1 : -1;
    double start = figure.turns == 1 ? chance(0, 1) : 0;
    double turns = figure.turns == 1 ? chance(0.97, 1.08) : figure.turns;
    double phase = chance(0, 7), other_phase = chance(0, 7);
    ScuPoint path[POINTS];
    for (int i = 0; i < POINTS; i++) {
        double t = i / (POINTS - 1.0);
        t = turns * (t + 0.02 * sin(6 * G_PI * t));
        ScuPoint place = figure_at(figure, start + t);
        place.x += 0.015 * sin(17 * t + phase) + chance(-0.004, 0.004);
        place.y += 0.015 * sin(23 * t + other_phase) + chance(-0.004, 0.004);
        path[i] = point_along(point_along(center, way, *radius * place.x), point_quarter_turn(way),
                              mirror * *radius * place.y);
    }
    ScuShape shape;
    return scu_shape_fit(path, POINTS, &shape) ? shape : (ScuShape){0};
}

static double span(const ScuShape *shape, int from, int to)
{
    return point_distance(shape->handles[from], shape->handles[to]);
}

SCU_TEST(freehand_figures_are_recognized)
{
    const struct {
        Figure figure;
        ScuShapeKind kind;
        int handles;
    } cases[] = {
        {{3, 1.0 / 3, 1}, SCU_SHAPE_LINE, 2},   {{0, 0.25, 1}, SCU_SHAPE_ARC, 3},
        {{0, 0.7, 1}, SCU_SHAPE_ARC, 3},        {{0, 1, 1}, SCU_SHAPE_ELLIPSE, 4},
        {{0, 1, 0.3}, SCU_SHAPE_ELLIPSE, 4},    {{4, 1, 1}, SCU_SHAPE_RECTANGLE, 4},
        {{4, 1, 0.4}, SCU_SHAPE_RECTANGLE, 4},  {{3, 1, 0.8}, SCU_SHAPE_POLYGON, 3},
        {{5, 1, 1}, SCU_SHAPE_POLYGON, 5},      {{6, 1, 1}, SCU_SHAPE_POLYGON, 6},
        {{4, 0.5, 0.7}, SCU_SHAPE_POLYLINE, 3}, {{4, 0.75, 1}, SCU_SHAPE_POLYLINE, 4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int round = 0; round < (g_test_slow() ? 40 * ROUNDS : ROUNDS); round++) {
            double radius;
            ScuShape shape = fit_drawn(cases[i].figure, &radius);
            if (shape.kind != cases[i].kind || shape.count != cases[i].handles)
                g_test_fail_printf("Figure %zu became a %s of %d", i, scu_shape_names[shape.kind],
                                   shape.count);
        }
    }
}

SCU_TEST(fitted_shapes_have_the_size_that_was_drawn)
{
    for (int round = 0; round < ROUNDS; round++) {
        double radius;
        ScuShape ellipse = fit_drawn((Figure){0, 1, 0.5}, &radius);
        g_assert_cmpfloat_with_epsilon(span(&ellipse, 0, 2) / radius, 2, 0.06);
        g_assert_cmpfloat_with_epsilon(span(&ellipse, 1, 3) / radius, 1, 0.06);
        ScuShape box = fit_drawn((Figure){4, 1, 0.5}, &radius);
        g_assert_cmpfloat_with_epsilon((span(&box, 0, 1) + span(&box, 1, 2)) / radius,
                                       1.5 * G_SQRT2, 0.08);
        g_assert_cmpfloat_with_epsilon(span(&box, 0, 2), span(&box, 1, 3), 1e-6);
    }
}

SCU_TEST(dots_and_scribbles_are_no_shape)
{
    ScuShape shape;
    ScuPoint path[POINTS] = {{0}};
    g_assert_false(scu_shape_fit(path, 1, &shape));
    g_assert_false(scu_shape_fit(path, POINTS, &shape));
    for (int i = 0; i < POINTS; i++)
        path[i] = point_along((ScuPoint){i, 0}, point_at_angle(i / 4.0), 50);
    g_assert_false(scu_shape_fit(path, POINTS, &shape));
    path[9].x = NAN;
    g_assert_false(scu_shape_fit(path, POINTS, &shape));
}

SCU_TEST(an_arc_is_traced_through_its_three_handles)
{
    const ScuPoint center = {30, -20};
    for (int round = 0; round < ROUNDS; round++) {
        double start = chance(0, 7), sweep = chance(0.3, 6) * (round % 2 ? 1 : -1);
        ScuShape arc = {SCU_SHAPE_ARC, 3};
        const double shares[] = {0, chance(0.2, 0.8), 1};
        for (int i = 0; i < 3; i++)
            arc.handles[i] = point_along(center, point_at_angle(start + shares[i] * sweep), 200);
        g_autoptr(GArray) outline = scu_shape_outline(&arc);
        const ScuPoint *points = (const ScuPoint *)outline->data;
        double swept = 0;
        for (guint i = 1; i < outline->len; i++) {
            g_assert_cmpfloat_with_epsilon(
                point_distance(point_between(points[i - 1], points[i], 0.5), center), 200, 0.05);
            swept += point_turn(point_sub(points[i - 1], center), point_sub(points[i], center));
        }
        g_assert_cmpfloat_with_epsilon(swept, sweep, 1e-6);
    }
}

SCU_TEST(ellipses_and_rectangles_stay_so_when_adjusted)
{
    for (ScuShapeKind kind = SCU_SHAPE_ELLIPSE; kind <= SCU_SHAPE_RECTANGLE; kind++) {
        ScuShape shape =
            scu_shape_from_axes(kind, (ScuPoint){0}, (ScuPoint){80, 60}, (ScuPoint){-30, 40});
        const ScuPoint *h = shape.handles;
        for (int round = 0; round < ROUNDS; round++) {
            ScuPoint to = {chance(-200, 200), chance(-200, 200)}, far = h[(round + 2) % 4];
            scu_shape_move_handle(&shape, round % 4, to);
            g_assert_cmpfloat(
                point_distance(h[round % 4], to) + point_distance(h[(round + 2) % 4], far), ==, 0);
            g_assert_cmpfloat(point_distance(point_add(h[0], h[2]), point_add(h[1], h[3])), <,
                              1e-9);
            double skew = kind == SCU_SHAPE_ELLIPSE
                              ? point_dot(point_sub(h[0], h[2]), point_sub(h[1], h[3]))
                              : point_dot(point_sub(h[0], h[1]), point_sub(h[1], h[2]));
            g_assert_cmpfloat(fabs(skew), <, 1e-6);
        }
        scu_shape_make_regular(&shape);
        g_assert_cmpfloat_with_epsilon(span(&shape, 0, 1), span(&shape, 1, 2), 1e-9);
        g_assert_cmpfloat_with_epsilon(span(&shape, 0, 2), span(&shape, 1, 3), 1e-9);
    }
}

SCU_TEST(a_regular_line_turns_to_the_nearest_notch)
{
    ScuShape line = {SCU_SHAPE_LINE, 2, {{10, 10}, {90, 70}}};
    scu_shape_make_regular(&line);
    g_assert_cmpfloat(point_distance(line.handles[1], (ScuPoint){10 + 50 * sqrt(3), 60}), <, 1e-9);
}
