#include "display/ledger.h"

enum { TILE_LEVEL, BLOCK_LEVEL };

bool scu_ledger_glance(ScuLedgerPage *page, const ScuScene *scene, ScuTilePos block)
{
    if (page->scene_everything == scene->everything)
        return true;
    if (page->scene_cold != scene->cold || page->hot_blending != scene->hot_blending ||
        page->hot != scu_scene_sign_hot(scene, scu_tile_of_block(block, 0), BLOCK_LEVEL))
        return false;
    page->scene_everything = scene->everything;
    return true;
}

ScuTileMask scu_ledger_check(ScuLedgerPage *page, const ScuScene *scene, ScuTilePos block)
{
    ScuTilePos corner = scu_tile_of_block(block, 0);
    uint64_t cold = page->scene_cold == scene->cold
                        ? page->cold
                        : scu_scene_sign_cold(scene, corner, BLOCK_LEVEL);
    bool same_cold = cold == page->cold;
    bool same_but_for_hot_paint = same_cold && page->hot_blending == scene->hot_blending;

    g_autoptr(GArray) ops = g_array_new(false, false, sizeof(ScuOp));
    ScuTileMask changed = 0;
    for (int bit = 0; bit < SCU_BLOCK_TILES; bit++) {
        ScuTilePos pos = scu_tile_of_block(block, bit);
        uint64_t hot = scu_scene_sign_hot(scene, pos, TILE_LEVEL);
        if (same_but_for_hot_paint && hot == page->tile_hot[bit])
            continue;
        scu_plan_resolve(scene->plan, pos, ops);
        uint64_t signature =
            scu_scene_sign_ops(scene, (ScuOp *)ops->data, ops->len, scene->plan->background);
        changed |= (ScuTileMask)(signature != page->tile_ops[bit]) << bit;
        page->tile_hot[bit] = hot;
        page->tile_ops[bit] = signature;
        page->op_count[bit] = MIN(ops->len, UINT16_MAX);
    }

    page->scene_everything = scene->everything;
    page->scene_cold = scene->cold;
    page->hot_blending = scene->hot_blending;
    page->cold = cold;
    page->hot = scu_scene_sign_hot(scene, corner, BLOCK_LEVEL);
    if (changed) {
        page->only_hot_changed = same_cold;
        page->changes = MIN(page->changes + 1, 2);
    }
    return changed;
}
