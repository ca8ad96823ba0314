/* Converts between profiles that are three curves and a matrix, as nearly all RGB ones are. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

enum { SCU_CURVE_STEPS = 1024 };

typedef struct {
    /* From a channel to the square root of its light, and back: in that measure a gamma curve is
     * nearly straight, so 16 bits are enough and one load fetches both ends of a step. Each is
     * sampled from 0 to 1, and once more beyond. */
    uint16_t to_root[3][SCU_CURVE_STEPS + 2], from_root[3][SCU_CURVE_STEPS + 2];
    float matrix[3][3];
} ScuShaper;

typedef struct {
    void (*convert)(const ScuShaper *shaper, ScuPixels *to, const ScuPixels *from);
    void (*convert_floats)(const ScuShaper *shaper, ScuFloatPixels *to, const ScuFloatPixels *from);
} ScuProfileKernels;

SCU_DECLARE_KERNELS(ScuProfileKernels, scu_profile_kernels);
