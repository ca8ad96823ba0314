#include "display/composite.h"

#include "base/progress.h"
#include "compose/changes.h"
#include "compose/compose.h"
#include "display/prefetch.h"
#include "display/sharing.h"

/* Work is done in rounds, between which the clock is read and the caches are trimmed. A round gives
 * each thread about this many ops: a few milliseconds' worth. */
enum { OPS_A_ROUND = 1024, ROUNDS_IN_ONE_WITH_NO_DEADLINE = 16 };
/* The GPU's first round is what could be uploaded in that time. Rounds grow if little was. */
enum { GPU_OPS_A_ROUND = 2048, GPU_ROUND_GROWTH = 8 };

/* Less than this is done sooner than other threads wake, and one that is kept off its core would
 * hold up the frame. */
enum { FEWEST_BLOCKS_TO_SHARE = 5, FEWEST_OPS_TO_SHARE = 128 };

struct ScuComposite {
    ScuPyramid *pyramid;
    ScuRect blocks;
    ScuBlockRecord *records;
};

ScuComposite *scu_composite_new(int width, int height)
{
    ScuComposite *composite = g_new(ScuComposite, 1);
    composite->pyramid = scu_pyramid_new(width, height);
    composite->blocks = scu_pyramid_tiles(composite->pyramid, SCU_MAP_BLOCK_SHIFT);
    composite->records = g_new0(ScuBlockRecord, scu_rect_area(composite->blocks));
    return composite;
}

void scu_composite_free(ScuComposite *composite)
{
    scu_pyramid_free(composite->pyramid);
    g_free(composite->records);
    g_free(composite);
}

ScuPyramid *scu_composite_pyramid(const ScuComposite *composite)
{
    return composite->pyramid;
}

void scu_composite_invalidate(ScuComposite *composite)
{
    for (size_t i = 0; i < scu_rect_area(composite->blocks); i++)
        composite->records[i] = (ScuBlockRecord){.changes = composite->records[i].changes};
}

static ScuBlockRecord *record_of(const ScuComposite *composite, ScuTilePos block)
{
    return &composite->records[scu_index_in_rect(composite->blocks, block)];
}

/* A block with tiles that are out of date. */
typedef struct {
    ScuTilePos block;
    ScuTileMask tiles;
    int rank; /* the lowest goes first */
} DirtyBlock;

/* One call of scu_composite_refresh(). */
typedef struct {
    ScuComposite *composite;
    ScuRenderer *renderer;
    const ScuRefresh *refresh;
    ScuRect area; /* in positions */
    ScuLevels levels;
    GArray *queue;
    guint next; /* in the queue */
    ScuWorkload load;
    size_t ops_done;
    ScuGpu *gpu; /* NULL for the CPU */
    size_t ops_a_round;
    GArray *round; /* ScuTilePos */
    size_t on_gpu; /* how many of those it has done */
    atomic_size_t reads;
    _Atomic(GError *) unreadable;
} Job;

typedef struct {
    ScuComposite *composite;
    const ScuScene *scene;
    GArray *blocks; /* that may have changed */
} Candidates;

static void check_candidate(void *context, size_t index)
{
    const Candidates *candidates = context;
    ScuTilePos block = g_array_index(candidates->blocks, ScuTilePos, index);
    ScuTileMask changed =
        scu_block_changes(record_of(candidates->composite, block), candidates->scene, block);
    scu_pyramid_invalidate(candidates->composite->pyramid, block, changed);
}

static void find_changes(ScuComposite *composite, const ScuScene *scene, ScuRect blocks)
{
    scu_pyramid_set_background(composite->pyramid, scene->plan->background);
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(ScuTilePos));
    for (size_t i = 0; i < scu_rect_area(blocks); i++) {
        ScuTilePos block = scu_nth_tile(blocks, i);
        if (!scu_block_is_unchanged(record_of(composite, block), scene, block))
            g_array_append_val(candidates, block);
    }
    scu_share_if(candidates->len >= FEWEST_BLOCKS_TO_SHARE, candidates->len, check_candidate,
                 &(Candidates){composite, scene, candidates});
}

void scu_composite_adopt(ScuComposite *composite, const ScuScene *scene, ScuPyramid *smaller,
                         int shift)
{
    find_changes(composite, scene, composite->blocks);
    scu_pyramid_adopt(composite->pyramid, smaller, shift);
}

static int compare_rank(const void *a, const void *b)
{
    return ((const DirtyBlock *)a)->rank - ((const DirtyBlock *)b)->rank;
}

/* What the pen has just touched comes first, and then what is nearest to the focus. */
static int rank_of(const Job *job, ScuTilePos block)
{
    const int after_any_distance = 1 << 30;
    ScuTilePos middle = scu_tile_of_block(block, SCU_BLOCK_TILES / 2 + SCU_BLOCK_SIDE / 2);
    int distance = abs(middle.x - job->refresh->focus.x) + abs(middle.y - job->refresh->focus.y);
    return distance + (record_of(job->composite, block)->only_hot_changed ? 0 : after_any_distance);
}

static void list_dirty_blocks(Job *job)
{
    const ScuPyramid *pyramid = job->composite->pyramid;
    ScuRect blocks = scu_rect_shrink(job->area, SCU_MAP_BLOCK_SHIFT);
    for (size_t i = 0; i < scu_rect_area(blocks); i++) {
        ScuTilePos block = scu_nth_tile(blocks, i);
        ScuTileMask done = job->refresh->for_screen
                               ? scu_pyramid_current(pyramid, job->refresh->level, block)
                               : scu_pyramid_written(pyramid, block);
        ScuTileMask stale = scu_block_mask(block, job->area) & ~done;
        if (!stale)
            continue;
        DirtyBlock dirty = {block, stale, rank_of(job, block)};
        g_array_append_val(job->queue, dirty);
        const ScuBlockRecord *record = record_of(job->composite, block);
        for (; stale; stale &= stale - 1) {
            size_t ops = record->op_count[__builtin_ctzll(stale)];
            job->load.ops += ops;
            job->load.tiles += ops > 0;
            job->load.tiles_again += ops > 0 && record->changes > 1;
        }
    }
    g_array_sort(job->queue, compare_rank);
}

/* The CPU gets the finer levels for nothing, so those that there is room for are kept too, and
 * zooming in finds them ready. */
static ScuLevels levels_to_write(const Job *job)
{
    int finest = job->refresh->level;
    if (!job->refresh->for_screen)
        return (ScuLevels){finest, finest};
    size_t room = job->renderer->memory_budget / 2 / sizeof(ScuScreenTile);
    while (!job->gpu && finest > 0 && scu_rect_area(scu_rect_shrink(job->area, finest - 1)) <= room)
        finest--;
    return (ScuLevels){finest, SCU_TOP_LEVEL};
}

/* Takes a round's ops off the queue. Positions with no paint are dealt with on the spot. */
static void gather_round(Job *job)
{
    ScuPyramid *pyramid = job->composite->pyramid;
    size_t end = job->ops_done + job->ops_a_round;
    /* A round may overshoot the budget by a small part of it. */
    size_t most_tiles = job->renderer->memory_budget / 4 / sizeof(ScuPixels) + 1;
    g_array_set_size(job->round, 0);
    while (job->next < job->queue->len && job->round->len < most_tiles &&
           (job->ops_done < end || job->round->len < (guint)scu_thread_count())) {
        DirtyBlock *block = &g_array_index(job->queue, DirtyBlock, job->next);
        int bit = __builtin_ctzll(block->tiles);
        block->tiles &= block->tiles - 1;
        job->next += !block->tiles;

        ScuTilePos pos = scu_tile_of_block(block->block, bit);
        size_t op_count = record_of(job->composite, block->block)->op_count[bit];
        job->ops_done += op_count;
        if (op_count == 0) {
            scu_pyramid_clear(pyramid, pos, job->levels);
        } else {
            scu_pyramid_open(pyramid, pos, job->levels);
            g_array_append_val(job->round, pos);
        }
    }
}

static void compose_on_cpu(void *context, size_t index)
{
    Job *job = context;
    const ScuScene *scene = job->refresh->scene;
    ScuTilePos pos = g_array_index(job->round, ScuTilePos, job->on_gpu + index);
    g_autoptr(GArray) ops = g_array_new(false, false, sizeof(ScuOp));
    scu_plan_resolve(scene->plan, pos, ops);

    ScuFloatPixels picture;
    size_t reads = 0;
    GError *error = NULL;
    if (record_of(job->composite, scu_pos_shrink(pos, SCU_MAP_BLOCK_SHIFT))->only_hot_changed) {
        scu_partials_compose(job->renderer->partials, scene, ops, pos, job->load.tiles, &picture,
                             &reads, &error);
    } else {
        reads = scu_count_reads((ScuOp *)ops->data, ops->len);
        scu_compose_ops((ScuOp *)ops->data, ops->len, pos, &scene->plan->background, &picture,
                        &error);
    }
    scu_pyramid_write(job->composite->pyramid, pos, job->levels, &picture);
    job->reads += reads;
    GError *none = NULL;
    if (error && !atomic_compare_exchange_strong(&job->unreadable, &none, error))
        g_error_free(error);
}

static void take_from_gpu(void *context, ScuTilePos pos, const void *patch)
{
    const Job *job = context;
    scu_pyramid_write_patch(job->composite->pyramid, pos, job->levels, patch);
}

static size_t ops_of_first_round(const Job *job)
{
    size_t rounds = job->refresh->deadline ? 1 : ROUNDS_IN_ONE_WITH_NO_DEADLINE;
    if (!job->gpu)
        return rounds * OPS_A_ROUND * scu_thread_count();
    /* The card idles between two rounds. */
    return rounds * GPU_OPS_A_ROUND * (job->refresh->deadline ? 1 : GPU_ROUND_GROWTH);
}

/* Whatever stops the GPU, the CPU goes on from there. */
static void compose_on_gpu(Job *job, size_t ops_before)
{
    ScuGpuJob order = {job->refresh->scene->plan,
                       (ScuTilePos *)job->round->data,
                       job->round->len,
                       job->levels.finest,
                       take_from_gpu,
                       job};
    ScuGpuStats before = scu_gpu_stats(job->gpu);
    job->on_gpu = scu_gpu_compose(job->gpu, &order, NULL);
    job->renderer->stats.tiles_on_gpu += job->on_gpu;
    if (job->on_gpu < order.count) {
        job->gpu = NULL;
        return;
    }
    uint64_t uploads = scu_gpu_stats(job->gpu).uploads - before.uploads;
    size_t ops = uploads * GPU_ROUND_GROWTH < GPU_OPS_A_ROUND
                     ? MIN(job->ops_a_round * GPU_ROUND_GROWTH, job->load.ops)
                     : 0;
    /* While the atlas fills, it has the first tiles and not the rest. A round that had grown on the
     * first would upload all the rest at once. */
    if (ops_before < before.tiles_held)
        ops = MIN(ops, before.tiles_held - MIN(job->ops_done, before.tiles_held));
    job->ops_a_round = MAX(ops, ops_of_first_round(job));
}

/* The partial composites get what the pyramid leaves, and always a quarter. */
static void trim_caches(const Job *job)
{
    ScuPyramid *pyramid = job->composite->pyramid;
    size_t budget = job->renderer->memory_budget;
    scu_pyramid_trim(pyramid, budget / 4 * 3, job->refresh->level,
                     job->refresh->for_screen ? job->refresh->tiles : (ScuRect){0});
    scu_partials_trim(job->renderer->partials,
                      budget - MIN(scu_pyramid_bytes(pyramid), budget / 4 * 3));
}

static bool run_round(Job *job, GError **error)
{
    size_t ops_before = job->ops_done;
    gather_round(job);
    job->on_gpu = 0;
    if (job->gpu)
        compose_on_gpu(job, ops_before);
    scu_share_if(job->load.ops >= FEWEST_OPS_TO_SHARE, job->round->len - job->on_gpu,
                 compose_on_cpu, job);
    if (job->refresh->skips_unreadable && job->unreadable)
        g_error_free(atomic_exchange(&job->unreadable, NULL));
    /* The screen makes do with the layers under one that cannot be read. */
    bool settled = !job->unreadable || job->refresh->for_screen;
    for (guint i = 0; settled && i < job->round->len; i++)
        scu_pyramid_close(job->composite->pyramid, g_array_index(job->round, ScuTilePos, i),
                          job->levels);
    job->renderer->stats.tiles_composed += job->round->len;
    job->renderer->stats.layers_read += atomic_exchange(&job->reads, 0);
    trim_caches(job);
    if (job->unreadable) {
        g_propagate_error(error, job->unreadable);
        return false;
    }
    return scu_progress_report(job->refresh->progress,
                               (double)job->ops_done / (double)MAX(job->load.ops, 1), error);
}

bool scu_composite_refresh(ScuComposite *composite, ScuRenderer *renderer,
                           const ScuRefresh *refresh, bool *complete, GError **error)
{
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(DirtyBlock));
    g_autoptr(GArray) round = g_array_new(false, false, sizeof(ScuTilePos));
    Job job = {composite, renderer, refresh, .queue = queue, .round = round};
    job.area = scu_rect_intersect(scu_rect_enlarge(refresh->tiles, refresh->level),
                                  scu_pyramid_tiles(composite->pyramid, 0));
    find_changes(composite, refresh->scene, scu_rect_shrink(job.area, SCU_MAP_BLOCK_SHIFT));
    list_dirty_blocks(&job);
    job.gpu = scu_renderer_choose_gpu(renderer, refresh->scene->plan, job.load);
    job.levels = levels_to_write(&job);
    job.ops_a_round = ops_of_first_round(&job);

    while (job.next < queue->len) {
        if (!run_round(&job, error))
            return false;
        if (refresh->deadline && g_get_monotonic_time() >= refresh->deadline)
            break;
    }
    *complete = job.next == queue->len;
    if (*complete && refresh->for_screen)
        scu_prefetch_around(refresh->scene->plan, round);
    return true;
}
