/* Lighting thick paint, and the arithmetic of its heights. */
#pragma once

#include "base/tier.h"
#include "compose/derived.h"
#include "document/light.h"

/* How far a pixel looks for the ridges that shade it. */
enum { SCU_RELIEF_REACH = 12 };

/* Changes a tile of heights, and says whether it may now differ. */
typedef bool (*ScuHeightKernel)(ScuPixels *height, const ScuPixels *first, const ScuPixels *second);

/* The same for a tile of heights or of paint, given the heights round it and, as the
 * neighbourhood's own pixels, the picture that the light is to make of them. */
typedef bool (*ScuMatchKernel)(const ScuLight *light, const ScuNeighborhood *source,
                               ScuPixels *tile);

typedef struct {
    /* In these two the neighbourhood is of heights, and its own pixels are paint. */
    void (*light)(const ScuLight *light, const ScuNeighborhood *source, ScuPixels *lit);
    /* Gives the heights, smoothed and matt as far as the paint covers them. */
    void (*bury)(const ScuNeighborhood *source, ScuPixels *height);

    ScuMatchKernel dull;    /* takes the gloss from heights whose highlight is too bright */
    ScuMatchKernel unlight; /* gives paint the colours that it needs */

    ScuHeightKernel follow; /* given the paint before and after */
    ScuHeightKernel cover;  /* given the paint that is laid over it */
    ScuHeightKernel add;    /* given other heights */
} ScuReliefKernels;

SCU_DECLARE_KERNELS(ScuReliefKernels, scu_relief_kernels);
