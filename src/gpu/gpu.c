#include "gpu/gpu.h"

#include "base/error.h"
#include "base/parallel.h"
#include "compose/floating.h"
#include "gpu/batch.h"
#include "gpu/errands.h"

#include <stdatomic.h>
#include <string.h>

enum { SLOTS_A_PAGE = 1 << 2 * SCU_PAGE_SHIFT };

/* One of the card's two uploads. */
typedef struct {
    ScuGpu *gpu;
    int which;
    ScuUpload *mapped; /* NULL while it travels */
    const ScuArrival *arrivals;
    size_t count;
} Ferry;

struct ScuGpu {
    ScuGpuOptions options;
    ScuErrands *errands;
    ScuCard *card;
    GError *broken;      /* why the card is no longer used */
    atomic_uint shaders; /* those asked for */
    ScuSlots *slots;
    size_t capacity, most_slots;
    Ferry ferries[2];
    ScuBatch *batch;
    const char *results;
    ScuGpuStats stats;
};

/* The errands, which alone touch the card. */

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

static bool resize_mirror(void *context, GError **error)
{
    ScuGpu *gpu = context;
    return scu_card_resize_mirror(gpu->card, gpu->capacity, error);
}

static bool map_ferry(void *context, GError **error)
{
    Ferry *ferry = context;
    ferry->mapped = ferry->mapped ?: scu_card_map_upload(ferry->gpu->card, ferry->which, error);
    return ferry->mapped;
}

static bool send_ferry(void *context, GError **error)
{
    Ferry *ferry = context;
    ferry->mapped = NULL;
    return scu_card_send_upload(ferry->gpu->card, ferry->which, ferry->count, error);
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
    if (!gpu->broken && !scu_errands_wait(gpu->errands, &gpu->broken))
        scu_errands_send(gpu->errands, stop_card, gpu);
    if (gpu->broken)
        g_propagate_error(error, g_error_copy(gpu->broken));
    return !gpu->broken;
}

ScuGpu *scu_gpu_new(ScuGpuOptions options)
{
    ScuGpu *gpu = g_new(ScuGpu, 1);
    *gpu = (ScuGpu){options, scu_errands_new(), .slots = scu_slots_new(0),
                    .ferries = {{gpu, 0}, {gpu, 1}}, .batch = scu_batch_new()};
    scu_errands_send(gpu->errands, start_card, gpu);
    return gpu;
}

void scu_gpu_free(ScuGpu *gpu)
{
    scu_errands_send(gpu->errands, stop_card, gpu);
    scu_errands_free(gpu->errands);
    scu_batch_free(gpu->batch);
    scu_slots_free(gpu->slots);
    g_clear_error(&gpu->broken);
    g_free(gpu);
}

bool scu_gpu_prepare(ScuGpu *gpu, const ScuPlan *plan)
{
    unsigned needed = scu_shaders_for(plan);
    if (needed & ~atomic_fetch_or(&gpu->shaders, needed))
        scu_errands_send(gpu->errands, build_shaders, gpu);
    return scu_errands_are_done(gpu->errands);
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

/* Growing empties the mirror, so it grows by more than is asked. */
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
    scu_errands_send(gpu->errands, resize_mirror, gpu);
    return wait_for_card(gpu, error);
}

static bool load_tile(void *context, size_t index, GError **error)
{
    const Ferry *ferry = context;
    ScuArrival arrival = ferry->arrivals[index];
    g_autoptr(ScuTile) laid = NULL;
    if (arrival.floating) {
        if (!scu_floating_lay(arrival.floating, arrival.tile, arrival.pos, &laid, error))
            return false;
        arrival.tile = laid;
    }
    const ScuPixels *pixels = scu_tile_pin(arrival.tile, error);
    if (!pixels)
        return false;
    ferry->mapped->slots[index] = arrival.slot;
    memcpy(&ferry->mapped->tiles[index], pixels, sizeof *pixels);
    scu_tile_unpin(arrival.tile);
    return true;
}

/* All cores load one ferry while the card's thread sends the other and brings it back. */
static bool upload(ScuGpu *gpu, const GArray *arrivals, GError **error)
{
    if (arrivals->len > 0)
        scu_errands_send(gpu->errands, map_ferry, &gpu->ferries[0]);
    for (size_t done = 0, trip = 0; done < arrivals->len; trip++) {
        Ferry *ferry = &gpu->ferries[trip % 2];
        Ferry *other = &gpu->ferries[1 - trip % 2];
        if (!wait_for_card(gpu, error))
            return false;
        ferry->arrivals = &g_array_index(arrivals, ScuArrival, done);
        ferry->count = MIN(arrivals->len - done, SCU_UPLOAD_TILES);
        done += ferry->count;
        if (trip > 0)
            scu_errands_send(gpu->errands, send_ferry, other);
        if (done < arrivals->len)
            scu_errands_send(gpu->errands, map_ferry, other);
        if (!scu_parallel_try(ferry->count, load_tile, ferry, NULL, error))
            return false;
        if (done == arrivals->len)
            scu_errands_send(gpu->errands, send_ferry, ferry);
        gpu->stats.uploads += ferry->count;
    }
    return true;
}

/* Resolves as many positions as fit in the mirror together, and gives their number. */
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
        g_autoptr(GArray) arrivals = scu_batch_claim_slots(gpu->batch, gpu->slots);
        if (!upload(gpu, arrivals, error)) {
            /* Some slots were promised tiles that never came. */
            empty_slots(gpu);
            break;
        }
        scu_errands_send(gpu->errands, run_batch, gpu);
        if (!wait_for_card(gpu, error))
            break;
        scu_parallel_for(count, deliver, &(Delivery){job, positions, gpu->results});
        done += count;
    }
    return done;
}
