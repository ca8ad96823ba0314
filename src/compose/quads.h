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

SCU_INLINE Rgba v_add_scaled(Rgba sum, Rgba pixels, vfloat factor)
{
    return (Rgba){sum.r + pixels.r * factor, sum.g + pixels.g * factor, sum.b + pixels.b * factor,
                  sum.a + pixels.a * factor};
}

SCU_INLINE vfloat v_join_quads(const ScuQuad quads[QUADS_PER_VECTOR])
{
#define PAIR(n) __builtin_shufflevector(quads[n], quads[(n) + 1], 0, 1, 2, 3, 4, 5, 6, 7)
#if SCU_LANES == 16
    return __builtin_shufflevector(PAIR(0), PAIR(2), EACH_LANE(+));
#elif SCU_LANES == 8
    return PAIR(0);
#else
    return quads[0];
#endif
#undef PAIR
}

/* A vector full of each of some numbers. The widest take one load and shuffles, which run beside
 * other loads. */
SCU_INLINE void v_splat_each(vfloat to[QUADS_PER_VECTOR], const float from[QUADS_PER_VECTOR])
{
#if SCU_LANES == 16
    ScuQuad four = V_LOAD(ScuQuad, from);
    vbytes blocks = (vbytes)v_join_quads((ScuQuad[]){four, four, four, four});
#pragma GCC unroll 4
    for (int i = 0; i < QUADS_PER_VECTOR; i++)
        to[i] = (vfloat)v_shuffle_bytes(blocks, (vbytes)v_splat_int(0x03020100 + 0x04040404 * i));
#else
    for (int i = 0; i < QUADS_PER_VECTOR; i++)
        to[i] = from[i] - (vfloat){0};
#endif
}

#define ZIP_QUADS_LOW(lane) ((lane) / 8 * 4 + (lane) / 4 % 2 * SCU_LANES + (lane) % 4)
#define ZIP_QUADS_HIGH(lane) (ZIP_QUADS_LOW(lane) + SCU_LANES / 2)

/* Pixel n of vector m becomes pixel m of vector n. */
SCU_INLINE void v_transpose_quads(vfloat rows[QUADS_PER_VECTOR])
{
#pragma GCC unroll 2
    for (int size = 1; size < QUADS_PER_VECTOR; size *= 2) {
        vfloat zipped[QUADS_PER_VECTOR];
#pragma GCC unroll 4
        for (int i = 0; i < QUADS_PER_VECTOR; i++) {
            vfloat a = rows[i / 2];
            vfloat b = rows[i / 2 + QUADS_PER_VECTOR / 2];
            zipped[i] = i % 2 ? __builtin_shufflevector(a, b, EACH_LANE(ZIP_QUADS_HIGH))
                              : __builtin_shufflevector(a, b, EACH_LANE(ZIP_QUADS_LOW));
        }
#pragma GCC unroll 4
        for (int i = 0; i < QUADS_PER_VECTOR; i++)
            rows[i] = zipped[i];
    }
}
