#include "edit/export-copy.h"

#include "base/error.h"
#include "document/drafts.h"
#include "document/live-layer.h"
#include "document/page.h"
#include "edit/canvas.h"
#include "edit/handover.h"

ScuRect scu_export_area(const ScuDocument *document, ScuArea area)
{
    ScuPage page;
    if (!scu_document_page(document, &page) || area == SCU_AREA_CANVAS)
        return scu_document_rect(document);
    ScuBox box = area == SCU_AREA_TRIM ? page.trim : page.bleed;
    ScuRect rect = scu_rect_from_edges((int)rint(box.left), (int)rint(box.top),
                                       (int)rint(box.right), (int)rint(box.bottom));
    return scu_rect_is_empty(rect) ? scu_box_pixels(box) : rect;
}

int64_t scu_height_at_width(ScuRect area, int width)
{
    return MAX(llrint(area.height * ((double)width / area.width)), 1);
}

/* Drawn again at a fraction of their size, lines come out up to a quarter bolder, and with another
 * grain. Their pixels shrink as the rest of the picture does. */
static void rasterize_lines(ScuDocument *draft)
{
    g_autoptr(ScuDocument) before = scu_document_copy(draft);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(before->root);
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        if (layer->kind == SCU_LAYER_LINES)
            scu_live_layer_rasterize(scu_document_edit_layer(draft, layer->id));
    }
}

ScuDocument *scu_export_copy(const ScuDocument *document, const ScuExportOptions *options,
                             unsigned abilities, GPtrArray *notes, GError **error)
{
    bool layered = abilities & SCU_FORMAT_LAYERS;
    if (options->width && options->scale != 1) {
        scu_set_error(error, SCU_ERROR_INVALID, "Give either \"width\" or \"scale\"");
        return NULL;
    }
    if (layered && scu_group_has_drafts(document->root))
        scu_note(notes, "Draft layers were left out.");
    g_autoptr(ScuDocument) copy = scu_handover_copy(document, layered, notes, error);
    ScuRect area = scu_export_area(document, options->area);
    double scale = options->width ? (double)options->width / area.width : options->scale;
    if (copy && scale <= 1 && !layered && !(abilities & SCU_FORMAT_ONLY_LINES))
        rasterize_lines(copy);
    ScuCanvasChange crop = {area.width, area.height, scu_matrix_move(-area.x, -area.y),
                            .trim = true};
    if (!copy || !scu_document_remove_drafts(copy, error) ||
        (!scu_rect_equal(area, scu_document_rect(copy)) &&
         !scu_canvas_change(copy, &crop, NULL, error)))
        return NULL;
    return scu_document_scaled(copy, scale, NULL, error);
}
