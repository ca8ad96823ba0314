/* For kernel files: mixing colours as paints mix, so that blue and yellow make green.
 *
 * The model is libmypaint's. A colour becomes a reflectance spectrum, and a mixture is the weighted
 * geometric mean of spectra: an ordinary mean of their logarithms. Of its ten bands, the two bluest
 * and the three reddest are so alike that each group is one band here. */
#pragma once

#include "base/vector-math.h"
#include "tile/vector.h"

enum { BANDS = 7 };

static const struct {
    float from_rgb[3], to_rgb[3];
} bands[BANDS] = {
    {{0.009575F, 0.003547F, 0.543305F}, {0.076375F, -0.093623F, 0.974877F}},
    {{0.011254F, 0.012132F, 0.575502F}, {0.022450F, -0.052490F, 0.771521F}},
    {{0.015106F, 0.748259F, 0.258779F}, {-0.218454F, 0.206659F, 0.113223F}},
    {{0.024798F, 1.000000F, 0.041710F}, {-0.256895F, 0.572496F, -0.055251F}},
    {{0.083623F, 0.865696F, 0.012663F}, {0.445882F, 0.317837F, -0.048223F}},
    {{0.977865F, 0.037477F, 0.007486F}, {0.772366F, -0.021217F, -0.012967F}},
    {{0.999997F, 0.022696F, 0.006759F}, {0.216224F, -0.021744F, -0.001670F}},
};

/* Black reflects this much, or it would swallow any mixture. */
static const float blackest = 0.001001F;

/* Of a straight colour. */
SCU_INLINE vfloat reflectance(Rgba color, int band)
{
    const float *weights = bands[band].from_rgb;
    return blackest * (weights[0] + weights[1] + weights[2]) + color.r * weights[0] +
           color.g * weights[1] + color.b * weights[2];
}

SCU_INLINE void find_logs(vfloat logs[BANDS], Rgba color)
{
#pragma GCC unroll 7
    for (int band = 0; band < BANDS; band++)
        logs[band] = v_log2(reflectance(color, band));
}

SCU_INLINE Rgba add_light(Rgba color, int band, vfloat amount)
{
    const float *weights = bands[band].to_rgb;
    return (Rgba){color.r + amount * weights[0], color.g + amount * weights[1],
                  color.b + amount * weights[2], color.a};
}

/* Takes a straight colour a share of the way to the spectrum whose logarithms are given. Adding
 * only what changes in each band keeps a colour from drifting on its way there and back. */
SCU_INLINE Rgba mix_pigment(Rgba color, const vfloat logs[BANDS], vfloat share)
{
    Rgba mixed = color;
#pragma GCC unroll 7
    for (int band = 0; band < BANDS; band++) {
        vfloat own = reflectance(color, band);
        mixed = add_light(mixed, band, own * v_exp2(share * (logs[band] - v_log2(own))) - own);
    }
    return (Rgba){v_clamp(mixed.r, 0, 1), v_clamp(mixed.g, 0, 1), v_clamp(mixed.b, 0, 1), color.a};
}
