#include "base/geometry.h"

#include <scumble/view.h>

#include <math.h>

ScuView scu_view_fit(int width, int height, int canvas_width, int canvas_height)
{
    const double share_of_window = 0.9;
    double zoom =
        share_of_window * MIN((double)width / canvas_width, (double)height / canvas_height);
    return (ScuView){.width = width,
                     .height = height,
                     .center_x = canvas_width / 2.0,
                     .center_y = canvas_height / 2.0,
                     .zoom = CLAMP(zoom, SCU_MIN_ZOOM, SCU_MAX_ZOOM)};
}

/* Before any snapping. Gestures go by this, so that the snaps of many small ones do not add up. */
static ScuViewMatrix exact_matrix(const ScuView *view)
{
    const double square_enough = 1e-9;
    double cosine = cos(view->rotation);
    double sine = sin(view->rotation);
    if (fabs(cosine * sine) < square_enough) {
        cosine = rint(cosine);
        sine = rint(sine);
    }
    double across = view->mirrored ? -view->zoom : view->zoom;
    ScuViewMatrix m = {across * cosine, across * sine, -view->zoom * sine, view->zoom * cosine};
    m.x0 = view->width / 2.0 - m.xx * view->center_x - m.xy * view->center_y;
    m.y0 = view->height / 2.0 - m.yx * view->center_x - m.yy * view->center_y;
    return m;
}

static ScuViewMatrix invert(ScuViewMatrix m)
{
    double determinant = m.xx * m.yy - m.xy * m.yx;
    ScuViewMatrix inverse = {m.yy / determinant, -m.yx / determinant, -m.xy / determinant,
                             m.xx / determinant};
    inverse.x0 = -inverse.xx * m.x0 - inverse.xy * m.y0;
    inverse.y0 = -inverse.yx * m.x0 - inverse.yy * m.y0;
    return inverse;
}

static void apply(ScuViewMatrix m, double *x, double *y)
{
    double mapped_x = m.xx * *x + m.xy * *y + m.x0;
    *y = m.yx * *x + m.yy * *y + m.y0;
    *x = mapped_x;
}

ScuViewMatrix scu_view_matrix(const ScuView *view)
{
    ScuViewMatrix m = exact_matrix(view);
    if (m.xx == 0 || m.xy == 0) {
        m.x0 = floor(m.x0 + 0.5);
        m.y0 = floor(m.y0 + 0.5);
    }
    return m;
}

ScuViewMatrix scu_view_inverse(const ScuView *view)
{
    return invert(scu_view_matrix(view));
}

void scu_view_to_window(const ScuView *view, double *x, double *y)
{
    apply(scu_view_matrix(view), x, y);
}

void scu_view_to_canvas(const ScuView *view, double *x, double *y)
{
    apply(scu_view_inverse(view), x, y);
}

void scu_view_direction_to_canvas(const ScuView *view, double *x, double *y)
{
    apply(scu_view_inverse(
              &(ScuView){.zoom = 1, .rotation = view->rotation, .mirrored = view->mirrored}),
          x, y);
}

static int to_coordinate(double value)
{
    return (int)fmin(fmax(value, -SCU_MAX_COORDINATE), SCU_MAX_COORDINATE);
}

ScuRect scu_view_visible(const ScuView *view)
{
    ScuViewMatrix m = scu_view_inverse(view);
    double x = view->width / 2.0;
    double y = view->height / 2.0;
    double half_width = fabs(m.xx) * x + fabs(m.xy) * y;
    double half_height = fabs(m.yx) * x + fabs(m.yy) * y;
    apply(m, &x, &y);
    return scu_rect_from_edges(
        to_coordinate(floor(x - half_width)), to_coordinate(floor(y - half_height)),
        to_coordinate(ceil(x + half_width)), to_coordinate(ceil(y + half_height)));
}

int scu_view_coarseness(const ScuView *view)
{
    return MAX(ilogb(1 / fmax(view->zoom, SCU_MIN_ZOOM)), 0);
}

/* Moves the view so that what `before` had at a point of the window is there again. */
static void keep_in_place(ScuView *view, const ScuView *before, double x, double y)
{
    double was_x = x;
    double was_y = y;
    apply(invert(exact_matrix(before)), &was_x, &was_y);
    apply(invert(exact_matrix(view)), &x, &y);
    view->center_x += was_x - x;
    view->center_y += was_y - y;
}

void scu_view_pan(ScuView *view, double dx, double dy)
{
    double x = view->width / 2.0 - dx;
    double y = view->height / 2.0 - dy;
    apply(invert(exact_matrix(view)), &x, &y);
    view->center_x = x;
    view->center_y = y;
}

void scu_view_zoom_at(ScuView *view, double factor, double x, double y)
{
    ScuView before = *view;
    view->zoom = fmin(fmax(view->zoom * factor, SCU_MIN_ZOOM), SCU_MAX_ZOOM);
    keep_in_place(view, &before, x, y);
}

void scu_view_rotate_at(ScuView *view, double radians, double x, double y)
{
    ScuView before = *view;
    view->rotation = remainder(view->rotation + radians, 2 * G_PI);
    keep_in_place(view, &before, x, y);
}

void scu_view_mirror(ScuView *view)
{
    view->mirrored = !view->mirrored;
    view->rotation = -view->rotation;
}
