/* Grains and papers as strokes meet them. */
#include "base/noise.h"
#include "brush/library/defaults.h"
#include "brush/library/edit.h"
#include "brush/library/generated.h"
#include "brush/library/sample-canvas.h"
#include "paper/correlation.h"

/* The alpha of a canvas that one stroke has covered evenly. */
static float *rubbing(const ScuBrush *brush, const char *canvas)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'new','width':%d,'height':%d,%s}", SAMPLE_SIDE, SAMPLE_SIDE, canvas);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = SCU_MAX_RADIUS;
    const ScuPenSample tap = {0, SAMPLE_SIDE / 2.0, SAMPLE_SIDE / 2.0, 0.6};
    g_assert_true(scu_sample_canvas_play(scu_session_painting(session), &options, &tap, 1, NULL));
    g_autofree uint8_t *pixels = scu_sample_canvas_pixels(scu_session_painting(session), NULL);
    float *sample = g_new(float, SAMPLE_AREA);
    for (int i = 0; i < SAMPLE_AREA; i++)
        sample[i] = (float)pixels[4 * i + SCU_A] / 255;
    return sample;
}

#define PLAIN_CANVAS "'dpi':300"

/* Takes the grain, and lays just that. */
static ScuBrush *brush_showing(ScuBrushImage *taken)
{
    ScuBrush *brush = scu_brush_new_plain(NULL);
    brush->base[MYPAINT_BRUSH_SETTING_HARDNESS] = 1;
    brush->settings.grain_anchor = SCU_GRAIN_STROKE;
    brush->grain = taken;
    return brush;
}

/* Noise that repeats every `period` texels. */
static ScuBrushImage *noise_image(int side, int period)
{
    uint8_t *texels = g_malloc((size_t)side * side);
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side;
        texels[i] = x < period && y < period ? (uint8_t)g_test_rand_int_range(60, 200)
                                             : texels[y % period * side + x % period];
    }
    return scu_brush_image_new(side, side, 1, g_bytes_new_take(texels, (size_t)side * side));
}

SCU_TEST(an_imported_grain_keeps_its_tone_and_does_not_repeat_at_any_size)
{
    const struct {
        int side;
        double scale;
    } cases[] = {{32, 1}, {100, 1}, {77, 2.3}, {400, 0.3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScuBrush) brush = brush_showing(noise_image(cases[i].side, cases[i].side));
        brush->settings.grain_scale = cases[i].scale;
        g_autofree float *spread = rubbing(brush, PLAIN_CANVAS);
        g_assert_cmpfloat(highest_correlation(spread, 8), <, 0.25);

        brush->settings.grain_repeats = true;
        g_autofree float *tiled = rubbing(brush, PLAIN_CANVAS);
        g_assert_cmpfloat(correlation_at(tiled, (int)lrint(cases[i].side * cases[i].scale), 0), >,
                          0.95);
        Spread own = spread_of(tiled, SAMPLE_AREA), made = spread_of(spread, SAMPLE_AREA);
        g_assert_cmpfloat_with_epsilon(made.mean, own.mean, 0.01);
        g_assert_cmpfloat_with_epsilon(made.deviation / own.deviation, 1, 0.1);
    }
}

SCU_TEST(a_cloudy_grain_shows_no_edges_between_its_patches)
{
    enum { SIDE = 256, AREA = SIDE * SIDE };
    g_autofree float *clouds = g_new0(float, AREA);
    scu_add_noise(clouds, SIDE, 40, 40, 30, 1);
    uint8_t *texels = g_malloc(AREA);
    for (int i = 0; i < AREA; i++)
        texels[i] = (uint8_t)CLAMP(128 + clouds[i], 0, 255);
    g_autoptr(ScuBrush) brush =
        brush_showing(scu_brush_image_new(SIDE, SIDE, 1, g_bytes_new_take(texels, AREA)));
    g_autofree float *sample = rubbing(brush, PLAIN_CANVAS);

    /* The mean step down from each row. Along an edge it would be several times the usual. */
    float steps[SAMPLE_SIDE - 1] = {0};
    for (int i = 0; i < SAMPLE_AREA - SAMPLE_SIDE; i++)
        steps[i / SAMPLE_SIDE] += fabsf(sample[i + SAMPLE_SIDE] - sample[i]);
    double usual = spread_of(steps, G_N_ELEMENTS(steps)).mean;
    for (size_t y = 0; y < G_N_ELEMENTS(steps); y++)
        g_assert_cmpfloat(steps[y], <, 2.2 * usual);
}

SCU_TEST(no_built_in_grain_repeats_but_the_screens)
{
    for (ScuGrainKind kind = SCU_GRAIN_GRIT; kind < SCU_GRAIN_DOTS; kind++) {
        g_autoptr(ScuBrush) brush = brush_showing(scu_generated_grain(kind));
        brush->settings.grain_scale = 0.25;
        g_autofree float *sample = rubbing(brush, PLAIN_CANVAS);
        g_assert_cmpfloat(highest_correlation(sample, 16), <, 0.25);
    }
}

SCU_TEST(the_measure_finds_a_repeat)
{
    g_autoptr(ScuBrush) brush = brush_showing(noise_image(100, 100));
    brush->settings.grain_repeats = true;
    g_autofree float *tiled = rubbing(brush, PLAIN_CANVAS);
    g_assert_cmpfloat_with_epsilon(highest_correlation(tiled, 8), 1, 0.02);
}

static void assert_has_period(const float *sample, int period)
{
    g_assert_cmpfloat(spread_of(sample, SAMPLE_AREA).deviation, >, 0.05);
    for (int i = 0; i < SAMPLE_AREA; i++) {
        int first = i / SAMPLE_SIDE % period * SAMPLE_SIDE + i % SAMPLE_SIDE % period;
        g_assert_cmpfloat_with_epsilon(sample[i], sample[first], 0.02);
    }
}

SCU_TEST(a_pattern_is_laid_as_it_is_with_a_period_of_whole_pixels)
{
    g_autoptr(ScuBrush) brush = brush_showing(noise_image(96, 16));
    brush->settings.grain_scale = 0.8;
    g_autofree float *sample = rubbing(brush, PLAIN_CANVAS);
    assert_has_period(sample, 13);
}

SCU_TEST(a_halftone_has_solid_dots_all_alike_at_any_resolution)
{
    g_autoptr(ScuBrush) brush = scu_default_brush("ink/halftone");
    const struct {
        const char *canvas;
        int period;
    } cases[] = {{"'dpi':300", 12}, {"'dpi':360", 14}, {"'dpi':600", 24}, {"'dpi':220", 9}};
    g_autoptr(ScuBrush) hard = scu_brush_copy(brush);
    hard->base[MYPAINT_BRUSH_SETTING_HARDNESS] = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree float *sample = rubbing(hard, cases[i].canvas);
        assert_has_period(sample, cases[i].period);
        g_assert_cmpfloat(spread_of(sample, SAMPLE_AREA).deviation, >, 0.38);
    }
}

/* Salt and pepper is paper left white beside paper gone black. */
SCU_TEST(soft_pencils_shade_in_half_tones)
{
    for (const char *const *name = (const char *const[]){"pencil/6B", "pencil/colored", NULL};
         *name; name++) {
        g_autoptr(ScuSession) session = test_session(200, 100);
        test_run(session,
                 "{'op':'stroke','brush':'%s','radius':30,'points':[[0,0,50,0.4],[1,200,50,0.4]]}",
                 *name);
        float alphas[1000];
        for (int i = 0; i < 1000; i++) {
            alphas[i] = (float)test_pixel(session, "layer", 50 + i % 100, 45 + i / 100).a;
            g_assert_true(alphas[i] > 0.15 && alphas[i] < 0.85);
        }
        g_assert_cmpfloat(spread_of(alphas, 1000).deviation, >, 0.05);
    }
}

SCU_TEST(dry_media_meet_the_paintings_paper)
{
    g_autoptr(ScuBrush) brush = brush_showing(noise_image(64, 64));
    brush->settings.paper = true;
    g_autofree float *smooth = rubbing(brush, "'paper':'smooth'");
    g_autofree float *rough = rubbing(brush, "'paper':'rough'");
    g_assert_cmpfloat_with_epsilon(spread_of(smooth, SAMPLE_AREA).deviation, 0.4 / sqrt(12), 0.01);
    g_assert_cmpfloat_with_epsilon(spread_of(rough, SAMPLE_AREA).deviation, 1 / sqrt(12), 0.01);
}

static double width_of_line(const char *brush, const char *more, int dpi)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'new','width':100,'height':60,'dpi':%d}", dpi);
    test_run(session, "{'op':'stroke','brush':'%s',%s'points':[[0,0,30,1],[1,100,30,1]]}", brush,
             more);
    double ink = 0;
    for (int y = 0; y < 60; y++)
        ink += test_pixel(session, "layer", 50, y).a;
    return ink;
}

SCU_TEST(default_sizes_follow_the_resolution_and_given_ones_do_not)
{
    const char *pen = "erase/hard", *paints = "'tool':'paint',";
    double plain = width_of_line(pen, paints, 300);
    g_assert_cmpfloat_with_epsilon(width_of_line(pen, paints, 600) / plain, 2, 0.1);
    g_assert_cmpfloat_with_epsilon(width_of_line(pen, paints, 72) / plain, 0.5, 0.05);
    g_assert_cmpfloat_with_epsilon(width_of_line(pen, "'tool':'paint','radius':12,", 600), plain,
                                   0.05);
    g_assert_cmpfloat(width_of_line("ink/pixel", "", 600), ==, 1);
    g_assert_cmpfloat(width_of_line("classic/pen", "", 600), ==,
                      width_of_line("classic/pen", "", 300));
}
