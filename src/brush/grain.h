/* A grain that lies on the canvas: the painting's paper, or a brush's own picture.
 *
 * The picture is spread as a patchwork, so that it never repeats. A pattern, such as a printer's
 * screen, is meant to. It is laid side by side, with a period of whole pixels, since any other
 * would beat with the pixels and make a moiré. */
#pragma once

#include "brush/dab.h"
#include "paper/paper.h"
#include "paper/patchwork.h"

typedef struct {
    ScuGrain grain;         /* its origin is the canvas's */
    const ScuPaper *paper;  /* borrowed; if there is one, only the grain's contrast counts */
    ScuPatchwork patchwork; /* all 0 for a pattern */
    float mean;             /* of the picture */
    uint64_t shift;
} ScuCanvasGrain;

/* `paper` is needed if the brush uses it. */
ScuCanvasGrain scu_canvas_grain(const ScuBrush *brush, const ScuPaper *paper, double growth,
                                uint32_t seed);
void scu_canvas_grain_lay(const ScuCanvasGrain *grain, ScuTilePos pos, uint16_t *plane);

typedef struct {
    void (*lay)(const ScuCanvasGrain *grain, ScuTilePos pos, uint16_t *plane);
} ScuGrainKernels;

SCU_DECLARE_KERNELS(ScuGrainKernels, scu_grain_kernels);
