/* Between planar vectors and the interleaved pixels of a window, for kernel files. */
#pragma once

#include "compose/window.h"
#include "tile/vector.h"

enum { QUADS_PER_VECTOR = SCU_LANES / SCU_CHANNELS };

/* SCU_LANES pixels. */
SCU_INLINE Rgba v_load_quads(const ScuQuad *from)
{
    vfloat first = V_LOAD(vfloat, from);
    vfloat second = V_LOAD(vfloat, from + QUADS_PER_VECTOR);
    vfloat third = V_LOAD(vfloat, from + 2 * QUADS_PER_VECTOR);
    vfloat fourth = V_LOAD(vfloat, from + 3 * QUADS_PER_VECTOR);
    vfloat rb[] = {v_evens(first, second), v_evens(third, fourth)};
    vfloat ga[] = {v_odds(first, second), v_odds(third, fourth)};
    return (Rgba){v_evens(rb[0], rb[1]), v_evens(ga[0], ga[1]), v_odds(rb[0], rb[1]),
                  v_odds(ga[0], ga[1])};
}

SCU_INLINE void v_store_quads(ScuQuad *to, Rgba pixels)
{
    vfloat rb[] = {v_zip_low(pixels.r, pixels.b), v_zip_high(pixels.r, pixels.b)};
    vfloat ga[] = {v_zip_low(pixels.g, pixels.a), v_zip_high(pixels.g, pixels.a)};
    V_STORE(to, v_zip_low(rb[0], ga[0]));
    V_STORE(to + QUADS_PER_VECTOR, v_zip_high(rb[0], ga[0]));
    V_STORE(to + 2 * QUADS_PER_VECTOR, v_zip_low(rb[1], ga[1]));
    V_STORE(to + 3 * QUADS_PER_VECTOR, v_zip_high(rb[1], ga[1]));
}

/* The same pixels after another vector of them, times a factor, has been added. */
SCU_INLINE Rgba v_add_scaled(Rgba sum, Rgba pixels, vfloat factor)
{
    return (Rgba){sum.r + pixels.r * factor, sum.g + pixels.g * factor, sum.b + pixels.b * factor,
                  sum.a + pixels.a * factor};
}
