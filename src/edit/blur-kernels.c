#include "edit/blur-kernels.h"

#include "compose/quads.h"

static void convolve(ScuQuad *to, const ScuQuad *from, int length, ptrdiff_t step,
                     const float *weights, int taps)
{
    enum { SUMS = 4 }; /* side by side, to hide the latency of each */
    for (int x = 0; x < length; x += SUMS * QUADS_PER_VECTOR) {
        vfloat sums[SUMS] = {0};
        const ScuQuad *tap = from + x;
        for (int i = 0; i < taps; i++, tap += step) {
#pragma GCC unroll 4
            for (int sum = 0; sum < SUMS; sum++)
                sums[sum] += V_LOAD(vfloat, tap + sum * QUADS_PER_VECTOR) * weights[i];
        }
#pragma GCC unroll 4
        for (int sum = 0; sum < SUMS; sum++)
            V_STORE(to + x + sum * QUADS_PER_VECTOR, sums[sum]);
    }
}

static void unsharp(ScuPixels *to, const ScuPixels *paint, const ScuQuads *blurred, float amount)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba sharp = v_add_scaled(v_scale_rgba(v_load_steps(paint, i), v_splat(1 + amount)),
                                  v_load_quads(&blurred->at[i]), v_splat(-amount));
        /* Cutting alpha alone back to opaque would leave a bright rim. */
        vfloat excess = v_max(sharp.a, v_splat(SCU_FIX15_ONE));
        v_store_steps(to, i, v_scale_rgba(sharp, SCU_FIX15_ONE / excess));
    }
}

const ScuBlurKernels SCU_FOR_TIER(scu_blur_kernels) = {.convolve = convolve, .unsharp = unsharp};
