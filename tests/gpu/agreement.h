/* Helpers for comparing the GPU with the CPU. Software GL will do, and nothing is skipped. */
#pragma once

#include "gpu/gpu.h"
#include "gpu/stacks.h"
#include "support/test.h"

#define FOR_EACH_API(api) for (ScuGlApi api = SCU_GL_DESKTOP; (api) <= SCU_GL_ES; (api)++)

/* Borrowed. The tests share them, as building the shaders is most of their time. */
ScuGpu *shared_gpu(ScuGlApi api);

typedef struct {
    double worst;    /* difference in any channel */
    size_t too_far;  /* pixels that differ by more than 1/1024 */
    size_t compared; /* pixels */
} Agreement;

Agreement compare_with_cpu(ScuGpu *gpu, const ScuPlan *plan, ScuRect tiles);
