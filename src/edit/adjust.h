/* Adjustments that change each pixel's straight colour by itself, and keep its alpha; and gradients
 * as paint. Thread-safe. */
#pragma once

#include "base/tier.h"
#include "edit/ramps.h"
#include "tile/map.h"

typedef enum {
    SCU_ADJUST_HSB,
    SCU_ADJUST_BALANCE,
    SCU_ADJUST_CURVES,
    SCU_ADJUST_GRADIENT_MAP,
    SCU_ADJUST_INVERT,
    SCU_ADJUST_NOISE,
} ScuAdjustKind;

typedef struct {
    ScuAdjustKind kind;
    union {
        struct {
            float hue;        /* in sixths of a turn, from 1 to 7 */
            float saturation; /* a factor */
            float brightness; /* from -1 to 1 */
        } hsb;
        struct {
            float shift[3][3]; /* in shadows, midtones and highlights, of each channel */
            bool keep_luminosity;
        } balance;
        struct {
            ScuCurve channel[3], all; /* in that order */
        } curves;
        ScuGradient map; /* laid over each pixel, by its luminance */
        struct {
            float amount;
            float frequency; /* grains to a pixel */
            bool monochrome;
            uint32_t seed;
        } noise;
    };
    /* For a mask: the grey that is adjusted where it has no paint. Otherwise transparent. */
    ScuPixel unpainted;
} ScuAdjustment;

/* A ScuTileMaker whose context is the adjustment. */
bool scu_adjust_tile(void *adjustment, ScuTileEntry entry, ScuTile **made, GError **error);

typedef struct {
    ScuGradient gradient;
    bool radial;
    double from[2], to[2]; /* where it starts and ends; they must differ */
} ScuGradientFill;

/* A ScuTileMaker whose context is one of those. */
bool scu_gradient_tile(void *fill, ScuTileEntry entry, ScuTile **made, GError **error);

typedef struct {
    void (*adjust)(ScuPixels *to, const ScuPixels *from, int rows, ScuTilePos pos,
                   const ScuAdjustment *adjustment);
    void (*gradient)(ScuPixels *to, ScuTilePos pos, const ScuGradientFill *fill);
} ScuAdjustKernels;

SCU_DECLARE_KERNELS(ScuAdjustKernels, scu_adjust_kernels);
