#include "document/wetness.h"

void scu_layer_dry(ScuLayer *layer)
{
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        if (scu_planes[plane].is_wet)
            scu_tile_map_replace(&layer->planes[plane], NULL);
    }
}

/* Under alpha lock a wash is drawn differently, so the lock cannot change while one is wet. */
static bool lock_differs(const ScuLayer *layer, const ScuLayer *before)
{
    return layer->props.alpha_lock != before->props.alpha_lock;
}

bool scu_layer_is_disturbed(const ScuLayer *layer, const ScuLayer *before)
{
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        if (scu_planes[plane].is_wet && layer->planes[plane] != before->planes[plane])
            return false;
    }
    return scu_layer_is_wet(layer) &&
           (layer->pixels != before->pixels || lock_differs(layer, before));
}

static void dry_changed_pixels(ScuPixels *wash, ScuPixels *ground, const ScuPixels *now,
                               const ScuPixels *was)
{
    uint16_t kept[SCU_TILE_AREA];
    memset(kept, 0xff, sizeof kept);
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i++)
            kept[i] &= -(now->plane[channel][i] == was->plane[channel][i]);
    }
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i++) {
            wash->plane[channel][i] &= kept[i];
            ground->plane[channel][i] =
                (ground->plane[channel][i] & kept[i]) | (now->plane[channel][i] & ~kept[i]);
        }
    }
}

/* One that cannot be read dries altogether, which loses nothing that shows. */
static void dry_changed_tile(ScuLayer *layer, ScuTileEntry wet, ScuTile *now, ScuTile *was)
{
    ScuTileMap **grounds = &layer->planes[SCU_PLANE_GROUND];
    g_autoptr(ScuDraft) wash = scu_draft_copy(wet.tile, NULL);
    g_autoptr(ScuDraft) ground = scu_draft_copy(scu_tile_map_get(*grounds, wet.pos), NULL);
    const ScuPixels *now_pixels = scu_tile_pin(now, NULL), *old_pixels = scu_tile_pin(was, NULL);
    ScuTile *left = NULL;
    if (wash && ground && now_pixels && old_pixels) {
        dry_changed_pixels(scu_draft_write(wash), scu_draft_write(ground), now_pixels, old_pixels);
        left = scu_draft_freeze(g_steal_pointer(&wash));
    }
    if (now_pixels)
        scu_tile_unpin(now);
    if (old_pixels)
        scu_tile_unpin(was);
    scu_tile_map_set(grounds, wet.pos, left ? scu_draft_freeze(g_steal_pointer(&ground)) : NULL);
    scu_tile_map_set(&layer->planes[SCU_PLANE_WASH], wet.pos, left);
}

void scu_layer_dry_changes(ScuLayer *layer, const ScuLayer *before)
{
    if (!layer->pixels || lock_differs(layer, before)) {
        scu_layer_dry(layer);
        return;
    }
    g_autoptr(GArray) entries = scu_tile_map_list(before->planes[SCU_PLANE_WASH], SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry wet = g_array_index(entries, ScuTileEntry, i);
        ScuTile *now = scu_tile_map_get(layer->pixels, wet.pos);
        ScuTile *was = scu_tile_map_get(before->pixels, wet.pos);
        if (now != was)
            dry_changed_tile(layer, wet, now, was);
    }
    if (!scu_layer_is_wet(layer))
        scu_layer_dry(layer);
}

/* A new map of the paint's tiles that have no wash. */
static ScuTileMap *outside_wash(const ScuLayer *layer, const ScuTileMap *paint)
{
    ScuTileMap *outside = scu_tile_map_ref(paint);
    scu_tile_map_remove_all(&outside, layer->planes[SCU_PLANE_WASH]);
    return outside;
}

void scu_layer_complete_ground(ScuLayer *layer)
{
    if (!scu_layer_is_wet(layer))
        return;
    g_autoptr(ScuTileMap) dry = outside_wash(layer, layer->pixels);
    scu_tile_map_add_all(&layer->planes[SCU_PLANE_GROUND], dry);
}

void scu_layer_trim_ground(ScuLayer *layer)
{
    g_autoptr(ScuTileMap) needless = outside_wash(layer, layer->planes[SCU_PLANE_GROUND]);
    scu_tile_map_remove_all(&layer->planes[SCU_PLANE_GROUND], needless);
    if (!scu_layer_is_wet(layer))
        scu_layer_dry(layer);
}
