#include "edit/adjust.h"

#include "compose/dialect.h"
#include "compose/stages.h"

/* Noise */

/* From -1 to 1, and most often near 0. */
SCU_INLINE real grain_at(vint x, int y, uint32_t seed)
{
    vuint bits = (vuint)x * 0x9e3779b1U + ((uint32_t)y * 0x85ebca77U ^ seed * 0xc2b2ae3dU);
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    bits ^= bits >> 16;
    return to_real((bits >> 16) + (bits & 0xffff)) * (1.0F / UINT16_MAX) - 1;
}

/* Grains wider than a pixel flow into one another. */
SCU_INLINE real noise_at(real x, float y, float frequency, uint32_t seed)
{
    real left = v_floor(x * frequency);
    float top = floorf(y * frequency);
    vint column = v_truncate(left);
    int row = (int)top;
    if (frequency >= 1)
        return grain_at(column, row, seed);

    real across = x * frequency - left;
    float down = y * frequency - top;
    across *= across * (3 - 2 * across);
    down *= down * (3 - 2 * down);
    real upper = grain_at(column, row, seed);
    real lower = grain_at(column, row + 1, seed);
    upper += (grain_at(column + 1, row, seed) - upper) * across;
    lower += (grain_at(column + 1, row + 1, seed) - lower) * across;
    return upper + (lower - upper) * down;
}

static void add_noise(ScuPixels *to, const ScuPixels *from, ScuTilePos pos, const ScuNoise *how)
{
    ScuNoise noise = *how;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        real x = v_to_float(v_lane_numbers() + (pos.x * SCU_TILE_SIDE + i % SCU_TILE_SIDE));
        int y = pos.y * SCU_TILE_SIDE + i / SCU_TILE_SIDE;
        Rgb grain = grey(noise_at(x, (float)y, noise.frequency, 3 * noise.seed));
        if (!noise.monochrome) {
            grain.g = noise_at(x, (float)y, noise.frequency, 3 * noise.seed + 1);
            grain.b = noise_at(x, (float)y, noise.frequency, 3 * noise.seed + 2);
        }
        Rgba pixel = v_load_steps(from, i);
        real amount = noise.amount * pixel.a;
        v_store_steps(to, i,
                      rgba(pixel.r + grain.r * amount, pixel.g + grain.g * amount,
                           pixel.b + grain.b * amount, pixel.a));
    }
}

/* Light and alpha */

static void to_alpha(ScuPixels *to, const ScuPixels *from, int rows, const ScuLightnessToAlpha *how)
{
    const float levels[LEVELS_SIZE] = {how->black, 1 / (how->white - how->black), 1, 0, 1};
    Rgba ink = splat_color(how->color);
    for (int i = 0; i < rows * SCU_TILE_SIDE; i += SCU_LANES) {
        Rgba pixel = v_load_fix15(from, i);
        Rgb c = straight(pixel);
        c = rgb(through_levels(c.r, levels, false), through_levels(c.g, levels, false),
                through_levels(c.b, levels, false));
        real paper = weakest(c);
        Rgba left = how->recolors ? scaled(ink, 1 - luminance(c))
                                  : rgba(c.r - paper, c.g - paper, c.b - paper, 1 - paper);
        v_store_fix15(to, i, scaled(left, pixel.a));
    }
}

static void keep_highlights(ScuPixels *paint, float threshold)
{
    float steepness = 1 / fmaxf(1 - threshold, 1e-3F);
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba pixel = v_load_steps(paint, i);
        v_store_steps(paint, i,
                      scaled(pixel, unit((strongest(straight(pixel)) - threshold) * steepness)));
    }
}

/* A glow only lightens paint that is denser than itself. If it added its alpha too, a wash would
 * get darker on white paper. White, which darkens nothing, may make any paint denser. */
static void add_light(ScuPixels *paint, const ScuPixels *light, float amount)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba under = v_load_fix15(paint, i);
        Rgba glow = scaled(v_load_fix15(light, i), splat(amount));
        Rgb lit = rgb(channel_screen(under.r, unit(glow.r)), channel_screen(under.g, unit(glow.g)),
                      channel_screen(under.b, unit(glow.b)));
        real alpha = strongest(rgb(under.a, unit(glow.a), weakest(lit)));
        v_store_fix15(paint, i,
                      rgba(v_min(lit.r, alpha), v_min(lit.g, alpha), v_min(lit.b, alpha), alpha));
    }
}

/* Each channel has an alpha of its own, and a pixel only one: the greatest. What a channel lacks of
 * that is made up with the ground that such paint shows on: white, or for light paint black. */
static void swap_fringes(ScuPixels *paint, const ScuPixels *red, const ScuPixels *blue)
{
    const float dark = 0.55F, light = 0.75F;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba r = v_load_steps(red, i);
        Rgba g = v_load_steps(paint, i);
        Rgba b = v_load_steps(blue, i);
        real alpha = strongest(rgb(r.a, g.a, b.a));
        Rgba all = rgba(r.r + g.r + b.r, r.g + g.g + b.g, r.b + g.b + b.b, r.a + g.a + b.a);
        real ground = unit((light - luminance(straight(all))) * (1 / (light - dark)));
        v_store_steps(paint, i,
                      rgba(r.r + (alpha - r.a) * ground, g.g + (alpha - g.a) * ground,
                           b.b + (alpha - b.a) * ground, alpha));
    }
}

const ScuAdjustKernels SCU_FOR_TIER(scu_adjust_kernels) = {add_noise, to_alpha, keep_highlights,
                                                           add_light, swap_fringes};
