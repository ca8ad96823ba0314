#include "display/screen-tile.h"

#include "tile/tile.h"

#include <string.h>

ScuScreenTile *scu_screen_tile_new(void)
{
    ScuScreenTile *tile = g_aligned_alloc(1, sizeof *tile, alignof(ScuScreenTile));
    tile->revision = scu_next_revision();
    tile->references = 1;
    return tile;
}

ScuScreenTile *scu_screen_tile_ref(ScuScreenTile *tile)
{
    if (tile)
        atomic_fetch_add_explicit(&tile->references, 1, memory_order_relaxed);
    return tile;
}

void scu_screen_tile_unref(ScuScreenTile *tile)
{
    if (tile && atomic_fetch_sub_explicit(&tile->references, 1, memory_order_acq_rel) == 1)
        g_aligned_free(tile);
}

bool scu_screen_tile_is_shared(const ScuScreenTile *tile)
{
    return atomic_load_explicit(&tile->references, memory_order_acquire) > 1;
}

void scu_screen_tile_own(ScuScreenTile **tile)
{
    if (!scu_screen_tile_is_shared(*tile)) {
        (*tile)->revision = scu_next_revision();
        return;
    }
    ScuScreenTile *copy = scu_screen_tile_new();
    memcpy(copy->pixels, (*tile)->pixels, sizeof copy->pixels);
    scu_screen_tile_unref(*tile);
    *tile = copy;
}
