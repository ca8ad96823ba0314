/* The vector loops behind blur.h. */
#pragma once

#include "base/tier.h"
#include "compose/window.h"

typedef struct {
    /* Each of a row of pixels is the weighted sum of `taps` that are `step` apart. The row is
     * rounded up to a multiple of 16. */
    void (*convolve)(ScuQuad *to, const ScuQuad *from, int length, ptrdiff_t step,
                     const float *weights, int taps);
    /* Takes the paint further from its blurred self. */
    void (*unsharp)(ScuPixels *to, const ScuPixels *paint, const ScuQuads *blurred, float amount);
} ScuBlurKernels;

SCU_DECLARE_KERNELS(ScuBlurKernels, scu_blur_kernels);
