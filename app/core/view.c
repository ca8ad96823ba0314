#include "core/view.h"

#include <math.h>

static const double ANGLE_SNAP = 4 * G_PI / 180, ZOOM_SNAP = 0.04;

struct _StudioView {
    GObject parent;
    ScuView view;
    int scale;
    bool fitted;
    int canvas_width, canvas_height;
    int top, right, bottom, left;
};

G_DEFINE_FINAL_TYPE(StudioView, studio_view, G_TYPE_OBJECT)

static guint changed_signal;

double studio_distance(ScuPoint a, ScuPoint b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static void fit_between_margins(StudioView *self)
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

static void update(StudioView *self)
{
    ScuView *view = &self->view;
    if (self->fitted)
        fit_between_margins(self);
    /* Some of the canvas always stays in sight. */
    double reach = 0.45 * MIN(view->width, view->height) / view->zoom;
    view->center_x = CLAMP(view->center_x, -reach, self->canvas_width + reach);
    view->center_y = CLAMP(view->center_y, -reach, self->canvas_height + reach);
    g_signal_emit(self, changed_signal, 0);
}

static void moved(StudioView *self)
{
    self->fitted = false;
    update(self);
}

void studio_view_set_viewport(StudioView *self, int width, int height, int scale)
{
    width = MAX(width, 1) * scale;
    height = MAX(height, 1) * scale;
    if (width == self->view.width && height == self->view.height && scale == self->scale)
        return;
    self->view.width = width;
    self->view.height = height;
    self->scale = scale;
    update(self);
}

void studio_view_set_canvas_size(StudioView *self, int width, int height)
{
    if (width == self->canvas_width && height == self->canvas_height)
        return;
    self->canvas_width = width;
    self->canvas_height = height;
    studio_view_fit(self);
}

void studio_view_set_margins(StudioView *self, int top, int right, int bottom, int left)
{
    self->top = top;
    self->right = right;
    self->bottom = bottom;
    self->left = left;
    update(self);
}

const ScuView *studio_view_get(StudioView *self)
{
    return &self->view;
}

void studio_view_restore(StudioView *self, const ScuView *earlier)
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

void studio_view_fit(StudioView *self)
{
    self->fitted = true;
    update(self);
}

bool studio_view_is_fitted(StudioView *self)
{
    return self->fitted;
}

void studio_view_pan(StudioView *self, double dx, double dy)
{
    scu_view_pan(&self->view, dx * self->scale, dy * self->scale);
    moved(self);
}

void studio_view_pinch(StudioView *self, ScuPoint pivot, double factor, double turn)
{
    scu_view_zoom_at(&self->view, factor, pivot.x * self->scale, pivot.y * self->scale);
    scu_view_rotate_at(&self->view, turn, pivot.x * self->scale, pivot.y * self->scale);
    moved(self);
}

void studio_view_settle(StudioView *self, ScuPoint pivot)
{
    double askew = remainder(self->view.rotation, G_PI_2);
    bool near_actual_size = fabs(self->view.zoom - 1) < ZOOM_SNAP;
    studio_view_pinch(self, pivot, near_actual_size ? 1 / self->view.zoom : 1,
                      fabs(askew) < ANGLE_SNAP ? -askew : 0);
    if (near_actual_size) {
        self->view.zoom = 1; /* to the last bit */
        update(self);
    }
}

void studio_view_mirror(StudioView *self)
{
    scu_view_mirror(&self->view);
    update(self);
}

ScuPoint studio_view_middle(StudioView *self)
{
    return (ScuPoint){self->view.width / 2.0 / self->scale, self->view.height / 2.0 / self->scale};
}

ScuPoint studio_view_to_canvas(StudioView *self, ScuPoint widget)
{
    ScuPoint point = {widget.x * self->scale, widget.y * self->scale};
    scu_view_to_canvas(&self->view, &point.x, &point.y);
    return point;
}

ScuPoint studio_view_to_widget(StudioView *self, ScuPoint canvas)
{
    scu_view_to_window(&self->view, &canvas.x, &canvas.y);
    return (ScuPoint){canvas.x / self->scale, canvas.y / self->scale};
}

double studio_view_magnification(StudioView *self)
{
    return self->view.zoom / self->scale;
}

static void studio_view_class_init(StudioViewClass *class)
{
    changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void studio_view_init(StudioView *self)
{
    self->view.width = self->view.height = self->scale = 1;
    self->canvas_width = self->canvas_height = 1;
    studio_view_fit(self);
}

StudioView *studio_view_new(void)
{
    return g_object_new(studio_view_get_type(), NULL);
}
