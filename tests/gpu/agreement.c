#include "gpu/agreement.h"

#include "compose/compose.h"

static ScuGpu *gpus[SCU_GL_ES + 1];

static void free_gpus(void)
{
    FOR_EACH_API(api)
        g_clear_pointer(&gpus[api], scu_gpu_free);
}

ScuGpu *shared_gpu(ScuGlApi api)
{
    if (!gpus[api]) {
        gpus[api] = scu_gpu_new((ScuGpuOptions){api, .software = true});
        g_autoptr(GError) error = NULL;
        scu_gpu_reserve(gpus[api], 1, &error);
        g_assert_no_error(error);
        /* Only now, so that it runs before the driver's own. */
        atexit(free_gpus);
    }
    return gpus[api];
}

typedef struct {
    const ScuPlan *plan;
    GMutex lock;
    Agreement agreement;
} Comparison;

static void compare_tile(void *context, ScuTilePos pos, const void *result)
{
    Comparison *comparison = context;
    const ScuFloatPixels *gpu = result;
    ScuFloatPixels cpu;
    g_assert_true(scu_compose_tile(comparison->plan, pos, &cpu, NULL));

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&comparison->lock);
    Agreement *agreement = &comparison->agreement;
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        double worst = 0;
        for (int c = 0; c < SCU_CHANNELS; c++) {
            double difference = fabsf(gpu->plane[c][i] - cpu.plane[c][i]);
            worst = isnan(difference) ? INFINITY : MAX(worst, difference);
        }
        agreement->worst = MAX(agreement->worst, worst);
        agreement->too_far += worst > 1.0 / 1024;
        agreement->compared++;
    }
}

Agreement compare_with_cpu(ScuGpu *gpu, const ScuPlan *plan, ScuRect tiles)
{
    size_t count = scu_rect_area(tiles);
    g_autofree ScuTilePos *positions = g_new(ScuTilePos, count);
    for (size_t i = 0; i < count; i++)
        positions[i] = scu_nth_tile(tiles, i);
    Comparison comparison = {plan};
    g_autoptr(GError) error = NULL;
    scu_gpu_compose(gpu,
                    &(ScuGpuJob){plan, positions, count, SCU_GPU_EXACT, compare_tile, &comparison},
                    &error);
    g_assert_no_error(error);
    g_assert_cmpuint(comparison.agreement.compared, ==, count * SCU_TILE_AREA);
    return comparison.agreement;
}
