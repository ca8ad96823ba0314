#include "document/omitted-glaze.h"

#include "document/paper.h"
#include "document/wetness.h"
#include "glaze/glaze.h"

ScuTile *scu_omitted_glaze(void)
{
    static ScuTile *stand_in;
    if (g_once_init_enter(&stand_in))
        g_once_init_leave(&stand_in, scu_tile_new_uniform((ScuPixel){{[SCU_A] = 1}}));
    return stand_in;
}

/* Another processor or version may round a glaze differently. So where paint dries, the step has it
 * even if it is unchanged, and dry paint is never drawn again. */
static void add_drying_paint(ScuLayer *part, const ScuLayer *whole, const ScuLayer *wet,
                             const ScuLayer *dry)
{
    g_autoptr(ScuTileMap) drying = scu_tile_map_ref(wet->planes[SCU_PLANE_WASH]);
    scu_tile_map_remove_all(&drying, dry->planes[SCU_PLANE_WASH]);
    g_autoptr(GArray) entries = scu_tile_map_list(drying, SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++) {
        ScuTilePos pos = g_array_index(entries, ScuTileEntry, i).pos;
        scu_tile_map_set(&part->pixels, pos, scu_tile_ref(scu_tile_map_get(whole->pixels, pos)));
    }
}

void scu_layer_omit_glaze(ScuLayer *part, const ScuLayer *whole, const ScuLayer *twin,
                          const ScuDocument *document)
{
    if (twin) {
        add_drying_paint(part, whole, whole, twin);
        add_drying_paint(part, whole, twin, whole);
    }
    if (!scu_layer_is_wet(whole))
        return;
    ScuGlaze glaze = scu_layer_glaze(whole, document);
    g_autoptr(GArray) entries = scu_tile_map_list(part->pixels, SCU_ALL_TILES);
    scu_glaze_keep_redrawable(&glaze, entries);
    for (guint i = 0; i < entries->len; i++)
        scu_tile_map_set(&part->pixels, g_array_index(entries, ScuTileEntry, i).pos,
                         scu_tile_ref(scu_omitted_glaze()));
}

bool scu_layer_restore_glaze(ScuLayer *whole, const ScuTileMap *paint, const ScuDocument *document,
                             GError **error)
{
    if (!scu_layer_is_wet(whole))
        return true;
    g_autoptr(GArray) entries = scu_tile_map_list(paint, SCU_ALL_TILES);
    guint count = 0;
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        if (entry.tile == scu_omitted_glaze())
            g_array_index(entries, ScuTileEntry, count++) = entry;
    }
    if (count == 0)
        return true;
    g_array_set_size(entries, count);
    g_autoptr(ScuPaper) paper = scu_document_paper(document, error);
    ScuGlaze glaze = scu_layer_glaze(whole, document);
    if (paper)
        scu_glaze_draw_later(&glaze, paper, entries, &whole->pixels);
    return paper;
}
