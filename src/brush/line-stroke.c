#include "brush/line-stroke.h"

#include "brush/replay.h"
#include "document/live-layer.h"

bool scu_target_takes_lines(const ScuDocument *document, const ScuTarget *target)
{
    const ScuLayer *layer = scu_document_find(document, target->layer);
    return !target->is_mask && scu_layer_is_live(layer) && scu_live_kind(layer)->add_stroke;
}

static ScuTileMap *opaque_in_place_of(const ScuTileMap *places)
{
    g_autoptr(ScuTile) opaque = scu_tile_new_uniform((ScuPixel){{0, 0, 0, SCU_FIX15_ONE}});
    g_autoptr(GArray) entries = scu_tile_map_list(places, SCU_ALL_TILES);
    ScuTileMap *map = NULL;
    for (guint i = 0; i < entries->len; i++)
        scu_tile_map_set(&map, g_array_index(entries, ScuTileEntry, i).pos, scu_tile_ref(opaque));
    return map;
}

/* Plays the whole stroke again, over other tiles. */
static bool play_over(ScuTileMap **tiles, const ScuDocument *document, ScuPlayerOptions stroke,
                      ScuPenPath path, ScuApproach approach, GError **error)
{
    g_autoptr(ScuTileMap) ground = scu_tile_map_ref(*tiles);
    g_autoptr(ScuSurface) surface = scu_surface_new(
        document, &(ScuTarget){document->active, .tiles = ground}, &stroke.setup->finish);
    stroke.surface = surface;
    g_autoptr(ScuPlayer) player = scu_player_new(&stroke);
    if (!scu_player_play(player, path, approach, error) || !scu_player_lift(player, error) ||
        !scu_surface_flush(surface, error))
        return false;
    scu_surface_freeze(surface, tiles);
    return true;
}

bool scu_stroke_turn_into_lines(ScuDocument *draft, const ScuDocument *document,
                                const ScuTarget *target, ScuPlayerOptions stroke, ScuPenPath path,
                                ScuApproach approach, GError **error)
{
    ScuLayer *layer = scu_document_edit_layer(draft, target->layer);
    bool erases = scu_stroke_setup_erases(stroke.setup);
    g_autoptr(ScuTileMap) erased =
        erases ? scu_tile_map_without(target->tiles, layer->pixels) : NULL;
    g_autoptr(ScuTileMap) kept = opaque_in_place_of(erased);
    if (erases && !play_over(&kept, document, stroke, path, approach, error))
        return false;
    scu_tile_map_replace(&layer->pixels, scu_tile_map_ref(target->tiles));
    ScuDrawnStroke drawn = {stroke.options, path.samples, path.count, approach,
                            erases,         erased,       kept};
    return scu_live_kind(layer)->add_stroke(draft, layer, &drawn, error);
}
