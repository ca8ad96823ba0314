#include "brush/pen/pen.h"
#include "brush/pen/samples.h"
#include "support/test.h"

static const ScuPenOptions plain = {.settings = SCU_DEFAULT_PEN_SETTINGS,
                                    .device_curve = {0, 0.25, 0.5, 0.75, 1},
                                    .radius = 5,
                                    .zoom = 1};

static void add(GArray *samples, double x, double y, double pressure)
{
    ScuPenSample sample = {.time = samples->len / 200.0, .x = x, .y = y, .pressure = pressure};
    g_array_append_val(samples, sample);
}

/* Along y = 100 from x = 0 to 400, shaking by up to `shake`. */
static GArray *shaky_line(double shake)
{
    GArray *samples = samples_new();
    for (int x = 0; x <= 400; x += 2)
        add(samples, x, 100 + shake * g_test_rand_double_range(-1, 1), 0.6);
    return samples;
}

/* Keeps a copy of the path as a stroke does: by rolling back to what is unchanged. */
static void follow(ScuPen *pen, GArray *copy)
{
    ScuPenPath path = scu_pen_take(pen);
    g_assert_cmpuint(path.unchanged, <=, MIN(copy->len, path.count));
    g_array_set_size(copy, path.unchanged);
    g_array_append_vals(copy, path.samples + path.unchanged, path.count - path.unchanged);
}

static GArray *play(const ScuPenOptions *options, const GArray *samples, guint batch, guint snap_at)
{
    g_autoptr(ScuPen) pen = scu_pen_new(options);
    GArray *path = g_array_new(false, false, sizeof(ScuPathSample));
    for (guint i = 1; i <= samples->len; i++) {
        scu_pen_add(pen, samples_at(samples, i - 1));
        if (i == snap_at)
            scu_pen_snap(pen);
        if (i % batch == 0)
            follow(pen, path);
    }
    scu_pen_lift(pen);
    follow(pen, path);
    return path;
}

static ScuPathSample at(const GArray *path, int index)
{
    return g_array_index(path, ScuPathSample, index < 0 ? path->len + index : (guint)index);
}

static void assert_same(ScuPathSample a, ScuPathSample b)
{
    g_assert_cmpmem(&a.pen, sizeof a.pen, &b.pen, sizeof b.pen);
    g_assert_true(a.size == b.size && a.opacity == b.opacity && a.begins_mark == b.begins_mark);
}

static GArray *scribble(void)
{
    GArray *samples = samples_new();
    ScuPoint place = {200, 200};
    double heading = 0;
    for (int i = 0; i < 300; i++) {
        heading += g_test_rand_double_range(-0.1, 0.12);
        place = point_along(place, point_at_angle(heading), g_test_rand_int_range(0, 5));
        add(samples, place.x, place.y, i % 100 < 3 ? 0 : g_test_rand_double_range(0.1, 1));
    }
    return samples;
}

SCU_TEST(by_default_samples_pass_unchanged)
{
    g_autoptr(GArray) samples = scribble();
    g_autoptr(GArray) path = play(&plain, samples, 7, 0);
    g_assert_cmpuint(path->len, ==, samples->len);
    for (int i = 0; i < (int)path->len; i++)
        assert_same(at(path, i), (ScuPathSample){samples_at(samples, i), 1, 1, i % 100 == 3});
}

SCU_TEST(the_path_is_the_same_however_often_it_is_taken)
{
    for (int round = 0; round < 60; round++) {
        ScuPenOptions options = plain;
        options.settings.smoothing = g_test_rand_int_range(0, 3) / 2.0;
        options.settings.string = g_test_rand_int_range(0, 2) * 25;
        options.settings.taper_start = g_test_rand_int_range(0, 3) * 7;
        options.settings.taper_end = g_test_rand_int_range(0, 3) * 7;
        options.guides = scu_guides_for_canvas(g_test_rand_int_range(0, 6), 500, 500);
        options.guides.assist = g_test_rand_bit();
        guint snap_at = g_test_rand_int_range(0, 2) * g_test_rand_int_range(1, 300);
        g_autoptr(GArray) samples = scribble();
        g_autoptr(GArray) often = play(&options, samples, 1, snap_at);
        g_autoptr(GArray) once = play(&options, samples, 1000, snap_at);
        g_assert_cmpuint(often->len, ==, once->len);
        for (int i = 1; i < (int)once->len; i++) {
            assert_same(at(often, i), at(once, i));
            g_assert_cmpfloat(at(once, i).pen.time, >, at(once, i - 1).pen.time);
            g_assert_true(
                isfinite(at(once, i).pen.x + at(once, i).pen.y + at(once, i).pen.pressure));
        }
    }
}

SCU_TEST(a_pressure_curve_meets_its_points_and_never_falls_between_rising_ones)
{
    const double curve[] = {0.1, 0.12, 0.8, 0.8, 1};
    for (int i = 0; i < SCU_PRESSURE_CURVE_POINTS; i++)
        g_assert_cmpfloat_with_epsilon(scu_pressure_through(curve, i / 4.0), curve[i], 1e-12);
    for (int i = 0; i < 1000; i++)
        g_assert_cmpfloat(scu_pressure_through(curve, (i + 1) / 1e3), >=,
                          scu_pressure_through(curve, i / 1e3));
}

SCU_TEST(both_curves_act_but_a_lifted_pen_stays_lifted)
{
    ScuPenOptions options = plain;
    memcpy(options.device_curve, (double[]){0.5, 0.6, 0.75, 0.9, 1}, sizeof options.device_curve);
    options.settings.pressure_curve[3] = 0.6;
    g_autoptr(GArray) samples = samples_new();
    add(samples, 0, 0, 0.5);
    add(samples, 1, 0, 0);
    g_autoptr(GArray) path = play(&options, samples, 1, 0);
    g_assert_cmpfloat_with_epsilon(at(path, 0).pen.pressure, 0.6, 1e-12);
    g_assert_cmpfloat(at(path, 1).pen.pressure, ==, 0);
}

SCU_TEST(stabilizers_steady_the_line_and_still_end_where_the_pen_lifts)
{
    const double settings[][2] = {{0.6, 0}, {0, 30}, {1, 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        ScuPenOptions options = plain;
        options.settings.smoothing = settings[i][0];
        options.settings.string = settings[i][1];
        g_autoptr(GArray) samples = shaky_line(3);
        g_autoptr(GArray) path = play(&options, samples, 2, 0);
        for (int j = 0; j < (int)path->len; j++) {
            if (at(path, j).pen.x > 150 && at(path, j).pen.x < 300)
                g_assert_cmpfloat(fabs(at(path, j).pen.y - 100), <, 1.2);
        }
        g_assert_cmpfloat(sample_distance(at(path, 0).pen, samples_at(samples, 0)), ==, 0);
        g_assert_cmpfloat(sample_distance(at(path, -1).pen, samples_last(samples)), <, 1e-9);
    }
}

SCU_TEST(the_string_trails_by_its_length_on_screen_and_carries_the_pressure_along)
{
    ScuPenOptions options = plain;
    options.settings.string = 100;
    options.zoom = 2;
    g_autoptr(ScuPen) pen = scu_pen_new(&options);
    for (int x = 0; x <= 200; x++)
        scu_pen_add(pen, (ScuPenSample){.time = x / 200.0, .x = x, .pressure = 1 - x / 250.0});
    ScuPenPath path = scu_pen_take(pen);
    g_assert_cmpfloat_with_epsilon(path.samples[path.count - 1].pen.x, 150, 1e-9);
    scu_pen_lift(pen);
    path = scu_pen_take(pen);
    for (size_t i = 0; i < path.count; i++)
        g_assert_cmpfloat_with_epsilon(path.samples[i].pen.pressure,
                                       1 - path.samples[i].pen.x / 250, 0.005);
}

SCU_TEST(a_mouse_stroke_of_two_samples_tapers_at_both_ends)
{
    ScuPenOptions options = plain;
    options.settings.taper_start = 6;
    options.settings.taper_end = 10;
    options.settings.taper_opacity = 0.5;
    g_autoptr(GArray) samples = samples_new();
    add(samples, 0, 0, 1);
    add(samples, 400, 0, 1);
    g_autoptr(GArray) path = play(&options, samples, 1, 0);
    g_assert_cmpuint(path->len, >, 20);
    for (int i = 0; i < (int)path->len; i++) {
        double x = at(path, i).pen.x;
        double expected = sin(G_PI_2 * fmin(fmin(x / 60, (400 - x) / 100), 1));
        g_assert_cmpfloat_with_epsilon(at(path, i).size, expected, 0.031);
        g_assert_cmpfloat_with_epsilon(at(path, i).opacity, (1 + expected) / 2, 1e-9);
    }
}

SCU_TEST(lifting_takes_back_only_the_end_taper)
{
    ScuPenOptions options = plain;
    options.settings.taper_start = options.settings.taper_end = 4;
    g_autoptr(GArray) samples = shaky_line(0);
    g_autoptr(ScuPen) pen = scu_pen_new(&options);
    for (guint i = 0; i < samples->len; i++)
        scu_pen_add(pen, samples_at(samples, i));
    scu_pen_take(pen);
    scu_pen_lift(pen);
    ScuPenPath path = scu_pen_take(pen);
    g_assert_cmpfloat_with_epsilon(path.samples[path.unchanged - 1].pen.x, 360, 2.1);
}

SCU_TEST(short_marks_and_taps_reach_their_full_size)
{
    ScuPenOptions options = plain;
    options.settings.taper_start = options.settings.taper_end = 10;
    for (int length = 0; length <= 60; length += 3) {
        g_autoptr(GArray) samples = samples_new();
        add(samples, 0, 0, 1);
        add(samples, length, 0, 1);
        g_autoptr(GArray) path = play(&options, samples, 1, 0);
        g_assert_cmpfloat(at(path, (int)path->len / 2).size, >, 0.99);
        g_assert_true(length > 5 || at(path, 0).size == 1);
    }
}

SCU_TEST(assist_holds_a_mark_to_the_guide_that_it_sets_out_along)
{
    const struct {
        ScuGuidesKind kind;
        ScuPoint way; /* from 300, 700 */
    } cases[] = {
        {SCU_GUIDES_GRID, {1, 0}},
        {SCU_GUIDES_GRID, {0, -1}},
        {SCU_GUIDES_ISOMETRIC, {sqrt(3), -1}},
        {SCU_GUIDES_ISOMETRIC, {sqrt(3), 1}},
        {SCU_GUIDES_ISOMETRIC, {0, 1}},
        {SCU_GUIDES_ONE_POINT, {200, -300}},
        {SCU_GUIDES_ONE_POINT, {-1, 0}},
        {SCU_GUIDES_TWO_POINT, {260, 300}},
        {SCU_GUIDES_TWO_POINT, {660, -300}},
        {SCU_GUIDES_TWO_POINT, {0, 1}},
        {SCU_GUIDES_THREE_POINT, {200, 700}},
        {SCU_GUIDES_THREE_POINT, {660, -500}},
    };
    const ScuPoint start = {300, 700};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScuPenOptions options = plain;
        options.guides = scu_guides_for_canvas(cases[i].kind, 1000, 1000);
        options.guides.assist = true;
        ScuPoint way = point_unit(cases[i].way);
        g_autoptr(GArray) samples = samples_new();
        for (int step = 0; step <= 100; step++) {
            /* It hooks sideways at first, and drifts. */
            double aside = step == 0 ? 0 : 5 + 0.002 * step * step;
            ScuPoint place =
                point_along(point_along(start, way, 2 * step), point_quarter_turn(way), aside);
            add(samples, place.x, place.y, step < 100);
        }
        g_autoptr(GArray) path = play(&options, samples, 3, 0);
        for (int j = 0; j < (int)path->len; j++)
            g_assert_cmpfloat(
                fabs(point_cross(way, point_sub(sample_place(at(path, j).pen), start))), <, 1e-6);
        g_assert_cmpfloat_with_epsilon(point_distance(sample_place(at(path, -1).pen), start), 198,
                                       1e-6);
    }
}

SCU_TEST(a_held_stroke_snaps_then_follows_the_pen_and_its_handles)
{
    g_autoptr(ScuPen) pen = scu_pen_new(&plain);
    double time = 0;
    for (int x = 0; x <= 300; x += 6)
        scu_pen_add(pen, (ScuPenSample){time += 0.01, x, 4 * sin(x * G_PI / 100), 0.2 + x / 400.0});
    g_assert_cmpfloat(scu_pen_held_for(pen), ==, 0);
    for (int i = 1; i <= 50; i++)
        scu_pen_add(pen, (ScuPenSample){time += 0.01, 300 + i % 2, 0, 0.95});
    g_assert_cmpfloat_with_epsilon(scu_pen_held_for(pen), 0.5, 1e-9);

    g_assert_null(scu_pen_shape(pen));
    g_assert_true(scu_pen_snap(pen));
    g_assert_cmpint(scu_pen_shape(pen)->kind, ==, SCU_SHAPE_LINE);
    scu_pen_add(pen, (ScuPenSample){time += 0.01, 0, 600, 0.5});
    ScuPenPath path = scu_pen_take(pen);
    for (size_t i = 0; i < path.count; i++) {
        g_assert_cmpfloat(fabs(path.samples[i].pen.x), <, 1e-6);
        g_assert_cmpfloat_with_epsilon(path.samples[i].pen.pressure,
                                       0.2 + path.samples[i].pen.y / 800, 0.01);
    }
    g_assert_cmpfloat_with_epsilon(path.samples[path.count - 1].pen.y, 600, 1e-6);

    scu_pen_add(pen, (ScuPenSample){time + 0.01, 50, 650, 0});
    ScuShape shape = *scu_pen_shape(pen);
    scu_shape_move_handle(&shape, 0, (ScuPoint){-100, 600});
    scu_pen_set_shape(pen, &shape);
    path = scu_pen_take(pen);
    g_assert_cmpuint(path.unchanged, ==, 0);
    for (size_t i = 0; i < path.count; i++)
        g_assert_cmpfloat_with_epsilon(path.samples[i].pen.y, 600, 1e-6);
}

SCU_TEST(a_shape_that_is_thrown_far_out_stays_within_reach)
{
    g_autoptr(ScuPen) pen = scu_pen_new(&plain);
    scu_pen_add(pen, (ScuPenSample){.pressure = 1});
    const ScuShape shapes[] = {{SCU_SHAPE_ARC, 3, {{0, 0}, {1e6, 0.1}, {10, 0}}},
                               {SCU_SHAPE_LINE, 2, {{NAN, 0}, {1e300, -INFINITY}}},
                               {SCU_SHAPE_ELLIPSE, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        scu_pen_set_shape(pen, &shapes[i]);
        ScuPenPath path = scu_pen_take(pen);
        g_assert_cmpuint(path.count, <, 10000);
        for (size_t j = 0; j < path.count; j++) {
            ScuPenSample sample = path.samples[j].pen;
            g_assert_cmpfloat(fabs(sample.x) + fabs(sample.y), <=, 2 * SCU_MAX_COORDINATE);
            g_assert_true(isfinite(sample.time) && sample.pressure == 1);
        }
    }
}
