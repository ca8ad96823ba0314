/* How kernels reach a wash's tiles. */
#include "wet/wash.h"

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

static void clear_edit(void *data)
{
    ScuBlockEdit *edit = data;
    for (int i = 0; i < SCU_CELL_PLANES; i++)
        g_clear_pointer(&edit->drafts[i], scu_draft_discard);
}

GArray *scu_block_edits_new(void)
{
    GArray *edits = g_array_new(false, false, sizeof(ScuBlockEdit));
    g_array_set_clear_func(edits, clear_edit);
    return edits;
}

bool scu_block_edit_begin(ScuBlockEdit *edit, const ScuWash *wash, ScuCellsOut *cells,
                          GError **error)
{
    for (int i = 0; i < SCU_CELL_PLANES; i++) {
        const ScuTileMap *plane = wash->layer->planes[SCU_PLANE_WATER + i];
        edit->drafts[i] = scu_draft_copy(scu_tile_map_get(plane, edit->block->pos), error);
        if (!edit->drafts[i])
            return false;
        cells->planes[i] = scu_draft_write(edit->drafts[i]);
    }
    return true;
}

void scu_wash_apply_edits(ScuWash *wash, GArray *edits)
{
    for (guint n = 0; n < edits->len; n++) {
        ScuBlockEdit *edit = &g_array_index(edits, ScuBlockEdit, n);
        for (int i = 0; i < SCU_CELL_PLANES && edit->drafts[i]; i++)
            scu_tile_map_set(&wash->layer->planes[SCU_PLANE_WATER + i], edit->block->pos,
                             scu_draft_freeze(g_steal_pointer(&edit->drafts[i])));
    }
}

ScuWetScratch *scu_wet_scratch(void)
{
    static GPrivate own = G_PRIVATE_INIT(g_aligned_free);
    if (!g_private_get(&own))
        g_private_set(&own, g_aligned_alloc0(1, sizeof(ScuWetScratch), alignof(ScuWetScratch)));
    return g_private_get(&own);
}
