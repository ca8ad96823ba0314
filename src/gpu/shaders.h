/* The compute shaders. Each takes up to a second to build, so only those that a plan needs are. */
#pragma once

#include "compose/plan.h"

/* Room for frames slows the kernel down even where it is not used, and the rarer actions triple its
 * size. So it comes in several builds, named here for their frames, from the quickest. */
typedef enum {
    SCU_SHADER_SCATTER,
    SCU_SHADER_HALVE,
    SCU_SHADER_FLOAT,
    SCU_SHADER_KERNEL_0,
    SCU_SHADER_KERNEL_2,
    SCU_SHADER_KERNEL_4,
    SCU_SHADER_FULL_KERNEL_2,
    SCU_SHADER_FULL_KERNEL_8,
    SCU_SHADER_FULL_KERNEL_MAX,
    SCU_SHADER_ADJUSTING_KERNEL_2,
    SCU_SHADER_ADJUSTING_KERNEL_8,
    SCU_SHADER_ADJUSTING_KERNEL_MAX,
    SCU_SHADER_COUNT,
} ScuShader;

/* The least of the kernels that can run a plan. */
ScuShader scu_kernel_for(const ScuPlan *plan);
/* A bit for each shader that it needs. */
unsigned scu_shaders_for(const ScuPlan *plan);

/* What the kernel does for a step. */
int scu_gpu_action(const ScuStep *step);

/* A GL program in the current context, or 0. */
unsigned scu_shader_build(ScuShader shader, GError **error);

static inline bool scu_needs_float_shader(const ScuPlan *plan)
{
    for (guint i = 0; i < plan->steps->len; i++) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        if (step->floating || step->floating_mask)
            return true;
    }
    return false;
}
