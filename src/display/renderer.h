/* What the composites of one display share, and the choice between the CPU and the GPU. */
#pragma once

#include "display/partials.h"
#include "gpu/gpu.h"

#include <scumble/display.h>

typedef struct {
    ScuBackend backend;
    ScuGpu *gpu; /* NULL until it is first wanted */
    ScuPartials *partials;
    size_t memory_budget;
    ScuDisplayStats stats;
} ScuRenderer;

/* What SCUMBLE_BACKEND asks for. */
ScuBackend scu_default_backend(void);

void scu_renderer_init(ScuRenderer *renderer, const ScuDisplayOptions *options);
void scu_renderer_clear(ScuRenderer *renderer);

typedef struct {
    size_t tiles, ops;
    size_t tiles_again; /* how many of the tiles have been composed before */
} ScuWorkload;

/* The GPU if it should do this work, or else NULL. One that is still starting is waited for only
 * if the backend demands it. */
ScuGpu *scu_renderer_choose_gpu(ScuRenderer *renderer, const ScuPlan *plan, ScuWorkload load);
