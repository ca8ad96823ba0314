/* From a frame, a view and a style to the numbers that shade.h works with. */
#pragma once

#include "display/frame.h"
#include "display/kernels.h"

/* All but the placements. With no frame, it is of an empty canvas. */
ScuUniforms scu_uniforms_for(const ScuFrame *frame, const ScuView *view,
                             const ScuScreenStyle *style);
/* For a texture of that many tiles. */
ScuPlacement scu_place_image(const ScuFrame *frame, const ScuFrameImage *image, ScuRect cells,
                             const ScuView *view);

/* Whether the frame's detail has all of the canvas that is in view. */
bool scu_detail_covers(const ScuFrame *frame, const ScuView *view);
/* Bounds the window pixels within a margin of a rectangle of the canvas. */
ScuRect scu_window_rect(const ScuView *view, ScuRect canvas, double margin);
