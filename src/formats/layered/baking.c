#include "formats/layered/baking.h"

#include "document/adjustment-layer.h"
#include "document/backdrop.h"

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
    layer->props.blend = SCU_BLEND_NORMAL;
    layer->props.opacity = layer->props.fill_opacity = 1;
    return scu_backdrop_match(backdrop, wanted, &layer->pixels, NULL, error);
}

ScuDocument *scu_bake_described_layers(const ScuExport *export, GError **error)
{
    g_autoptr(ScuDocument) baked = scu_document_copy(export->document);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(export->document->root);
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        if (!scu_layer_is_described(layer))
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
