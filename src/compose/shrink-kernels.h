/* The vector loops behind shrink.h. */
#pragma once

#include "base/tier.h"
#include "compose/shrink.h"

/* The pixels of a tile that one cell covers along an axis. The first and last may count in part. */
typedef struct {
    int cell;
    int first, last;
    float first_weight, last_weight, weight;
} ScuSpan;

typedef struct {
    int count;
    ScuSpan at[SCU_TILE_SIDE + 1];
} ScuSpans;

typedef struct {
    void (*add)(const ScuShrink *to, const ScuSpans *rows, const ScuSpans *columns,
                const ScuPixels *from);
    void (*add_difference)(const ScuShrink *to, const ScuSpans *rows, const ScuSpans *columns,
                           const ScuFloatPixels *from, ScuQuad background);
    /* Rounds a square of cells, whose rows are `stride` apart, into a tile from `index` on. It
     * reads whole vectors. */
    void (*store)(ScuPixels *to, int index, const ScuQuad *cells, ptrdiff_t stride, int side);
} ScuShrinkKernels;

SCU_DECLARE_KERNELS(ScuShrinkKernels, scu_shrink_kernels);
