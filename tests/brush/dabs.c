/* Round dabs and smudge sampling, against libmypaint's own surface. */
#include "brush/rig.h"
#include "brush/stock.h"

enum { SIDE = 128, PLAIN_STEPS = 8, PIGMENT_STEPS = 3 * SCU_FIX15_ONE / 255 };

static const ScuRect canvas = {0, 0, SIDE, SIDE};

static float between(double least, double most)
{
    return (float)g_test_rand_double_range(least, most);
}

static ScuMappedDab random_dab(void)
{
    ScuMappedDab dab = rig_dab(between(40, 88), between(40, 88), expf(between(-1, 3.4)));
    for (int channel = SCU_R; channel <= SCU_B; channel++)
        dab.color[channel] = fminf(fmaxf(between(-0.1, 1.1), 0), 1);
    dab.opacity = g_test_rand_bit() ? 1 : between(0.001, 1);
    dab.hardness = between(0.02, 0.98);
    dab.aspect = g_test_rand_bit() ? 1 : between(1, 8);
    dab.angle = between(-180, 180);
    return dab;
}

static void stamp_stock(StockSurface *stock, ScuMappedDab dab)
{
    mypaint_surface2_draw_dab(&stock->tiled.parent, dab.x, dab.y, dab.radius, dab.color[SCU_R],
                              dab.color[SCU_G], dab.color[SCU_B], dab.opacity, dab.hardness,
                              dab.target_alpha, dab.aspect, dab.angle, dab.lock_alpha, dab.colorize,
                              dab.posterize, dab.posterize_number, dab.pigment);
    stock_surface_flush(stock);
}

typedef enum { NOISE, WASH, OPAQUE, CLEAR } Ground;

static ScuSession *session_on(Ground ground)
{
    ScuSession *session = test_session(SIDE, SIDE);
    ScuTileMap *tiles =
        ground == WASH || ground == OPAQUE ? picture_dense(canvas, 7, ground == OPAQUE) : NULL;
    for (int i = 0; ground == NOISE && i < 4; i++)
        scu_tile_map_set(&tiles, (ScuTilePos){i % 2, i / 2}, picture_noise_tile(i));
    picture_put(session, tiles);
    return session;
}

static void assert_matches_stock(ScuSession *session, ScuMappedDab dab, int tolerance)
{
    g_autoptr(StockSurface) stock = stock_surface_new(SIDE, SIDE, strokes_tiles(session));
    stamp_stock(stock, dab);
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    int reach = (int)dab.radius + 3;
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(Rig) rig = rig_new(session, brush);
        rig_stamp(rig, dab);
        const ScuTileMap *tiles = rig_tiles(rig);
        for (int y = (int)dab.y - reach; y <= (int)dab.y + reach; y++) {
            for (int x = (int)dab.x - reach; x <= (int)dab.x + reach; x++) {
                ScuPixel ours = picture_pixel(tiles, x, y),
                         theirs = stock_surface_pixel(stock, x, y);
                for (int channel = SCU_R; channel <= SCU_B; channel++) {
                    g_assert_cmpint(ours.channel[channel], <=, ours.channel[SCU_A]);
                    /* Its posterize can leave colour above alpha. */
                    theirs.channel[channel] = MIN(theirs.channel[channel], theirs.channel[SCU_A]);
                }
                g_assert_cmpint(pixel_difference(ours, theirs), <=, tolerance);
            }
        }
    }
}

static void compare_dabs(Ground ground, void (*adjust)(ScuMappedDab *dab), int tolerance)
{
    g_autoptr(ScuSession) session = session_on(ground);
    for (int i = 0; i < (g_test_slow() ? 3000 : 30); i++) {
        ScuMappedDab dab = random_dab();
        adjust(&dab);
        assert_matches_stock(session, dab, tolerance);
    }
}

static float often_all(void)
{
    return g_test_rand_bit() ? 1 : between(0, 1);
}

static void as_normal(ScuMappedDab *dab)
{
    dab->target_alpha = 1;
}

static void as_eraser(ScuMappedDab *dab)
{
    dab->target_alpha = 1 - often_all();
}

static void as_locked(ScuMappedDab *dab)
{
    dab->lock_alpha = often_all();
}

static void as_colorize(ScuMappedDab *dab)
{
    dab->colorize = often_all();
}

static void as_posterize(ScuMappedDab *dab)
{
    dab->posterize = 1;
    dab->posterize_number = between(0.01, 0.3);
}

static void as_pigment(ScuMappedDab *dab)
{
    dab->pigment = often_all();
    dab->target_alpha = often_all();
}

static void as_locked_pigment(ScuMappedDab *dab)
{
    dab->pigment = often_all();
    dab->lock_alpha = often_all();
}

SCU_TEST(normal_dabs_match_libmypaint)
{
    compare_dabs(CLEAR, as_normal, PLAIN_STEPS);
    compare_dabs(NOISE, as_normal, PLAIN_STEPS);
}

SCU_TEST(erasing_and_smudging_dabs_match_libmypaint)
{
    compare_dabs(NOISE, as_eraser, PLAIN_STEPS);
}

SCU_TEST(alpha_locked_dabs_match_libmypaint)
{
    compare_dabs(NOISE, as_locked, PLAIN_STEPS);
}

SCU_TEST(colorizing_dabs_match_libmypaint)
{
    compare_dabs(WASH, as_colorize, PLAIN_STEPS);
}

SCU_TEST(posterizing_dabs_match_libmypaint_and_keep_colour_within_alpha)
{
    compare_dabs(NOISE, as_posterize, PLAIN_STEPS);
}

SCU_TEST(pigment_dabs_match_libmypaint)
{
    compare_dabs(NOISE, as_pigment, PIGMENT_STEPS);
    compare_dabs(OPAQUE, as_locked_pigment, PIGMENT_STEPS);
}

SCU_TEST(a_fully_hard_dab_is_a_disc)
{
    g_autoptr(ScuSession) session = session_on(CLEAR);
    assert_matches_stock(session, rig_dab(63.3F, 64.9F, 20.2F), 0);
}

static ScuColor color_at(const ScuTileMap *tiles, int x, int y)
{
    ScuPixel pixel = picture_pixel(tiles, x, y);
    double alpha = pixel.channel[SCU_A];
    return (ScuColor){pixel.channel[SCU_R] / alpha, pixel.channel[SCU_G] / alpha,
                      pixel.channel[SCU_B] / alpha, alpha / SCU_FIX15_ONE};
}

static ScuMappedDab sky_blue_dab(float opacity)
{
    ScuMappedDab dab = rig_dab(8, 8, 3);
    memcpy(dab.color, (float[]){0.3F, 0.6F, 0.9F}, sizeof dab.color);
    dab.opacity = opacity;
    return dab;
}

SCU_TEST(faint_dabs_build_up_all_the_way_and_keep_their_hue)
{
    g_autoptr(ScuSession) session = session_on(CLEAR);
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(Rig) rig = rig_new(session, brush);
        for (int count = 1; count <= 20000; count++) {
            rig_stamp(rig, sky_blue_dab(0.001F));
            if (count == 100 || count == 1000)
                assert_color_near(color_at(rig_tiles(rig), 8, 8), 0.3, 0.6, 0.9,
                                  1 - pow(0.999, count), 0.002);
        }
        for (int x = 6; x < 10; x++)
            assert_color_near(color_at(rig_tiles(rig), x, 8), 0.3, 0.6, 0.9, 1, 0.001);
    }
}

SCU_TEST(dabs_fainter_than_a_step_still_add_up)
{
    g_autoptr(ScuSession) session = session_on(CLEAR);
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    g_autoptr(Rig) rig = rig_new(session, brush);
    for (int count = 0; count < 20000; count++)
        rig_stamp(rig, sky_blue_dab(0.00002F));
    assert_color_near(color_at(rig_tiles(rig), 8, 8), 0.3, 0.6, 0.9, 1 - exp(-0.4), 0.015);
}

/* Where 16-bit arithmetic would overflow or saturate. The smaller dab takes the other path. */
SCU_TEST(a_full_dab_gives_exactly_its_colour_over_black_and_white)
{
    g_autoptr(ScuSession) session = session_on(CLEAR);
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(Rig) rig = rig_new(session, brush);
        for (int i = 0; i < 200; i++) {
            ScuMappedDab dab = rig_dab(8.5F, 8.5F, g_test_rand_bit() ? 2.9F : 6);
            for (int channel = SCU_R; channel <= SCU_B; channel++)
                dab.color[channel] = (float)g_test_rand_bit();
            dab.lock_alpha = (float)(i > 0 && g_test_rand_bit());
            rig_stamp(rig, dab);
            ScuColor color = {dab.color[SCU_R], dab.color[SCU_G], dab.color[SCU_B], 1};
            ScuPixel pixel = picture_pixel(rig_tiles(rig), 8, 8);
            g_assert_cmpint(pixel_difference(pixel, scu_pixel_from_color(color)), ==, 0);
        }
    }
}

SCU_TEST(faint_dabs_erase_all_the_way)
{
    g_autoptr(ScuSession) session = session_on(OPAQUE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    g_autoptr(Rig) rig = rig_new(session, brush);
    ScuMappedDab dab = sky_blue_dab(0.005F);
    dab.target_alpha = 0;
    for (int count = 0; count < 5000; count++)
        rig_stamp(rig, dab);
    g_assert_cmpint(pixel_difference(picture_pixel(rig_tiles(rig), 8, 8), (ScuPixel){0}), ==, 0);
}

SCU_TEST(vector_widths_agree_within_two_steps_a_dab)
{
    g_autoptr(ScuSession) session = session_on(NOISE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    for (int i = 0; i < 30; i++) {
        ScuMappedDab dab = random_dab();
        dab.hardness *= 0.8F; /* a steep edge magnifies the rounding of its position */
        g_autoptr(Rig) first = NULL;
        SCU_FOR_EACH_TIER(tier) {
            g_autoptr(Rig) rig = rig_new(session, brush);
            rig_stamp(rig, dab);
            const ScuTileMap *tiles = rig_tiles(rig);
            if (first)
                g_assert_cmpint(largest_difference(tiles, rig_tiles(first), canvas), <=, 2);
            else
                first = g_steal_pointer(&rig);
        }
    }
}

SCU_TEST(locked_pigment_keeps_alpha)
{
    g_autoptr(ScuSession) session = session_on(NOISE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    g_autoptr(Rig) rig = rig_new(session, brush);
    ScuMappedDab dab = sky_blue_dab(0.4F);
    dab.pigment = dab.lock_alpha = 1;
    for (int count = 0; count < 50; count++)
        rig_stamp(rig, dab);
    for (int i = 0; i < 256; i++) {
        g_assert_cmpfloat(alpha_at(rig_tiles(rig), i % 16, i / 16), ==,
                          alpha_at(strokes_tiles(session), i % 16, i / 16));
    }
    g_assert_cmpint(largest_difference(rig_tiles(rig), strokes_tiles(session), canvas), >, 1000);
}

SCU_TEST(pigment_over_itself_does_not_drift)
{
    g_autoptr(ScuSession) session = session_on(CLEAR);
    test_run(session, "{'op':'layer.fill','color':[0.3,0.6,0.9,1]}");
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(Rig) rig = rig_new(session, brush);
        ScuMappedDab dab = sky_blue_dab(0.01F);
        dab.pigment = 1;
        for (int count = 0; count < 2000; count++)
            rig_stamp(rig, dab);
        assert_color_near(color_at(rig_tiles(rig), 8, 8), 0.3, 0.6, 0.9, 1, 0.0005);
    }
}

SCU_TEST(blue_and_yellow_pigment_make_green)
{
    g_autoptr(ScuSession) session = session_on(CLEAR);
    test_run(session, "{'op':'layer.fill','color':[1,1,0,1]}");
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    g_autoptr(Rig) rig = rig_new(session, brush);
    ScuMappedDab dab = rig_dab(8, 8, 5);
    dab.color[SCU_G] = 0.3F;
    dab.color[SCU_B] = dab.pigment = 1;
    dab.opacity = 0.5F;
    rig_stamp(rig, dab);
    ScuColor mixed = color_at(rig_tiles(rig), 8, 8);
    g_assert_cmpfloat(mixed.g, >, 1.5 * MAX(mixed.r, mixed.b));
}

static void assert_picks_up_as_stock(Ground ground, double largest_radius, float pigment,
                                     double tolerance)
{
    g_autoptr(ScuSession) session = session_on(ground);
    g_autoptr(StockSurface) stock = stock_surface_new(SIDE, SIDE, strokes_tiles(session));
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    for (int i = 0; i < 20; i++) {
        float x = floorf(between(60, 68)), y = floorf(between(60, 68));
        float radius = between(0.2, largest_radius), r, g, b, a;
        mypaint_surface2_get_color(&stock->tiled.parent, x, y, radius, &r, &g, &b, &a, pigment);
        SCU_FOR_EACH_TIER(tier) {
            g_autoptr(Rig) rig = rig_new(session, brush);
            assert_color_near(scu_stamper_pick_up(&rig->stamper, x, y, radius, pigment), r, g, b, a,
                              tolerance);
        }
    }
}

SCU_TEST(smudging_picks_up_what_libmypaint_does)
{
    assert_picks_up_as_stock(NOISE, 16, -1, 0.001);
    assert_picks_up_as_stock(WASH, 58, -1, 0.005);
    /* With pigment it reads every pixel only up to radius 2, and a random few beyond. */
    assert_picks_up_as_stock(WASH, 2, 1, 3.0 / 255);
    assert_picks_up_as_stock(OPAQUE, 2, 0.5F, 3.0 / 255);
}

SCU_TEST(a_smudge_mixes_what_it_picks_up_as_pigment)
{
    g_autoptr(ScuSession) session = session_on(CLEAR);
    test_run(session, "{'op':'layer.fill','color':[1,1,0,1]}");
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    g_autoptr(Rig) rig = rig_new(session, brush);
    ScuMappedDab left_half = rig_dab(-936, 64, 1000);
    left_half.color[SCU_G] = 0.3F;
    left_half.color[SCU_B] = 1;
    rig_stamp(rig, left_half);
    assert_color_near(scu_stamper_pick_up(&rig->stamper, 64, 64, 20, -1), 0.5, 0.65, 0.5, 1, 0.01);
    ScuColor mixed = scu_stamper_pick_up(&rig->stamper, 64, 64, 20, 1);
    g_assert_cmpfloat(mixed.g, >, 1.5 * MAX(mixed.r, mixed.b));
}

SCU_TEST(a_smudge_finds_no_transparency_past_the_canvas)
{
    g_autoptr(ScuSession) session = test_session(100, 70);
    test_run(session, "{'op':'layer.fill','color':[0.3,0.6,0.9,1]}");
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    g_autoptr(Rig) rig = rig_new(session, brush);
    const float places[][3] = {
        {99, 69, 30}, {0, 0, 5}, {-500, 9000, 2}, {50, 30, 1000}, {NAN, 3, 9}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        ScuColor found =
            scu_stamper_pick_up(&rig->stamper, places[i][0], places[i][1], places[i][2], -1);
        assert_color_near(found, 0.3, 0.6, 0.9, 1, 0.0001);
    }
}

SCU_TEST(values_past_their_ranges_are_clamped)
{
    g_autoptr(ScuSession) session = session_on(WASH);
    g_autoptr(ScuBrush) brush = strokes_round_brush(1);
    g_autoptr(Rig) rig = rig_new(session, brush);
    const float wild[] = {NAN, INFINITY, -INFINITY, 1e30F, -7, 0, 1e-40F, 3};
    for (int i = 0; i < 400; i++) {
        ScuMappedDab dab = random_dab();
        float numbers[sizeof dab / sizeof(float)];
        memcpy(numbers, &dab, sizeof dab);
        for (int spoilt = 0; spoilt < 3; spoilt++) {
            numbers[g_test_rand_int_range(0, G_N_ELEMENTS(numbers))] =
                wild[g_test_rand_int_range(0, G_N_ELEMENTS(wild))];
        }
        memcpy(&dab, numbers, sizeof dab);
        rig_stamp(rig, dab);
        ScuPixel pixel = picture_pixel(rig_tiles(rig), 64, 64);
        g_assert_cmpint(pixel.channel[SCU_A], <=, SCU_FIX15_ONE);
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            g_assert_cmpint(pixel.channel[channel], <=, pixel.channel[SCU_A]);
    }
}
