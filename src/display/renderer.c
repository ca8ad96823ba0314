#include "display/renderer.h"

#include <scumble/store.h>

ScuBackend scu_default_backend(void)
{
    const char *asked = g_getenv("SCUMBLE_BACKEND");
    for (ScuBackend backend = 0; asked && scu_backend_names[backend]; backend++) {
        if (g_str_equal(asked, scu_backend_names[backend]))
            return backend;
    }
    if (asked)
        g_message("Ignoring SCUMBLE_BACKEND: it must be auto, cpu or gpu");
    return SCU_BACKEND_AUTO;
}

void scu_renderer_init(ScuRenderer *renderer, const ScuDisplayOptions *options)
{
    const size_t ample = 512 << 20;
    *renderer = (ScuRenderer){
        .backend = options->backend == SCU_BACKEND_AUTO ? scu_default_backend() : options->backend,
        .partials = scu_partials_new(),
        .memory_budget = options->memory_budget ?: MIN(ample, scu_memory_budget() / 8),
    };
}

void scu_renderer_clear(ScuRenderer *renderer)
{
    g_clear_pointer(&renderer->gpu, scu_gpu_free);
    scu_partials_free(renderer->partials);
}

/* Sending a tile to the GPU takes longer than blending it here, so the GPU gains only on what it
 * composes again from tiles that it has. A stroke's few tiles are done before it could answer. */
static bool gpu_would_gain(const ScuPlan *plan, ScuWorkload load)
{
    const size_t fewest_tiles = 128;
    const size_t fewest_layers = 3;
    bool resamples = scu_needs_float_shader(plan);
    return load.tiles_again >= fewest_tiles &&
           (resamples || load.ops >= fewest_layers * load.tiles);
}

ScuGpu *scu_renderer_choose_gpu(ScuRenderer *renderer, const ScuPlan *plan, ScuWorkload load)
{
    bool forced = renderer->backend == SCU_BACKEND_GPU;
    if (renderer->backend == SCU_BACKEND_CPU || load.tiles == 0 ||
        (!forced && !gpu_would_gain(plan, load)))
        return NULL;
    if (!renderer->gpu)
        renderer->gpu = scu_gpu_new((ScuGpuOptions){.software = forced});
    /* Work that the atlas cannot hold would be uploaded afresh each time. */
    bool ready = scu_gpu_prepare(renderer->gpu, plan, load.ops) || forced;
    bool fits = ready && scu_gpu_reserve(renderer->gpu, load.ops, NULL);
    return fits || forced ? renderer->gpu : NULL;
}
