#include "wet/wash.h"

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
