#pragma once

#include "base/tier.h"
#include "glaze/cells.h"
#include "paper/paper.h"

/* A block's cells with those around it. */
typedef struct {
    const ScuPixels *planes[SCU_CELL_PLANES][SCU_AROUND];
} ScuGlazeCells;

typedef struct {
    ScuTilePos pos;
    const ScuPixels *wash, *ground;
    bool keeps_alpha;
    ScuPixels *out;
} ScuGlazing;

typedef struct {
    /* Readies the scratch for any of those tiles. */
    void (*prepare)(const ScuGlazeCells *cells, ScuTilePos block, ScuTileBits tiles,
                    ScuWetScratch *scratch);
    void (*draw)(ScuWetScratch *scratch, const ScuPaper *paper, ScuGlazing tile);
} ScuGlazeKernels;

SCU_DECLARE_KERNELS(ScuGlazeKernels, scu_glaze_kernels);
