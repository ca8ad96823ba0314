#include "brush/snapped-stroke.h"

#include <scumble/brush.h>

ScuSnappedStroke *scu_snapped_stroke_new(const ScuDocument *before, const ScuDocument *after,
                                         const ScuStrokeOptions *options,
                                         const ScuInputFilter *input)
{
    ScuSnappedStroke *snapped = g_new(ScuSnappedStroke, 1);
    *snapped =
        (ScuSnappedStroke){scu_document_ref(before), scu_document_ref(after), *options, *input};
    scu_brush_ref(options->brush);
    snapped->input.pen = scu_pen_copy(input->pen);
    return snapped;
}

void scu_snapped_stroke_free(ScuSnappedStroke *snapped)
{
    if (!snapped)
        return;
    scu_pen_free(snapped->input.pen);
    scu_brush_unref((ScuBrush *)snapped->options.brush);
    scu_document_unref(snapped->after);
    scu_document_unref(snapped->before);
    g_free(snapped);
}

const ScuShape *scu_snapped_stroke_shape(const ScuSnappedStroke *snapped)
{
    return scu_pen_shape(snapped->input.pen);
}

bool scu_snapped_stroke_is_current(const ScuSnappedStroke *snapped, const ScuDocument *document)
{
    return document == snapped->after;
}
