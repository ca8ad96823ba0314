/* The vector loops behind region.h. */
#pragma once

#include "base/tier.h"
#include "edit/bitmap.h"

/* The largest difference in any channel from a colour, in fix15 steps. */
typedef struct {
    alignas(64) uint16_t value[SCU_TILE_AREA];
} ScuDifferences;

typedef struct {
    uint16_t least, most;
} ScuDifferenceRange;

/* A region and its reference round a tile, in the rows that growth can come from. */
typedef struct {
    alignas(64) uint16_t differences[SCU_HALOED_SIDE][SCU_HALOED_SIDE];
    ScuHaloed inside;
    int first_row, row_count; /* of the tile, that are wanted */
    int steps;
    uint16_t threshold;
} ScuRimSurround;

typedef struct {
    ScuPixel color;
    ScuPixel replaced; /* what the layer has where the colour was dropped */
    bool recolor;
} ScuDropPaint;

typedef struct {
    ScuDifferenceRange (*differ)(ScuDifferences *to, const ScuPixels *pixels, ScuPixel color);
    void (*within)(ScuBits *to, const ScuDifferences *differences, uint16_t threshold);
    /* The pixels within a step of those to their right and below, as far as the tile goes. */
    void (*even)(ScuBits *to, const ScuDifferences *differences, uint16_t step);
    /* Adds to the rim. */
    void (*grow)(ScuBits *rim, const ScuRimSurround *surround);
    void (*drop)(ScuPixels *to, const ScuPixels *from, const ScuBits *inside, const ScuBits *rim,
                 const ScuDropPaint *paint);
    void (*cover)(ScuCoverage *to, const ScuBits *inside, const ScuBits *rim);
} ScuRegionKernels;

SCU_DECLARE_KERNELS(ScuRegionKernels, scu_region_kernels);
