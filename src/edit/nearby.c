#include "edit/nearby.h"

static bool has_tile_near(const ScuTileMap *map, ScuRect block, int margin)
{
    if (scu_tile_map_get(map, (ScuTilePos){block.x, block.y}))
        return true;
    g_autoptr(GArray) near = scu_tile_map_list(map, scu_rect_grow(block, margin));
    return near->len > 0;
}

GArray *scu_tiles_nearby(const ScuTileMap *map, int reach, ScuRect tiles)
{
    enum { BLOCK_SIDE = 8 };
    int margin = (reach + SCU_TILE_SIDE - 1) / SCU_TILE_SIDE;
    tiles = scu_rect_intersect(tiles, scu_rect_grow(scu_tile_map_bounds(map), margin));
    GArray *entries = g_array_new(false, false, sizeof(ScuTileEntry));
    for (int y = tiles.y; y < scu_rect_bottom(tiles); y += BLOCK_SIDE) {
        for (int x = tiles.x; x < scu_rect_right(tiles); x += BLOCK_SIDE) {
            ScuRect block = scu_rect_intersect((ScuRect){x, y, BLOCK_SIDE, BLOCK_SIDE}, tiles);
            if (!has_tile_near(map, block, margin))
                continue;
            g_autoptr(GArray) own = scu_tile_map_grid(map, block);
            g_array_append_vals(entries, own->data, own->len);
        }
    }
    return entries;
}
