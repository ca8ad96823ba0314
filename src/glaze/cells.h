/* The numbers in the wet planes.
 *
 * Water flows between cells of 4 x 4 pixels. A tile of a coarse plane is a block of 64 x 64 cells,
 * and so lies under 4 x 4 tiles of paint. Its values are per unit of wet area, and all 0 in a cell
 * that has no pixel in the wash.
 *
 *     plane      red       green           blue   alpha
 *     wash       rim                              how much of the pixel is wet
 *     water      depth     settled share   salt   1
 *     pigment    optical density for each         the greatest of those + yellow
 *     sediment   the same, of the heavy pigment that settles in the paper's tooth
 *
 * Densities add up where paints meet, as in Beer and Lambert's law. Three bands cannot tell blue
 * with yellow from grey, so `yellow` counts the yellow paint that went in. */
#pragma once

#include "tile/pixels.h"

enum { SCU_CELL_SHIFT = 2, SCU_CELL_SIDE = 1 << SCU_CELL_SHIFT };

enum {
    SCU_BLOCK_TILES = SCU_CELL_SIDE, /* across a block */
    SCU_BLOCK_AREA = SCU_BLOCK_TILES * SCU_BLOCK_TILES,
    SCU_TILE_CELLS = SCU_TILE_SIDE / SCU_CELL_SIDE, /* across a tile */
    SCU_TILE_CELL_AREA = SCU_TILE_CELLS * SCU_TILE_CELLS,
    SCU_CELL_PLANES = 3, /* water, pigment and sediment */
    SCU_RIM_REACH = 3,   /* in pixels */
    SCU_AROUND = 9,      /* a tile and its neighbours, row by row */
    SCU_MIDDLE = SCU_AROUND / 2,
    /* A tile's values with a border from its neighbours, in rows that any vector width fits. */
    SCU_PAD_LEFT = 16,
    SCU_PAD_STRIDE = SCU_TILE_SIDE + 2 * SCU_PAD_LEFT,
    SCU_PAD_AREA = SCU_PAD_STRIDE * (SCU_TILE_SIDE + 2),
};

/* A bit for each tile of a block, row by row. */
typedef uint16_t ScuTileBits;

/* A thread's room for padded values. */
typedef struct ScuWetScratch {
    alignas(64) float fields[23][SCU_PAD_AREA];
} ScuWetScratch;

/* The calling thread's. Pinning a tile may use it, so pin first. */
ScuWetScratch *scu_wet_scratch(void);

/* Steps to a unit. A depth of 1 is what a full brush lays, and a density of 1 halves the light. */
enum { SCU_DEPTH_STEPS = 8192, SCU_DENSITY_STEPS = 1024, SCU_AREA_STEPS = 8192 };

/* The index in a block of the first cell under one of its tiles. */
static inline int scu_first_cell(int tile)
{
    return (tile / SCU_BLOCK_TILES * SCU_TILE_SIDE + tile % SCU_BLOCK_TILES) * SCU_TILE_CELLS;
}

static inline int scu_padded_index(int x, int y)
{
    return (y + 1) * SCU_PAD_STRIDE + SCU_PAD_LEFT + x;
}

static inline ScuTilePos scu_block_of(ScuTilePos tile)
{
    return (ScuTilePos){tile.x >> SCU_CELL_SHIFT, tile.y >> SCU_CELL_SHIFT};
}

static inline int scu_place_in_block(ScuTilePos tile)
{
    return (tile.y & (SCU_BLOCK_TILES - 1)) * SCU_BLOCK_TILES + (tile.x & (SCU_BLOCK_TILES - 1));
}

static inline ScuTilePos scu_tile_of_block(ScuTilePos block, int place)
{
    return (ScuTilePos){block.x * SCU_BLOCK_TILES + place % SCU_BLOCK_TILES,
                        block.y * SCU_BLOCK_TILES + place / SCU_BLOCK_TILES};
}

static inline ScuTilePos scu_position_around(ScuTilePos pos, int index)
{
    return (ScuTilePos){pos.x + index % 3 - 1, pos.y + index / 3 - 1};
}
