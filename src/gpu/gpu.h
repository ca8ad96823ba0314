/* Composing on the GPU, over an atlas of the tiles that it has been asked for lately.
 *
 * One thread at a time may use a ScuGpu. Whatever it fails at, the CPU can do with the same result.
 */
#pragma once

#include "compose/plan.h"
#include "gpu/card.h"

typedef struct {
    ScuGlApi api;
    bool software;        /* accepts a software renderer if there is no other */
    size_t memory_budget; /* for the atlas; by default half of what the card has free */
} ScuGpuOptions;

typedef struct ScuGpu ScuGpu;

/* Returns at once, and starts the driver in the background. */
ScuGpu *scu_gpu_new(ScuGpuOptions options);
void scu_gpu_free(ScuGpu *gpu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuGpu, scu_gpu_free)

/* Has a plan's shaders built, and room made for that many tiles, in the background. It is true once
 * that and the driver's start have succeeded or failed. The calls below wait for them. */
bool scu_gpu_prepare(ScuGpu *gpu, const ScuPlan *plan, size_t tiles);
/* Makes room for that many tiles to stay in the atlas together. False if they cannot. */
bool scu_gpu_reserve(ScuGpu *gpu, size_t tiles, GError **error);

typedef struct {
    const ScuPlan *plan;
    const ScuTilePos *positions;
    size_t count;
    int level; /* or SCU_GPU_EXACT */
    /* Gets each result once, on any thread: ScuFloatPixels, or screen pixels with no gaps. */
    void (*sink)(void *context, ScuTilePos pos, const void *result);
    void *context;
} ScuGpuJob;

/* Gives how many of the positions, from the first, it did. Fewer than all comes with an error. */
size_t scu_gpu_compose(ScuGpu *gpu, const ScuGpuJob *job, GError **error);

typedef struct {
    uint64_t uploads;   /* in tiles */
    size_t tiles_held;  /* in the atlas now */
    uint64_t kernel_ns; /* by the card's own clock; 0 on GLES */
} ScuGpuStats;

ScuGpuStats scu_gpu_stats(const ScuGpu *gpu);
