/* The kernels that hold an edit back: to the selection, and to the alpha that a layer had. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

typedef struct {
    void (*to_coverage)(ScuPixels *shown, const ScuPixels *before, const ScuPixels *unclipped,
                        const ScuCoverage *coverage, int first_index, int end_index);
    /* The colours of `after` with the alpha of `before`. */
    void (*to_alpha)(ScuPixels *shown, const ScuPixels *before, const ScuPixels *after);
} ScuLimitKernels;

SCU_DECLARE_KERNELS(ScuLimitKernels, scu_limit_kernels);
