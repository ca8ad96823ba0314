/* The colour that a smudging brush picks up: a weighted mean of the paint under it. */
#pragma once

#include "brush/dab.h"

/* Sums for each lane of the widest vector, which are added together only at the end. */
typedef struct {
    ScuFootprint footprint; /* a circle whose hardness is one half, so that it weighs by 1 - q */
    float pigment;          /* how much of the mean is a mixture of pigments, from 0 to 1 */
    /* Only the rows that leave this remainder are read. The step is a power of two. */
    int row_step, row_remainder;
    bool as_paint; /* all of it is, and by kubelka-munk.h */
    alignas(64) float sums[12][16];
} ScuPickup;

typedef struct {
    void (*start)(ScuPickup *pickup);
    /* Takes in those pixels of a tile that lie in a rectangle of the canvas. */
    void (*add)(ScuPickup *pickup, const ScuPixels *pixels, ScuRect part);
    ScuColor (*mean)(const ScuPickup *pickup);
    /* Makes a share of one amount of paint another. Their alphas are the amounts. */
    ScuColor (*mix)(ScuColor from, ScuColor to, float share);
} ScuPickupKernels;

SCU_DECLARE_KERNELS(ScuPickupKernels, scu_pickup_kernels);
