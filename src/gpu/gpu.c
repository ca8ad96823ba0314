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
    ScuUpload *mapped;
    const ScuPendingTile *pending;
    size_t count;
} Staging;

/* One of its sets of results. */
typedef struct {
    ScuGpu *gpu;
    int which;
    const ScuGpuJob *job;
    size_t first, count; /* of the job's positions */
    const char *bytes;
} Results;

struct ScuGpu {
    ScuGpuOptions options;
    ScuGlThread *thread;
    ScuCard *card;
    GError *broken;      /* why the card is no longer used */
    atomic_uint shaders; /* those asked for */
    ScuSlots *slots;
    size_t capacity, most_slots;
    Staging stagings[SCU_UPLOADS];
    ScuBatch *batch;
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
    return scu_card_build_shaders(gpu->card, 1 << SCU_SHADER_SCATTER, error) &&
           scu_card_resize_atlas(gpu->card, gpu->capacity, error);
}

static bool await_staging(void *context, GError **error)
{
    Staging *staging = context;
    staging->mapped = scu_card_await_upload(staging->gpu->card, staging->which, error);
    return staging->mapped;
}

static bool send_staging(void *context, GError **error)
{
    Staging *staging = context;
    return scu_card_send_upload(staging->gpu->card, staging->which, staging->count, error);
}

static bool run_batch(void *context, GError **error)
{
    const Results *results = context;
    ScuGpu *gpu = results->gpu;
    return scu_card_compose(gpu->card, results->which, scu_batch_dispatch(gpu->batch), error);
}

static bool await_results(void *context, GError **error)
{
    Results *results = context;
    ScuGpu *gpu = results->gpu;
    results->bytes =
        scu_card_await_results(gpu->card, results->which, &gpu->stats.kernel_ns, error);
    return results->bytes;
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

static void ask_for_shaders(ScuGpu *gpu, const ScuPlan *plan)
{
    unsigned needed = scu_shaders_for(plan);
    if (needed & ~atomic_fetch_or(&gpu->shaders, needed))
        scu_gl_thread_post(gpu->thread, build_shaders, gpu);
}

ScuGpuStats scu_gpu_stats(const ScuGpu *gpu)
{
    ScuGpuStats stats = gpu->stats;
    stats.tiles_held = scu_slots_filled(gpu->slots);
    return stats;
}

static void empty_slots(ScuGpu *gpu)
{
    scu_slots_free(gpu->slots);
    gpu->slots = scu_slots_new(gpu->capacity);
}

/* Growing empties the atlas, so it grows by more than is asked. False if the card has no room. */
static bool ask_for_slots(ScuGpu *gpu, size_t tiles)
{
    if (gpu->capacity >= MAX(tiles, 1))
        return true;
    if (gpu->most_slots < MAX(tiles, 1))
        return false;
    gpu->capacity = MIN(((tiles + tiles / 4) / SLOTS_A_PAGE + 1) * SLOTS_A_PAGE, gpu->most_slots);
    empty_slots(gpu);
    scu_gl_thread_post(gpu->thread, resize_atlas, gpu);
    return true;
}

bool scu_gpu_prepare(ScuGpu *gpu, const ScuPlan *plan, size_t tiles)
{
    ask_for_shaders(gpu, plan);
    if (!scu_gl_thread_is_idle(gpu->thread))
        return false;
    if (wait_for_card(gpu, NULL))
        ask_for_slots(gpu, tiles);
    return scu_gl_thread_is_idle(gpu->thread);
}

bool scu_gpu_reserve(ScuGpu *gpu, size_t tiles, GError **error)
{
    if (!wait_for_card(gpu, error))
        return false;
    if (!ask_for_slots(gpu, tiles))
        return scu_fail(error, SCU_ERROR_LIMIT,
                        "The graphics card has too little memory for this painting");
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

/* All cores fill one staging buffer while the GL thread sends the other. */
static bool upload(ScuGpu *gpu, const GArray *pending, GError **error)
{
    if (pending->len > 0)
        scu_gl_thread_post(gpu->thread, await_staging, &gpu->stagings[0]);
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
            scu_gl_thread_post(gpu->thread, await_staging, other);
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

/* Cuts the positions down to those that the card can take, and sends it those. */
static bool start_batch(Results *results, GError **error)
{
    ScuGpu *gpu = results->gpu;
    size_t count =
        resolve_what_fits(gpu, results->job->positions + results->first, results->count, error);
    results->count = 0;
    if (count == 0)
        return false;
    g_autoptr(GArray) pending = scu_batch_claim_slots(gpu->batch, gpu->slots);
    if (!upload(gpu, pending, error)) {
        /* Some slots were promised tiles that never came. */
        empty_slots(gpu);
        return false;
    }
    results->count = count;
    scu_gl_thread_post(gpu->thread, run_batch, results);
    return true;
}

static void deliver(void *context, size_t index)
{
    const Results *results = context;
    const ScuGpuJob *job = results->job;
    job->sink(job->context, job->positions[results->first + index],
              results->bytes + index * scu_gpu_result_size(job->level));
}

/* While the card runs one batch, the cores resolve the one after and deliver the one before. */
size_t scu_gpu_compose(ScuGpu *gpu, const ScuGpuJob *job, GError **error)
{
    ask_for_shaders(gpu, job->plan);
    if (!scu_gpu_reserve(gpu, 0, error))
        return 0;
    size_t most = scu_batch_set_plan(gpu->batch, job->plan, job->level);
    Results sets[SCU_RESULT_SETS] = {{gpu, 0, job}, {gpu, 1, job}, {gpu, 2, job}};
    size_t done = 0;
    size_t end = job->count; /* until a batch fails to start */
    for (size_t turn = 0; done < end; turn++) {
        Results *finished = &sets[turn % SCU_RESULT_SETS];
        Results *running = &sets[(turn + 1) % SCU_RESULT_SETS];
        Results *next = &sets[(turn + 2) % SCU_RESULT_SETS];
        next->first = running->first + running->count;
        next->count = MIN(end - next->first, most);
        if (next->count > 0 && !start_batch(next, error))
            end = next->first;
        if (gpu->broken)
            break;
        if (running->count > 0)
            scu_gl_thread_post(gpu->thread, await_results, running);
        scu_parallel_for(finished->count, deliver, finished);
        done += finished->count;
        if (!wait_for_card(gpu, end == job->count ? error : NULL))
            break;
    }
    return done;
}
