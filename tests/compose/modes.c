#include "compose/compose.h"
#include "compose/reference.h"
#include "support/test.h"

static const ScuTilePos origin = {0, 0};

static Shade shade_in(ScuTile *tile, int index)
{
    Shade shade = reference_shade(scu_pixels_get(scu_tile_pin(tile, NULL), index));
    scu_tile_unpin(tile);
    return shade;
}

static ScuTile *blend_tiles(ScuTile *below, ScuTile *above, ScuBlend mode, float opacity,
                            float fill)
{
    ScuTile *result;
    ScuBlending how = {mode, .opacity = opacity, .fill_opacity = fill};
    g_assert_true(scu_compose_pair(below, above, how, origin, &result, NULL));
    return result;
}

/* Where a nudge of a few steps moves the reference by hundreds, there is a pole or a jump. */
static bool is_near_a_jump(const char *mode, Shade backdrop, Shade source)
{
    Shade exact = reference_blend(mode, backdrop, source);
    for (int nudge = 0; nudge < 12; nudge++) {
        Shade pair[] = {backdrop, source};
        double *value = &pair[nudge % 2].c[nudge / 2 % 3];
        *value = CLAMP(*value + (nudge < 6 ? 1e-4 : -1e-4), 0, 1);
        if (reference_distance(exact, reference_blend(mode, pair[0], pair[1])) > 300)
            return true;
    }
    return false;
}

static void check_mode(ScuBlend mode, ScuTile *below, ScuTile *above, float opacity)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)scu_tile_unref);
    SCU_FOR_EACH_TIER(tier)
        g_ptr_array_add(results, blend_tiles(below, above, mode, opacity, 1));

    const char *name = scu_blend_names[mode];
    int excused = 0;
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        Shade source = shade_in(above, i);
        source.alpha *= opacity;
        Shade expected = reference_blend(name, shade_in(below, i), source);
        for (guint tier = 0; tier < results->len; tier++) {
            double distance = reference_distance(shade_in(results->pdata[tier], i), expected);
            if (distance > 2 && !is_near_a_jump(name, shade_in(below, i), source))
                g_error("%s is %g steps off at pixel %d in %s", name, distance, i,
                        scu_tier_names[tier]);
            excused += distance > 2;
        }
    }
    g_assert_cmpint(excused, <, 20);
}

SCU_TEST(every_mode_agrees_with_the_reference)
{
    g_autoptr(ScuTileMap) opaque = picture_dense(scu_tile_rect(origin), 1, true);
    for (ScuBlend mode = 0; mode < (int)SCU_BLEND_FORMULA_COUNT; mode++) {
        if (mode == SCU_BLEND_DISSOLVE)
            continue;
        g_autoptr(ScuTile) below = picture_noise_tile(g_test_rand_int());
        g_autoptr(ScuTile) above = picture_noise_tile(g_test_rand_int());
        check_mode(mode, below, above, 1);
        check_mode(mode, above, below, 0.37F);
        check_mode(mode, scu_tile_map_get(opaque, origin), above, 0.8F);
    }
}

static ScuColor blend_colors(ScuColor below, ScuColor above, ScuBlend mode, float fill)
{
    g_autoptr(ScuTile) backdrop = scu_tile_new_uniform(scu_pixel_from_color(below));
    g_autoptr(ScuTile) source = scu_tile_new_uniform(scu_pixel_from_color(above));
    g_autoptr(ScuTile) result = blend_tiles(backdrop, source, mode, 1, fill);
    Shade shade = shade_in(result, 0);
    return (ScuColor){shade.c[0], shade.c[1], shade.c[2], shade.alpha};
}

SCU_TEST(poles_and_ties_go_photoshops_way)
{
    static const struct {
        ScuBlend mode;
        double backdrop, source, expected;
    } cases[] = {
        {SCU_BLEND_COLOR_DODGE, 0, 1, 0},  {SCU_BLEND_COLOR_DODGE, 0.01, 1, 1},
        {SCU_BLEND_COLOR_BURN, 1, 0, 1},   {SCU_BLEND_COLOR_BURN, 0.99, 0, 0},
        {SCU_BLEND_VIVID_LIGHT, 1, 0, 0},  {SCU_BLEND_VIVID_LIGHT, 0, 1, 1},
        {SCU_BLEND_DIVIDE, 0, 0, 0},       {SCU_BLEND_DIVIDE, 0.2, 0, 1},
        {SCU_BLEND_HARD_MIX, 0.6, 0.4, 1}, {SCU_BLEND_HARD_MIX, 0.4, 0.6, 0},
        {SCU_BLEND_HARD_MIX, 0, 1, 0},     {SCU_BLEND_HARD_MIX, 1, 0, 1},
    };
    SCU_FOR_EACH_TIER(tier) {
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            double b = cases[i].backdrop;
            double s = cases[i].source;
            /* At this alpha, a colour of 1 does not survive the division exactly. */
            ScuColor result =
                blend_colors((ScuColor){b, b, b, 0.93}, (ScuColor){s, s, s, 1}, cases[i].mode, 1);
            g_assert_cmpfloat_with_epsilon(result.g, 0.93 * cases[i].expected + 0.07 * s, 1e-3);
        }
    }
}

SCU_TEST(screen_takes_straight_colours)
{
    assert_color_near(
        blend_colors((ScuColor){1, 0.502, 0, 1}, (ScuColor){0, 0, 1, 0.502}, SCU_BLEND_SCREEN, 1),
        1, 0.502, 0.502, 1, 1e-4);
}

SCU_TEST(fill_is_opacity_except_in_the_special_modes)
{
    ScuColor grey = {0.6, 0.6, 0.6, 1};
    ScuColor paint = {1, 0.5, 0, 1};
    assert_color_near(blend_colors(grey, paint, SCU_BLEND_MULTIPLY, 0.5F), 0.6, 0.45, 0.3, 1, 1e-4);
    /* Opacity would give 0.8 for red. */
    assert_color_near(blend_colors(grey, paint, SCU_BLEND_ADD, 0.5F), 1, 0.85, 0.6, 1, 1e-4);
    assert_color_near(blend_colors(grey, paint, SCU_BLEND_HARD_MIX, 0.5F), 1, 0.7, 0.2, 1, 1e-4);
    assert_color_near(blend_colors((ScuColor){0}, paint, SCU_BLEND_ADD, 0.5F), 1, 0.5, 0, 0.5,
                      1e-4);
}

SCU_TEST(dissolve_shows_whole_pixels_in_proportion)
{
    g_autoptr(ScuTile) paint =
        scu_tile_new_uniform(scu_pixel_from_color((ScuColor){1, 0.5, 0, 0.5}));
    g_autoptr(ScuTile) widest = blend_tiles(NULL, paint, SCU_BLEND_DISSOLVE, 0.5F, 1);
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuTile) result = blend_tiles(NULL, paint, SCU_BLEND_DISSOLVE, 0.5F, 1);
        int shown = 0;
        for (int i = 0; i < SCU_TILE_AREA; i++) {
            Shade shade = shade_in(result, i);
            g_assert_true(shade.alpha == 0 || (shade.alpha == 1 && shade.c[1] == 0.5));
            g_assert_cmpfloat(shade.alpha, ==, shade_in(widest, i).alpha);
            shown += shade.alpha == 1;
        }
        g_assert_cmpint(ABS(shown - SCU_TILE_AREA / 4), <, 100);
    }
}
