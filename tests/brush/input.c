/* The traps that libmypaint sets for its host, and what real pens send. */
#include "brush/rig.h"

#include <dlfcn.h>
#include <stdio.h>

enum { SIDE = 192 };

static const ScuRect canvas = {0, 0, SIDE, SIDE};

static ScuPenSample *sample_at(const GArray *samples, size_t index)
{
    return &g_array_index(samples, ScuPenSample, index);
}

static double ink_of(const ScuBrush *brush, const GArray *samples)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    ScuStrokeOptions options = options_for(brush);
    strokes_play(session, &options, samples, 3);
    return ink_in(strokes_tiles(session), canvas);
}

static void set_curve(ScuBrush *brush, MyPaintBrushSetting setting, MyPaintBrushInput input,
                      ScuCurvePoint first, ScuCurvePoint second)
{
    g_assert_true(
        scu_brush_set_curve(brush, setting, input, (ScuCurvePoint[]){first, second}, 2, NULL));
}

/* Leaves freed blocks of the sizes that a new libmypaint brush will ask for full of one byte. */
static void dirty_the_heap(int byte)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    for (size_t size = 16; size < 20000; size += size < 2000 ? 16 : 500)
        g_ptr_array_add(blocks, memset(g_malloc(size), byte, size));
}

SCU_TEST(a_stroke_does_not_depend_on_what_the_heap_held)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    picture_put(session, picture_dense(canvas, 1, true));
    g_autoptr(GArray) samples = strokes_scribble((ScuRect){40, 40, 100, 100}, 30);
    g_autoptr(ScuBrush) brush = strokes_round_brush(6);
    brush->base[MYPAINT_BRUSH_SETTING_SMUDGE] = 0.8F;
    /* These feed settings back into inputs, and run off the last bucket and below no pigment. */
    set_curve(brush, MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS, MYPAINT_BRUSH_INPUT_GRIDMAP_X,
              (ScuCurvePoint){0, 0}, (ScuCurvePoint){256, 3});
    set_curve(brush, MYPAINT_BRUSH_SETTING_SMUDGE_BUCKET, MYPAINT_BRUSH_INPUT_PRESSURE,
              (ScuCurvePoint){0, 0}, (ScuCurvePoint){0.3F, 255});
    set_curve(brush, MYPAINT_BRUSH_SETTING_PAINT_MODE, MYPAINT_BRUSH_INPUT_STROKE,
              (ScuCurvePoint){0, -1}, (ScuCurvePoint){1, 1});
    ScuStrokeOptions options = options_for(brush);
    g_autoptr(ScuTileMap) first = try_stroke(session, &options, samples, 2);
    g_assert_cmpint(largest_difference(first, strokes_tiles(session), canvas), >, 1000);
    const int bytes[] = {0xff, 0x7f, 0x41, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(bytes); i++) {
        dirty_the_heap(bytes[i]);
        g_autoptr(ScuTileMap) again = try_stroke(session, &options, samples, 2);
        g_assert_cmpint(largest_difference(first, again, canvas), ==, 0);
    }
}

SCU_TEST(slow_tracking_starts_where_the_pen_lands_and_ends_where_it_lifts)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(3);
    brush->base[MYPAINT_BRUSH_SETTING_SLOW_TRACKING] = 10;
    g_autoptr(GArray) line = strokes_line((ScuPoint){100, 150}, (ScuPoint){180, 150}, 10);
    ScuStrokeOptions options = options_for(brush);
    g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, line, 2);
    g_assert_cmpfloat(ink_in(tiles, canvas), ==, ink_in(tiles, (ScuRect){96, 146, 88, 8}));
    g_assert_cmpfloat(alpha_at(tiles, 100, 150), >, 0.9);
    g_assert_cmpfloat(alpha_at(tiles, 179, 150), >, 0.9);
}

SCU_TEST(the_seed_varies_libmypaints_jitter_repeatably)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(3);
    brush->base[MYPAINT_BRUSH_SETTING_OFFSET_BY_RANDOM] = 3;
    g_autoptr(GArray) line = strokes_line((ScuPoint){40, 96}, (ScuPoint){150, 96}, 10);
    ScuStrokeOptions options = options_for(brush);
    g_autoptr(ScuTileMap) first = try_stroke(session, &options, line, 2);
    options.seed = UINT32_MAX;
    g_autoptr(ScuTileMap) other = try_stroke(session, &options, line, 2);
    options.seed = 0;
    g_autoptr(ScuTileMap) again = try_stroke(session, &options, line, 2);
    g_assert_cmpint(largest_difference(first, again, canvas), ==, 0);
    g_assert_cmpint(largest_difference(first, other, canvas), >, 10000);
}

SCU_TEST(only_brushes_that_ask_for_pigment_get_it)
{
    int pigments = 0;
    g_auto(GStrv) names = strokes_brush_names(true);
    for (char **name = names; *name; name++) {
        g_autoptr(ScuBrush) brush = strokes_find_brush(*name);
        pigments += scu_brush_uses(brush, MYPAINT_BRUSH_SETTING_PAINT_MODE);
    }
    g_assert_cmpint(pigments, ==, 19);
}

SCU_TEST(curves_that_libmypaint_would_abort_on_are_refused)
{
    ScuCurvePoint level[SCU_MAX_CURVE_POINTS + 1] = {0};
    const struct {
        const ScuCurvePoint *points;
        int count;
        const char *words;
    } cases[] = {
        {level, 1, "2 to 64"},
        {level, SCU_MAX_CURVE_POINTS + 1, "2 to 64"},
        {(ScuCurvePoint[]){{1, 0}, {0, 1}}, 2, "left to right"},
        {(ScuCurvePoint[]){{0, 0}, {NAN, 1}}, 2, "too large"},
    };
    g_autoptr(ScuBrush) brush = scu_brush_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(scu_brush_set_curve(brush, MYPAINT_BRUSH_SETTING_HARDNESS,
                                           MYPAINT_BRUSH_INPUT_PRESSURE, cases[i].points,
                                           cases[i].count, &error));
        g_assert_nonnull(strstr(error->message, cases[i].words));
        g_assert_cmpuint(brush->curves->len, ==, 0);
    }
}

SCU_TEST(no_symbol_of_ours_takes_the_place_of_libmypaints)
{
    const char *const names[] = {"brush_reset", "brush_free", "draw_dab", "get_color",
                                 "mix_colors",  "exp_decay",  "memdup"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Dl_info found;
        g_assert_true(dladdr(dlsym(RTLD_DEFAULT, names[i]), &found));
        g_assert_nonnull(strstr(found.dli_fname, "libmypaint"));
    }
}

static void *smudge_pigment(void *seed)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    picture_put(session, picture_dense(canvas, GPOINTER_TO_UINT(seed), true));
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    brush->base[MYPAINT_BRUSH_SETTING_SMUDGE] = brush->base[MYPAINT_BRUSH_SETTING_PAINT_MODE] =
        0.9F;
    g_autoptr(GArray) samples = strokes_scribble(canvas, 500);
    ScuStrokeOptions options = options_for(brush);
    for (int i = 0; i < 4; i++)
        strokes_play(session, &options, samples, 50);
    return test_hash(session);
}

SCU_TEST(pigment_smudges_on_two_threads_leave_each_other_alone)
{
    GThread *threads[2];
    for (int i = 0; i < 2; i++)
        threads[i] = g_thread_new("painter", smudge_pigment, GINT_TO_POINTER(i));
    for (int i = 0; i < 2; i++) {
        g_autofree char *together = g_thread_join(threads[i]);
        g_autofree char *alone = smudge_pigment(GINT_TO_POINTER(i));
        g_assert_cmpstr(together, ==, alone);
    }
}

SCU_TEST(view_inputs_reach_the_brush)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(20);
    scu_brush_fix(brush, MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_RATIO, 5);
    scu_brush_fix(brush, MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_ANGLE, 0);
    set_curve(brush, MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC, MYPAINT_BRUSH_INPUT_VIEWZOOM,
              (ScuCurvePoint){0, 0}, (ScuCurvePoint){1, -1});
    g_autoptr(GArray) tap = strokes_line((ScuPoint){96, 96}, (ScuPoint){96, 96}, 1);
    ScuStrokeOptions options = options_for(brush);
    options.view_zoom = 0.5;
    options.view_rotation = G_PI / 2;
    g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, tap, 1);
    g_assert_cmpfloat(alpha_at(tiles, 96, 96 + 35), >, 0.9);
    g_assert_cmpfloat(alpha_at(tiles, 96 + 10, 96), ==, 0);
}

static void paint_with_wild_samples(void)
{
    const double wild[] = {NAN, INFINITY, -INFINITY, 1e8, -1e8, 1e300, -3, 0};
    const char *const names[] = {"classic/pen", "classic/smudge", "deevad/airbrush",
                                 SCU_DEFAULT_BRUSH};
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    for (int round = 0; round < 24; round++) {
        g_autoptr(ScuBrush) brush = strokes_find_brush(names[round % G_N_ELEMENTS(names)]);
        g_autoptr(GArray) samples = strokes_scribble(canvas, 12);
        for (int spoilt = 0; spoilt < 4; spoilt++) {
            ScuPenSample *sample = sample_at(samples, g_test_rand_int_range(0, 12));
            double *members[] = {&sample->time,     &sample->x,      &sample->y,
                                 &sample->pressure, &sample->tilt_x, &sample->tilt_y,
                                 &sample->barrel};
            *members[(round + spoilt) % 7] = wild[g_test_rand_int_range(0, G_N_ELEMENTS(wild))];
        }
        ScuStrokeOptions options = options_for(brush);
        options.live = round % 3 == 0;
        options.radius = 8;
        g_assert_cmpuint(strokes_play(session, &options, samples, 2).dabs, >, 0);
    }
}

SCU_TEST(wild_samples_neither_abort_nor_print)
{
    if (g_test_subprocess()) {
        paint_with_wild_samples();
        return;
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout("");
}

SCU_TEST(samples_that_share_a_timestamp_lay_as_much_ink)
{
    g_autoptr(ScuBrush) pen = strokes_find_brush("classic/pen");
    g_autoptr(GArray) samples = strokes_line((ScuPoint){10, 20}, (ScuPoint){180, 170}, 120);
    for (guint i = 0; i < samples->len; i++)
        sample_at(samples, i)->time = i / 240.0;
    double steady = ink_of(pen, samples);
    for (guint i = 0; i < samples->len; i++)
        sample_at(samples, i)->time = floor(i / 4.0) / 60;
    g_assert_cmpfloat_with_epsilon(ink_of(pen, samples) / steady, 1, 0.05);
}

SCU_TEST(a_long_pause_does_not_break_the_line)
{
    g_autoptr(ScuBrush) brush = strokes_round_brush(5);
    g_autoptr(GArray) samples = strokes_line((ScuPoint){20, 96}, (ScuPoint){170, 96}, 4);
    double quick = ink_of(brush, samples);
    sample_at(samples, 2)->time += 20;
    sample_at(samples, 3)->time += 20;
    g_assert_cmpfloat_with_epsilon(ink_of(brush, samples) / quick, 1, 0.001);
}

SCU_TEST(a_pen_that_is_silent_in_the_air_draws_no_line)
{
    g_autoptr(ScuBrush) brush = strokes_round_brush(5);
    const ScuPenSample marks[] = {
        {0, 20, 20, 1}, {0.1, 40, 20, 1}, {0.11, 40, 20, 0}, {1, 150, 170, 1}, {1.1, 170, 170, 1}};
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(ScuPenSample));
    g_array_append_vals(samples, marks, G_N_ELEMENTS(marks));
    g_assert_cmpfloat_with_epsilon(ink_of(brush, samples), 2 * (20 * 10 + 75), 50);
}

SCU_TEST(a_lagging_brush_follows_the_pen_through_the_air)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(3);
    brush->base[MYPAINT_BRUSH_SETTING_SLOW_TRACKING_PER_DAB] = 5;
    g_autoptr(GArray) samples = strokes_line((ScuPoint){10, 96}, (ScuPoint){190, 96}, 19);
    for (int i = 0; i < 12; i++)
        sample_at(samples, i)->pressure = 0;
    ScuStrokeOptions options = options_for(brush);
    g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 2);
    g_assert_cmpfloat(ink_in(tiles, (ScuRect){0, 0, 110, SIDE}), ==, 0);
    g_assert_cmpfloat(alpha_at(tiles, 130, 96), >, 0.9);
}

static ScuTileMap *spray_in_place(ScuSession *session, const ScuBrush *brush,
                                  double frames_a_second)
{
    ScuStrokeOptions options = options_for(brush);
    options.live = true;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, NULL);
    g_assert_true(scu_stroke_add(stroke, &(ScuPenSample){100, 50, 50, 1}, 1, NULL));
    for (int frame = 1; frame < 8 * frames_a_second; frame++)
        g_assert_true(scu_stroke_rest(stroke, 100 + frame / frames_a_second, NULL));
    g_assert_true(frames_a_second == 0 || scu_stroke_held_for(stroke) > 7.5);
    g_assert_true(scu_stroke_add(stroke, &(ScuPenSample){108, 150, 50, 1}, 1, NULL));
    g_assert_true(scu_stroke_end(stroke, NULL));
    ScuTileMap *tiles = scu_tile_map_ref(strokes_tiles(session));
    test_run(session, "{'op':'undo'}");
    return tiles;
}

SCU_TEST(a_resting_pen_sprays_alike_at_any_frame_rate)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(10);
    brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS] = 0;
    brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_SECOND] = 10;
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE] = 0.01F;
    g_autoptr(ScuTileMap) first = spray_in_place(session, brush, 60);
    g_assert_cmpfloat_with_epsilon(alpha_at(first, 50, 50), 1 - pow(0.99, 80), 0.01);
    const double rates[] = {0, 7, 144};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(ScuTileMap) other = spray_in_place(session, brush, rates[i]);
        g_assert_cmpint(largest_difference(first, other, canvas), ==, 0);
    }
}

SCU_TEST(a_tap_is_as_strong_as_a_line)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(10);
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE] = 0.1F;
    ScuStrokeOptions options = options_for(brush);
    g_autoptr(GArray) line = strokes_line((ScuPoint){20, 96}, (ScuPoint){170, 96}, 20);
    g_autoptr(ScuTileMap) drawn = try_stroke(session, &options, line, 2);
    /* A real tap slips a little, and ends with no pressure. */
    g_autoptr(GArray) tap = strokes_line((ScuPoint){96, 96}, (ScuPoint){96.6, 96.3}, 5);
    sample_at(tap, 4)->pressure = 0;
    g_autoptr(ScuTileMap) tapped = try_stroke(session, &options, tap, 2);
    g_assert_cmpfloat_with_epsilon(alpha_at(tapped, 96, 96), alpha_at(drawn, 96, 96), 0.1);
}

SCU_TEST(the_smallest_radius_still_draws_a_hairline)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'stroke','brush':'classic/"
                      "pen','radius':0.2,'points':[[0,20,96.3,0.5],[1,170,96.3,0.5]]}");
    double ink = ink_in(strokes_tiles(session), (ScuRect){96, 0, 1, SIDE});
    g_assert_cmpfloat(ink, >, 0.1);
    g_assert_cmpfloat(ink, <, 1.5);
}

SCU_TEST(a_dab_may_land_far_from_the_pen)
{
    g_autoptr(ScuBrush) brush = strokes_round_brush(10);
    brush->base[MYPAINT_BRUSH_SETTING_OFFSET_X] = 40;
    brush->base[MYPAINT_BRUSH_SETTING_OFFSET_MULTIPLIER] = logf(7.5F);
    g_autoptr(GArray) outside = strokes_line((ScuPoint){-2950, 96}, (ScuPoint){-2850, 96}, 10);
    g_autoptr(GArray) inside = strokes_line((ScuPoint){50, 96}, (ScuPoint){150, 96}, 10);
    g_assert_cmpfloat(ink_of(brush, outside), >, 2000);
    g_assert_cmpfloat(ink_of(brush, inside), ==, 0);
}

SCU_TEST(a_brush_whose_dabs_never_end_is_refused)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(500);
    set_curve(brush, MYPAINT_BRUSH_SETTING_DABS_PER_SECOND, MYPAINT_BRUSH_INPUT_PRESSURE,
              (ScuCurvePoint){0, 0}, (ScuCurvePoint){1e-30F, 1000});
    g_autoptr(GArray) line = strokes_line((ScuPoint){-900, 96}, (ScuPoint){-800, 96}, 10);
    ScuStrokeOptions options = options_for(brush);
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(scu_stroke_add(stroke, sample_at(line, 0), line->len, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_LIMIT);
    g_assert_false(scu_stroke_end(stroke, NULL));
    g_assert_cmpint(scu_painting_undo_count(scu_session_painting(session)), ==, 0);
}

SCU_TEST(a_stroke_along_whole_pixels_prints_nothing)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        g_test_trap_assert_stdout_unmatched("*backwards*");
        return;
    }
    g_autoptr(ScuSession) session = test_session(256, 64);
    for (int radius = 1; radius <= 10; radius++) {
        test_run(session,
                 "{'op':'stroke','brush':'ink/technical-pen','radius':%d,'points':"
                 "[[0,20,30,1],[0.01,30,30,1],[0.02,40,30,1],[0.03,60,30,1],[0.04,120,30,1]]}",
                 radius);
    }
    fflush(stdout);
}
