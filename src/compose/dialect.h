/* formulas.h and step.h as vector C. The shader defines the same words in GLSL. */
#pragma once

#include "tile/vector.h"

#include <scumble/blend.h>

typedef vfloat real;
typedef vuint whole;
typedef struct {
    real r, g, b;
} Rgb;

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
#define to_real(value) v_to_float((vint)(value))

/* NOLINTBEGIN(bugprone-branch-clone): Dissolve has the formula of Normal. */
#define BLEND_CASE(constant, formula, name)                                                        \
    case SCU_BLEND_##constant:                                                                     \
        return blend_##formula(b, s);
#define BLEND_CASES SCU_BLEND_MODES(BLEND_CASE)

#include "compose/formulas.h"
#include "compose/step.h"
/* NOLINTEND(bugprone-branch-clone) */
