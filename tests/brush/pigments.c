/* Colours mix as paint does, in plain dabs, in smudges and in every paint brush and blender. */
#include "brush/library/defaults.h"
#include "brush/pickup.h"
#include "brush/rig.h"

static ScuColor rgb(uint32_t hex)
{
    return (ScuColor){(hex >> 16) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0, 1};
}

static ScuColor mixed(ScuColor from, ScuColor to, double share)
{
    return SCU_KERNELS(scu_pickup_kernels)->mix(from, to, (float)share);
}

static double greenness(ScuColor color)
{
    return color.g - fmax(color.r, color.b);
}

/* In degrees. */
static double hue_of(ScuColor color)
{
    return atan2(sqrt(3) * (color.g - color.b), 2 * color.r - color.g - color.b) * 180 / G_PI;
}

static ScuColor any_color(void)
{
    double channels[3];
    for (int i = 0; i < 3; i++) {
        double value = g_test_rand_double_range(-0.2, 1.2);
        channels[i] = CLAMP(value, 0, 1);
    }
    return (ScuColor){channels[0], channels[1], channels[2], 1};
}

SCU_TEST(the_blues_and_yellows_that_painters_pick_make_green)
{
    const uint32_t blues[] = {0x0000ff, 0x120a8f, 0x0047ab, 0x003153, 0x2a52be,
                              0x007ba7, 0x1e90ff, 0x000080, 0x3a86e8};
    const uint32_t yellows[] = {0xffff00, 0xfff44f, 0xffd700, 0xfce205, 0xfcd12a};
    for (size_t i = 0; i < G_N_ELEMENTS(blues) * G_N_ELEMENTS(yellows); i++) {
        ScuColor blue = rgb(blues[i / G_N_ELEMENTS(yellows)]);
        ScuColor yellow = rgb(yellows[i % G_N_ELEMENTS(yellows)]), gradual = blue;
        for (int dab = 0; dab < 20; dab++)
            gradual = mixed(gradual, yellow, 1 - pow(0.5, 1 / 20.0));
        g_assert_cmpfloat(greenness(mixed(blue, yellow, 0.5)), >, 0.07);
        g_assert_cmpfloat(greenness(gradual), >, 0.07);
    }
}

SCU_TEST(tints_keep_their_hue_and_grow_lighter)
{
    for (int i = 0; i < 300; i++) {
        ScuColor color = any_color(), last = color;
        double chroma =
            fmax(fmax(color.r, color.g), color.b) - fmin(fmin(color.r, color.g), color.b);
        for (int step = 1; step < 8; step++) {
            ScuColor tint = mixed(color, rgb(0xffffff), step / 8.0);
            g_assert_cmpfloat(tint.r + tint.g + tint.b, >=, last.r + last.g + last.b - 1e-4);
            if (chroma > 0.3)
                g_assert_cmpfloat(fabs(remainder(hue_of(tint) - hue_of(color), 360)), <, 30);
            last = tint;
        }
    }
    ScuColor grey = mixed(rgb(0), rgb(0xffffff), 0.5);
    assert_color_near(grey, grey.g, grey.g, grey.g, 1, 1e-4);
}

SCU_TEST(a_colour_mixed_with_itself_is_itself)
{
    SCU_FOR_EACH_TIER(tier) {
        for (int i = 0; i < 2000; i++) {
            ScuColor color = any_color();
            assert_color_near(mixed(color, color, g_test_rand_double()), color.r, color.g, color.b,
                              1, 0.3 / SCU_FIX15_ONE);
        }
    }
}

static void scrub(ScuSession *session, const char *brush, const char *more)
{
    test_run(session,
             "{'op':'stroke','brush':'%s','radius':14,%s'points':[[0,20,48,0.7],[0.3,108,48,0.7],"
             "[0.6,30,50,0.7],[0.9,100,46,0.7]]}",
             brush, more);
}

static bool mixes(const char *name)
{
    return g_str_has_prefix(name, "paint/") || g_str_has_prefix(name, "blend/");
}

SCU_TEST(no_blender_or_paint_makes_a_colour_drift)
{
    for (size_t i = 0; scu_default_brush_name(i); i++) {
        if (!mixes(scu_default_brush_name(i)))
            continue;
        g_autoptr(ScuSession) session = test_session(128, 96);
        test_run(session, "{'op':'layer.fill','color':'#00c8ff'}");
        for (int pass = 0; pass < 5; pass++)
            scrub(session, scu_default_brush_name(i),
                  "'color':'#00c8ff','settings':{'streaks':0},");
        test_run(session, "{'op':'light.set','depth':0}");
        ScuColor color = test_pixel(session, "layer", 64, 48);
        assert_color_near(color, 0, 200 / 255.0, 1, color.a, 0.0005 / color.a);
    }
}

static double greenest_after(const char *brush, const char *more)
{
    g_autoptr(ScuSession) session = test_session(128, 96);
    test_run(session, "{'op':'fill.gradient','from':[0,0],'to':[128,0],"
                      "'stops':[[0.5,'#0000ff'],[0.501,'#ffff00']]}");
    scrub(session, brush, more);
    double greenest = -1;
    for (int i = 0; i < 128 * 24; i++) {
        ScuPixel pixel = picture_pixel(strokes_tiles(session), i % 128, 36 + i / 128);
        int excess = pixel.channel[SCU_G] - MAX(pixel.channel[SCU_R], pixel.channel[SCU_B]);
        greenest = fmax(greenest, (double)excess / MAX(pixel.channel[SCU_A], 1));
    }
    return greenest;
}

SCU_TEST(every_blender_and_the_smudge_tool_make_green)
{
    for (size_t i = 0; scu_default_brush_name(i); i++) {
        if (mixes(scu_default_brush_name(i)))
            g_assert_cmpfloat(greenest_after(scu_default_brush_name(i), "'tool':'smudge',"), >,
                              0.2);
    }
    g_assert_cmpfloat(greenest_after("spray/hard-airbrush", "'tool':'smudge',"), >, 0.2);
    g_assert_cmpfloat(greenest_after("spray/hard-airbrush",
                                     "'tool':'smudge','settings':{'mixing':'libmypaint'},"),
                      <, 0.01);
}

SCU_TEST(plain_dabs_can_mix_as_paint)
{
    const char *as_paint = "'color':'#ffff00','settings':{'opaque':0.15,'mixing':'paint'},";
    const char *as_light = "'color':'#ffff00','settings':{'opaque':0.15},";
    g_assert_cmpfloat(greenest_after("spray/soft-airbrush", as_paint), >, 0.1);
    g_assert_cmpfloat(greenest_after("spray/soft-airbrush", as_light), <, 0.01);
}
