#include "gpu/composer.h"

#include "base/parallel.h"
#include "compose/compose.h"
#include "formats/format.h"

typedef struct {
    const ScuPlan *plan;
    const ScuTilePos *left_over;
    ScuTileSink sink;
    void *sink_context;
} Request;

static void pass_on(void *context, ScuTilePos pos, const void *picture)
{
    const Request *request = context;
    request->sink(request->sink_context, pos, picture);
}

static bool compose_on_cpu(void *context, size_t index, GError **error)
{
    const Request *request = context;
    ScuFloatPixels picture;
    if (!scu_compose_tile(request->plan, request->left_over[index], &picture, error))
        return false;
    pass_on(context, request->left_over[index], &picture);
    return true;
}

static bool compose(void *context, const ScuPlan *plan, ScuRect tiles, ScuTileSink sink,
                    void *sink_context, GError **error)
{
    ScuGpuComposer *composer = context;
    size_t count = scu_rect_area(tiles);
    g_autofree ScuTilePos *positions = g_new(ScuTilePos, count);
    for (size_t i = 0; i < count; i++)
        positions[i] = scu_nth_tile(tiles, i);

    g_autoptr(GError) reason = NULL;
    Request request = {plan, NULL, sink, sink_context};
    size_t done = scu_gpu_compose(
        composer->gpu, &(ScuGpuJob){plan, positions, count, SCU_GPU_EXACT, pass_on, &request},
        &reason);
    if (done == count)
        return true;
    scu_note(g_steal_pointer(&composer->notes), "%s, so the CPU composed the picture.",
             reason->message);
    request.left_over = positions + done;
    return scu_parallel_try(count - done, compose_on_cpu, &request, NULL, error);
}

ScuGpuComposer *scu_gpu_composer_new(ScuGpuOptions options)
{
    ScuGpuComposer *composer = g_new(ScuGpuComposer, 1);
    *composer = (ScuGpuComposer){{compose, composer}, scu_gpu_new(options)};
    return composer;
}

void scu_gpu_composer_free(ScuGpuComposer *composer)
{
    scu_gpu_free(composer->gpu);
    g_free(composer);
}
