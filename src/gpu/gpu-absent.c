/* A GPU that can do nothing, which leaves everything to the CPU. */
#include "base/error.h"
#include "gpu/gpu.h"

struct ScuGpu {
    ScuGpuStats stats;
};

ScuGpu *scu_gpu_new(ScuGpuOptions options G_GNUC_UNUSED)
{
    return g_new0(ScuGpu, 1);
}

void scu_gpu_free(ScuGpu *gpu)
{
    g_free(gpu);
}

bool scu_gpu_prepare(ScuGpu *gpu G_GNUC_UNUSED, const ScuPlan *plan G_GNUC_UNUSED,
                     size_t tiles G_GNUC_UNUSED)
{
    return true;
}

bool scu_gpu_reserve(ScuGpu *gpu G_GNUC_UNUSED, size_t tiles G_GNUC_UNUSED, GError **error)
{
    return scu_fail(error, SCU_ERROR_UNSUPPORTED, "This Scumble was built without GL");
}

size_t scu_gpu_compose(ScuGpu *gpu, const ScuGpuJob *job, GError **error)
{
    scu_gpu_reserve(gpu, job->count, error);
    return 0;
}

ScuGpuStats scu_gpu_stats(const ScuGpu *gpu)
{
    return gpu->stats;
}
