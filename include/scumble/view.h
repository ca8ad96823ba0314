/* How the canvas lies in a window. These are plain values, for any thread.
 *
 * Window coordinates are device pixels from the top left: on a scaled display, multiply the
 * toolkit's by its scale. In both spaces the corners of pixels are whole numbers. */
#pragma once

#include <scumble/core.h>

G_BEGIN_DECLS

#define SCU_MIN_ZOOM (1.0 / 128)
#define SCU_MAX_ZOOM 256.0

typedef struct {
    int width, height;         /* of the window */
    double center_x, center_y; /* the point of the canvas in the middle of the window */
    double zoom;               /* window pixels to a canvas pixel */
    double rotation;           /* radians, clockwise as seen */
    bool mirrored;             /* the canvas's left and right are swapped, before it is rotated */
} ScuView;

/* x' = xx x + xy y + x0 and y' = yx x + yy y + y0, in the order of cairo_matrix_init(). */
typedef struct {
    double xx, yx, xy, yy, x0, y0;
} ScuViewMatrix;

/* An upright view with the whole canvas in the middle, and a margin round it. */
SCU_API ScuView scu_view_fit(int width, int height, int canvas_width, int canvas_height);

/* From canvas to window, and back. When the canvas is square to the window its corner is put on a
 * whole pixel, so that it is sharp at 100%. */
SCU_API ScuViewMatrix scu_view_matrix(const ScuView *view);
SCU_API ScuViewMatrix scu_view_inverse(const ScuView *view);

/* These three change a pair of coordinates in place. */
SCU_API void scu_view_to_window(const ScuView *view, double *x, double *y);
SCU_API void scu_view_to_canvas(const ScuView *view, double *x, double *y);
/* A direction, such as the pen's tilt: it is turned and mirrored, and keeps its length. */
SCU_API void scu_view_direction_to_canvas(const ScuView *view, double *x, double *y);

/* Bounds the canvas pixels that the window could show. It may reach past the canvas. */
SCU_API ScuRect scu_view_visible(const ScuView *view);
/* The n for which a square of 2^n canvas pixels is nearest to a window pixel without exceeding it:
 * the coarseness at which a preview loses nothing that can be seen. */
SCU_API int scu_view_coarseness(const ScuView *view);

/* Gestures, in window coordinates. What lies at x, y stays there. */
SCU_API void scu_view_pan(ScuView *view, double dx, double dy);
SCU_API void scu_view_zoom_at(ScuView *view, double factor, double x, double y);
SCU_API void scu_view_rotate_at(ScuView *view, double radians, double x, double y);
/* Swaps left and right as seen, about the middle of the window. */
SCU_API void scu_view_mirror(ScuView *view);

G_END_DECLS
