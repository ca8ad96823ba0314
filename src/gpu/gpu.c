#include "gpu/gpu.h"

#include "base/error.h"
#include "base/parallel.h"
#include "compose/floating.h"
#include "gpu/batch.h"
#include "gpu/gl-thread.h"

#include <stdatomic.h>
#include <string.h>

enum { SLOTS_A_PAGE = 1 << 2 * SCU_PAGE_SHIFT };

/* One of the card's two uploads. */
typedef struct {
    ScuGpu *gpu;
    int which;
    ScuUpload *mapped; /* NULL while it is being sent */
    const ScuPendingTile *pending;
    size_t count;
} Staging;

struct ScuGpu {
    ScuGpuOptions options;
    ScuGlThread *thread;
    ScuCard *card;
    GError *broken;      /* why the card is no longer used */
    atomic_uint shaders; /* those asked for */
    ScuSlots *slots;
    size_t capacity, most_slots;
    Staging stagings[2];
    ScuBatch *batch;
    const char *results;
    ScuGpuStats stats;
};

/* The GL thread's tasks, which alone touch the card. */

static bool start_card(void *context, GError **error)
{
    ScuGpu *gpu = context;
    gpu->card = scu_card_new(gpu->options.api, gpu->options.software, error);
    if (gpu->card)
        gpu->most_slots =
            (gpu->options.memory_budget ?: scu_card_spare_memory()) / sizeof(ScuPixels);
    return gpu->card;
}

static bool stop_card(void *context, G_GNUC_UNUSED GError **error)
{
    ScuGpu *gpu = context;
    g_clear_pointer(&gpu->card, scu_card_free);
    return true;
}

static bool build_shaders(void *context, GError **error)
{
    ScuGpu *gpu = context;
    return gpu->card && scu_card_build_shaders(gpu->card, gpu->shaders, error);
}

static bool resize_atlas(void *context, GError **error)
{
    ScuGpu *gpu = context;
    return scu_card_resize_atlas(gpu->card, gpu->capacity, error);
}

static bool map_staging(void *context, GError **error)
{
    Staging *staging = context;
    staging->mapped =
        staging->mapped ?: scu_card_map_upload(staging->gpu->card, staging->which, error);
    return staging->mapped;
}

static bool send_staging(void *context, GError **error)
{
    Staging *staging = context;
    staging->mapped = NULL;
    return scu_card_send_upload(staging->gpu->card, staging->which, staging->count, error);
}

static bool run_batch(void *context, GError **error)
{
    ScuGpu *gpu = context;
    gpu->results =
        scu_card_compose(gpu->card, scu_batch_dispatch(gpu->batch), &gpu->stats.kernel_ns, error);
    return gpu->results;
}

/* After any error, GL's state is not to be trusted, so the card and its memory are let go. */
static bool wait_for_card(ScuGpu *gpu, GError **error)
{
    if (!gpu->broken && !scu_gl_thread_wait(gpu->thread, &gpu->broken))
        scu_gl_thread_post(gpu->thread, stop_card, gpu);
    if (gpu->broken)
        g_propagate_error(error, g_error_copy(gpu->broken));
    return !gpu->broken;
}

ScuGpu *scu_gpu_new(ScuGpuOptions options)
{
    ScuGpu *gpu = g_new(ScuGpu, 1);
    *gpu = (ScuGpu){options, scu_gl_thread_new(), .slots = scu_slots_new(0),
                    .stagings = {{gpu, 0}, {gpu, 1}}, .batch = scu_batch_new()};
    scu_gl_thread_post(gpu->thread, start_card, gpu);
    return gpu;
}

void scu_gpu_free(ScuGpu *gpu)
{
    scu_gl_thread_post(gpu->thread, stop_card, gpu);
    scu_gl_thread_free(gpu->thread);
    scu_batch_free(gpu->batch);
    scu_slots_free(gpu->slots);
    g_clear_error(&gpu->broken);
    g_free(gpu);
}

bool scu_gpu_prepare(ScuGpu *gpu, const ScuPlan *plan)
{
    unsigned needed = scu_shaders_for(plan);
    if (needed & ~atomic_fetch_or(&gpu->shaders, needed))
        scu_gl_thread_post(gpu->thread, build_shaders, gpu);
    return scu_gl_thread_is_idle(gpu->thread);
}

ScuGpuStats scu_gpu_stats(const ScuGpu *gpu)
{
    return gpu->stats;
}

static void empty_slots(ScuGpu *gpu)
{
    scu_slots_free(gpu->slots);
    gpu->slots = scu_slots_new(gpu->capacity);
}

/* Growing empties the atlas, so it grows by more than is asked. */
bool scu_gpu_reserve(ScuGpu *gpu, size_t tiles, GError **error)
{
    if (!wait_for_card(gpu, error))
        return false;
    if (gpu->capacity >= MAX(tiles, 1))
        return true;
    if (gpu->most_slots < MAX(tiles, 1))
        return scu_fail(error, SCU_ERROR_LIMIT,
                        "The graphics card has too little memory for this painting");
    gpu->capacity = MIN(((tiles + tiles / 4) / SLOTS_A_PAGE + 1) * SLOTS_A_PAGE, gpu->most_slots);
    empty_slots(gpu);
    scu_gl_thread_post(gpu->thread, resize_atlas, gpu);
    return wait_for_card(gpu, error);
}

static bool load_tile(void *context, size_t index, GError **error)
{
    const Staging *staging = context;
    ScuPendingTile entry = staging->pending[index];
    g_autoptr(ScuTile) laid = NULL;
    if (entry.floating) {
        if (!scu_floating_lay(entry.floating, entry.tile, entry.pos, &laid, error))
            return false;
        entry.tile = laid;
    }
    const ScuPixels *pixels = scu_tile_pin(entry.tile, error);
    if (!pixels)
        return false;
    staging->mapped->slots[index] = entry.slot;
    memcpy(&staging->mapped->tiles[index], pixels, sizeof *pixels);
    scu_tile_unpin(entry.tile);
    return true;
}

/* All cores fill one staging buffer while the GL thread sends the other and maps it again. */
static bool upload(ScuGpu *gpu, const GArray *pending, GError **error)
{
    if (pending->len > 0)
        scu_gl_thread_post(gpu->thread, map_staging, &gpu->stagings[0]);
    for (size_t done = 0, turn = 0; done < pending->len; turn++) {
        Staging *staging = &gpu->stagings[turn % 2];
        Staging *other = &gpu->stagings[1 - turn % 2];
        if (!wait_for_card(gpu, error))
            return false;
        staging->pending = &g_array_index(pending, ScuPendingTile, done);
        staging->count = MIN(pending->len - done, SCU_UPLOAD_TILES);
        done += staging->count;
        if (turn > 0)
            scu_gl_thread_post(gpu->thread, send_staging, other);
        if (done < pending->len)
            scu_gl_thread_post(gpu->thread, map_staging, other);
        if (!scu_parallel_try(staging->count, load_tile, staging, NULL, error))
            return false;
        if (done == pending->len)
            scu_gl_thread_post(gpu->thread, send_staging, staging);
        gpu->stats.uploads += staging->count;
    }
    return true;
}

/* Resolves as many positions as fit in the atlas together, and gives their number. */
static size_t resolve_what_fits(ScuGpu *gpu, const ScuTilePos *positions, size_t count,
                                GError **error)
{
    for (;;) {
        size_t tiles = scu_batch_resolve(gpu->batch, positions, count, gpu->slots);
        if (tiles <= gpu->capacity)
            return count;
        if (tiles > gpu->most_slots && count > 1)
            count /= 2;
        else if (!scu_gpu_reserve(gpu, tiles, error))
            return 0;
    }
}

typedef struct {
    const ScuGpuJob *job;
    const ScuTilePos *positions;
    const char *results;
} Delivery;

static void deliver(void *context, size_t index)
{
    const Delivery *delivery = context;
    const ScuGpuJob *job = delivery->job;
    job->sink(job->context, delivery->positions[index],
              delivery->results + index * scu_gpu_result_size(job->level));
}

size_t scu_gpu_compose(ScuGpu *gpu, const ScuGpuJob *job, GError **error)
{
    scu_gpu_prepare(gpu, job->plan);
    if (!scu_gpu_reserve(gpu, 0, error))
        return 0;
    size_t most = scu_batch_set_plan(gpu->batch, job->plan, job->level);
    size_t done = 0;
    while (done < job->count) {
        const ScuTilePos *positions = job->positions + done;
        size_t count = resolve_what_fits(gpu, positions, MIN(job->count - done, most), error);
        if (count == 0)
            break;
        g_autoptr(GArray) pending = scu_batch_claim_slots(gpu->batch, gpu->slots);
        if (!upload(gpu, pending, error)) {
            /* Some slots were promised tiles that never came. */
            empty_slots(gpu);
            break;
        }
        scu_gl_thread_post(gpu->thread, run_batch, gpu);
        if (!wait_for_card(gpu, error))
            break;
        scu_parallel_for(count, deliver, &(Delivery){job, positions, gpu->results});
        done += count;
    }
    return done;
}
