/* The composite at full size (level 0) and halved up to six times, in sparse screen tiles.
 *
 * A position of the canvas has a patch in one tile of each level, 64 >> level pixels a side, and a
 * bit that says whether that patch is current. A tile that is first needed starts as an enlargement
 * of the level above, so there is always something to show. Tiles with nothing but the background
 * are one shared tile. */
#pragma once

#include "compose/blocks.h"
#include "display/screen-tile.h"

enum {
    SCU_TOP_LEVEL = SCU_TILE_SHIFT,
    SCU_OVERVIEW_SIDE = SCU_MAX_SIDE >> SCU_TOP_LEVEL,
};

typedef struct {
    int finest, coarsest;
} ScuLevels;

typedef struct ScuPyramid ScuPyramid;

ScuPyramid *scu_pyramid_new(int width, int height);
void scu_pyramid_free(ScuPyramid *pyramid);

/* The canvas, in tiles of a level. */
ScuRect scu_pyramid_tiles(const ScuPyramid *pyramid, int level);
/* The finest level at which the canvas is at most SCU_OVERVIEW_SIDE. It is never evicted. */
int scu_pyramid_overview_level(const ScuPyramid *pyramid);
void scu_pyramid_set_background(ScuPyramid *pyramid, ScuColor background);

/* A tile of a level, borrowed until the next call that changes the pyramid. */
ScuScreenTile *scu_pyramid_tile(ScuPyramid *pyramid, int level, ScuTilePos tile);
/* Shares the tiles of a pyramid that is 2^shift times smaller, as current from that level up. */
void scu_pyramid_adopt(ScuPyramid *pyramid, ScuPyramid *smaller, int shift);
/* Shares the tiles that one 2^shift times larger has, as something to show until it is written. */
void scu_pyramid_seed(ScuPyramid *pyramid, const ScuPyramid *larger, int shift);

ScuTileMask scu_pyramid_current(const ScuPyramid *pyramid, int level, ScuTilePos block);
/* Those that were written since they changed, even if they have since been evicted. */
ScuTileMask scu_pyramid_written(const ScuPyramid *pyramid, ScuTilePos block);
void scu_pyramid_invalidate(ScuPyramid *pyramid, ScuTilePos block, ScuTileMask changed);

/* Writing a position takes three calls, of which only the middle one is thread-safe. */
void scu_pyramid_open(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels);
void scu_pyramid_write(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels,
                       const ScuFloatPixels *picture);
void scu_pyramid_close(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels);
/* In place of the middle one, given the patch at the finest of the levels with no gaps. */
void scu_pyramid_write_patch(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels,
                             const uint32_t *patch);
/* In place of all three, where only the background shows. */
void scu_pyramid_clear(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels);

size_t scu_pyramid_bytes(const ScuPyramid *pyramid);
/* Evicts what was used longest ago, but for a rectangle of one level's tiles. */
void scu_pyramid_trim(ScuPyramid *pyramid, size_t bytes, int level, ScuRect spared);
