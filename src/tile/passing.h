/* For code that streams through tiles and pins each several times in a row, which would otherwise
 * be taken for a sign that it should stay in memory. */
#pragma once

#include "tile/tile.h"

/* If the tile was loaded only for this pass, its pixels go at once. Thread-safe. */
void scu_tile_end_pass(ScuTile *tile);
