/* For kernel files: ramps, logarithms and powers. */
#pragma once

#include "base/simd.h"

SCU_INLINE vfloat v_mix(vfloat from, vfloat to, vfloat share)
{
    return from + (to - from) * share;
}

/* 0 up to 0, 1 from 1 on, and level at both ends. */
SCU_INLINE vfloat v_ease(vfloat value)
{
    vfloat share = v_clamp(value, 0, 1);
    return share * share * (3 - 2 * share);
}

/* Within 0.001, and exact at the powers of two. */
SCU_INLINE vfloat v_log2(vfloat value)
{
    vfloat exponent;
    vfloat above = v_split_exponent(value, &exponent) - 1;
    return exponent + above * (1.4228F + above * (-0.582F + above * 0.1592F));
}

/* Within a share of 0.0002, and exact at whole numbers. */
SCU_INLINE vfloat v_exp2(vfloat value)
{
    vfloat whole = v_floor(value), above = value - whole;
    return v_scale_by_power_of_two(1 + above * (0.6954F + above * (0.2263F + above * 0.0783F)),
                                   whole);
}
