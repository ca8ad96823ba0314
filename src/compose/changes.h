/* Where a plan's picture has changed. A tile has changed if the signature of its ops has, and a
 * block's tiles are looked at only if the block's own signature differs. */
#pragma once

#include "compose/blocks.h"
#include "compose/scene.h"

/* Adds some positions to a map that serves as a set of them. */
void scu_positions_add(ScuTileMap **positions, ScuRect tiles);

/* Adds to such a set the positions within `tiles` where two plans give different
 * pictures. It leaves out those where neither has paint, even if the backgrounds differ. The time
 * grows with the blocks that differ, not with the area. */
void scu_plans_add_changes(ScuTileMap **positions, const ScuPlan *a, const ScuPlan *b,
                           ScuRect tiles);
/* The same for whole blocks, wherever they lie, as positions of blocks. It reads only the maps' own
 * revisions, so the plans may show drafts that have been written since. */
void scu_plans_add_changed_blocks(ScuTileMap **blocks, const ScuPlan *a, const ScuPlan *b);

/* For a cache that cannot keep the earlier plan, because that shows drafts: one block's signatures
 * as they were last seen. All zeros is one that has seen nothing. */
typedef struct {
    uint64_t scene_everything, scene_cold, hot_blending; /* as the last scene had them */
    uint64_t cold, hot;                                  /* the same within this block */
    bool only_hot_changed;                               /* the last time that anything did */
    int changes;                                         /* how often that was, up to 2 */
    uint64_t tile_hot[SCU_BLOCK_TILES];
    uint64_t tile_ops[SCU_BLOCK_TILES];
    uint16_t op_count[SCU_BLOCK_TILES]; /* 0 where only the background shows */
} ScuBlockRecord;

/* A quick test, which may be false for a block that has not changed. */
bool scu_block_is_unchanged(ScuBlockRecord *record, const ScuScene *scene, ScuTilePos block);
/* The tiles that have changed since the record was last brought up to date, as it now is. */
ScuTileMask scu_block_changes(ScuBlockRecord *record, const ScuScene *scene, ScuTilePos block);
