/* Lighting thick paint, and the arithmetic of its heights. */
#pragma once

#include "base/tier.h"
#include "compose/derived.h"
#include "document/light.h"

/* How far a pixel looks for the ridges that shade it. */
enum { SCU_RELIEF_REACH = 12 };

/* Changes a tile of heights, and says whether it may now differ. */
typedef bool (*ScuHeightKernel)(ScuPixels *height, const ScuPixels *first, const ScuPixels *second);

typedef struct {
    /* In these two the neighbourhood is of heights, and its own pixels are paint. */
    void (*light)(const ScuLight *light, const ScuNeighborhood *source, ScuPixels *lit);
    /* Gives the heights, smoothed as far as the paint covers them. */
    void (*bury)(const ScuNeighborhood *source, ScuPixels *height);

    ScuHeightKernel follow; /* given the paint before and after */
    ScuHeightKernel cover;  /* given the paint that is laid over it */
    ScuHeightKernel add;    /* given other heights */
} ScuReliefKernels;

SCU_DECLARE_KERNELS(ScuReliefKernels, scu_relief_kernels);
