/* The pixels of figures. A fill is exact coverage, and an outline is a band of the distance to the
 * contour. Each kernel works on the first `count` pixels of a tile, a multiple of 16. */
#pragma once

#include "base/tier.h"
#include "shapes/figure.h"
#include "tile/pixels.h"

/* A piece of a contour, or a mitre, from the center of a tile's first pixel. */
typedef struct {
    bool is_miter;
    float x, y;           /* a place on the piece's line, or the corner */
    float way_x, way_y;   /* along the piece, or into the corner */
    float start, end;     /* the piece's ends, along that */
    float next_x, next_y; /* out of the corner */
    ScuRect pixels;       /* those of the tile that it may reach */
} ScuEdge;

typedef struct {
    alignas(64) float value[SCU_TILE_AREA];
} ScuPixelValues;

typedef struct {
    const ScuCoverage *cover;
    const ScuPixelValues *distances; /* squared */
    const ScuPixelValues *interior;  /* what an inside outline leaves */
    ScuOutlineAlign align;
    float width;
    float fill[SCU_CHANNELS], outline[SCU_CHANNELS]; /* premultiplied */
    bool replaces;                                   /* what it covers, rather than lying over it */
    bool is_masked; /* a mask of its own shape will give it its edge */
} ScuCoat;

typedef struct {
    /* Lowers squared distances to those from an edge. A mitre's is that to the further of its two
     * sides, so every band of distances has square corners. */
    void (*measure)(ScuPixelValues *distances, const ScuEdge *edge);
    /* Adds to `interior` what a coat covers within its inside outline. */
    void (*hollow)(ScuPixelValues *interior, const ScuCoat *coat, int count);
    void (*lay)(ScuFloatPixels *pixels, const ScuCoat *coat, int count);
    void (*over)(ScuFloatPixels *pixels, const ScuFloatPixels *above, int count);
} ScuFigureKernels;

SCU_DECLARE_KERNELS(ScuFigureKernels, scu_figure_kernels);
