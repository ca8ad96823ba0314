/* The piece of a paper that is kept in memory, and the kernel that spreads it. */
#pragma once

#include "base/tier.h"
#include "paper/patchwork.h"

/* Before the first row and after the last, so that a vector may be loaded from any pixel. */
enum { SCU_SWATCH_MARGIN = 16 };

typedef struct {
    int width, height; /* no less than a patch */
    /* 128 is level. They are spread like a bell, as a blend of two of them is too, and the kernel
     * evens them out only after blending. So the bands between patches do not show. */
    uint8_t *values;
    ScuPatchwork patchwork;
    float depth; /* from the deepest hollow to the highest peak; above 1, both are flattened */
} ScuSwatch;

typedef struct {
    /* A tile's worth, from any pixel of the canvas on. */
    void (*heights)(const ScuSwatch *swatch, int left, int top, uint16_t *heights);
} ScuPaperKernels;

SCU_DECLARE_KERNELS(ScuPaperKernels, scu_paper_kernels);
