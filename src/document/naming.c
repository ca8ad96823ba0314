#include "document/naming.h"

/* The sum of the paint's alpha, in fix15 steps, when the layer was named. */
const ScuMemberKind scu_words_member = {"named_after_words"};

static bool sum_alpha(const ScuTileMap *paint, int64_t *sum, GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(paint, SCU_ALL_TILES);
    *sum = 0;
    for (guint i = 0; i < entries->len; i++) {
        ScuTile *tile = g_array_index(entries, ScuTileEntry, i).tile;
        const ScuPixels *pixels = scu_tile_pin(tile, error);
        if (!pixels)
            return false;
        for (int index = 0; index < SCU_TILE_AREA; index++)
            *sum += pixels->plane[SCU_A][index];
        scu_tile_unpin(tile);
    }
    return true;
}

bool scu_layer_mark_named_after_words(ScuLayer *layer, GError **error)
{
    int64_t alpha;
    if (!sum_alpha(layer->pixels, &alpha, error))
        return false;
    g_autoptr(json_object) value = json_object_new_int64(alpha);
    return scu_extras_set(&layer->extras, scu_words_member.name, value, error);
}

void scu_layer_rename_freely(ScuLayer *layer, const char *name)
{
    scu_layer_rename(layer, name);
    scu_extras_set(&layer->extras, scu_words_member.name, NULL, NULL);
}

void scu_layer_take_name(ScuLayer *layer, const ScuLayer *from)
{
    g_autoptr(json_object) value = scu_extras_to_json(&from->extras, scu_words_member.name);
    scu_layer_rename(layer, from->props.name);
    scu_extras_set(&layer->extras, scu_words_member.name, value, NULL);
}

bool scu_layer_name_is_outdated(const ScuLayer *layer, bool *outdated, GError **error)
{
    g_autoptr(json_object) then = scu_extras_to_json(&layer->extras, scu_words_member.name);
    int64_t now = 0;
    /* Words that are still live are all there, however their tiles have been resampled. */
    if (layer->kind == SCU_LAYER_TEXT && layer->pixels) {
        *outdated = then && scu_layer_is_masked(layer);
        return true;
    }
    if (then && !sum_alpha(layer->pixels, &now, error))
        return false;
    *outdated =
        then && (now == 0 || now != json_object_get_int64(then) || scu_layer_is_masked(layer));
    return true;
}
