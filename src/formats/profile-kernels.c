#include "formats/profile-kernels.h"

#include "tile/vector.h"

SCU_INLINE vfloat look_up(const uint16_t *curve, vfloat value)
{
    vfloat place = value * (float)SCU_CURVE_STEPS;
    vint step = v_truncate(place);
    vint ends = v_gather_unaligned(curve, step * 2);
    vfloat below = v_to_float(ends & 0xffff), above = v_to_float((vint)((vuint)ends >> 16));
    return (below + (above - below) * (place - v_to_float(step))) * (1.0F / UINT16_MAX);
}

SCU_INLINE vfloat decode(const ScuShaper *shaper, int channel, vfloat value)
{
    vfloat root = look_up(shaper->to_root[channel], value);
    return root * root;
}

SCU_INLINE vfloat encode(const ScuShaper *shaper, int channel, Rgba light)
{
    const float *weights = shaper->matrix[channel];
    vfloat mixed = light.r * weights[0] + light.g * weights[1] + light.b * weights[2];
    return look_up(shaper->from_root[channel], v_sqrt(v_clamp(mixed, 0, 1)));
}

SCU_INLINE Rgba converted(const ScuShaper *shaper, Rgba premultiplied)
{
    Rgba pixel = v_straighten(premultiplied);
    Rgba light = {decode(shaper, SCU_R, pixel.r), decode(shaper, SCU_G, pixel.g),
                  decode(shaper, SCU_B, pixel.b)};
    return v_premultiply((Rgba){encode(shaper, SCU_R, light), encode(shaper, SCU_G, light),
                                encode(shaper, SCU_B, light), pixel.a});
}

static void convert(const ScuShaper *shaper, ScuPixels *to, const ScuPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        v_store_steps(to, i, converted(shaper, v_load_steps(from, i)));
}

static void convert_floats(const ScuShaper *shaper, ScuFloatPixels *to, const ScuFloatPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        v_store_floats(to, i, converted(shaper, v_load_floats(from, i)));
}

const ScuProfileKernels SCU_FOR_TIER(scu_profile_kernels) = {convert, convert_floats};
