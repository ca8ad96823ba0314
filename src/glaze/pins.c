#include "glaze/pins.h"

const ScuPixels *scu_pins_add(ScuPins *pins, const ScuTileMap *map, ScuTilePos pos)
{
    ScuTile *tile = pins->failed ? NULL : scu_tile_map_get(map, pos);
    const ScuPixels *pixels = scu_tile_pin(tile, pins->error);
    pins->failed |= !pixels;
    if (pixels && tile) {
        g_assert(pins->count < (int)G_N_ELEMENTS(pins->tiles));
        pins->tiles[pins->count++] = tile;
    }
    return pixels ? pixels : scu_tile_pin(NULL, NULL);
}

void scu_pins_add_around(ScuPins *pins, const ScuTileMap *map, ScuTilePos pos,
                         const ScuPixels *around[SCU_AROUND])
{
    for (int i = 0; i < SCU_AROUND; i++)
        around[i] = scu_pins_add(pins, map, scu_position_around(pos, i));
}

void scu_pins_clear(ScuPins *pins)
{
    while (pins->count > 0)
        scu_tile_unpin(pins->tiles[--pins->count]);
}
