/* The GPU as an export's composer. What it cannot do, the CPU does. */
#pragma once

#include "formats/picture.h"
#include "gpu/gpu.h"

typedef struct {
    ScuComposer composer;
    ScuGpu *gpu;
    GPtrArray *notes; /* borrowed, or NULL: is told once if the CPU has had to take over */
} ScuGpuComposer;

ScuGpuComposer *scu_gpu_composer_new(ScuGpuOptions options);
void scu_gpu_composer_free(ScuGpuComposer *composer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuGpuComposer, scu_gpu_composer_free)
