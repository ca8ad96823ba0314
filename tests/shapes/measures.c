#include "shapes/measures.h"

double channel_area(const ScuTileMap *tiles, int channel)
{
    g_autoptr(GArray) entries = scu_tile_map_list(tiles, SCU_ALL_TILES);
    double sum = 0;
    for (guint i = 0; i < entries->len; i++) {
        ScuTile *tile = g_array_index(entries, ScuTileEntry, i).tile;
        const ScuPixels *pixels = scu_tile_pin(tile, NULL);
        for (int index = 0; index < SCU_TILE_AREA; index++)
            sum += pixels->plane[channel][index];
        scu_tile_unpin(tile);
    }
    return sum / SCU_FIX15_ONE;
}

const ScuLayer *layer_named(ScuSession *session, const char *name)
{
    const ScuLayer *layer = scu_document_find_named(test_document(session), name, NULL);
    g_assert_nonnull(layer);
    return layer;
}

void assert_as_if_fresh(ScuSession *session)
{
    const ScuDocument *document = test_document(session);
    g_autoptr(ScuDocument) fresh = scu_document_copy(document);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        if (layer->kind == SCU_LAYER_SHAPES)
            g_assert_true(
                scu_live_layer_draw(fresh, scu_document_edit_layer(fresh, layer->id), NULL, NULL));
    }
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i], *twin = scu_document_find(fresh, layer->id);
        g_assert_cmpint(
            fixture_difference(layer->pixels, twin->pixels, scu_document_rect(document)), ==, 0);
        g_assert_cmpint(fixture_difference(layer->mask, twin->mask, scu_document_rect(document)),
                        ==, 0);
    }
}
