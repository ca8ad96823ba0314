#include "document/wetness.h"

#include "document/paper.h"
#include "glaze/glaze.h"

static bool holds_wet_paint(const ScuLayer *layer)
{
    bool is_wet = scu_layer_is_wet(layer);
    for (int i = 0; !is_wet && i < scu_layer_child_count(layer); i++)
        is_wet = holds_wet_paint(scu_layer_child(layer, i));
    return is_wet;
}

bool scu_document_is_wet(const ScuDocument *document)
{
    return holds_wet_paint(document->root);
}

ScuGlaze scu_layer_glaze(const ScuLayer *layer, const ScuDocument *document)
{
    ScuTileMap *const *planes = layer->planes;
    return (ScuGlaze){
        planes[SCU_PLANE_WASH],
        planes[SCU_PLANE_GROUND],
        {planes[SCU_PLANE_WATER], planes[SCU_PLANE_PIGMENT], planes[SCU_PLANE_SEDIMENT]},
        layer->props.alpha_lock,
        scu_document_paper_signature(document)};
}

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

static void dry_pixels(ScuPixels *restrict wash, ScuPixels *restrict ground,
                       const ScuPixels *restrict paint, const bool *restrict stays_wet)
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i++) {
            uint16_t kept = (uint16_t) - ((const uint8_t *)stays_wet)[i];
            wash->plane[channel][i] &= kept;
            ground->plane[channel][i] =
                (ground->plane[channel][i] & kept) | (paint->plane[channel][i] & ~kept);
        }
    }
}

void scu_layer_dry_pixels(ScuLayer *layer, ScuTilePos pos, const bool stays_wet[SCU_TILE_AREA])
{
    ScuTileMap **washes = &layer->planes[SCU_PLANE_WASH],
               **grounds = &layer->planes[SCU_PLANE_GROUND];
    ScuTile *new_wash = NULL, *new_ground = NULL;
    if (memchr(stays_wet, true, SCU_TILE_AREA)) {
        g_autoptr(ScuDraft) wash = scu_draft_copy(scu_tile_map_get(*washes, pos), NULL);
        g_autoptr(ScuDraft) ground = scu_draft_copy(scu_tile_map_get(*grounds, pos), NULL);
        ScuTile *shown = scu_tile_map_get(layer->pixels, pos);
        const ScuPixels *paint = wash && ground ? scu_tile_pin(shown, NULL) : NULL;
        if (paint) {
            dry_pixels(scu_draft_write(wash), scu_draft_write(ground), paint, stays_wet);
            scu_tile_unpin(shown);
            new_wash = scu_draft_freeze(g_steal_pointer(&wash));
            new_ground = new_wash ? scu_draft_freeze(g_steal_pointer(&ground)) : NULL;
        }
    }
    scu_tile_map_set(washes, pos, new_wash);
    scu_tile_map_set(grounds, pos, new_ground);
}

static void dry_changed_tile(ScuLayer *layer, ScuTilePos pos, ScuTile *now, ScuTile *was)
{
    const ScuPixels *new_pixels = scu_tile_pin(now, NULL), *old_pixels = scu_tile_pin(was, NULL);
    bool is_same[SCU_TILE_AREA] = {0};
    for (int i = 0; new_pixels && old_pixels && i < SCU_TILE_AREA; i++) {
        unsigned differences = 0;
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            differences |= new_pixels->plane[channel][i] ^ old_pixels->plane[channel][i];
        is_same[i] = differences == 0;
    }
    if (new_pixels)
        scu_tile_unpin(now);
    if (old_pixels)
        scu_tile_unpin(was);
    scu_layer_dry_pixels(layer, pos, is_same);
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
            dry_changed_tile(layer, wet.pos, now, was);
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
