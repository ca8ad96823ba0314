/* The maps' own blocks of 8 x 8 tiles, and sets of their tiles with a bit for each. */
#pragma once

#include "tile/map.h"

enum {
    SCU_BLOCK_SIDE = 1 << SCU_MAP_BLOCK_SHIFT,
    SCU_BLOCK_TILES = SCU_BLOCK_SIDE * SCU_BLOCK_SIDE,
};

typedef uint64_t ScuTileMask;

/* The squares of 2^shift a side that a rectangle touches. */
static inline ScuRect scu_rect_shrink(ScuRect rect, int shift)
{
    if (scu_rect_is_empty(rect))
        return (ScuRect){0};
    return scu_rect_from_edges(rect.x >> shift, rect.y >> shift,
                               ((scu_rect_right(rect) - 1) >> shift) + 1,
                               ((scu_rect_bottom(rect) - 1) >> shift) + 1);
}

static inline ScuRect scu_rect_enlarge(ScuRect rect, int shift)
{
    int factor = 1 << shift;
    return (ScuRect){rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}

/* The reverse of scu_nth_tile(). */
static inline size_t scu_index_in_rect(ScuRect rect, ScuTilePos pos)
{
    return (size_t)(pos.y - rect.y) * rect.width + (pos.x - rect.x);
}

static inline ScuTilePos scu_pos_shrink(ScuTilePos pos, int shift)
{
    return (ScuTilePos){pos.x >> shift, pos.y >> shift};
}

static inline ScuTilePos scu_tile_of_block(ScuTilePos block, int bit)
{
    return (ScuTilePos){block.x * SCU_BLOCK_SIDE + bit % SCU_BLOCK_SIDE,
                        block.y * SCU_BLOCK_SIDE + bit / SCU_BLOCK_SIDE};
}

static inline int scu_bit_in_block(ScuTilePos tile)
{
    return tile.y % SCU_BLOCK_SIDE * SCU_BLOCK_SIDE + tile.x % SCU_BLOCK_SIDE;
}

/* The tiles of a block that lie in a rectangle of tiles. */
static inline ScuTileMask scu_block_mask(ScuTilePos block, ScuRect tiles)
{
    ScuRect whole = scu_rect_enlarge((ScuRect){block.x, block.y, 1, 1}, SCU_MAP_BLOCK_SHIFT);
    ScuRect part = scu_rect_intersect(whole, tiles);
    if (scu_rect_is_empty(part))
        return 0;
    const ScuTileMask first_column = 0x0101010101010101;
    ScuTileMask row = (((ScuTileMask)1 << part.width) - 1) << (part.x - whole.x);
    ScuTileMask rows = first_column >> (SCU_BLOCK_SIDE * (SCU_BLOCK_SIDE - part.height));
    return row * rows << (SCU_BLOCK_SIDE * (part.y - whole.y));
}
