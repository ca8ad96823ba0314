#include "edit/adjust.h"

#include "compose/dialect.h"

SCU_INLINE Rgb toward(Rgb from, Rgb to, real share)
{
    return rgb(from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
               from.b + (to.b - from.b) * share);
}

SCU_INLINE Rgb grey(real value)
{
    return rgb(value, value, value);
}

/* Hue */

SCU_INLINE real within(real value, real limit)
{
    return v_min(v_max(value, splat(0)), limit);
}

/* The hue is counted in sixths of a turn times the chroma, which needs no division. */
SCU_INLINE Rgb turn_hue(Rgb c, float sixths)
{
    real high = strongest(c);
    real low = weakest(c);
    real chroma = high - low;
    real hue = pick(high == c.r, c.g - c.b,
                    pick(high == c.g, c.b - c.r + 2 * chroma, c.r - c.g + 4 * chroma));
    hue += sixths * chroma;
    hue = pick(hue > 6 * chroma, hue - 6 * chroma, hue);
    return rgb(low + within(v_abs(hue - 3 * chroma) - chroma, chroma),
               high - within(v_abs(hue - 2 * chroma) - chroma, chroma),
               high - within(v_abs(hue - 4 * chroma) - chroma, chroma));
}

/* Away from its grey, but no further than the first channel to reach 0 or 1. */
SCU_INLINE Rgb saturate(Rgb c, float factor)
{
    real own = luminance(c);
    real gain = splat(factor);
    if (factor > 1)
        gain = v_min(v_min(own / v_max(own - weakest(c), splat(TINY)),
                           v_max(1 - own, splat(0)) / v_max(strongest(c) - own, splat(TINY))),
                     gain);
    return toward(grey(own), c, gain);
}

SCU_INLINE Rgb balance(Rgb c, const float shift[3][3], bool keep_luminosity)
{
    real light = luminance(c);
    real dark = 1 - light;
    /* Each range moves a channel by half at most. */
    real ranges[] = {0.5F * dark * dark * dark, 2 * light * dark * 0.75F,
                     0.5F * light * light * light};
    for (int range = 0; range < 3; range++)
        c = rgb(c.r + ranges[range] * shift[range][0], c.g + ranges[range] * shift[range][1],
                c.b + ranges[range] * shift[range][2]);
    return keep_luminosity ? with_luminance(c, light) : c;
}

/* Curves and gradients */

SCU_INLINE real way_through(const ScuStretch *stretch, real value)
{
    return unit((value - stretch->start) * stretch->steepness);
}

SCU_INLINE Rgba through_gradient(const ScuGradient *gradient, real position)
{
    const float *first = gradient->first;
    Rgba sum = {splat(first[SCU_R]), splat(first[SCU_G]), splat(first[SCU_B]), splat(first[SCU_A])};
    for (int i = 0; i < gradient->count; i++) {
        const float *gain = gradient->stretches[i].gain;
        real t = way_through(&gradient->stretches[i], position);
        sum = rgba(sum.r + t * gain[SCU_R], sum.g + t * gain[SCU_G], sum.b + t * gain[SCU_B],
                   sum.a + t * gain[SCU_A]);
    }
    return sum;
}

SCU_INLINE Rgb gradient_map(Rgb c, const ScuGradient *gradient)
{
    Rgba over = through_gradient(gradient, luminance(c));
    real kept = 1 - over.a;
    return rgb(over.r + c.r * kept, over.g + c.g * kept, over.b + c.b * kept);
}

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

SCU_INLINE Rgb add_noise(Rgb c, const ScuAdjustment *adjustment, ScuTilePos pos, int index)
{
    __auto_type noise = adjustment->noise;
    real x = v_to_float(v_lane_numbers() + (pos.x * SCU_TILE_SIDE + index % SCU_TILE_SIDE));
    int y = pos.y * SCU_TILE_SIDE + index / SCU_TILE_SIDE;
    Rgb grain = grey(noise_at(x, (float)y, noise.frequency, 3 * noise.seed));
    if (!noise.monochrome) {
        grain.g = noise_at(x, (float)y, noise.frequency, 3 * noise.seed + 1);
        grain.b = noise_at(x, (float)y, noise.frequency, 3 * noise.seed + 2);
    }
    return rgb(c.r + grain.r * noise.amount, c.g + grain.g * noise.amount,
               c.b + grain.b * noise.amount);
}

/* A few vectors go through each step together, since one alone would wait on its own results. */
enum { RUN = 4 };
/* Counts `n` through them. */
#define FOR_RUN() _Pragma("GCC unroll 4") for (int n = 0; n < RUN; n++)

SCU_INLINE void hsb(Rgb c[RUN], float hue, float saturation, float brightness)
{
    if (hue != 6) {
        FOR_RUN()
            c[n] = turn_hue(c[n], hue);
    }
    if (saturation != 1) {
        FOR_RUN()
            c[n] = saturate(c[n], saturation);
    }
    if (brightness != 0) {
        FOR_RUN()
            c[n] = toward(c[n], grey(splat(brightness > 0)), splat(fabsf(brightness)));
    }
}

SCU_INLINE real *channel_of(Rgb *c, int channel)
{
    return channel == SCU_R ? &c->r : channel == SCU_G ? &c->g : &c->b;
}

SCU_INLINE void bend(Rgb c[RUN], int channel, const ScuCurve *curve)
{
    if (curve->count == 0)
        return;
    real sums[RUN];
    FOR_RUN()
        sums[n] = splat(curve->first);
    for (int i = 0; i < curve->count; i++) {
        const float *gain = curve->stretches[i].gain;
        FOR_RUN() {
            real t = way_through(&curve->stretches[i], *channel_of(&c[n], channel));
            sums[n] += t * (gain[0] + t * (gain[1] + t * gain[2]));
        }
    }
    FOR_RUN()
        *channel_of(&c[n], channel) = sums[n];
}

SCU_INLINE void adjust_run(Rgb c[RUN], const ScuAdjustment *how, ScuTilePos pos, int index)
{
    switch (how->kind) {
    case SCU_ADJUST_HSB:
        hsb(c, how->hsb.hue, how->hsb.saturation, how->hsb.brightness);
        break;
    case SCU_ADJUST_CURVES:
#pragma GCC unroll 3
        for (int channel = SCU_R; channel <= SCU_B; channel++) {
            bend(c, channel, &how->curves.channel[channel]);
            bend(c, channel, &how->curves.all);
        }
        break;
    case SCU_ADJUST_BALANCE:
        FOR_RUN()
            c[n] = balance(c[n], how->balance.shift, how->balance.keep_luminosity);
        break;
    case SCU_ADJUST_GRADIENT_MAP:
        FOR_RUN()
            c[n] = gradient_map(c[n], &how->map);
        break;
    case SCU_ADJUST_INVERT:
        FOR_RUN()
            c[n] = rgb(1 - c[n].r, 1 - c[n].g, 1 - c[n].b);
        break;
    case SCU_ADJUST_NOISE:
        FOR_RUN()
            c[n] = add_noise(c[n], how, pos, index + n * SCU_LANES);
        break;
    }
}

static void adjust(ScuPixels *to, const ScuPixels *from, int rows, ScuTilePos pos,
                   const ScuAdjustment *restrict how)
{
    for (int i = 0; i < rows * SCU_TILE_SIDE; i += RUN * SCU_LANES) {
        Rgb c[RUN];
        FOR_RUN()
            c[n] = straight(v_load_steps(from, i + n * SCU_LANES));
        adjust_run(c, how, pos, i);
        FOR_RUN() {
            real alpha = v_load_steps(from, i + n * SCU_LANES).a;
            v_store_steps(to, i + n * SCU_LANES,
                          v_premultiply(rgba(c[n].r, c[n].g, c[n].b, alpha)));
        }
    }
}

static void gradient(ScuPixels *to, ScuTilePos pos, const ScuGradientFill *fill)
{
    double run_x = fill->to[0] - fill->from[0];
    double run_y = fill->to[1] - fill->from[1];
    double square = run_x * run_x + run_y * run_y;
    float step_x = (float)(run_x / square);
    float step_y = (float)(run_y / square);
    float step_out = (float)(1 / sqrt(square));
    float left = (float)(pos.x * SCU_TILE_SIDE + 0.5 - fill->from[0]);
    float top = (float)(pos.y * SCU_TILE_SIDE + 0.5 - fill->from[1]);

    for (int row = 0; row < SCU_TILE_SIDE; row++) {
        for (int column = 0; column < SCU_TILE_SIDE; column += SCU_LANES) {
            real x = left + v_to_float(v_lane_numbers() + column);
            float y = top + (float)row;
            real position =
                fill->radial ? v_sqrt(x * x + y * y) * step_out : x * step_x + y * step_y;
            v_store_fix15(to, row * SCU_TILE_SIDE + column,
                          through_gradient(&fill->gradient, position));
        }
    }
}

const ScuAdjustKernels SCU_FOR_TIER(scu_adjust_kernels) = {.adjust = adjust, .gradient = gradient};
