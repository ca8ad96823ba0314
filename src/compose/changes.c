#include "compose/changes.h"

#include "compose/floating.h"

/* Of a map's blocks. */
enum { TILE_LEVEL, BLOCK_LEVEL, TOP_LEVEL = 4 };

void scu_positions_add(ScuTileMap **positions, ScuRect tiles)
{
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        if (!scu_tile_map_get(*positions, scu_nth_tile(tiles, i)))
            scu_tile_map_set(positions, scu_nth_tile(tiles, i), scu_coverage_tile_full());
    }
}

/* Leaves the position's ops in the array. */
static uint64_t sign_tile(const ScuScene *scene, ScuTilePos pos, GArray *ops)
{
    scu_plan_resolve(scene->plan, pos, ops);
    return scu_scene_sign_ops(scene, (ScuOp *)ops->data, ops->len, scene->plan->background);
}

static bool has_paint(const ScuPlan *plan, ScuTilePos pos, int level)
{
    for (guint i = 0; i < plan->steps->len; i++) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        if (scu_tile_map_block_revision(step->pixels, pos, level) ||
            scu_floating_block_revision(step->floating, pos, level))
            return true;
    }
    return scu_plan_adjusts_background(plan);
}

typedef struct {
    const ScuScene *a, *b;
    GArray *ops;
    ScuTileMap **positions;
    int level; /* of those */
} Comparison;

static bool may_differ(const Comparison *comparison, ScuTilePos pos, int level)
{
    const ScuScene *a = comparison->a, *b = comparison->b;
    if (!has_paint(a->plan, pos, level) && !has_paint(b->plan, pos, level))
        return false;
    if (level == TILE_LEVEL)
        return sign_tile(a, pos, comparison->ops) != sign_tile(b, pos, comparison->ops);
    return a->hot_blending != b->hot_blending ||
           scu_scene_sign_cold(a, pos, level) != scu_scene_sign_cold(b, pos, level) ||
           scu_scene_sign_hot(a, pos, level) != scu_scene_sign_hot(b, pos, level);
}

static void compare_blocks(const Comparison *comparison, ScuRect tiles, int level)
{
    int shift = level * SCU_MAP_BLOCK_SHIFT;
    ScuRect blocks = scu_rect_shrink(tiles, shift);
    for (size_t i = 0; i < scu_rect_area(blocks); i++) {
        ScuTilePos block = scu_nth_tile(blocks, i);
        ScuRect part =
            scu_rect_intersect(tiles, scu_rect_enlarge((ScuRect){block.x, block.y, 1, 1}, shift));
        if (!may_differ(comparison, (ScuTilePos){part.x, part.y}, level))
            continue;
        if (level == comparison->level)
            scu_tile_map_set(comparison->positions, block, scu_coverage_tile_full());
        else
            compare_blocks(comparison, part, level - 1);
    }
}

static void add_changes(ScuTileMap **positions, const ScuPlan *a, const ScuPlan *b, ScuRect tiles,
                        int level)
{
    g_autoptr(ScuScene) a_scene = scu_scene_new(a, 0);
    g_autoptr(ScuScene) b_scene = scu_scene_new(b, 0);
    g_autoptr(GArray) ops = g_array_new(false, false, sizeof(ScuOp));
    compare_blocks(&(Comparison){a_scene, b_scene, ops, positions, level}, tiles, TOP_LEVEL);
}

void scu_plans_add_changes(ScuTileMap **positions, const ScuPlan *a, const ScuPlan *b,
                           ScuRect tiles)
{
    add_changes(positions, a, b, tiles, TILE_LEVEL);
}

void scu_plans_add_changed_blocks(ScuTileMap **blocks, const ScuPlan *a, const ScuPlan *b)
{
    add_changes(blocks, a, b, SCU_ALL_TILES, BLOCK_LEVEL);
}

bool scu_block_is_unchanged(ScuBlockRecord *record, const ScuScene *scene, ScuTilePos block)
{
    if (record->scene_everything == scene->everything)
        return true;
    if (record->scene_cold != scene->cold || record->hot_blending != scene->hot_blending ||
        record->hot != scu_scene_sign_hot(scene, scu_tile_of_block(block, 0), BLOCK_LEVEL))
        return false;
    record->scene_everything = scene->everything;
    return true;
}

ScuTileMask scu_block_changes(ScuBlockRecord *record, const ScuScene *scene, ScuTilePos block)
{
    ScuTilePos corner = scu_tile_of_block(block, 0);
    uint64_t cold = record->scene_cold == scene->cold
                        ? record->cold
                        : scu_scene_sign_cold(scene, corner, BLOCK_LEVEL);
    bool same_cold = cold == record->cold;
    bool same_but_for_hot_paint = same_cold && record->hot_blending == scene->hot_blending;

    g_autoptr(GArray) ops = g_array_new(false, false, sizeof(ScuOp));
    ScuTileMask changed = 0;
    for (int bit = 0; bit < SCU_BLOCK_TILES; bit++) {
        ScuTilePos pos = scu_tile_of_block(block, bit);
        uint64_t hot = scu_scene_sign_hot(scene, pos, TILE_LEVEL);
        if (same_but_for_hot_paint && hot == record->tile_hot[bit])
            continue;
        uint64_t signature = sign_tile(scene, pos, ops);
        changed |= (ScuTileMask)(signature != record->tile_ops[bit]) << bit;
        record->tile_hot[bit] = hot;
        record->tile_ops[bit] = signature;
        record->op_count[bit] = MIN(ops->len, UINT16_MAX);
    }

    record->scene_everything = scene->everything;
    record->scene_cold = scene->cold;
    record->hot_blending = scene->hot_blending;
    record->cold = cold;
    record->hot = scu_scene_sign_hot(scene, corner, BLOCK_LEVEL);
    if (changed) {
        record->only_hot_changed = same_cold;
        record->changes = MIN(record->changes + 1, 2);
    }
    return changed;
}
