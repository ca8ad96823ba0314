#pragma once

#include "glaze/cells.h"
#include "tile/map.h"

/* Tiles that stay pinned to the end of a scope. A failure shows in `error`, and meanwhile gives
 * transparent pixels. */
typedef struct {
    GError **error;
    bool failed;
    int count;
    ScuTile *tiles[SCU_CELL_PLANES * SCU_AROUND + 2 * SCU_BLOCK_AREA];
} ScuPins;

const ScuPixels *scu_pins_add(ScuPins *pins, const ScuTileMap *map, ScuTilePos pos);
void scu_pins_add_around(ScuPins *pins, const ScuTileMap *map, ScuTilePos pos,
                         const ScuPixels *around[SCU_AROUND]);
void scu_pins_clear(ScuPins *pins);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuPins, scu_pins_clear)
