/* Shaped tips, grain, jitter and the pixel brush. */
#include "brush/rig.h"

enum { SIDE = 192 };

static const ScuRect canvas = {0, 0, SIDE, SIDE};

static ScuBrushImage *image_of(int width, int height, int channels, const uint8_t *values)
{
    return scu_brush_image_new(width, height, channels,
                               g_bytes_new(values, width * height * channels));
}

static ScuBrush *brush_with_tip(ScuBrushImage *taken)
{
    ScuBrush *brush = strokes_round_brush(10);
    g_ptr_array_add(brush->tips, taken);
    return brush;
}

static ScuBrush *brush_with_square_tips(const uint8_t *strengths, int count)
{
    ScuBrush *brush = strokes_round_brush(10);
    for (int i = 0; i < count; i++) {
        uint8_t values[64];
        memset(values, strengths[i], sizeof values);
        g_ptr_array_add(brush->tips, image_of(8, 8, 1, values));
    }
    return brush;
}

/* The reference: plain bilinear sampling, with texel centres at the halves. */
static double sample(const ScuBrushImage *image, double u, double v, bool repeats)
{
    const uint8_t *values = g_bytes_get_data(image->pixels, NULL);
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int x = (int)floor(u - 0.5) + corner % 2, y = (int)floor(v - 0.5) + corner / 2;
        double weight = (1 - fabs(x + 0.5 - u)) * (1 - fabs(y + 0.5 - v));
        if (repeats) {
            x = (x % image->width + image->width) % image->width;
            y = (y % image->height + image->height) % image->height;
        }
        if (scu_rect_contains((ScuRect){0, 0, image->width, image->height}, x, y))
            sum += weight * values[y * image->width + x] / 255;
    }
    return sum;
}

SCU_TEST(a_tip_is_sampled_bilinearly_at_any_angle_size_and_place)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    for (int i = 0; i < 12; i++) {
        g_autoptr(ScuBrush) brush = brush_with_tip(strokes_noise_image(31, 1, i % 2));
        ScuBrushSettings *settings = &brush->settings;
        settings->angle = g_test_rand_double_range(-360, 360);
        settings->roundness = i % 3 ? 1 : 0.6;
        settings->flip_x = g_test_rand_bit();
        settings->flip_y = g_test_rand_bit();
        double scale = (i < 6 ? 0.72 : g_test_rand_double_range(0.72, 1.6)) / settings->roundness;
        ScuMappedDab dab =
            rig_dab((float)g_test_rand_double_range(60, 70),
                    (float)g_test_rand_double_range(120, 130), (float)(15.5 * scale));
        double cosine = cos(settings->angle * G_PI / 180), sine = sin(settings->angle * G_PI / 180);
        SCU_FOR_EACH_TIER(tier) {
            g_autoptr(Rig) rig = rig_new(session, brush);
            rig_stamp(rig, dab);
            const ScuTileMap *tiles = rig_tiles(rig);
            for (int y = 64; y < SIDE; y++) {
                for (int x = y % 2; x < 128; x += 2) {
                    double dx = x + 0.5 - dab.x, dy = y + 0.5 - dab.y;
                    double u = (dx * cosine + dy * sine) / scale;
                    double v = (dy * cosine - dx * sine) / scale / settings->roundness;
                    double wanted =
                        sample(brush->tips->pdata[0], 15.5 + (settings->flip_x ? -u : u),
                               15.5 + (settings->flip_y ? -v : v), false);
                    g_assert_cmpfloat_with_epsilon(alpha_at(tiles, x, y), wanted, 0.012);
                }
            }
        }
    }
}

SCU_TEST(vector_widths_agree_on_a_grained_tip)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = brush_with_tip(strokes_noise_image(301, 1, true));
    brush->grain = strokes_noise_image(37, 1, false);
    brush->settings.grain_anchor = SCU_GRAIN_STAMP;
    brush->settings.angle = 33;
    g_autoptr(ScuTileMap) first = NULL;
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(Rig) rig = rig_new(session, brush);
        rig_stamp(rig, rig_dab(90.3F, 100.7F, 70));
        if (!first)
            first = scu_tile_map_ref(rig_tiles(rig));
        g_assert_cmpint(largest_difference(first, rig_tiles(rig), canvas), <=, 1);
    }
    g_assert_cmpfloat(ink_in(first, canvas), >, 1000);
}

SCU_TEST(a_shrunken_tip_keeps_its_ink_and_does_not_alias)
{
    enum { TIP = 250 };
    g_autofree uint8_t *checks = g_malloc(TIP * TIP);
    for (int i = 0; i < TIP * TIP; i++)
        checks[i] = (i % TIP + i / TIP) % 2 ? 255 : 0;
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = brush_with_tip(image_of(TIP, TIP, 1, checks));
    brush->settings.angle = 17;
    const float radii[] = {60, 23, 9, 4, 1.5F, 0.6F};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(radii); i++) {
        float radius = radii[i / 2];
        brush->settings.roundness = i % 2 ? 0.2 : 1;
        g_autoptr(Rig) rig = rig_new(session, brush);
        rig_stamp(rig, rig_dab(96.3F, 96.6F, radius));
        double ink = ink_in(rig_tiles(rig), canvas);
        double wanted = 2 * radius * radius * brush->settings.roundness;
        g_assert_cmpfloat_with_epsilon(ink / wanted, 1, radius > 2 ? 0.05 : 0.3);
        for (int x = 94; radius > 20 && x < 100; x++)
            g_assert_cmpfloat_with_epsilon(alpha_at(rig_tiles(rig), x, 96), 0.5, 0.01);
    }
}

SCU_TEST(a_colour_tip_paints_its_colours_or_shades_the_paint)
{
    const uint8_t halves[] = {255, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 128, 0, 255, 0, 128};
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = brush_with_tip(image_of(4, 1, 4, halves));
    g_autoptr(GArray) tap = strokes_line((ScuPoint){100, 100.5}, (ScuPoint){100, 100.5}, 1);
    scu_brush_set_spacing(brush, 2);
    ScuStrokeOptions options = options_for(brush);
    options.radius = 40;
    strokes_play(session, &options, tap, 1);
    assert_color_near(test_pixel(session, "layer", 80, 100), 1, 0, 0, 1, 0.01);
    assert_color_near(test_pixel(session, "layer", 120, 100), 0, 1, 0, 0.5, 0.01);

    test_run(session, "{'op':'undo'}");
    brush->settings.relief = 0.5;
    strokes_play(session, &options, tap, 1);
    assert_color_near(test_pixel(session, "layer", 80, 100), 0.15, 0.3, 0.45, 1, 0.01);
    assert_color_near(test_pixel(session, "layer", 120, 100), 0.65, 0.8, 0.95, 0.5, 0.01);
}

SCU_TEST(several_tips_take_turns_or_follow_the_pen)
{
    const uint8_t strengths[] = {51, 102, 153, 204};
    const float headings[][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = brush_with_square_tips(strengths, 4);
    for (ScuTipOrder order = SCU_TIP_ORDER_RANDOM; order <= SCU_TIP_ORDER_DIRECTION; order++) {
        brush->settings.tip_order = order;
        g_autoptr(Rig) rig = rig_new(session, brush);
        int counts[4] = {0};
        for (int i = 0; i < 64; i++) {
            int x = 10 + 20 * (i % 8), y = 10 + 20 * (i / 8);
            int wanted = order == SCU_TIP_ORDER_CYCLE ? i % 4 : i / 2 % 4;
            ScuMappedDab dab = rig_dab((float)x, (float)y, 5);
            dab.pressure = order == SCU_TIP_ORDER_PRESSURE ? (float)wanted / 3 : 1;
            dab.heading_x = order == SCU_TIP_ORDER_DIRECTION ? headings[wanted][0] : 0;
            dab.heading_y = order == SCU_TIP_ORDER_DIRECTION ? headings[wanted][1] : 0;
            rig_stamp(rig, dab);
            int used = (int)lrint(alpha_at(rig_tiles(rig), x, y) * 5) - 1;
            g_assert_true(order == SCU_TIP_ORDER_RANDOM || used == wanted);
            counts[used]++;
        }
        for (int tip = 0; tip < 4; tip++)
            g_assert_cmpint(counts[tip], >=, 8);
    }
}

/* Where the ink lies, from a place. */
static ScuPoint centre_of_ink(const ScuTileMap *tiles, int x, int y, int reach)
{
    ScuPoint sum = {0};
    double ink = ink_in(tiles, (ScuRect){x - reach, y - reach, 2 * reach, 2 * reach});
    for (int i = -reach; i < reach; i++) {
        sum.x += (i + 0.5) * ink_in(tiles, (ScuRect){x + i, y - reach, 1, 2 * reach}) / ink;
        sum.y += (i + 0.5) * ink_in(tiles, (ScuRect){x - reach, y + i, 2 * reach, 1}) / ink;
    }
    return sum;
}

SCU_TEST(a_tip_turns_with_direction_tilt_or_barrel)
{
    /* Down, then left, leaning up and to the right, with the barrel at 45 degrees. */
    g_autoptr(GArray) samples = strokes_line((ScuPoint){150, 30}, (ScuPoint){150, 110}, 20);
    g_autoptr(GArray) second = strokes_line((ScuPoint){146, 110}, (ScuPoint){50, 110}, 20);
    g_array_append_vals(samples, second->data, second->len);
    for (guint i = 0; i < samples->len; i++) {
        ScuPenSample *sample = &g_array_index(samples, ScuPenSample, i);
        *sample = (ScuPenSample){i / 100.0, sample->x, sample->y, 1, 0.5, -0.5, 0.125};
    }
    const double degrees[] = {0, 180, 90, -45, 45};
    const uint8_t right_end[] = {0, 0, 0, 0, 0, 0, 0, 255};
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = brush_with_tip(image_of(8, 1, 1, right_end));
    scu_brush_set_spacing(brush, 4);
    ScuStrokeOptions options = options_for(brush);
    for (ScuAngleSource source = SCU_ANGLE_FIXED; source <= SCU_ANGLE_BARREL; source++) {
        brush->settings.angle_source = source;
        g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 2);
        ScuPoint ink = centre_of_ink(tiles, 70, 110, 20);
        g_assert_cmpfloat_with_epsilon(ink.x, 8.75 * cos(degrees[source] * G_PI / 180), 0.5);
        g_assert_cmpfloat_with_epsilon(ink.y, 8.75 * sin(degrees[source] * G_PI / 180), 0.5);
    }
}

SCU_TEST(stamps_scatter_across_the_stroke_in_numbers)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(2);
    g_autoptr(GArray) line = strokes_line((ScuPoint){40, 96}, (ScuPoint){150, 96}, 30);
    ScuStrokeOptions options = options_for(brush);
    size_t single = strokes_play(session, &options, line, 2).dabs;
    test_run(session, "{'op':'undo'}");
    brush->base[MYPAINT_BRUSH_SETTING_ANTI_ALIASING] = 0;
    brush->settings.scatter = 10;
    brush->settings.count = 3;
    g_assert_cmpuint(strokes_play(session, &options, line, 2).dabs, ==, 3 * single);
    const ScuTileMap *tiles = strokes_tiles(session);
    g_assert_cmpfloat(ink_in(tiles, (ScuRect){37, 53, 116, 86}), ==, ink_in(tiles, canvas));
    g_assert_cmpfloat(ink_in(tiles, (ScuRect){37, 56, 116, 10}), >, 100);
    g_assert_cmpfloat(ink_in(tiles, (ScuRect){37, 126, 116, 10}), >, 100);
}

SCU_TEST(each_jitter_follows_the_seed)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(GArray) line = strokes_line((ScuPoint){40, 96}, (ScuPoint){150, 96}, 10);
    int tried = 0;
    for (const ScuField *field = scu_brush_fields; field->name; field++) {
        if (!g_str_has_suffix(field->name, "_jitter") && !g_str_has_prefix(field->name, "scatter"))
            continue;
        g_autoptr(ScuBrush) brush = brush_with_tip(strokes_noise_image(16, 1, false));
        brush->settings.count = 4;
        scu_brush_set_spacing(brush, 1);
        ScuStrokeOptions options = options_for(brush);
        G_STRUCT_MEMBER(double, &brush->settings, field->offset) = 0.8;
        g_autoptr(ScuTileMap) first = try_stroke(session, &options, line, 1);
        g_autoptr(ScuTileMap) again = try_stroke(session, &options, line, 10);
        options.seed = 1;
        g_autoptr(ScuTileMap) other = try_stroke(session, &options, line, 1);
        g_assert_cmpint(largest_difference(first, again, canvas), ==, 0);
        g_assert_cmpint(largest_difference(first, other, canvas), >, 1000);
        tried++;
    }
    g_assert_cmpint(tried, ==, 10);
}

SCU_TEST(grain_lies_on_the_canvas_or_moves_with_the_stamp)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(30);
    brush->grain = strokes_noise_image(13, 1, false);
    const double scale = 22.0 / 13;
    brush->settings.grain_scale = scale;
    brush->settings.grain_depth = 0.8;
    for (ScuGrainAnchor anchor = SCU_GRAIN_CANVAS; anchor <= SCU_GRAIN_STROKE; anchor++) {
        brush->settings.grain_anchor = anchor;
        ScuPoint origin = anchor == SCU_GRAIN_STAMP
                              ? (ScuPoint){70.25 - 6.5 * scale, 125 - 6.5 * scale}
                              : (ScuPoint){0};
        SCU_FOR_EACH_TIER(tier) {
            g_autoptr(Rig) rig = rig_new(session, brush);
            rig_stamp(rig, rig_dab(70.25F, 125, 30));
            for (int i = 0; i < 1600; i++) {
                int x = 50 + i % 40, y = 105 + i / 40;
                double grain = sample(brush->grain, (x + 0.5 - origin.x) / scale,
                                      (y + 0.5 - origin.y) / scale, true);
                g_assert_cmpfloat_with_epsilon(alpha_at(rig_tiles(rig), x, y), 0.2 + 0.8 * grain,
                                               0.012);
            }
        }
    }
}

/* Paints over a grain whose columns are 0, 0.2 ... 1 high, and gives the alpha on each. */
static void rub_over_steps(ScuBrushSettings settings, ScuMappedDab dab, int dabs,
                           const double wanted[6])
{
    const uint8_t steps[] = {0, 51, 102, 153, 204, 255};
    g_autoptr(ScuSession) session = test_session(64, 64);
    g_autoptr(ScuBrush) brush = strokes_round_brush(30);
    brush->grain = image_of(6, 1, 1, steps);
    brush->settings = settings;
    g_autoptr(Rig) rig = rig_new(session, brush);
    for (int i = 0; i < dabs; i++)
        rig_stamp(rig, dab);
    for (int x = 0; x < 6; x++)
        g_assert_cmpfloat_with_epsilon(alpha_at(rig_tiles(rig), 30 + x, 32), wanted[x], 0.002);
}

SCU_TEST(grain_responds_to_its_settings_and_the_pen)
{
    ScuMappedDab dab = rig_dab(32, 32, 30);
    ScuBrushSettings settings = scu_default_brush_settings;
    settings.grain_invert = true;
    settings.grain_contrast = 2;
    settings.grain_brightness = 0.1;
    rub_over_steps(settings, dab, 1, (double[]){1, 1, 0.8, 0.4, 0, 0});

    /* Light pressure reaches only the peaks, however long it rubs, and tilt lifts it higher. */
    settings = scu_default_brush_settings;
    settings.grain_mode = SCU_TEXTURE_HEIGHT;
    settings.grain_softness = 0.01;
    settings.grain_pressure = 1;
    settings.grain_tilt = 0.4;
    dab.pressure = 0.3F;
    rub_over_steps(settings, dab, 50, (double[]){0, 0, 0, 0, 1, 1});
    dab.pressure = 0.9F;
    rub_over_steps(settings, dab, 50, (double[]){0, 1, 1, 1, 1, 1});
    dab.tilt = 1;
    rub_over_steps(settings, dab, 50, (double[]){0, 0, 0, 1, 1, 1});

    /* Applied to the whole stroke, it never fills in. */
    settings = scu_default_brush_settings;
    settings.grain_anchor = SCU_GRAIN_STROKE;
    rub_over_steps(settings, dab, 50, (double[]){0, 0.2, 0.4, 0.6, 0.8, 1});
    settings.grain_mode = SCU_TEXTURE_SUBTRACT;
    dab.opacity = 0.5F;
    rub_over_steps(settings, dab, 1, (double[]){0, 0, 0, 0.1, 0.3, 0.5});
}

SCU_TEST(the_pixel_brush_draws_lines_one_pixel_wide)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(0.5);
    brush->settings.pixel = true;
    ScuStrokeOptions options = options_for(brush);
    const ScuPoint ends[] = {{70.5, 20.5}, {70.2, 43.7}, {70.5, 70.5}, {70.9, 3.1}, {20.5, 20.5}};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autoptr(GArray) line = strokes_line((ScuPoint){20.5, 20.5}, ends[i], 7);
        g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, line, 2);
        for (int x = 20; x <= (int)ends[i].x; x++)
            g_assert_cmpfloat(ink_in(tiles, (ScuRect){x, 0, 1, 80}), ==, 1);
        g_assert_cmpfloat(ink_in(tiles, canvas), ==, (int)ends[i].x - 19);
        g_assert_cmpfloat(alpha_at(tiles, 20, 20), ==, 1);
        g_assert_cmpfloat(alpha_at(tiles, (int)ends[i].x, (int)ends[i].y), ==, 1);
    }
}
