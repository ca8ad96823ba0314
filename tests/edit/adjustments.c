#include "fixture.h"

#include <scumble/edit.h>

typedef ScuColor (*Reference)(ScuColor color);

static double luminance(ScuColor c)
{
    return 0.3 * c.r + 0.59 * c.g + 0.11 * c.b;
}

/* On every kind of pixel, in a noisy tile and a uniform one, at every vector width. */
static void check_adjustment(const char *command, Reference reference)
{
    g_autoptr(ScuSession) session = test_session(128, 64);
    g_autoptr(ScuTileMap) before = NULL;
    scu_tile_map_set(&before, (ScuTilePos){0, 0}, picture_noise_tile(3));
    scu_tile_map_set(&before, (ScuTilePos){1, 0},
                     scu_tile_new_uniform((ScuPixel){{90, 20, 200, 262}}));
    SCU_FOR_EACH_TIER(tier) {
        picture_put(session, scu_tile_map_ref(before));
        test_run(session, "%s", command);
        for (int i = 0; i < 65 * 64; i++) {
            double was[SCU_CHANNELS];
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                was[channel] = fixture_channel(before, i % 65, i / 65, channel);
            double alpha = was[SCU_A];
            ScuColor c = {0};
            if (alpha > 0)
                c = reference(
                    (ScuColor){was[SCU_R] / alpha, was[SCU_G] / alpha, was[SCU_B] / alpha});
            const double expected[] = {c.r, c.g, c.b, 1};
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                assert_near(fixture_channel(fixture_tiles(session), i % 65, i / 65, channel),
                            expected[channel] * alpha, 0.6 / SCU_FIX15_ONE);
        }
    }
}

static ScuColor unchanged(ScuColor c)
{
    return c;
}

SCU_TEST(neutral_settings_change_nothing)
{
    check_adjustment("{'op':'adjust.hsb'}", unchanged);
    check_adjustment("{'op':'adjust.balance'}", unchanged);
    check_adjustment("{'op':'adjust.curves','all':[[0,0],[0.3,0.3],[1,1]]}", unchanged);
}

static ScuColor negative(ScuColor c)
{
    return (ScuColor){1 - c.r, 1 - c.g, 1 - c.b};
}

SCU_TEST(inverting_works_on_straight_colour)
{
    check_adjustment("{'op':'adjust.invert'}", negative);
}

/* The textbook's way through HSV and back. */
static ScuColor hue_less_100(ScuColor c)
{
    double high = fmax(c.r, fmax(c.g, c.b));
    double low = fmin(c.r, fmin(c.g, c.b));
    if (high == low)
        return c;
    double hue = high == c.r   ? (c.g - c.b) / (high - low)
                 : high == c.g ? 2 + (c.b - c.r) / (high - low)
                               : 4 + (c.r - c.g) / (high - low);
    hue = fmod(hue + 12 - 100.0 / 60, 6);
    double rising = low + (high - low) * (hue - floor(hue));
    double falling = high + low - rising;
    const ScuColor sectors[] = {{high, rising, low},  {falling, high, low}, {low, high, rising},
                                {low, falling, high}, {rising, low, high},  {high, low, falling}};
    return sectors[(int)hue];
}

static ScuColor half_grey_and_lighter(ScuColor c)
{
    double grey = luminance(c);
    return (ScuColor){0.25 + 0.375 * (c.r + grey), 0.25 + 0.375 * (c.g + grey),
                      0.25 + 0.375 * (c.b + grey)};
}

SCU_TEST(hue_saturation_and_brightness_agree_with_plain_formulas)
{
    check_adjustment("{'op':'adjust.hsb','hue':-100}", hue_less_100);
    check_adjustment("{'op':'adjust.hsb','saturation':-0.5,'brightness':0.25}",
                     half_grey_and_lighter);

    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'layer.fill','color':[0.7,0.4,0.1]}");
    test_run(session, "{'op':'adjust.hsb','saturation':1}");
    ScuColor vivid = test_pixel(session, "layer", 0, 0);
    g_assert_cmpfloat(vivid.b, ==, 0);
    assert_near(vivid.g / vivid.r, 0.5, 1e-3);
    assert_near(luminance(vivid), luminance((ScuColor){0.7, 0.4, 0.1}), 1e-4);
}

static const double s_curve[] = {0.1, 0, 0.3, 0.15, 0.7, 0.9, 0.8, 0.9, 1, 1};

static ScuColor curved(ScuColor c)
{
    return (ScuColor){scu_curve_value(s_curve, 5, 1 - c.r), scu_curve_value(s_curve, 5, c.g),
                      scu_curve_value(s_curve, 5, c.b)};
}

SCU_TEST(a_curve_passes_through_its_points_without_overshooting)
{
    for (int i = 0; i < 5; i++)
        assert_near(scu_curve_value(s_curve, 5, s_curve[2 * i]), s_curve[2 * i + 1], 1e-6);
    for (int i = 0; i < 100; i++)
        g_assert_cmpfloat(scu_curve_value(s_curve, 5, i / 100.0), <=,
                          scu_curve_value(s_curve, 5, (i + 1) / 100.0) + 1e-6);
    check_adjustment("{'op':'adjust.curves','red':[[0,1],[1,0]],'all':[[0.1,0],[0.3,0.15],[0.7,0.9]"
                     ",[0.8,0.9],[1,1]]}",
                     curved);

    g_autoptr(ScuSession) session = test_session(8, 8);
    test_refused(session, "rising", "{'op':'adjust.curves','blue':[[0.5,0],[0.5,1]]}");
}

static ScuColor half_way_to_duotone(ScuColor c)
{
    return (ScuColor){(c.r + luminance(c)) / 2, (c.g + luminance(c)) / 2,
                      (c.b + 1 - luminance(c)) / 2};
}

SCU_TEST(a_gradient_map_goes_by_luminance)
{
    check_adjustment(
        "{'op':'adjust.gradient_map','stops':[[0,'#0000ff'],[1,'#ffff00']],'amount':0.5}",
        half_way_to_duotone);
}

static ScuColor greys(int x, G_GNUC_UNUSED int y)
{
    return (ScuColor){x / 10.0, x / 10.0, x / 10.0, 1};
}

SCU_TEST(colour_balance_keeps_to_its_range_and_the_luminosity)
{
    g_autoptr(ScuSession) session = fixture_with(11, 1, greys);
    test_run(session, "{'op':'adjust.balance','shadows':[0.5,0,0],'highlights':[0,0,0.5]}");
    ScuColor dark = test_pixel(session, "layer", 2, 0);
    ScuColor light = test_pixel(session, "layer", 8, 0);
    g_assert_cmpfloat(dark.r - dark.g, >, 0.1);
    g_assert_cmpfloat(light.b - light.g, >, 0.1);
    assert_near(dark.b, dark.g, 0.01);
    assert_near(light.r, light.g, 0.01);
    for (int x = 0; x <= 10; x++)
        assert_near(luminance(test_pixel(session, "layer", x, 0)), x / 10.0, 1e-4);
}

SCU_TEST(noise_is_even_and_comes_from_its_seed)
{
    g_autoptr(ScuSession) session = test_session(128, 128);
    test_run(session, "{'op':'layer.fill','color':[0.5,0.5,0.5]}");
    test_run(session, "{'op':'adjust.noise','amount':0.3,'seed':5}");
    g_autofree char *hash = test_hash(session);
    double sum = 0;
    double squares = 0;
    double neighbours = 0;
    for (int i = 0; i < 127 * 127; i++) {
        double grain = fixture_channel(fixture_tiles(session), i % 127, i / 127, SCU_G) - 0.5;
        sum += grain;
        squares += grain * grain;
        neighbours +=
            grain * (fixture_channel(fixture_tiles(session), i % 127 + 1, i / 127, SCU_R) - 0.5);
    }
    assert_near(sum / (127 * 127), 0, 0.005);
    assert_near(sqrt(squares) / 127, 0.3 / sqrt(6), 0.005);
    assert_near(neighbours / squares, 0, 0.04);

    for (int seed = 5; seed <= 6; seed++) {
        test_run(session, "{'op':'undo'}");
        test_run(session, "{'op':'adjust.noise','amount':0.3,'seed':%d}", seed);
        g_autofree char *again = test_hash(session);
        g_assert_cmpint(g_str_equal(hash, again), ==, seed == 5);
    }
}

SCU_TEST(a_mask_is_adjusted_where_it_has_no_paint_too)
{
    g_autoptr(ScuSession) session = fixture_with(11, 1, greys);
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'adjust.curves','all':[[0,0],[1,0.25]]}");
    assert_color_near(test_pixel(session, "canvas", 5, 0), 0.5, 0.5, 0.5, 0.25, 1e-4);
}

SCU_TEST(the_histogram_counts_the_selected_paint)
{
    g_autoptr(ScuSession) session = fixture_with(11, 1, greys);
    test_run(session, "{'op':'select.rect','rect':[7,0,4,1]}");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'adjust.histogram'}");
    json_object *levels = json_object_object_get(reply, "luminance");
    assert_near(json_object_get_double(json_object_array_get_idx(levels, 204)), 0.25, 1e-9);
    assert_near(json_object_get_double(json_object_array_get_idx(levels, 0)), 0, 0);
}

static ScuSession *with_a_group_and_two_layers(void)
{
    ScuSession *session = fixture_dense(100, 70);
    for (int i = 2; i <= 4; i++) {
        test_run(session, "{'op':'layer.add'}");
        picture_put(session, picture_dense((ScuRect){0, 0, 100 - 10 * i, 70}, i, false));
    }
    test_run(session, "{'op':'layer.group','layers':['Layer 3','Layer 4'],'name':'G'}");
    return session;
}

SCU_TEST(several_layers_and_groups_are_adjusted_in_one_step)
{
    static const char *const commands[] = {
        "'op':'adjust.invert'",
        "'op':'adjust.hsb','hue':40",
        "'op':'adjust.noise'",
        "'op':'adjust.blur','sigma':9",
        "'op':'adjust.sharpen'",
        "'op':'adjust.motion_blur','length':9",
        "'op':'liquify','strokes':[{'tool':'push','radius':20,'points':[[9,9],[40,30]]}]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(ScuSession) session = with_a_group_and_two_layers();
        g_autofree char *before = test_hash(session);
        test_run(session, "{%s,'layers':['G','Layer 1','Layer 4']}", commands[i]);
        g_autofree char *together = test_hash(session);
        g_assert_cmpstr(together, !=, before);
        test_run(session, "{'op':'undo'}");
        assert_hash(session, before);

        test_run(session, "{%s,'layer':'Layer 1'}", commands[i]);
        test_run(session, "{%s,'layer':'Layer 3'}", commands[i]);
        test_run(session, "{%s,'layer':'Layer 4'}", commands[i]);
        assert_hash(session, together);
    }
}

SCU_TEST(a_locked_layer_in_a_group_stops_all_of_an_adjustment)
{
    g_autoptr(ScuSession) session = with_a_group_and_two_layers();
    test_run(session, "{'op':'layer.set','layer':'Layer 4','locked':true}");
    test_refused(session, "\"Layer 4\" is locked", "{'op':'adjust.invert'}");
}
