/* How the canvas lies in its widget: a ScuView in the toolkit's units. It emits SCU_EVENT_VIEW.
 *
 * Canvas pixels are the painting's, widget pixels are the toolkit's, and device pixels are the
 * screen's. Zoom counts device pixels, so that 100% is sharp on a scaled display too. */
#pragma once

#include "brush/pen/plane.h"
#include "interact/core/loop.h"

typedef struct ScuViewport ScuViewport;

/* Free it with g_free(). */
ScuViewport *scu_viewport_new(ScuLoop *loop);

void scu_viewport_resize(ScuViewport *self, double width, double height, double scale);
void scu_viewport_set_canvas_size(ScuViewport *self, int width, int height);
/* What the window's bars cover, in widget pixels: a fitted canvas keeps clear of them. */
void scu_viewport_set_margins(ScuViewport *self, double top, double right, double bottom,
                              double left);

/* In device pixels. */
const ScuView *scu_viewport_get(ScuViewport *self);
/* Goes back to an earlier view, at the present size. */
void scu_viewport_restore(ScuViewport *self, const ScuView *earlier);
/* Upright and whole, and kept so through changes of size until the view is moved. */
void scu_viewport_fit(ScuViewport *self);
bool scu_viewport_is_fitted(ScuViewport *self);
void scu_viewport_pan(ScuViewport *self, double dx, double dy);
/* Zooms, and turns by some radians, about a widget point. */
void scu_viewport_pinch(ScuViewport *self, ScuPoint pivot, double factor, double turn);
/* Settles on a quarter turn, and on 100%, if either is close. */
void scu_viewport_settle(ScuViewport *self, ScuPoint pivot);
void scu_viewport_mirror(ScuViewport *self);

ScuPoint scu_viewport_middle(ScuViewport *self);
ScuPoint scu_viewport_to_canvas(ScuViewport *self, ScuPoint widget);
ScuPoint scu_viewport_to_widget(ScuViewport *self, ScuPoint canvas);
/* Widget pixels to a canvas pixel. */
double scu_viewport_magnification(ScuViewport *self);
