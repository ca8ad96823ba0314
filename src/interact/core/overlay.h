/* What is drawn over the canvas, so that it looks alike in every tool and shows on any paint.
 * Points are given in canvas pixels, and come out as paths in widget pixels. */
#pragma once

#include "interact/core/viewport.h"

typedef struct ScuOverlay ScuOverlay;

ScuOverlay *scu_overlay_new(ScuViewport *viewport);
void scu_overlay_free(ScuOverlay *overlay);
void scu_overlay_clear(ScuOverlay *overlay);
/* Borrowed until it is cleared. */
const ScuPath *scu_overlay_paths(ScuOverlay *overlay, int *count);

typedef enum {
    SCU_LINE_SOLID,  /* light, on a dark edge */
    SCU_LINE_DASHED, /* black and white */
} ScuLineStyle;

typedef enum { SCU_HANDLE_PLAIN, SCU_HANDLE_SMALL, SCU_HANDLE_TURN } ScuHandleStyle;

void scu_overlay_lines(ScuOverlay *overlay, ScuPathKind kind, const ScuPoint *points, int count,
                       ScuLineStyle style);
/* Its radius is in canvas pixels too. */
void scu_overlay_circle(ScuOverlay *overlay, ScuPoint center, double radius, ScuLineStyle style);
void scu_overlay_handle(ScuOverlay *overlay, ScuPoint at, ScuHandleStyle style);
/* Any path, whose width and radius are in widget pixels. Its points are copied. */
void scu_overlay_path(ScuOverlay *overlay, ScuPath path);
/* The same, twice, in the colours and widths of a style. */
void scu_overlay_styled_path(ScuOverlay *overlay, ScuPath path, ScuLineStyle style);
