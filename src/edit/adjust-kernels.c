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

/* How far a channel lies below the strongest, as a share of the chroma, when the hue is so many
 * sixths of a turn from the channel's own. */
SCU_INLINE real shortfall(real distance)
{
    distance = v_abs(distance);
    return unit(v_min(distance, v_abs(6 - distance)) - 1);
}

SCU_INLINE Rgb turn_hue(Rgb c, float sixths)
{
    real high = strongest(c);
    real chroma = high - weakest(c);
    real rise = pick(high == c.r, c.g - c.b, pick(high == c.g, c.b - c.r, c.r - c.g));
    real sector = pick(high == c.r, splat(0), pick(high == c.g, splat(2), splat(4)));
    real hue = sector + sixths + rise / v_max(chroma, splat(TINY));
    hue = pick(hue > 6, hue - 6, hue);
    return rgb(high - chroma * shortfall(hue), high - chroma * shortfall(hue - 2),
               high - chroma * shortfall(hue - 4));
}

SCU_INLINE Rgb hsb(Rgb c, float hue, float saturation, float brightness)
{
    if (hue != 0)
        c = turn_hue(c, hue);
    if (saturation != 0) {
        real own = luminance(c);
        c = toward(grey(own), c, splat(1 + saturation * (saturation > 0 ? 2 : 1)));
        if (saturation > 0)
            c = with_luminance(c, own);
    }
    return toward(c, grey(splat(brightness > 0)), splat(fabsf(brightness)));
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

SCU_INLINE real curve_gain(const ScuStretch *stretch, real value, real sum)
{
    real t = way_through(stretch, value);
    return sum + t * (stretch->gain[0] + t * (stretch->gain[1] + t * stretch->gain[2]));
}

SCU_INLINE real through_curve(const ScuCurve *curve, real value)
{
    real sum = curve->count ? splat(curve->first) : value;
    for (int i = 0; i < curve->count; i++)
        sum = curve_gain(&curve->stretches[i], value, sum);
    return sum;
}

SCU_INLINE Rgb curves(Rgb c, const ScuCurve channel[3], const ScuCurve *all)
{
    c = rgb(through_curve(&channel[SCU_R], c.r), through_curve(&channel[SCU_G], c.g),
            through_curve(&channel[SCU_B], c.b));
    Rgb sum = all->count ? grey(splat(all->first)) : c;
    for (const ScuStretch *stretch = all->stretches; stretch < all->stretches + all->count;
         stretch++)
        sum = rgb(curve_gain(stretch, c.r, sum.r), curve_gain(stretch, c.g, sum.g),
                  curve_gain(stretch, c.b, sum.b));
    return sum;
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

SCU_INLINE Rgb adjusted(ScuAdjustKind kind, Rgb c, const ScuAdjustment *how, ScuTilePos pos,
                        int index)
{
    switch (kind) {
    case SCU_ADJUST_HSB:
        return hsb(c, how->hsb.hue, how->hsb.saturation, how->hsb.brightness);
    case SCU_ADJUST_BALANCE:
        return balance(c, how->balance.shift, how->balance.keep_luminosity);
    case SCU_ADJUST_CURVES:
        return curves(c, how->curves.channel, &how->curves.all);
    case SCU_ADJUST_GRADIENT_MAP:
        return gradient_map(c, &how->map);
    case SCU_ADJUST_INVERT:
        return rgb(1 - c.r, 1 - c.g, 1 - c.b);
    default:
        return add_noise(c, how, pos, index);
    }
}

SCU_INLINE void adjust_by(ScuAdjustKind kind, ScuPixels *to, const ScuPixels *from, int count,
                          ScuTilePos pos, const ScuAdjustment *restrict how)
{
    for (int i = 0; i < count; i += SCU_LANES) {
        Rgba pixel = v_load_steps(from, i);
        Rgb c = adjusted(kind, straight(pixel), how, pos, i);
        v_store_steps(to, i, v_premultiply(rgba(c.r, c.g, c.b, pixel.a)));
    }
}

static void adjust(ScuPixels *to, const ScuPixels *from, int count, ScuTilePos pos,
                   const ScuAdjustment *how)
{
    /* The two that are dragged most get loops of their own. */
    if (how->kind == SCU_ADJUST_HSB)
        adjust_by(SCU_ADJUST_HSB, to, from, count, pos, how);
    else if (how->kind == SCU_ADJUST_CURVES)
        adjust_by(SCU_ADJUST_CURVES, to, from, count, pos, how);
    else
        adjust_by(how->kind, to, from, count, pos, how);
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
