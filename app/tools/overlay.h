/* What tools draw over the canvas, so that it looks alike and shows on any paint. Points are in
 * canvas pixels, and the context is in widget pixels. */
#pragma once

#include "tools/tool.h"

/* Adds lines through the points to the path. */
void studio_trace(cairo_t *cr, StudioView *view, const ScuPoint *points, int count, bool closed);
/* Adds a circle, whose radius is in canvas pixels too. */
void studio_trace_circle(cairo_t *cr, StudioView *view, ScuPoint center, double radius);

/* These stroke the path and clear it. */
void studio_draw_outline(cairo_t *cr);
void studio_draw_dashes(cairo_t *cr);

typedef enum { STUDIO_HANDLE_PLAIN, STUDIO_HANDLE_SMALL, STUDIO_HANDLE_TURN } StudioHandleStyle;

void studio_draw_handle(cairo_t *cr, StudioView *view, ScuPoint at, StudioHandleStyle style);
/* The index of the nearest handle within the pointer's reach, or -1. */
int studio_find_handle(StudioView *view, const ScuPoint *handles, int count,
                       const StudioPointer *pointer);

/* As far from `from` as `to` is, in the nearest direction that is a multiple of 15°. */
ScuPoint studio_snap_direction(ScuPoint from, ScuPoint to);
