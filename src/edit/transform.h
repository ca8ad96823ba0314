/* Lifting paint from layers, and putting it down somewhere else. */
#pragma once

#include "document/document.h"
#include "edit/memo.h"
#include "edit/warp.h"

typedef struct {
    ScuMatrix matrix;
    const ScuWarp *warp; /* if not NULL, in place of the matrix */
    ScuFilter filter;
    /* For a preview, the pixels that show. Paint is then left floating where it can be, and the
     * selection is hidden. */
    const ScuRect *visible;
    ScuRect canvas;
} ScuTransform;

/* A filter that rings would leave specks of water on dry paper. */
static inline ScuFilter scu_plane_filter(ScuLayerPlane plane, ScuFilter filter)
{
    bool is_liquid = scu_planes[plane].is_wet && plane != SCU_PLANE_GROUND;
    return is_liquid ? MIN(filter, SCU_FILTER_BILINEAR) : filter;
}

/* Layers are an array of ScuLayerId. What is lifted is the selected part of their paint and linked
 * masks, or with no selection all of it; or only the mask, if that is what is active. The memo may
 * be NULL. */

/* The smallest rectangle of pixels round the paint that would be lifted. */
bool scu_transform_bounds(const ScuDocument *document, const GArray *layers, ScuMemo *memo,
                          ScuRect *bounds, GError **error);
/* The selection goes along. */
bool scu_transform_layers(ScuDocument *draft, const GArray *layers, const ScuTransform *transform,
                          ScuMemo *memo, ScuProgress *progress, GError **error);
