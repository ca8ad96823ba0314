/* The vector loops behind backdrop.h. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

typedef struct {
    /* The greatest, in any channel. */
    float (*difference)(const ScuFloatPixels *a, const ScuFloatPixels *b);
    /* Solves wanted = paint + under * (1 - alpha) for the paint. */
    void (*match)(ScuPixels *paint, const ScuFloatPixels *under, const ScuFloatPixels *wanted,
                  bool is_clipped, bool in_linear_light);
} ScuBackdropKernels;

SCU_DECLARE_KERNELS(ScuBackdropKernels, scu_backdrop_kernels);
