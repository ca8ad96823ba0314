#include "store/packing.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "tile/codec.h"
#include "tile/difference.h"

/* A difference that is larger than this share of the whole tile is not worth a longer chain. */
static const double largest_difference = 0.6;

typedef struct {
    const ScuRows *rows;
    ScuStorePacked store;
    void *context;
    GAsyncQueue *packed; /* of jobs */
    ScuPackingJob *jobs; /* of one batch */
    GMutex lock;         /* for storing */
} Packing;

/* With the lock held, or on the only thread. */
static bool store_packed(Packing *packing, GError **error)
{
    /* SQLite may end a transaction when it fails, and what came next would be outside it. */
    for (ScuPackingJob *job;
         !scu_rows_have_failed(packing->rows) && (job = g_async_queue_try_pop(packing->packed));) {
        if (!packing->store(packing->context, job, error))
            return false;
        g_clear_pointer(&job->packed, g_bytes_unref);
    }
    return true;
}

/* Leaves nothing packed if the whole tile is better and is stored already. */
static void pack_the_smaller(ScuPackingJob *job, const ScuPixels *base, const ScuPixels *pixels)
{
    g_autoptr(GBytes) difference = scu_difference_make(job->base, base, pixels, &job->cost);
    /* Where little has changed, the whole tile is not worth a try. */
    bool is_slight = job->cost - job->base.cost <= SCU_MOST_COST_OF_ONE / 2;
    g_autoptr(GBytes) whole = job->stored_size > 0 || is_slight ? NULL : scu_pixels_pack(pixels);
    size_t whole_size = job->stored_size > 0 ? job->stored_size
                        : whole              ? g_bytes_get_size(whole)
                                             : sizeof *pixels;
    bool is_worth_it =
        (double)g_bytes_get_size(difference) <= largest_difference * (double)whole_size;
    job->packed = is_worth_it ? g_steal_pointer(&difference) : g_steal_pointer(&whole);
    job->cost = is_worth_it ? job->cost : 0;
}

static bool pack(ScuPackingJob *job, GError **error)
{
    /* A base that cannot be read is no reason to fail. */
    const ScuPixels *base = job->tries_difference ? scu_tile_pin(job->base_tile, NULL) : NULL;
    const ScuPixels *pixels = base ? scu_tile_pin(job->tile, NULL) : NULL;
    if (pixels && scu_pixels_are_valid(base))
        pack_the_smaller(job, base, pixels);
    if (pixels)
        scu_tile_unpin(job->tile);
    if (base)
        scu_tile_unpin(job->base_tile);
    if (job->packed || job->stored_size > 0)
        return true;
    ScuCoverage scratch;
    job->packed = job->is_coverage
                      ? scu_coverage_pack(scu_coverage_tile_values(job->tile, &scratch))
                      : scu_tile_pack(job->tile, error);
    return job->packed;
}

/* No thread waits for the rows: whichever has them also stores what the others pack meanwhile. */
static bool do_job(void *context, size_t index, GError **error)
{
    Packing *packing = context;
    ScuPackingJob *job = &packing->jobs[index];
    if (!pack(job, error))
        return false;
    if (!job->packed)
        return true;
    job->blob = scu_blob_describe(job->packed);
    g_async_queue_push(packing->packed, job);
    if (!g_mutex_trylock(&packing->lock))
        return true;
    bool stored = store_packed(packing, error);
    g_mutex_unlock(&packing->lock);
    return stored;
}

bool scu_pack_tiles(GArray *jobs, const ScuRows *rows, ScuStorePacked store, void *context,
                    ScuProgress *progress, GError **error)
{
    g_autoptr(GAsyncQueue) packed = g_async_queue_new();
    Packing packing = {rows, store, context, packed};
    g_mutex_init(&packing.lock);
    bool ok = true;
    for (guint first = 0; ok && first < jobs->len; first += SCU_TILES_IN_A_BATCH) {
        guint count = MIN(jobs->len - first, SCU_TILES_IN_A_BATCH);
        packing.jobs = &g_array_index(jobs, ScuPackingJob, first);
        g_autoptr(ScuProgress) stage = scu_progress_stage(progress, (double)first / jobs->len,
                                                          (double)(first + count) / jobs->len);
        ok = scu_parallel_try(count, do_job, &packing, stage, error) &&
             store_packed(&packing, error);
    }
    for (guint i = 0; i < jobs->len; i++)
        g_clear_pointer(&g_array_index(jobs, ScuPackingJob, i).packed, g_bytes_unref);
    g_mutex_clear(&packing.lock);
    return ok;
}
