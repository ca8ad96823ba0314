#include "interact/core/viewport.h"

#include <math.h>

static const double ANGLE_SNAP = 4 * G_PI / 180, ZOOM_SNAP = 0.04;

struct ScuViewport {
    ScuLoop *loop;
    ScuView view;
    double scale;
    bool fitted;
    int canvas_width, canvas_height;
    double top, right, bottom, left;
};

static void fit_between_margins(ScuViewport *self)
{
    ScuView *view = &self->view;
    double width = MAX(view->width - self->scale * (self->left + self->right), 1);
    double height = MAX(view->height - self->scale * (self->top + self->bottom), 1);
    double zoom = fmin(width / self->canvas_width, height / self->canvas_height);
    /* A small picture is enlarged by whole steps, which keep its pixels even. */
    view->zoom = CLAMP(zoom > 1 ? floor(zoom) : zoom, SCU_MIN_ZOOM, SCU_MAX_ZOOM);
    view->rotation = 0;
    view->center_x = self->canvas_width / 2.0;
    view->center_y = self->canvas_height / 2.0;
    scu_view_pan(view, self->scale * (self->left - self->right) / 2.0,
                 self->scale * (self->top - self->bottom) / 2.0);
}

static void update(ScuViewport *self)
{
    ScuView *view = &self->view;
    if (self->fitted)
        fit_between_margins(self);
    /* Some of the canvas always stays in sight. */
    double reach = 0.45 * MIN(view->width, view->height) / view->zoom;
    view->center_x = CLAMP(view->center_x, -reach, self->canvas_width + reach);
    view->center_y = CLAMP(view->center_y, -reach, self->canvas_height + reach);
    scu_loop_emit(self->loop, SCU_EVENT_VIEW);
}

static void moved(ScuViewport *self)
{
    self->fitted = false;
    update(self);
}

void scu_viewport_resize(ScuViewport *self, double width, double height, double scale)
{
    int columns = MAX((int)lround(width * scale), 1), rows = MAX((int)lround(height * scale), 1);
    if (columns == self->view.width && rows == self->view.height && scale == self->scale)
        return;
    self->view.width = columns;
    self->view.height = rows;
    self->scale = scale;
    update(self);
}

void scu_viewport_set_canvas_size(ScuViewport *self, int width, int height)
{
    if (width == self->canvas_width && height == self->canvas_height)
        return;
    self->canvas_width = width;
    self->canvas_height = height;
    scu_viewport_fit(self);
}

void scu_viewport_set_margins(ScuViewport *self, double top, double right, double bottom,
                              double left)
{
    if (top == self->top && right == self->right && bottom == self->bottom && left == self->left)
        return;
    self->top = top;
    self->right = right;
    self->bottom = bottom;
    self->left = left;
    update(self);
}

const ScuView *scu_viewport_get(ScuViewport *self)
{
    return &self->view;
}

void scu_viewport_restore(ScuViewport *self, const ScuView *earlier)
{
    if (!isfinite(earlier->zoom + earlier->rotation + earlier->center_x + earlier->center_y))
        return;
    ScuView view = *earlier;
    view.width = self->view.width;
    view.height = self->view.height;
    view.zoom = CLAMP(view.zoom, SCU_MIN_ZOOM, SCU_MAX_ZOOM);
    self->view = view;
    moved(self);
}

void scu_viewport_fit(ScuViewport *self)
{
    self->fitted = true;
    update(self);
}

bool scu_viewport_is_fitted(ScuViewport *self)
{
    return self->fitted;
}

void scu_viewport_pan(ScuViewport *self, double dx, double dy)
{
    scu_view_pan(&self->view, dx * self->scale, dy * self->scale);
    moved(self);
}

void scu_viewport_pinch(ScuViewport *self, ScuPoint pivot, double factor, double turn)
{
    scu_view_zoom_at(&self->view, factor, pivot.x * self->scale, pivot.y * self->scale);
    scu_view_rotate_at(&self->view, turn, pivot.x * self->scale, pivot.y * self->scale);
    moved(self);
}

void scu_viewport_settle(ScuViewport *self, ScuPoint pivot)
{
    double askew = remainder(self->view.rotation, G_PI_2);
    bool near_actual_size = fabs(self->view.zoom - 1) < ZOOM_SNAP;
    scu_viewport_pinch(self, pivot, near_actual_size ? 1 / self->view.zoom : 1,
                       fabs(askew) < ANGLE_SNAP ? -askew : 0);
    if (near_actual_size) {
        self->view.zoom = 1; /* to the last bit */
        update(self);
    }
}

void scu_viewport_mirror(ScuViewport *self)
{
    scu_view_mirror(&self->view);
    update(self);
}

ScuPoint scu_viewport_middle(ScuViewport *self)
{
    return (ScuPoint){self->view.width / 2.0 / self->scale, self->view.height / 2.0 / self->scale};
}

ScuPoint scu_viewport_to_canvas(ScuViewport *self, ScuPoint widget)
{
    ScuPoint point = {widget.x * self->scale, widget.y * self->scale};
    scu_view_to_canvas(&self->view, &point.x, &point.y);
    return point;
}

ScuPoint scu_viewport_to_widget(ScuViewport *self, ScuPoint canvas)
{
    scu_view_to_window(&self->view, &canvas.x, &canvas.y);
    return (ScuPoint){canvas.x / self->scale, canvas.y / self->scale};
}

double scu_viewport_magnification(ScuViewport *self)
{
    return self->view.zoom / self->scale;
}

ScuViewport *scu_viewport_new(ScuLoop *loop)
{
    ScuViewport *self = g_new(ScuViewport, 1);
    *self = (ScuViewport){loop,           {1, 1, .zoom = 1}, .scale = 1,
                          .fitted = true, .canvas_width = 1, .canvas_height = 1};
    return self;
}
