/* How the canvas lies in its widget: a ScuView in GTK's units, which emits "changed".
 *
 * Canvas pixels are the painting's, widget pixels are GTK's, and device pixels are the screen's.
 * Zoom counts device pixels, so that 100% is sharp on a scaled display too. */
#pragma once

#include <glib-object.h>
#include <scumble/guides.h>
#include <scumble/view.h>

G_DECLARE_FINAL_TYPE(StudioView, studio_view, STUDIO, VIEW, GObject)

StudioView *studio_view_new(void);

void studio_view_set_viewport(StudioView *self, int width, int height, int scale);
void studio_view_set_canvas_size(StudioView *self, int width, int height);
/* What the window's bars cover, in widget pixels: a fitted canvas keeps clear of them. */
void studio_view_set_margins(StudioView *self, int top, int right, int bottom, int left);

/* In device pixels. */
const ScuView *studio_view_get(StudioView *self);
/* Goes back to an earlier view, at the present size. */
void studio_view_restore(StudioView *self, const ScuView *earlier);
/* Upright and whole, and kept so through changes of size until the view is moved. */
void studio_view_fit(StudioView *self);
bool studio_view_is_fitted(StudioView *self);
void studio_view_pan(StudioView *self, double dx, double dy);
/* Zooms, and turns by some radians, about a widget point. */
void studio_view_pinch(StudioView *self, ScuPoint pivot, double factor, double turn);
/* Settles on a quarter turn, and on 100%, if either is close. */
void studio_view_settle(StudioView *self, ScuPoint pivot);
void studio_view_mirror(StudioView *self);

ScuPoint studio_view_middle(StudioView *self);
ScuPoint studio_view_to_canvas(StudioView *self, ScuPoint widget);
ScuPoint studio_view_to_widget(StudioView *self, ScuPoint canvas);
/* Widget pixels to a canvas pixel. */
double studio_view_magnification(StudioView *self);

double studio_distance(ScuPoint a, ScuPoint b);
