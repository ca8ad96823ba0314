#include "formats/layered/baking.h"

#include "document/adjustment-layer.h"
#include "document/backdrop.h"
#include "document/blending-options.h"
#include "document/layer-effects.h"
#include "document/merge.h"
#include "formats/losses.h"

/* The layers that are clipped to it go into the paint too, and are hidden. */
static bool bake_adjustment(const ScuDocument *document, ScuDocument *baked, ScuLayerId id,
                            GError **error)
{
    ScuBackdrop backdrop = scu_backdrop_of(document, id);
    const ScuLayer *parent = scu_document_find(document, backdrop.place.parent);
    int index = backdrop.place.index;
    int count = backdrop.clipped ? 1 : scu_clipping_end(parent, index) - index;
    g_autofree const ScuLayer **run =
        g_memdup2(parent->children->pdata + index, count * sizeof *run);
    g_autoptr(ScuLayer) shown = scu_layer_copy(run[0]);
    shown->props.visible = true;
    run[0] = shown;
    g_autoptr(ScuPlan) wanted = scu_backdrop_plan(backdrop, run, count);
    for (int i = 1; i < count; i++)
        scu_document_edit_layer(baked, run[i]->id)->props.visible = false;

    ScuLayer *layer = scu_document_edit_layer(baked, id);
    scu_layer_drop_description(layer);
    scu_layer_drop_mask(layer);
    scu_layer_set_blending_options(layer, &scu_default_blending_options, NULL);
    layer->props.blend = SCU_BLEND_NORMAL;
    layer->props.opacity = layer->props.fill_opacity = 1;
    return scu_backdrop_match(backdrop, wanted, true, &layer->pixels, NULL, error);
}

/* The layers that are clipped to it go into the paint too, as they lie under its inner effects. */
static bool bake_effects(ScuDocument *baked, ScuLayerId id, GError **error)
{
    ScuPlace place = scu_document_place_of(baked, id);
    const ScuLayer *parent = scu_document_find(baked, place.parent);
    int end = scu_clipping_base(parent, place.index) == place.index
                  ? scu_clipping_end(parent, place.index)
                  : place.index + 1;
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(ScuLayerId));
    for (int i = place.index; i < end; i++) {
        if (i == place.index || scu_layer_child(parent, i)->props.visible)
            g_array_append_vals(ids, &scu_layer_child(parent, i)->id, 1);
    }
    bool was_visible = scu_document_find(baked, id)->props.visible;
    scu_document_edit_layer(baked, id)->props.visible = true;
    if (!scu_merge_layers(baked, ids, NULL, error))
        return false;
    scu_document_edit_layer(baked, id)->props.visible = was_visible;
    return true;
}

static bool bake_all_effects(const ScuExport *export, ScuDocument *baked, const GPtrArray *layers,
                             bool (*is_wanted)(const ScuLayer *), GError **error)
{
    /* Locks would stop the merges. */
    for (guint i = 0; i < layers->len; i++)
        scu_document_edit_layer(baked, scu_layer_id(layers->pdata[i]))->props.locked = false;
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        if (!is_wanted(layer) || !scu_document_find(baked, layer->id))
            continue;
        bool shows = scu_layer_shows_effects(layer);
        scu_note(export->notes, "Layer \"%s\": %s.", layer->props.name,
                 shows ? "it and its effects were turned into pixels"
                       : "its hidden effects were left out");
        if (shows && !bake_effects(baked, layer->id, error))
            return false;
    }
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        if (layer->props.locked && scu_document_find(baked, layer->id))
            scu_document_edit_layer(baked, layer->id)->props.locked = true;
    }
    baked->active = scu_document_find(baked, export->document->active) ? export->document->active
                                                                       : baked->active;
    return true;
}

ScuDocument *scu_bake_toned_layers(const ScuExport *export, GError **error)
{
    g_autoptr(ScuDocument) baked = scu_document_copy(export->document);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(export->document->root);
    return bake_all_effects(export, baked, layers, scu_effects_replace_paint, error)
               ? g_steal_pointer(&baked)
               : NULL;
}

static bool has_effects(const ScuLayer *layer)
{
    return scu_layer_effects(layer);
}

ScuDocument *scu_bake_described_layers(const ScuExport *export, GError **error)
{
    g_autoptr(ScuDocument) baked = scu_document_copy(export->document);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(export->document->root);
    if (!bake_all_effects(export, baked, layers, has_effects, error))
        return NULL;
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = scu_document_find(baked, scu_layer_id(layers->pdata[i]));
        if (layer)
            scu_note_live_layer(export->notes, layer);
        if (!layer || !scu_layer_is_described(layer))
            continue;
        bool is_fill = layer->kind == SCU_LAYER_FILL;
        scu_note(export->notes, "Layer \"%s\": its %s was turned into pixels.", layer->props.name,
                 is_fill ? "fill" : "adjustment");
        if (is_fill)
            scu_layer_drop_description(scu_document_edit_layer(baked, layer->id));
        else if (!bake_adjustment(export->document, baked, layer->id, error))
            return NULL;
    }
    return g_steal_pointer(&baked);
}
