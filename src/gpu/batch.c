#include "gpu/batch.h"

#include "base/mix.h"
#include "base/parallel.h"
#include "compose/adjustment.h"
#include "gpu/drawing.h"

#include <stdatomic.h>

enum {
    MOST_OPS = 1 << 18,
    MOST_DRAWINGS = 1 << 13,
    MOST_SOURCES = 1 << 17,
    MOST_MISSES = 2 * MOST_OPS + MOST_DRAWINGS + MOST_SOURCES,
    POSITIONS_A_SHARE = 16,
};

/* Something that the atlas lacks, and where its slot is to be written. */
typedef struct {
    ScuPendingTile what;
    int *slot;
    ScuGpuDrawing *drawing; /* if the card is to make it */
} Miss;

/* The lists never move, as the misses point into them. Memory that is not reached costs nothing. */
struct ScuBatch {
    const ScuPlan *plan;
    ScuDispatch dispatch;
    GArray *steps, *tasks, *numbers;
    const ScuTilePos *positions;
    ScuSlots *slots;

    ScuGpuOp ops[MOST_OPS];
    ScuGpuDrawing drawings[MOST_DRAWINGS];
    int sources[MOST_SOURCES];
    Miss misses[MOST_MISSES];
    atomic_size_t op_count, miss_count, tile_count;
};

ScuBatch *scu_batch_new(void)
{
    ScuBatch *batch = g_new(ScuBatch, 1);
    batch->steps = g_array_new(false, false, sizeof(ScuGpuStep));
    batch->tasks = g_array_new(false, false, sizeof(ScuGpuTask));
    batch->numbers = g_array_new(false, false, sizeof(float));
    return batch;
}

void scu_batch_free(ScuBatch *batch)
{
    g_array_unref(batch->steps);
    g_array_unref(batch->tasks);
    g_array_unref(batch->numbers);
    g_free(batch);
}

size_t scu_batch_set_plan(ScuBatch *batch, const ScuPlan *plan, int level)
{
    g_array_set_size(batch->steps, plan->steps->len);
    g_array_set_size(batch->numbers, 0);
    for (guint i = 0; i < plan->steps->len; i++) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        const ScuBlending *how = &step->how;
        int first_range = how->ranges ? (int)batch->numbers->len : -1;
        if (how->ranges)
            g_array_append_vals(batch->numbers, how->ranges->numbers,
                                G_N_ELEMENTS(how->ranges->numbers));
        int first_number = step->adjustment ? (int)batch->numbers->len : -1;
        if (step->adjustment)
            g_array_append_vals(batch->numbers, step->adjustment->numbers->data,
                                step->adjustment->numbers->len);
        g_array_index(batch->steps, ScuGpuStep, i) = (ScuGpuStep){
            scu_gpu_action(step), how->blend,         !how->atop,         how->fill_opacity,
            how->mask_unpainted,  how->mask_density,  how->tint[SCU_R],   how->tint[SCU_G],
            how->tint[SCU_B],     how->tint[SCU_A],   first_number,       (int)batch->numbers->len,
            first_range,          how->mask_is_shape, how->alpha_is_fill, how->in_linear_light,
            how->in_text_gamma,   how->kept_channels};
    }
    batch->plan = plan;
    batch->dispatch = (ScuDispatch){.drawings = {batch->drawings},
                                    .sources = {batch->sources},
                                    .steps = {batch->steps->data, batch->steps->len},
                                    .ops = {batch->ops},
                                    .numbers = {batch->numbers->data, batch->numbers->len},
                                    .kernel = scu_kernel_for(plan),
                                    .background = plan->background,
                                    .level = level};
    return MIN(MOST_OPS / MAX(plan->steps->len, 1),
               SCU_MOST_RESULT_BYTES / scu_gpu_result_size(MIN(level, 1)));
}

static uint64_t key_of(const ScuPendingTile *what)
{
    uint64_t key = scu_slot_key(what->tile);
    if (what->floating)
        key = scu_mix(scu_mix(scu_mix(key, what->floating->revision), what->pos.x), what->pos.y);
    return key;
}

/* False if there is nothing to find. */
static bool find_slot(ScuBatch *batch, ScuPendingTile what, int *slot)
{
    *slot = SCU_NO_SLOT;
    if (!what.tile && !what.floating)
        return false;
    *slot = scu_slots_find(batch->slots, key_of(&what));
    if (*slot == SCU_NO_SLOT)
        batch->misses[batch->miss_count++] = (Miss){what, slot};
    return true;
}

/* A share takes its room in the list of ops at once, as threads that count together are slow. */
static void resolve_share(void *context, size_t share)
{
    ScuBatch *batch = context;
    const ScuTilePos *positions = batch->positions + share * POSITIONS_A_SHARE;
    ScuGpuTask *tasks = &g_array_index(batch->tasks, ScuGpuTask, share * POSITIONS_A_SHARE);
    size_t count = MIN(batch->tasks->len - share * POSITIONS_A_SHARE, POSITIONS_A_SHARE);
    g_autoptr(GArray) ops = g_array_new(false, false, sizeof(ScuOp));
    g_autoptr(GArray) all =
        g_array_sized_new(false, false, sizeof(ScuOp), count * batch->steps->len);
    for (size_t i = 0; i < count; i++) {
        ScuRect rect = scu_tile_rect(positions[i]);
        scu_plan_resolve(batch->plan, positions[i], ops);
        tasks[i] = (ScuGpuTask){rect.x, rect.y, (int)all->len, (int)(all->len + ops->len)};
        g_array_append_vals(all, ops->data, ops->len);
    }

    const ScuStep *first_step = (const ScuStep *)batch->plan->steps->data;
    int start = (int)atomic_fetch_add(&batch->op_count, all->len);
    size_t tiles = 0;
    for (size_t i = 0; i < count; i++) {
        for (int at = tasks[i].first_op; at < tasks[i].end_op; at++) {
            const ScuOp *op = &g_array_index(all, ScuOp, at);
            ScuGpuOp *made = &batch->ops[start + at];
            *made = (ScuGpuOp){.step = (int)(op->step - first_step), .opacity = op->opacity};
            tiles += find_slot(batch, (ScuPendingTile){op->tile, op->floating, positions[i]},
                               &made->tile);
            tiles += find_slot(batch, (ScuPendingTile){op->mask, op->floating_mask, positions[i]},
                               &made->mask);
        }
        tasks[i].first_op += start;
        tasks[i].end_op += start;
    }
    batch->tile_count += tiles;
}

/* Leaves a floating picture to the card if it can draw it, and adds what it reads to a set. */
static void plan_drawing(ScuBatch *batch, Miss *miss, GHashTable *read)
{
    ScuGpuList *drawings = &batch->dispatch.drawings;
    ScuGpuList *sources = &batch->dispatch.sources;
    ScuRect grid;
    if (drawings->count == MOST_DRAWINGS || sources->count + SCU_MOST_SOURCE_TILES > MOST_SOURCES ||
        !scu_gpu_can_draw(miss->what.floating, miss->what.pos, &batch->drawings[drawings->count],
                          &grid))
        return;
    miss->drawing = &batch->drawings[drawings->count++];
    miss->drawing->first_source = (int)sources->count;
    if (find_slot(batch, (ScuPendingTile){miss->what.tile}, &miss->drawing->under))
        g_hash_table_add(read, miss->what.tile);
    for (size_t i = 0; i < scu_rect_area(grid); i++) {
        ScuTile *tile = scu_tile_map_get(miss->what.floating->source.tiles, scu_nth_tile(grid, i));
        if (find_slot(batch, (ScuPendingTile){tile}, &batch->sources[sources->count++]))
            g_hash_table_add(read, tile);
    }
}

size_t scu_batch_resolve(ScuBatch *batch, const ScuTilePos *positions, size_t count,
                         ScuSlots *slots)
{
    g_array_set_size(batch->tasks, count);
    batch->positions = positions;
    batch->slots = slots;
    batch->op_count = batch->miss_count = batch->tile_count = 0;
    scu_slots_begin(slots);
    scu_parallel_for((count + POSITIONS_A_SHARE - 1) / POSITIONS_A_SHARE, resolve_share, batch);
    batch->dispatch.tasks = (ScuGpuList){batch->tasks->data, count};
    batch->dispatch.ops.count = batch->op_count;

    g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
    batch->dispatch.drawings.count = batch->dispatch.sources.count = 0;
    for (Miss *miss = batch->misses, *end = miss + batch->miss_count; miss < end; miss++) {
        if (miss->what.floating)
            plan_drawing(batch, miss, read);
    }
    return batch->tile_count + g_hash_table_size(read);
}

GArray *scu_batch_claim_slots(ScuBatch *batch, ScuSlots *slots)
{
    GArray *pending = g_array_new(false, false, sizeof(ScuPendingTile));
    for (Miss *miss = batch->misses, *end = miss + batch->miss_count; miss < end; miss++) {
        /* It may be in the list twice. */
        uint64_t key = key_of(&miss->what);
        *miss->slot = scu_slots_find(slots, key);
        if (*miss->slot == SCU_NO_SLOT) {
            *miss->slot = miss->what.slot = scu_slots_claim(slots, key);
            if (!miss->drawing)
                g_array_append_val(pending, miss->what);
        }
        if (miss->drawing)
            miss->drawing->slot = *miss->slot;
    }
    return pending;
}

const ScuDispatch *scu_batch_dispatch(const ScuBatch *batch)
{
    return &batch->dispatch;
}
