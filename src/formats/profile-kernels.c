#include "formats/profile-kernels.h"

#include "tile/vector.h"

SCU_INLINE vfloat look_up(const float *curve, vfloat value)
{
    vfloat place = value * (float)SCU_CURVE_STEPS;
    vint step = v_truncate(place);
    vfloat below = v_gather(curve, step);
    return below + (v_gather(curve + 1, step) - below) * (place - v_to_float(step));
}

SCU_INLINE vfloat encode(const ScuShaper *shaper, int channel, Rgba light)
{
    const float *weights = shaper->matrix[channel];
    vfloat mixed = light.r * weights[0] + light.g * weights[1] + light.b * weights[2];
    return look_up(shaper->to_encoded[channel], v_sqrt(v_clamp(mixed, 0, 1)));
}

static void convert(const ScuShaper *shaper, ScuPixels *to, const ScuPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba pixel = v_straighten(v_load_steps(from, i));
        Rgba light = {look_up(shaper->to_linear[SCU_R], pixel.r),
                      look_up(shaper->to_linear[SCU_G], pixel.g),
                      look_up(shaper->to_linear[SCU_B], pixel.b)};
        Rgba converted = {encode(shaper, SCU_R, light), encode(shaper, SCU_G, light),
                          encode(shaper, SCU_B, light), pixel.a};
        v_store_steps(to, i, v_premultiply(converted));
    }
}

const ScuProfileKernels SCU_FOR_TIER(scu_profile_kernels) = {.convert = convert};
