#include "document/backdrop-kernels.h"

#include "compose/dialect.h"
#include "compose/stages.h"

/* Less than half a fix15 step. */
#define NOISE 1e-5F

static float difference(const ScuFloatPixels *a, const ScuFloatPixels *b)
{
    vfloat greatest = v_splat(0);
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
            greatest = v_max(greatest,
                             v_abs(v_load(&a->plane[channel][i]) - v_load(&b->plane[channel][i])));
    }
    float result = 0;
    for (int lane = 0; lane < SCU_LANES; lane++)
        result = MAX(result, greatest[lane]);
    return result;
}

/* The least alpha at which black or white takes an opaque value to another. */
SCU_INLINE vfloat alpha_needed(vfloat from, vfloat to)
{
    vfloat room = v_pick(to < from, from, 1 - from);
    return (v_abs(to - from) - NOISE) / v_max(room, v_splat(NOISE));
}

static void match(ScuPixels *paint, const ScuFloatPixels *under, const ScuFloatPixels *wanted,
                  bool is_clipped, bool in_linear_light)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba own = v_load_fix15(paint, i);
        Rgba from = v_load_floats(under, i);
        Rgba to = v_load_floats(wanted, i);
        if (in_linear_light) {
            own = decoded_pixel(own);
            from = decoded_pixel(from);
            to = decoded_pixel(to);
        }
        vfloat backdrop_alpha = from.a;
        /* Clipped paint keeps the backdrop's alpha, and so mixes as if that were opaque. */
        if (is_clipped) {
            from = v_straighten(from);
            to = v_straighten(to);
            from.a = v_splat(1);
        }
        vfloat needed = v_max(v_max(alpha_needed(from.r, to.r), alpha_needed(from.g, to.g)),
                              alpha_needed(from.b, to.b));
        vfloat alpha = v_pick(from.a > 1 - NOISE, v_clamp(v_max(own.a, needed), 0, 1), own.a);
        Rgba matched = {v_pick(backdrop_alpha > 0, to.r - from.r * (1 - alpha), own.r),
                        v_pick(backdrop_alpha > 0, to.g - from.g * (1 - alpha), own.g),
                        v_pick(backdrop_alpha > 0, to.b - from.b * (1 - alpha), own.b), alpha};
        v_store_fix15(paint, i, in_linear_light ? encoded_pixel(matched) : matched);
    }
}

const ScuBackdropKernels SCU_FOR_TIER(scu_backdrop_kernels) = {
    .difference = difference,
    .match = match,
};
