/* The vector loops behind bitmaps: each works on many rows of 64 pixels at once. */
#pragma once

#include "base/tier.h"
#include "edit/bitmap.h"

typedef struct {
    /* From a tile and its neighbours, in reading order. */
    void (*gather)(ScuHaloed *to, const ScuBits *const around[9], int reach);
    void (*add)(ScuHaloed *to, const ScuHaloed *other);
    void (*remove)(ScuHaloed *from, const ScuHaloed *other);
    /* Keeps those of a tile's pixels on which a disc can be centered within `open`. */
    void (*erode)(ScuBits *bits, const ScuHaloed *open, double radius);
    /* Moves a front one pixel on into what is free, and takes that from it. With every other step
     * diagonal too, the front is an octagon. It is exact within `reach` of the tile, and false if
     * nothing there was taken. */
    bool (*advance)(ScuHaloed *front, ScuHaloed *free, int reach, bool diagonal);

    /* Adds what can be reached within the tile from the seeds that are open. False if that is
     * nothing new. */
    bool (*flood)(ScuBits *filled, const ScuBits *open, const ScuBits *seeds);
    /* Bit y is whether the first has pixel x, y and the second has not. */
    uint64_t (*column)(const ScuBits *bits, const ScuBits *without, int x);
    /* Adds such columns at the left and the right. */
    void (*add_sides)(ScuBits *bits, uint64_t left, uint64_t right);
} ScuBitmapKernels;

SCU_DECLARE_KERNELS(ScuBitmapKernels, scu_bitmap_kernels);
