#pragma once

#include "tile/map.h"

/* Like scu_tile_map_grid(), but it leaves out the blocks of positions that have no tile within
 * `reach` pixels, so that the empty canvas between two marks costs next to nothing. */
GArray *scu_tiles_nearby(const ScuTileMap *map, int reach, ScuRect tiles);
