/* Changing the canvas, and with it everything on it: locked layers, masks, selections and guides.
 */
#pragma once

#include "compose/resample.h"
#include "document/document.h"

typedef struct {
    int64_t width, height;
    ScuMatrix matrix; /* from the old canvas to the new */
    ScuFilter filter;
    bool keeps_edges; /* the old edges become the new ones, and must not fade */
    bool trim;        /* drops the paint that ends outside */
} ScuCanvasChange;

bool scu_canvas_change(ScuDocument *draft, const ScuCanvasChange *change, ScuProgress *progress,
                       GError **error);

/* A copy at another resolution, which prints at the same size. So what is drawn from a description,
 * such as a screentone, is drawn anew for it. */
ScuDocument *scu_document_scaled(const ScuDocument *document, double scale, ScuProgress *progress,
                                 GError **error);
