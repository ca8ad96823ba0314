#include "compose/plan.h"

#include "compose/floating.h"
#include "compose/passes.h"

#define BLEND_NAME(constant, formula, name) name,
const char *const scu_blend_names[] = {SCU_BLEND_MODES(BLEND_NAME) "pass-through", NULL};

typedef struct {
    void *data;
    GDestroyNotify release;
} Owned;

/* A plan with at least so many steps lists, for each block of tiles, those that reach it. Otherwise
 * thousands of small layers would each be asked about every tile. */
enum { LONG_PLAN = 128 };

typedef struct {
    ScuPlan plan;
    GMutex lock;
    GHashTable *steps_in_block; /* from the block to a GArray of indices; made on first use */
    guint steps_listed;         /* how many the plan then had */
} IndexedPlan;

ScuPlan *scu_plan_new(ScuColor background)
{
    IndexedPlan *self = g_atomic_rc_box_new0(IndexedPlan);
    self->plan = (ScuPlan){background, g_array_new(false, false, sizeof(ScuStep)),
                           g_array_new(false, false, sizeof(Owned))};
    g_mutex_init(&self->lock);
    return &self->plan;
}

ScuPlan *scu_plan_ref(ScuPlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

static void plan_clear(void *data)
{
    IndexedPlan *self = data;
    ScuPlan *plan = &self->plan;
    g_clear_pointer(&self->steps_in_block, g_hash_table_unref);
    g_mutex_clear(&self->lock);
    for (guint i = 0; i < plan->owned->len; i++) {
        Owned owned = g_array_index(plan->owned, Owned, i);
        owned.release(owned.data);
    }
    g_array_unref(plan->owned);
    g_array_unref(plan->steps);
}

void scu_plan_free(ScuPlan *plan)
{
    g_atomic_rc_box_release_full(plan, plan_clear);
}

void scu_plan_own(ScuPlan *plan, void *taken, GDestroyNotify release)
{
    g_array_append_vals(plan->owned, &(Owned){taken, release}, 1);
}

static void release_map(void *map)
{
    scu_tile_map_unref(map);
}

const ScuTileMap *scu_plan_own_map(ScuPlan *plan, ScuTileMap *taken)
{
    scu_plan_own(plan, taken, release_map);
    return taken;
}

void scu_plan_add(ScuPlan *plan, ScuStep step)
{
    /* An adjustment's settings are made for encoded values. */
    step.how.in_linear_light =
        (step.how.in_linear_light || plan->context.linear_light) && step.kind != SCU_STEP_ADJUST;
    step.how.in_text_gamma &= !step.how.in_linear_light;
    g_array_append_val(plan->steps, step);
}

bool scu_plan_adjusts(const ScuPlan *plan)
{
    for (guint i = 0; i < plan->steps->len; i++) {
        if (g_array_index(plan->steps, ScuStep, i).kind == SCU_STEP_ADJUST)
            return true;
    }
    return false;
}

ScuRect scu_plan_bounds(const ScuPlan *plan)
{
    ScuRect bounds = {0};
    for (guint i = 0; i < plan->steps->len; i++) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        bounds = scu_rect_union(bounds, scu_tile_map_bounds(step->pixels));
        if (step->floating)
            bounds = scu_rect_union(bounds, scu_tiles_touching(step->floating->reach));
    }
    return bounds;
}

GArray *scu_plan_painted_tiles(const ScuPlan *plan, ScuRect tiles)
{
    if (scu_plan_adjusts_background(plan) && !scu_rect_equal(tiles, SCU_ALL_TILES))
        return scu_tile_map_grid(NULL, tiles);
    g_autoptr(ScuTileMap) painted = NULL;
    for (guint i = 0; i < plan->steps->len; i++) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        g_autoptr(GArray) entries = scu_tile_map_list(step->pixels, tiles);
        g_autoptr(GArray) floating = scu_floating_list(step->floating, tiles);
        g_array_append_vals(entries, floating->data, floating->len);
        for (guint j = 0; j < entries->len; j++) {
            ScuTileEntry entry = g_array_index(entries, ScuTileEntry, j);
            if (!scu_tile_map_get(painted, entry.pos))
                scu_tile_map_set(&painted, entry.pos, scu_coverage_tile_full());
        }
    }
    GArray *entries = scu_tile_map_list(painted, tiles);
    for (guint i = 0; i < entries->len; i++)
        g_array_index(entries, ScuTileEntry, i).tile = NULL;
    return entries;
}

bool scu_op_covers(const ScuOp *op)
{
    const ScuBlending *how = &op->step->how;
    /* The tile is asked last, as that is likely to miss the cache. */
    return op->opacity == 1 && how->blend == SCU_BLEND_NORMAL && how->fill_opacity == 1 &&
           !how->atop && !scu_blending_is_selective(how) && !op->mask && !op->floating_mask &&
           scu_tile_is_opaque(op->tile);
}

static const ScuFloating *floating_at(const ScuFloating *floating, ScuTilePos pos)
{
    return floating && scu_floating_reaches(floating, (ScuRect){pos.x, pos.y, 1, 1}) ? floating
                                                                                     : NULL;
}

static ScuOp op_at(const ScuStep *step, ScuTile *tile, const ScuFloating *floating, ScuTilePos pos)
{
    ScuOp op = {step, tile, .opacity = step->how.opacity, .floating = floating};
    if (step->how.mask_density > 0) {
        ScuTile *mask = scu_tile_map_get(step->mask, pos);
        ScuPixel uniform;
        op.floating_mask = floating_at(step->floating_mask, pos);
        if (!op.floating_mask && scu_tile_is_uniform(mask, &uniform))
            op.opacity *= SCU_KERNELS(scu_pass_kernels)->mask_factor(uniform, &step->how);
        else
            op.mask = mask;
    }
    return op;
}

static GArray *list_steps_in_block(const ScuPlan *plan, ScuTilePos pos)
{
    GArray *indices = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < plan->steps->len; i++) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        if (step->kind != SCU_STEP_LAYER || step->floating ||
            scu_tile_map_block_revision(step->pixels, pos, 1))
            g_array_append_val(indices, i);
    }
    return indices;
}

static void unref_indices(void *indices)
{
    g_array_unref(indices);
}

/* Borrowed until the plan changes. NULL stands for every step. */
static const GArray *steps_near(const ScuPlan *plan, ScuTilePos pos)
{
    if (plan->steps->len < LONG_PLAN || !scu_rect_contains(SCU_ALL_TILES, pos.x, pos.y))
        return NULL;
    IndexedPlan *self = (IndexedPlan *)plan;
    void *key = GUINT_TO_POINTER((guint)(pos.y >> SCU_MAP_BLOCK_SHIFT) << 16 |
                                 (guint16)(pos.x >> SCU_MAP_BLOCK_SHIFT));
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (self->steps_listed != plan->steps->len) {
        g_clear_pointer(&self->steps_in_block, g_hash_table_unref);
        self->steps_in_block = g_hash_table_new_full(NULL, NULL, NULL, unref_indices);
        self->steps_listed = plan->steps->len;
    }
    GArray *indices = g_hash_table_lookup(self->steps_in_block, key);
    if (!indices)
        g_hash_table_insert(self->steps_in_block, key, indices = list_steps_in_block(plan, pos));
    return indices;
}

void scu_plan_resolve(const ScuPlan *plan, ScuTilePos pos, GArray *ops)
{
    const GArray *near = steps_near(plan, pos);
    guint step_count = near ? near->len : plan->steps->len;
    /* There are never more ops than steps. */
    g_array_set_size(ops, step_count);
    ScuOp *kept = (ScuOp *)ops->data;
    guint count = 0;
    guint frame_starts[SCU_MAX_FRAMES] = {0};
    int depth = 0;

    for (guint i = 0; i < step_count; i++) {
        const ScuStep *step =
            &g_array_index(plan->steps, ScuStep, near ? g_array_index(near, guint, i) : i);
        if (step->kind == SCU_STEP_PUSH) {
            kept[count++] = (ScuOp){step};
            frame_starts[++depth] = count;
            continue;
        }
        ScuTile *tile = scu_tile_map_get(step->pixels, pos);
        const ScuFloating *floating = floating_at(step->floating, pos);
        if (step->kind == SCU_STEP_LAYER && !tile && !floating)
            continue;
        /* Whoever takes the ops reads each tile's handle next, one after another. */
        __builtin_prefetch(tile);
        ScuOp op = op_at(step, tile, floating, pos);
        guint start = count; /* of the ops that make this one's source */
        bool empty = false;
        if (step->kind == SCU_STEP_POP) {
            empty = count == frame_starts[depth];
            start = frame_starts[depth--] - 1;
        }
        bool clipped_to_nothing = step->how.atop && depth > 0 && start == frame_starts[depth] &&
                                  kept[start - 1].step->how.blend != SCU_BLEND_PASS_THROUGH;
        if (empty || clipped_to_nothing || op.opacity == 0) {
            count = start;
            continue;
        }
        if (scu_op_covers(&op))
            count = frame_starts[depth];
        kept[count++] = op;
    }
    g_array_set_size(ops, count);
}
