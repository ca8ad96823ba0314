#include "gpu/shaders.h"

#include "base/error.h"
#include "compose/adjustment.h"
#include "compose/resample.h"
#include "gpu/program.h"
#include "gpu/shared.h"

#include "gpu/layout.h"

static const char common_text[] =
#include "layout.h.inc"

#include "slots.glsl.inc"
    ;
static const char scatter_text[] =
#include "scatter.comp.inc"
    ;
static const char halve_text[] =
#include "halving.h.inc"

#include "halve.comp.inc"
    ;
static const char float_text[] =
#include "filters.h.inc"

#include "float.comp.inc"
    ;
static const char compose_text[] =
#include "compose.comp.inc"
    ;
#define STAGE_CASE(constant, formula)                                                              \
    " case SCU_STAGE_" #constant ": c = stage_" #formula "(c, p); break;"
static const char stages_text[] = "#define STAGE_CASES" SCU_STAGES(STAGE_CASE) "\n"
#include "numbers.glsl.inc"

#include "stages.h.inc"
    ;

static const struct {
    const char *text;
    int lanes;
    int frames;
    bool composites, adjusts;
} shaders[SCU_SHADER_COUNT] = {
    [SCU_SHADER_SCATTER] = {scatter_text, 1},
    [SCU_SHADER_HALVE] = {halve_text, 1},
    [SCU_SHADER_FLOAT] = {float_text, 1},
    [SCU_SHADER_KERNEL_0] = {compose_text, 4, 0},
    [SCU_SHADER_KERNEL_2] = {compose_text, 4, 2},
    [SCU_SHADER_KERNEL_4] = {compose_text, 4, 4},
    [SCU_SHADER_FULL_KERNEL_2] = {compose_text, 4, 2, true},
    [SCU_SHADER_FULL_KERNEL_8] = {compose_text, 4, 8, true},
    [SCU_SHADER_FULL_KERNEL_MAX] = {compose_text, 4, SCU_MAX_FRAMES, true},
    [SCU_SHADER_ADJUSTING_KERNEL_2] = {compose_text, 4, 2, false, true},
    [SCU_SHADER_ADJUSTING_KERNEL_8] = {compose_text, 4, 8, true, true},
    [SCU_SHADER_ADJUSTING_KERNEL_MAX] = {compose_text, 4, SCU_MAX_FRAMES, true, true},
};

int scu_gpu_action(const ScuStep *step)
{
    bool passes_through = step->how.blend == SCU_BLEND_PASS_THROUGH;
    if (step->kind == SCU_STEP_PUSH)
        return passes_through ? SCU_GPU_PUSH_COPY : SCU_GPU_PUSH;
    if (passes_through)
        return SCU_GPU_FADE;
    return scu_blending_takes_source_as_is(&step->how) ? SCU_GPU_BLEND : SCU_GPU_COMPOSITE;
}

ScuShader scu_kernel_for(const ScuPlan *plan)
{
    int depth = 0;
    int frames = 0;
    bool composites = false;
    bool has_options = false;
    for (guint i = 0; i < plan->steps->len; i++) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        depth += (step->kind == SCU_STEP_PUSH) - (step->kind == SCU_STEP_POP);
        frames = MAX(frames, depth);
        composites |= scu_gpu_action(step) == SCU_GPU_COMPOSITE;
        has_options |= scu_blending_is_selective(&step->how) || step->how.mask_is_shape ||
                       step->how.alpha_is_fill || step->how.in_linear_light;
    }
    ScuShader kernel = has_options              ? SCU_SHADER_ADJUSTING_KERNEL_8
                       : scu_plan_adjusts(plan) ? SCU_SHADER_ADJUSTING_KERNEL_2
                                                : SCU_SHADER_KERNEL_0;
    while (shaders[kernel].frames < frames || (composites && !shaders[kernel].composites))
        kernel++;
    return kernel;
}

unsigned scu_shaders_for(const ScuPlan *plan)
{
    unsigned needed =
        1U << SCU_SHADER_SCATTER | 1U << SCU_SHADER_HALVE | 1U << scu_kernel_for(plan);
    return scu_needs_float_shader(plan) ? needed | 1U << SCU_SHADER_FLOAT : needed;
}

/* Debian 13's software GL crashes in its register allocator on the kernels that composite. */
static bool would_crash_driver(ScuShader shader)
{
    return (shaders[shader].composites || shaders[shader].adjusts) &&
           strstr((const char *)glGetString(GL_RENDERER), "llvmpipe (LLVM 19.") &&
           g_strcmp0(g_getenv("GALLIVM_PERF"), "nopt") != 0;
}

/* The stages' numbers come from the same list as C's. */
static char *stages_for(ScuShader shader)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "#define ADJUSTS %d\n", shaders[shader].adjusts);
#define DEFINE_NUMBER(constant, formula)                                                           \
    g_string_append_printf(text, "#define SCU_STAGE_" #constant " %d\n", SCU_STAGE_##constant);
    SCU_STAGES(DEFINE_NUMBER)
    if (shaders[shader].adjusts)
        g_string_append(text, stages_text);
    return g_string_free(text, false);
}

unsigned scu_shader_build(ScuShader shader, GError **error)
{
    if (would_crash_driver(shader))
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "This software GL cannot build the shader for fill opacity, Dissolve, "
                        "onion skins and adjustments");
    g_autofree char *stages = stages_for(shader);
    g_autofree char *source =
        g_strdup_printf("#define FRAMES %d\n#define COMPOSITES %d\n#define SCU_FILTER_NEAREST %d\n"
                        "#define SCU_FILTER_BILINEAR %d\n#define SCU_FILTER_BICUBIC %d\n"
                        "#define SCU_UNIT_FOOTPRINT %s\n%s%s%s",
                        shaders[shader].frames, shaders[shader].composites, SCU_FILTER_NEAREST,
                        SCU_FILTER_BILINEAR, SCU_FILTER_BICUBIC, G_STRINGIFY(SCU_UNIT_FOOTPRINT),
                        common_text, stages, shaders[shader].text);
    return scu_gl_compute_program(source, shaders[shader].lanes, error);
}
