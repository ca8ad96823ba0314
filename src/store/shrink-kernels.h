#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

typedef struct {
    /* Averages squares of 2^coarseness a side, within the picture's first `width` columns and
     * `height` rows, into `to` from `index` on. It may spoil a picture that is not all one colour.
     */
    void (*shrink)(ScuPixels *to, int index, ScuFloatPixels *picture, int width, int height,
                   int coarseness, bool is_flat);
} ScuShrinkKernels;

SCU_DECLARE_KERNELS(ScuShrinkKernels, scu_shrink_kernels);
