#include "compose/reduce.h"

#include "compose/blocks.h"
#include "compose/changes.h"
#include "compose/window.h"

typedef struct {
    ScuSource source;
    int shift;
} Reduction;

static bool make_reduced(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Reduction *job = context;
    ScuRect rect = scu_tile_rect(entry.pos);
    ScuQuad value;
    if (scu_source_is_uniform(&job->source, scu_rect_enlarge(rect, job->shift), &value)) {
        *made = scu_tile_of_quad(value, NULL);
        return true;
    }
    ScuWindow window;
    ScuQuads quads;
    if (!scu_window_read_reduced(&window, &job->source, rect, job->shift, job->shift, error))
        return false;
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        memcpy(&quads.at[y * SCU_TILE_SIDE], scu_window_at(&window, rect.x, rect.y + y),
               SCU_TILE_SIDE * sizeof(ScuQuad));
    return scu_quads_lay(&quads, NULL, made, error);
}

bool scu_paint_reduce(ScuTileMap **map, int shift, ScuRect tiles, ScuProgress *progress,
                      GError **error)
{
    g_autoptr(ScuTileMap) places = NULL;
    g_autoptr(GArray) fine = scu_tile_map_list(*map, scu_rect_enlarge(tiles, shift));
    for (guint i = 0; i < fine->len; i++) {
        ScuTilePos pos = scu_pos_shrink(g_array_index(fine, ScuTileEntry, i).pos, shift);
        scu_positions_add(&places, (ScuRect){pos.x, pos.y, 1, 1});
    }
    g_autoptr(GArray) entries = scu_tile_map_list(places, SCU_ALL_TILES);
    ScuTileMap *reduced = NULL;
    if (!scu_tile_map_make(&reduced, entries, make_reduced, &(Reduction){{*map}, shift}, progress,
                           error))
        return false;
    scu_tile_map_replace(map, reduced);
    return true;
}
