#include "tools/overlay.h"

enum { REACH = 14, FINGER_REACH = 26 };

void studio_trace(cairo_t *cr, StudioView *view, const ScuPoint *points, int count, bool closed)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < count; i++) {
        ScuPoint point = studio_view_to_widget(view, points[i]);
        cairo_line_to(cr, point.x, point.y);
    }
    if (closed)
        cairo_close_path(cr);
}

void studio_trace_circle(cairo_t *cr, StudioView *view, ScuPoint center, double radius)
{
    ScuPoint middle = studio_view_to_widget(view, center);
    cairo_new_sub_path(cr);
    cairo_arc(cr, middle.x, middle.y, radius * studio_view_magnification(view), 0, 2 * G_PI);
}

void studio_draw_outline(cairo_t *cr)
{
    cairo_set_source_rgba(cr, 0, 0, 0, 0.45);
    cairo_set_line_width(cr, 2.5);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgba(cr, 1, 1, 1, 0.95);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

void studio_draw_dashes(cairo_t *cr)
{
    cairo_set_line_width(cr, 1.25);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgb(cr, 0.1, 0.1, 0.1);
    cairo_set_dash(cr, (double[]){5}, 1, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

void studio_draw_handle(cairo_t *cr, StudioView *view, ScuPoint at, StudioHandleStyle style)
{
    ScuPoint middle = studio_view_to_widget(view, at);
    double radius = style == STUDIO_HANDLE_SMALL ? 4.5 : 6.5;
    cairo_new_path(cr);
    cairo_arc(cr, middle.x, middle.y, radius + 1.5, 0, 2 * G_PI);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.3);
    cairo_fill(cr);
    cairo_arc(cr, middle.x, middle.y, radius - 0.5, 0, 2 * G_PI);
    if (style == STUDIO_HANDLE_TURN)
        cairo_set_source_rgb(cr, 0.18, 0.76, 0.49);
    else
        cairo_set_source_rgb(cr, 0.24, 0.52, 0.96);
    cairo_fill_preserve(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
}

int studio_find_handle(StudioView *view, const ScuPoint *handles, int count,
                       const StudioPointer *pointer)
{
    int nearest = -1;
    double least = pointer->device == STUDIO_FINGER ? FINGER_REACH : REACH;
    for (int i = 0; i < count; i++) {
        double distance = studio_distance(studio_view_to_widget(view, handles[i]), pointer->widget);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

ScuPoint studio_snap_direction(ScuPoint from, ScuPoint to)
{
    const double step = G_PI / 12;
    double angle = step * round(atan2(to.y - from.y, to.x - from.x) / step);
    double length = studio_distance(from, to);
    return (ScuPoint){from.x + length * cos(angle), from.y + length * sin(angle)};
}
