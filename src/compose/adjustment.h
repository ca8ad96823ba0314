/* An adjustment changes each pixel's straight colour by itself, and keeps its alpha. It is a short
 * program of the stages in stages.h, held as one list of floats, so that the GPU can run it too:
 * for each stage its kind, how many settings it has, and those. */
#pragma once

#include "base/tier.h"
#include "compose/ramps.h"

#define SCU_STAGES(X)                                                                              \
    X(STRETCH, stretch)                                                                            \
    X(LEVELS, levels)                                                                              \
    X(CURVES, curves)                                                                              \
    X(POSTERIZE, posterize)                                                                        \
    X(THRESHOLD, threshold)                                                                        \
    X(GRADIENT_MAP, gradient_map)                                                                  \
    X(MATRIX, matrix)                                                                              \
    X(LOOKUP, lookup)                                                                              \
    X(FILTER, filter)                                                                              \
    X(BALANCE, balance)                                                                            \
    X(HSB, hsb)                                                                                    \
    X(HUE_SATURATION, hue_saturation)                                                              \
    X(COLORIZE, colorize)                                                                          \
    X(VIBRANCE, vibrance)                                                                          \
    X(BLACK_WHITE, black_white)                                                                    \
    X(SELECTIVE_COLOR, selective_color)

#define SCU_STAGE_CONSTANT(constant, formula) SCU_STAGE_##constant,
typedef enum { SCU_STAGES(SCU_STAGE_CONSTANT) } ScuStage;
#undef SCU_STAGE_CONSTANT

typedef struct ScuAdjustment {
    GArray *numbers;    /* of float; with none it changes nothing */
    guint last_stage;   /* where that starts */
    uint64_t signature; /* for caches */
} ScuAdjustment;

ScuAdjustment *scu_adjustment_new(void);
void scu_adjustment_free(ScuAdjustment *adjustment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuAdjustment, scu_adjustment_free)

/* Starts a stage, whose settings are then put one after another. */
void scu_adjustment_add_stage(ScuAdjustment *adjustment, ScuStage stage);
void scu_adjustment_put(ScuAdjustment *adjustment, const double *settings, size_t count);
#define SCU_PUT_SETTINGS(adjustment, ...)                                                          \
    scu_adjustment_put(adjustment, (const double[]){__VA_ARGS__},                                  \
                       sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

typedef struct {
    double black, white; /* what comes in is clipped to these */
    double gamma;        /* above 1 it lightens */
    double out_black, out_white;
} ScuToneLevels;

/* These add a whole stage. The first two are for red, green and blue, and leave out one that would
 * change nothing. */
void scu_adjustment_add_levels(ScuAdjustment *adjustment, const ScuToneLevels levels[3]);
void scu_adjustment_add_curves(ScuAdjustment *adjustment, const ScuCurve *const curves[3]);
void scu_adjustment_add_gradient_map(ScuAdjustment *adjustment, const ScuGradient *gradient);

typedef struct {
    /* In place, on three planes that are `stride` apart. `count` is a multiple of a tile's side. */
    void (*colors)(const ScuAdjustment *adjustment, float *red, int stride, int count);
    /* On the first rows of a tile. */
    void (*pixels)(const ScuAdjustment *adjustment, ScuPixels *to, const ScuPixels *from, int rows);
} ScuAdjustmentKernels;

SCU_DECLARE_KERNELS(ScuAdjustmentKernels, scu_adjustment_kernels);
