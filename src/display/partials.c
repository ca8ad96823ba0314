#include "display/partials.h"

#include "base/mix.h"
#include "compose/compose.h"
#include "display/strip-cache.h"
#include "tile/convert.h"

/* Shorter runs cost as little to compose as to keep. */
enum { SHORTEST_RUN = 3, FEWEST_OPS_FOR_STRIPS = 12 };

typedef struct {
    uint64_t signature;
    GList link;
    ScuTile *tile;
} Entry;

struct ScuPartials {
    GMutex lock;
    GHashTable *entries;
    GQueue by_use; /* the latest first */
    ScuStripCache *strips;
};

static void entry_free(void *data)
{
    Entry *entry = data;
    scu_tile_unref(entry->tile);
    g_free(entry);
}

ScuPartials *scu_partials_new(void)
{
    ScuPartials *partials = g_new0(ScuPartials, 1);
    g_mutex_init(&partials->lock);
    partials->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, entry_free, NULL);
    partials->strips = scu_strip_cache_new();
    return partials;
}

void scu_partials_free(ScuPartials *partials)
{
    g_hash_table_unref(partials->entries);
    scu_strip_cache_free(partials->strips);
    g_mutex_clear(&partials->lock);
    g_free(partials);
}

size_t scu_partials_bytes(const ScuPartials *partials)
{
    return partials->by_use.length * sizeof(ScuPixels) + scu_strip_cache_bytes(partials->strips);
}

void scu_partials_trim(ScuPartials *partials, size_t bytes)
{
    if (scu_strip_cache_bytes(partials->strips) > bytes / 2)
        scu_strip_cache_empty(partials->strips);
    while (scu_partials_bytes(partials) > bytes)
        g_hash_table_remove(partials->entries, g_queue_pop_tail_link(&partials->by_use)->data);
}

static const Entry *look_up(ScuPartials *partials, uint64_t signature)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&partials->lock);
    Entry *entry = g_hash_table_lookup(partials->entries, &signature);
    if (entry) {
        g_queue_unlink(&partials->by_use, &entry->link);
        g_queue_push_head_link(&partials->by_use, &entry->link);
    }
    return entry;
}

/* A signature includes its position, which only one thread is composing, so it is new. */
static const Entry *insert(ScuPartials *partials, uint64_t signature, ScuTile *taken)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){signature, {.data = entry}, taken};
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&partials->lock);
    g_hash_table_add(partials->entries, entry);
    g_queue_push_head_link(&partials->by_use, &entry->link);
    return entry;
}

size_t scu_count_reads(const ScuOp *ops, size_t count)
{
    size_t reads = 0;
    for (size_t i = 0; i < count; i++)
        reads += ops[i].step->kind == SCU_STEP_LAYER;
    return reads;
}

/* One position's ops on their way to a shorter list. */
typedef struct {
    ScuPartials *partials;
    const ScuScene *scene;
    ScuTilePos pos;
    ScuFloatPixels *scratch;
    ScuColor background; /* becomes transparent once a flattened tile includes it */
    GArray *shorter;
    size_t reads;
} Rewrite;

/* Appends a run of ops as one, if it is long enough. `under` is the colour to take in with it. */
static bool append_run(Rewrite *rewrite, const ScuOp *run, const ScuOp *end, ScuColor *under,
                       GError **error)
{
    static const ScuStep plain = {.how = {.opacity = 1, .fill_opacity = 1}};
    size_t count = end - run;
    if (count < SHORTEST_RUN) {
        g_array_append_vals(rewrite->shorter, run, count);
        return true;
    }
    uint64_t signature = scu_scene_sign_ops(rewrite->scene, run, count, *under);
    signature = scu_mix(scu_mix(signature, rewrite->pos.x), rewrite->pos.y);
    const Entry *entry = look_up(rewrite->partials, signature);
    if (!entry) {
        if (!scu_compose_ops(run, count, rewrite->pos, under, rewrite->scratch, error))
            return false;
        ScuDraft *draft = scu_draft_new();
        scu_convert()->to_fix15(scu_draft_write(draft), rewrite->scratch);
        entry = insert(rewrite->partials, signature, scu_draft_freeze(draft));
        rewrite->reads += scu_count_reads(run, count);
    }
    *under = (ScuColor){0};
    ScuOp flattened = {.step = &plain, .tile = entry->tile, .opacity = 1};
    g_array_append_val(rewrite->shorter, flattened);
    return true;
}

/* The last op of the layer or frame that starts at `op`, which says how it is blended. */
static const ScuOp *last_of_item(const ScuScene *scene, const ScuOp *op, bool *hot)
{
    *hot = false;
    for (int depth = 0;; op++) {
        *hot |= scu_scene_is_hot(scene, op->step);
        depth += (op->step->kind == SCU_STEP_PUSH) - (op->step->kind == SCU_STEP_POP);
        if (depth == 0)
            return op;
    }
}

static bool simply_lies_over(const ScuBlending *how)
{
    return (how->blend == SCU_BLEND_NORMAL || how->blend == SCU_BLEND_DISSOLVE) && !how->atop &&
           !how->in_linear_light && !scu_blending_is_selective(how);
}

/* `start` is the colour that the frame starts as, or NULL if it is a copy of the one below. */
static bool rewrite_frame(Rewrite *rewrite, const ScuOp *ops, const ScuOp *end, ScuColor *start,
                          GError **error)
{
    ScuColor nothing = {0};
    const ScuOp *run = ops;
    for (const ScuOp *item = ops, *last; item < end; item = last + 1) {
        bool hot;
        last = last_of_item(rewrite->scene, item, &hot);
        if (!hot && (start || simply_lies_over(&last->step->how)))
            continue;
        if (!append_run(rewrite, run, item, start ? start : &nothing, error))
            return false;
        start = NULL;
        run = last + 1;
        if (item != last) {
            bool isolated = item->step->how.blend != SCU_BLEND_PASS_THROUGH;
            g_array_append_vals(rewrite->shorter, item, 1);
            if (!rewrite_frame(rewrite, item + 1, last, isolated ? &nothing : NULL, error))
                return false;
        }
        g_array_append_vals(rewrite->shorter, last, 1);
    }
    return append_run(rewrite, run, end, start ? start : &nothing, error);
}

/* The only hot op, if there is one and it is a plain tile. */
static const ScuOp *painted_op(const ScuScene *scene, const ScuOp *ops, size_t count)
{
    const ScuOp *found = NULL;
    for (const ScuOp *op = ops; op < ops + count; op++) {
        if (!scu_scene_is_hot(scene, op->step) || op->step->kind != SCU_STEP_LAYER)
            continue;
        if (found || !op->tile || op->floating || op->floating_mask)
            return NULL;
        found = op;
    }
    return found;
}

static uint64_t sign_but_for_tile(const ScuScene *scene, const ScuOp *ops, size_t count,
                                  const ScuOp *painted, ScuTilePos pos)
{
    ScuColor background = scene->plan->background;
    ScuOp bare = *painted;
    bare.tile = NULL;
    size_t under = painted - ops;
    uint64_t signature = scu_mix(scu_mix(0, pos.x), pos.y);
    signature = scu_mix(signature, scu_scene_sign_ops(scene, ops, under, background));
    signature = scu_mix(signature, scu_scene_sign_ops(scene, &bare, 1, background));
    return scu_mix(signature,
                   scu_scene_sign_ops(scene, painted + 1, count - under - 1, background));
}

bool scu_partials_compose(ScuPartials *partials, const ScuScene *scene, const GArray *ops,
                          ScuTilePos pos, size_t tiles_changed, ScuFloatPixels *picture,
                          size_t *reads, GError **error)
{
    g_autoptr(GArray) shorter = g_array_sized_new(false, false, sizeof(ScuOp), ops->len);
    Rewrite rewrite = {partials, scene, pos, picture, scene->plan->background, shorter};
    const ScuOp *first = (const ScuOp *)ops->data;
    if (!rewrite_frame(&rewrite, first, first + ops->len, &rewrite.background, error))
        return false;
    ScuStripRecipe recipe = {(const ScuOp *)shorter->data, shorter->len, rewrite.background};
    *reads += rewrite.reads + scu_count_reads(recipe.ops, recipe.count);

    bool is_worth_keeping = recipe.count >= FEWEST_OPS_FOR_STRIPS &&
                            tiles_changed <= SCU_STRIP_CACHE_SIDE * SCU_STRIP_CACHE_SIDE;
    const ScuOp *painted = is_worth_keeping ? painted_op(scene, first, ops->len) : NULL;
    if (!painted)
        return scu_compose_ops(recipe.ops, recipe.count, pos, &recipe.background, picture, error);
    recipe.hot = painted->tile;
    recipe.signature = sign_but_for_tile(scene, first, ops->len, painted, pos);
    return scu_strip_cache_compose(partials->strips, &recipe, pos, picture, error);
}
