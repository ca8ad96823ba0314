/* What the CPU kernel runs: ops with their pixels pinned and their frames chosen. */
#pragma once

#include "base/tier.h"
#include "compose/compose.h"

typedef enum {
    SCU_PASS_FILL,  /* sets the frame to `color` */
    SCU_PASS_COPY,  /* sets it to `floats` */
    SCU_PASS_BLEND, /* blends the source into it */
    SCU_PASS_FADE,  /* takes it towards `floats`: the end of a pass-through group */
    /* These take it into linear light and back. It stays there while its passes are, as are the
     * frames that they read. */
    SCU_PASS_DECODE,
    SCU_PASS_ENCODE,
} ScuPassKind;

typedef struct {
    ScuPassKind kind;
    ScuFloatPixels *frame;
    bool opaque; /* the frame's alpha is 1 throughout */

    /* The source is the first of these four that is given. */
    const ScuAdjustment *adjustment; /* of the frame's own colours */
    const ScuPixels *pixels;
    const ScuFloatPixels *floats;
    float color[SCU_CHANNELS];

    const ScuPixels *mask;
    const ScuBlending *how;
    float opacity;
} ScuPass;

typedef struct {
    void (*run)(const ScuPass *passes, int count, ScuTilePos pos, ScuStrips strips);
    /* How much a mask of one colour lets through. */
    float (*mask_factor)(ScuPixel mask, const ScuBlending *how);
} ScuPassKernels;

SCU_DECLARE_KERNELS(ScuPassKernels, scu_pass_kernels);
