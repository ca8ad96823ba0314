#include "compose/reduce.h"

#include "compose/window.h"

typedef struct {
    ScuSource source;
    int shift;
} Reduction;

static ScuRect finer(ScuRect rect, int shift)
{
    int side = 1 << shift;
    return (ScuRect){rect.x * side, rect.y * side, rect.width * side, rect.height * side};
}

static bool make_reduced(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Reduction *job = context;
    ScuRect rect = scu_tile_rect(entry.pos);
    ScuQuad value;
    if (scu_source_is_uniform(&job->source, finer(rect, job->shift), &value)) {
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
    g_autoptr(GArray) fine = scu_tile_map_list(*map, finer(tiles, shift));
    for (guint i = 0; i < fine->len; i++) {
        ScuTilePos pos = g_array_index(fine, ScuTileEntry, i).pos;
        pos = (ScuTilePos){pos.x >> shift, pos.y >> shift};
        if (!scu_tile_map_get(places, pos))
            scu_tile_map_set(&places, pos, scu_coverage_tile_full());
    }
    g_autoptr(GArray) entries = scu_tile_map_list(places, SCU_ALL_TILES);
    ScuTileMap *reduced = NULL;
    if (!scu_tile_map_make(&reduced, entries, make_reduced, &(Reduction){{*map}, shift}, progress,
                           error))
        return false;
    scu_tile_map_replace(map, reduced);
    return true;
}
