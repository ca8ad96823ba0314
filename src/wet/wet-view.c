#include "wet/wet-view.h"

#include "base/mix.h"
#include "document/painting.h"
#include "wet/wash.h"

/* The last tints, as the screen must find the same tiles until the water changes. */
typedef struct {
    uint64_t signature;
    ScuLayer *tints; /* a group, with a layer for each wet one */
} View;

static bool dye_water(G_GNUC_UNUSED void *context, ScuTileEntry water, ScuTile **made,
                      GError **error)
{
    static const float dye[] = {0.7F, 0.25F, 0.03F, 0.7F};
    const ScuPixels *cells = scu_tile_pin(water.tile, error);
    if (!cells)
        return false;
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pigment = scu_draft_write(draft);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        float depth = (float)cells->plane[SCU_R][i] / SCU_DEPTH_STEPS;
        float strength = depth > 0 ? 0.35F + 0.65F * MIN(depth, 1) : 0;
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            pigment->plane[channel][i] = (uint16_t)(dye[channel] * strength * SCU_DENSITY_STEPS);
    }
    scu_tile_unpin(water.tile);
    *made = scu_draft_freeze(draft);
    return true;
}

/* It is drawn as a wash of the same shape, whose pigment is its water. */
static ScuLayer *tint_of(const ScuDocument *document, const ScuLayer *layer, GError **error)
{
    g_autoptr(ScuLayer) dyed = scu_layer_new(SCU_LAYER_PAINT, "");
    dyed->planes[SCU_PLANE_WASH] = scu_tile_map_ref(layer->planes[SCU_PLANE_WASH]);
    dyed->planes[SCU_PLANE_WATER] = scu_tile_map_ref(layer->planes[SCU_PLANE_WATER]);
    g_autoptr(GArray) blocks = scu_tile_map_list(dyed->planes[SCU_PLANE_WATER], SCU_ALL_TILES);
    g_autoptr(ScuPaper) paper = scu_document_paper(document, error);
    if (!paper ||
        !scu_tile_map_make(&dyed->planes[SCU_PLANE_PIGMENT], blocks, dye_water, NULL, NULL, error))
        return NULL;
    g_autoptr(ScuWash) wash = scu_wash_new(document, paper, dyed, error);
    for (guint i = 0; wash && i < blocks->len; i++)
        scu_wash_mark_stale(wash, g_array_index(blocks, ScuTileEntry, i).pos, UINT16_MAX, false);
    return wash && scu_wash_draw(wash, SIZE_MAX, error) ? scu_layer_ref(wash->layer) : NULL;
}

static bool update(View *view, const ScuDocument *shown, GError **error)
{
    g_autoptr(GPtrArray) layers = scu_layer_descendants(shown->root);
    uint64_t signature = shown->next_id;
    for (guint i = layers->len; i-- > 0;) {
        const ScuLayer *layer = layers->pdata[i];
        if (!scu_layer_is_wet(layer) || !layer->props.visible) {
            g_ptr_array_remove_index(layers, i);
            continue;
        }
        signature = scu_mix(signature, scu_tile_map_revision(layer->planes[SCU_PLANE_WASH]));
        signature = scu_mix(signature, scu_tile_map_revision(layer->planes[SCU_PLANE_WATER]));
    }
    if (signature == view->signature)
        return true;
    g_autoptr(ScuLayer) tints = scu_layer_new(SCU_LAYER_GROUP, "");
    for (guint i = 0; i < layers->len; i++) {
        ScuLayer *tint = tint_of(shown, layers->pdata[i], error);
        if (!tint)
            return false;
        tint->id = shown->next_id + i;
        scu_layer_insert_child(tints, -1, tint);
    }
    scu_layer_unref(view->tints);
    *view = (View){signature, g_steal_pointer(&tints)};
    return true;
}

static ScuDocument *add_tints(void *state, const ScuDocument *shown, GError **error)
{
    View *view = state;
    if (!update(view, shown, error))
        return NULL;
    ScuDocument *tinted = scu_document_copy(shown);
    ScuLayer *root = scu_document_edit_layer(tinted, SCU_ROOT_ID);
    for (int i = 0; i < scu_layer_child_count(view->tints); i++)
        scu_layer_insert_child(root, -1, scu_layer_ref(scu_layer_child(view->tints, i)));
    return tinted;
}

static void free_view(void *state)
{
    scu_layer_unref(((View *)state)->tints);
    g_free(state);
}

void scu_painting_show_wetness(ScuPainting *painting, bool is_shown)
{
    scu_painting_set_annotation(painting,
                                is_shown ? (ScuAnnotation){add_tints, g_new0(View, 1), free_view}
                                         : (ScuAnnotation){0});
}
