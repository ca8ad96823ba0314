/* Finds the tiles whose picture has changed. It holds signatures and no paint, and it looks at a
 * block's tiles only if the block's own signature differs. */
#pragma once

#include "display/blocks.h"
#include "display/scene.h"

/* One block's page of the ledger. All zeros is one that has seen nothing. */
typedef struct {
    uint64_t scene_everything, scene_cold, hot_blending; /* as the last scene had them */
    uint64_t cold, hot;                                  /* the same within this block */
    bool only_hot_changed;                               /* the last time that anything did */
    int changes;                                         /* how often that was, up to 2 */
    uint64_t tile_hot[SCU_BLOCK_TILES];
    uint64_t tile_ops[SCU_BLOCK_TILES];
    uint16_t op_count[SCU_BLOCK_TILES]; /* 0 where only the background shows */
} ScuLedgerPage;

/* The quick half of a check: true if it settled that nothing in the block has changed. */
bool scu_ledger_glance(ScuLedgerPage *page, const ScuScene *scene, ScuTilePos block);
/* The tiles that have changed since the last check. */
ScuTileMask scu_ledger_check(ScuLedgerPage *page, const ScuScene *scene, ScuTilePos block);
