#include "edit/handover.h"

#include "document/naming.h"
#include "document/selection.h"
#include "document/sources.h"
#include "document/wetness.h"
#include "edit/coverage.h"
#include "formats/format.h"
#include "formats/layered/psd-originals.h"
#include "tile/placement.h"

static bool extent_of(const ScuLayer *layer, ScuRect *extent, GError **error)
{
    *extent = (ScuRect){0};
    if (layer->kind == SCU_LAYER_SAVED_SELECTION) {
        *extent = scu_coverage_bounds(layer->pixels);
        return true;
    }
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        ScuRect bounds;
        if (!scu_paint_bounds(layer->planes[plane], &bounds, error))
            return false;
        *extent = scu_rect_union(*extent, bounds);
    }
    return true;
}

static bool note_off_canvas(const ScuDocument *document, GPtrArray *notes, GError **error)
{
    enum { MOST_NAMED = 5 };
    ScuRect canvas = scu_document_rect(document);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    g_ptr_array_extend_and_steal(layers, scu_layer_descendants(document->saved_selections));
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        ScuRect extent;
        if (!extent_of(layer, &extent, error))
            return false;
        if (!scu_rect_equal(scu_rect_union(canvas, extent), canvas) && ++count <= MOST_NAMED)
            g_string_append_printf(names, "%s\"%s\"", count > 1 ? ", " : "", layer->props.name);
    }
    if (count > MOST_NAMED)
        g_string_append(names, ", …");
    if (count > 0)
        scu_note(notes,
                 "The file also holds paint that lies off the canvas, in %s. To remove it, select "
                 "all and crop.",
                 names->str);
    return true;
}

/* It would show what has since been erased. Layers that are clipped to it stay out of sight. */
static void remove_stored_picture(ScuDocument *copy, const ScuLayer *layer)
{
    if (layer->props.visible || layer->children ||
        !g_str_equal(layer->props.name, SCU_STORED_PICTURE_NAME))
        return;
    ScuPlace place = scu_document_place_of(copy, layer->id);
    const ScuLayer *parent = scu_document_edit_layer(copy, place.parent);
    for (int i = place.index + 1; !layer->props.clip && i < scu_clipping_end(parent, place.index);
         i++)
        scu_document_edit_layer(copy, scu_layer_child(parent, i)->id)->props.visible = false;
    scu_layer_unref(scu_document_remove(copy, layer->id));
}

ScuDocument *scu_handover_copy(const ScuDocument *document, bool layered, GPtrArray *notes,
                               GError **error)
{
    g_autoptr(ScuDocument) copy = scu_document_copy(document);
    scu_selection_clear(copy);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    for (guint i = 0; i < layers->len; i++) {
        bool outdated;
        if (!scu_layer_name_is_outdated(layers->pdata[i], &outdated, error))
            return NULL;
        /* A client's untouched text goes back whole, and so does its name. */
        const ScuLayer *layer = layers->pdata[i];
        if (outdated && !(layered && scu_extras_attachment(&layer->extras, PSD_KEPT_CONTENTS)))
            scu_layer_rename_freely(scu_document_edit_layer(copy, scu_layer_id(layers->pdata[i])),
                                    "Text");
        if (scu_layer_is_wet(layer))
            scu_layer_dry(scu_document_edit_layer(copy, layer->id));
        remove_stored_picture(copy, layers->pdata[i]);
    }
    if (!scu_document_settle(copy, error))
        return NULL;
    return !layered || note_off_canvas(copy, notes, error) ? g_steal_pointer(&copy) : NULL;
}
