/* The vector loops behind shapes.h and coverage.h. */
#pragma once

#include "base/tier.h"
#include "compose/float-map.h"

typedef struct {
    float x, y; /* its center, from the tile's corner */
    float radius_x, radius_y;
    float ramp;
} ScuEllipse;

/* A coverage tile amid its eight neighbours. */
typedef struct {
    alignas(64) uint8_t value[3 * SCU_TILE_SIDE][3 * SCU_TILE_SIDE];
} ScuCoverageSurround;

typedef struct {
    void (*product)(ScuCoverage *to, const float *across, const float *down);
    void (*ellipse)(ScuCoverage *to, const ScuEllipse *ellipse);
    void (*from_alpha)(ScuCoverage *to, const ScuPixels *from);
    /* Alpha, from `cutoff` to 1 - `cutoff`, stretched over the whole range. */
    void (*from_blurred)(ScuCoverage *to, const ScuQuads *from, float cutoff);
    /* The share of the paint that is covered, or else exactly the rest. */
    void (*take)(ScuPixels *to, const ScuPixels *from, const ScuCoverage *coverage, bool covered);
    /* The greatest value within a radius of up to a tile's side. */
    void (*dilate)(ScuCoverage *to, const ScuCoverageSurround *from, double radius);
} ScuCoverageKernels;

SCU_DECLARE_KERNELS(ScuCoverageKernels, scu_coverage_loops);

static inline const ScuCoverageKernels *scu_coverage_kernels(void)
{
    return SCU_KERNELS(scu_coverage_loops);
}
