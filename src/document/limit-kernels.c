#include "document/limit-kernels.h"

#include "tile/vector.h"

static void to_coverage(ScuPixels *shown, const ScuPixels *before, const ScuPixels *unclipped,
                        const ScuCoverage *coverage, int first_index, int end_index)
{
    for (int index = first_index; index < end_index; index += SCU_LANES) {
        vfloat share = v_to_float(v_load_u8(&coverage->value[index]));
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            vint start = v_load_u16(&before->plane[channel][index]);
            vint change = v_load_u16(&unclipped->plane[channel][index]) - start;
            /* The product is exact, and a true division never falls on the wrong side of a half. */
            v_store_u16(&shown->plane[channel][index],
                        start + v_round(v_to_float(change) * share / UINT8_MAX));
        }
    }
}

static void to_alpha(ScuPixels *shown, const ScuPixels *before, const ScuPixels *after)
{
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        Rgba was = v_load_steps(before, index);
        Rgba now = v_load_steps(after, index);
        vint has_color = now.a > 0;
        vfloat ratio = was.a / v_max(now.a, v_splat(1));
        v_store_steps(shown, index,
                      (Rgba){v_pick(has_color, now.r * ratio, was.r),
                             v_pick(has_color, now.g * ratio, was.g),
                             v_pick(has_color, now.b * ratio, was.b), was.a});
    }
}

const ScuLimitKernels SCU_FOR_TIER(scu_limit_kernels) = {to_coverage, to_alpha};
