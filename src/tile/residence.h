/* Hints about which tiles should have their pixels in memory. Thread-safe. */
#pragma once

#include "tile/tile.h"

/* For code that streams through tiles and pins each several times in a row, which would otherwise
 * keep it in memory. If the tile was loaded only for this pass, its pixels go at once. */
void scu_tile_end_pass(ScuTile *tile);

/* Whether some requests of scu_tile_prefetch() are still waiting. */
bool scu_tiles_await_prefetch(void);
/* As scu_tile_prefetch(), but a tile that is already waiting also goes to the front. */
void scu_tile_prefetch_first(ScuTile *tile);
