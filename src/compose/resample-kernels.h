/* The vector loops behind resample.h. `block` is a rectangle within the tile. */
#pragma once

#include "base/tier.h"
#include "compose/resample.h"

/* A window is reduced until no footprint in it is wider. The means that this takes let a little
 * alias, which the filter can only remove if it still spans several of them. */
enum { SCU_MAX_FOOTPRINT = 8 };

/* Of the pixels that have a place. Where none has, `low` is above `high`. */
typedef struct {
    float low, high;
    float narrowest, widest;
} ScuAxisExtent;

/* How one axis of a mapping is read from a window. */
typedef struct {
    float offset, scale; /* (place + offset) * scale counts the window's pixels */
    int taps;            /* across, the window has room for the next multiple of four */
    int core;            /* how many of them lie in the footprint itself */
} ScuAxisSampling;

enum { SCU_WIDEST_SEPARABLE_WINDOW = 512 };

typedef struct {
    ScuQuads *to;
    const ScuWindow *window;
    const ScuMapping *mapping;
    ScuRect block;
    ScuFilter filter;
    ScuAxisSampling x, y;
    /* All of the block has places, whose x depends only on the column, and y only on the row. */
    bool is_separable;
} ScuSampling;

typedef struct {
    /* `matrix` takes a place in the tile to one in the mapping, and `limit` counts like that. */
    void (*project)(ScuMapping *mapping, const float matrix[9], const float limit[4]);
    void (*measure)(ScuAxisMapping *axis, float widest);
    void (*set_affine)(ScuMapping *mapping, const ScuPixelRows *rows, ScuSlope u, ScuSlope v);
    ScuAxisExtent (*extent)(const ScuAxisMapping *axis, ScuRect block);
    void (*sample)(const ScuSampling *job);
} ScuResampleKernels;

SCU_DECLARE_KERNELS(ScuResampleKernels, scu_resample_kernels);
