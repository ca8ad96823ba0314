/* Converts between profiles that are three curves and a matrix, as nearly all RGB ones are. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

enum { SCU_CURVE_STEPS = 1024 };

typedef struct {
    /* Sampled from 0 to 1, and once more beyond. `to_encoded` takes the square root of light, in
     * which the steep start of a gamma curve is nearly straight. */
    float to_linear[3][SCU_CURVE_STEPS + 2], to_encoded[3][SCU_CURVE_STEPS + 2];
    float matrix[3][3];
} ScuShaper;

typedef struct {
    void (*convert)(const ScuShaper *shaper, ScuPixels *to, const ScuPixels *from);
} ScuProfileKernels;

SCU_DECLARE_KERNELS(ScuProfileKernels, scu_profile_kernels);
