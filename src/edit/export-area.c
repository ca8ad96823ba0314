#include "edit/export-area.h"

#include "document/page.h"
#include "edit/canvas.h"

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
    return MAX(llrint((double)area.height * width / area.width), 1);
}

bool scu_document_fit_export(ScuDocument *draft, ScuArea area, int width, GError **error)
{
    ScuRect rect = scu_export_area(draft, area);
    ScuCanvasChange crop = {rect.width, rect.height, scu_matrix_move(-rect.x, -rect.y),
                            .trim = true};
    if (!scu_rect_equal(rect, scu_document_rect(draft)) &&
        !scu_canvas_change(draft, &crop, NULL, error))
        return false;
    if (width == 0 || width == rect.width)
        return true;
    double scale = (double)width / rect.width;
    int64_t height = scu_height_at_width(rect, width);
    ScuCanvasChange resize = {width, height, scu_matrix_scale(scale, (double)height / rect.height),
                              SCU_FILTER_BICUBIC, .keeps_edges = true};
    double dpi = draft->canvas.dpi;
    if (!scu_canvas_change(draft, &resize, NULL, error))
        return false;
    draft->canvas.dpi = CLAMP(dpi * scale, 0.01, 1e6);
    return true;
}
