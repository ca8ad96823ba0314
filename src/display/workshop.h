/* What the composites of one display share, and the choice between the CPU and the GPU. */
#pragma once

#include "display/squash.h"
#include "gpu/gpu.h"

#include <scumble/display.h>

typedef struct {
    ScuBackend backend;
    ScuGpu *gpu; /* NULL until it is first wanted */
    ScuSquasher *squasher;
    size_t memory_budget;
    ScuDisplayStats stats;
} ScuWorkshop;

/* What SCUMBLE_BACKEND asks for. */
ScuBackend scu_default_backend(void);

void scu_workshop_init(ScuWorkshop *workshop, const ScuDisplayOptions *options);
void scu_workshop_clear(ScuWorkshop *workshop);

typedef struct {
    size_t tiles, ops;
    size_t tiles_again; /* how many of the tiles have been composed before */
} ScuWorkload;

/* The GPU if it should do this work, or else NULL. One that is still starting counts only with
 * `wait`. */
ScuGpu *scu_workshop_choose(ScuWorkshop *workshop, const ScuPlan *plan, ScuWorkload load,
                            bool wait);
