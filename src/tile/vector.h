/* A vector of pixels, for kernel files. `index` is a place in a tile's planes. */
#pragma once

#include "base/simd.h"
#include "tile/pixels.h"

typedef struct {
    vfloat r, g, b, a;
} Rgba;

SCU_INLINE Rgba v_scale_rgba(Rgba pixel, vfloat factor)
{
    return (Rgba){pixel.r * factor, pixel.g * factor, pixel.b * factor, pixel.a * factor};
}

/* In fix15 steps: from 0 to 32768. */
SCU_INLINE Rgba v_load_steps(const ScuPixels *pixels, int index)
{
    return (Rgba){v_to_float(v_load_u16(&pixels->plane[SCU_R][index])),
                  v_to_float(v_load_u16(&pixels->plane[SCU_G][index])),
                  v_to_float(v_load_u16(&pixels->plane[SCU_B][index])),
                  v_to_float(v_load_u16(&pixels->plane[SCU_A][index]))};
}

/* Rounds to the nearest, and keeps alpha in range and colour within alpha. */
SCU_INLINE void v_store_steps(ScuPixels *pixels, int index, Rgba steps)
{
    vfloat zero = v_splat(0);
    vfloat alpha = v_clamp(steps.a, 0, SCU_FIX15_ONE);
    v_store_u16(&pixels->plane[SCU_R][index], v_round(v_min(v_max(steps.r, zero), alpha)));
    v_store_u16(&pixels->plane[SCU_G][index], v_round(v_min(v_max(steps.g, zero), alpha)));
    v_store_u16(&pixels->plane[SCU_B][index], v_round(v_min(v_max(steps.b, zero), alpha)));
    v_store_u16(&pixels->plane[SCU_A][index], v_round(alpha));
}

/* The same two from 0 to 1. */
SCU_INLINE Rgba v_load_fix15(const ScuPixels *pixels, int index)
{
    return v_scale_rgba(v_load_steps(pixels, index), v_splat(1.0F / SCU_FIX15_ONE));
}

SCU_INLINE void v_store_fix15(ScuPixels *pixels, int index, Rgba pixel)
{
    v_store_steps(pixels, index, v_scale_rgba(pixel, v_splat(SCU_FIX15_ONE)));
}

SCU_INLINE Rgba v_load_floats(const ScuFloatPixels *pixels, int index)
{
    return (Rgba){v_load(&pixels->plane[SCU_R][index]), v_load(&pixels->plane[SCU_G][index]),
                  v_load(&pixels->plane[SCU_B][index]), v_load(&pixels->plane[SCU_A][index])};
}

SCU_INLINE void v_store_floats(ScuFloatPixels *pixels, int index, Rgba pixel)
{
    v_store(&pixels->plane[SCU_R][index], pixel.r);
    v_store(&pixels->plane[SCU_G][index], pixel.g);
    v_store(&pixels->plane[SCU_B][index], pixel.b);
    v_store(&pixels->plane[SCU_A][index], pixel.a);
}

/* Straight colour from 0 to 1, with alpha as it was. Transparent pixels come out black. */
SCU_INLINE Rgba v_straighten(Rgba pixel)
{
    vfloat inverse = v_pick(pixel.a > 0, 1 / pixel.a, v_splat(0));
    return (Rgba){v_clamp(pixel.r * inverse, 0, 1), v_clamp(pixel.g * inverse, 0, 1),
                  v_clamp(pixel.b * inverse, 0, 1), pixel.a};
}

SCU_INLINE Rgba v_premultiply(Rgba straight)
{
    return (Rgba){straight.r * straight.a, straight.g * straight.a, straight.b * straight.a,
                  straight.a};
}
