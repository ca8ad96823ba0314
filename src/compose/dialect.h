/* formulas.h, step.h and stages.h as vector C. The shader defines the same words in GLSL. */
#pragma once

#include "tile/vector.h"

#include <scumble/blend.h>

typedef vfloat real;
typedef vuint whole;
typedef struct {
    real r, g, b;
} Rgb;

typedef const float *Numbers;

/* Of a positive number, within a share of 0.00001 for each unit of the exponent. */
SCU_INLINE real real_pow(real base, float exponent)
{
    real octaves;
    real x = v_split_exponent(base, &octaves) - 1;
    real high_terms = -0.27596896F + x * (0.12010026F - x * 0.02528551F);
    octaves += x * (1.44252727F + x * (-0.71791348F + x * (0.45654041F + x * high_terms)));
    octaves = v_max(octaves * exponent, v_splat(-100));
    real whole_octaves = v_floor(octaves);
    x = octaves - whole_octaves;
    return v_scale_by_power_of_two(
        1 + x * (0.69300488F + x * (0.24153961F + x * (0.05176606F + x * 0.01368946F))),
        whole_octaves);
}

SCU_INLINE Rgba splat_color(const float color[SCU_CHANNELS])
{
    return (Rgba){v_splat(color[SCU_R]), v_splat(color[SCU_G]), v_splat(color[SCU_B]),
                  v_splat(color[SCU_A])};
}

/* For each lane, the three numbers from an index on. A fourth is read too. */
SCU_INLINE Rgb colors_at(Numbers numbers, real indices)
{
    vint fours[4];
    v_gather_fours(fours, (const uint32_t *)numbers, v_truncate(indices));
    return (Rgb){(real)fours[0], (real)fours[1], (real)fours[2]};
}

#define FORMULA SCU_INLINE
#define UNUSED G_GNUC_UNUSED
#define rgb(r, g, b) ((Rgb){r, g, b})
#define rgba(r, g, b, a) ((Rgba){r, g, b, a})
#define splat v_splat
#define below(a, b) ((a) < (b))
#define above(a, b) ((a) > (b))
#define pick v_pick
#define real_min v_min
#define real_max v_max
#define real_abs v_abs
#define real_sqrt v_sqrt
#define real_floor v_floor
#define number(numbers, index) (numbers)[index]
#define count_at(numbers, index) ((int)(numbers)[index])
#define to_real(value) v_to_float((vint)(value))

/* NOLINTBEGIN(bugprone-branch-clone): Dissolve has the formula of Normal. */
#define BLEND_CASE(constant, formula, name)                                                        \
    case SCU_BLEND_##constant:                                                                     \
        return blend_##formula(b, s);
#define BLEND_CASES SCU_BLEND_MODES(BLEND_CASE)

#include "compose/formulas.h"
#include "compose/step.h"
/* NOLINTEND(bugprone-branch-clone) */
