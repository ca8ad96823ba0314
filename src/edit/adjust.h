/* Changing each pixel of a layer by itself. Thread-safe. */
#pragma once

#include "compose/adjustment.h"
#include "tile/map.h"

typedef struct {
    float amount;
    float frequency; /* grains to a pixel */
    bool monochrome;
    uint32_t seed;
} ScuNoise;

/* Paint over white becomes the same picture with as little alpha as can give it. */
typedef struct {
    float black, white; /* the lightness that stays opaque, and the one that becomes clear */
    bool recolors;
    float color[SCU_CHANNELS]; /* premultiplied: what it all becomes, if it recolors */
} ScuLightnessToAlpha;

/* Exactly one of the first three is given. */
typedef struct {
    const ScuAdjustment *adjustment;
    const ScuNoise *noise;
    const ScuLightnessToAlpha *to_alpha;
    /* For a mask: the grey that is changed where it has no paint. Otherwise transparent. */
    ScuPixel unpainted;
} ScuPixelChange;

/* A ScuTileMaker whose context is one of those. */
bool scu_adjust_tile(void *change, ScuTileEntry entry, ScuTile **made, GError **error);

typedef struct {
    void (*noise)(ScuPixels *to, const ScuPixels *from, ScuTilePos pos, const ScuNoise *noise);
    void (*to_alpha)(ScuPixels *to, const ScuPixels *from, int rows,
                     const ScuLightnessToAlpha *how);
    /* What is lighter than a threshold, fading in from there. */
    void (*highlights)(ScuPixels *paint, float threshold);
    /* Adds light to paint, and beside it. */
    void (*add_light)(ScuPixels *paint, const ScuPixels *light, float amount);
    /* Takes red and blue from other pictures. */
    void (*swap_fringes)(ScuPixels *paint, const ScuPixels *red, const ScuPixels *blue);
} ScuAdjustKernels;

SCU_DECLARE_KERNELS(ScuAdjustKernels, scu_adjust_kernels);
