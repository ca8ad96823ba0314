#include "widgets/curve.h"

#include <scumble/edit.h>

enum { MARGIN = 8, REACH = 14, MOST_ADDED = 16 };
static const double LEAST_GAP = 0.01;

G_DECLARE_FINAL_TYPE(StudioCurve, studio_curve, STUDIO, CURVE, GtkWidget)

struct _StudioCurve {
    GtkWidget parent;
    StudioCurveKind kind;
    StudioCurvePoints curve;
    const double *histogram;
    int held; /* the point that was last pressed, which the keys move too */
    bool dragging;
    ScuPoint pressed;
};

G_DEFINE_FINAL_TYPE(StudioCurve, studio_curve, GTK_TYPE_WIDGET)

static ScuPoint inner_size(StudioCurve *self)
{
    return (ScuPoint){gtk_widget_get_width(GTK_WIDGET(self)) - 2 * MARGIN,
                      gtk_widget_get_height(GTK_WIDGET(self)) - 2 * MARGIN};
}

static ScuPoint to_widget(StudioCurve *self, ScuPoint point)
{
    ScuPoint size = inner_size(self);
    return (ScuPoint){MARGIN + point.x * size.x, MARGIN + (1 - point.y) * size.y};
}

static ScuPoint from_widget(StudioCurve *self, double x, double y)
{
    ScuPoint size = inner_size(self);
    return (ScuPoint){(x - MARGIN) / size.x, 1 - (y - MARGIN) / size.y};
}

static void line_to(StudioCurve *self, cairo_t *cr, double x, double y)
{
    ScuPoint point = to_widget(self, (ScuPoint){x, y});
    cairo_line_to(cr, point.x, point.y);
}

static void trace_curve(StudioCurve *self, cairo_t *cr)
{
    enum { PIECES = 96 };
    const StudioCurvePoints *curve = &self->curve;
    for (int i = 0; self->kind == STUDIO_CURVE_SMOOTH && i <= PIECES; i++)
        line_to(self, cr, (double)i / PIECES,
                scu_curve_value(&curve->points[0].x, curve->count, (double)i / PIECES));
    for (int i = 0; self->kind != STUDIO_CURVE_SMOOTH && i < curve->count; i++)
        line_to(self, cr, curve->points[i].x, curve->points[i].y);
}

/* Square roots, or a flat background would dwarf all else. */
static void draw_histogram(StudioCurve *self, cairo_t *cr)
{
    double tallest = 0;
    for (int i = 0; self->histogram && i < STUDIO_HISTOGRAM_BINS; i++)
        tallest = fmax(tallest, self->histogram[i]);
    if (tallest == 0)
        return;
    line_to(self, cr, 0, 0);
    for (int i = 0; i < STUDIO_HISTOGRAM_BINS; i++)
        line_to(self, cr, i / (STUDIO_HISTOGRAM_BINS - 1.0), sqrt(self->histogram[i] / tallest));
    line_to(self, cr, 1, 0);
    cairo_set_source_rgba(cr, 1, 1, 1, 0.16);
    cairo_fill(cr);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioCurve *self = STUDIO_CURVE(widget);
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget),
                                                                gtk_widget_get_height(widget)));
    draw_histogram(self, cr);
    for (int i = 0; i <= 4; i++) {
        cairo_new_sub_path(cr);
        line_to(self, cr, i / 4.0, 0);
        line_to(self, cr, i / 4.0, 1);
        cairo_new_sub_path(cr);
        line_to(self, cr, 0, i / 4.0);
        line_to(self, cr, 1, i / 4.0);
    }
    cairo_set_source_rgba(cr, 1, 1, 1, 0.1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);

    trace_curve(self, cr);
    cairo_set_source_rgb(cr, 0.45, 0.68, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
    for (int i = 0; i < self->curve.count; i++) {
        ScuPoint point = to_widget(self, self->curve.points[i]);
        bool stands_out =
            i == self->held && (self->dragging || gtk_widget_has_visible_focus(widget));
        cairo_arc(cr, point.x, point.y, stands_out ? 6.5 : 4.5, 0, 2 * G_PI);
        cairo_set_source_rgb(cr, 1, 1, 1);
        cairo_fill(cr);
    }
    cairo_destroy(cr);
}

static void changed(StudioCurve *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "changed");
}

static void move_held(StudioCurve *self, ScuPoint to)
{
    ScuPoint *points = self->curve.points, *point = &points[self->held];
    double least = self->held > 0 ? point[-1].x + LEAST_GAP : 0;
    double most = self->held < self->curve.count - 1 ? point[1].x - LEAST_GAP : 1;
    if (self->kind != STUDIO_CURVE_POSTS && least <= most)
        point->x = CLAMP(to.x, least, most);
    point->y = CLAMP(to.y, 0, 1);
    changed(self);
}

static void dragged(StudioCurve *self, double dx, double dy)
{
    const double out_of_box = 0.25;
    ScuPoint to = from_widget(self, self->pressed.x + dx, self->pressed.y + dy);
    StudioCurvePoints *curve = &self->curve;
    if (!self->dragging)
        return;
    if (fabs(to.y - 0.5) < 0.5 + out_of_box || self->kind == STUDIO_CURVE_POSTS ||
        self->held == 0 || self->held == curve->count - 1) {
        move_held(self, to);
        return;
    }
    ScuPoint *point = &curve->points[self->held];
    memmove(point, point + 1, (--curve->count - self->held) * sizeof *point);
    self->dragging = false;
    changed(self);
}

static void pressed(StudioCurve *self, double x, double y, GtkGesture *gesture)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    StudioCurvePoints *curve = &self->curve;
    ScuPoint at = from_widget(self, x, y);
    int nearest = 0, after = 0;
    for (int i = 0; i < curve->count; i++) {
        nearest =
            fabs(curve->points[i].x - at.x) < fabs(curve->points[nearest].x - at.x) ? i : nearest;
        after += curve->points[i].x < at.x;
    }
    bool adds = self->kind != STUDIO_CURVE_POSTS && curve->count < MOST_ADDED &&
                fabs(to_widget(self, curve->points[nearest]).x - x) > REACH;
    if (adds) {
        ScuPoint *point = &curve->points[after];
        memmove(point + 1, point, (curve->count++ - after) * sizeof *point);
        point->x = CLAMP(at.x, 0, 1);
    }
    self->held = adds ? after : nearest;
    self->dragging = true;
    self->pressed = (ScuPoint){x, y};
    move_held(self, at);
}

static void released(StudioCurve *self)
{
    self->dragging = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean key_pressed(StudioCurve *self, guint key)
{
    const double step = 0.02;
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (across == 0 && up == 0)
        return GDK_EVENT_PROPAGATE;
    self->held = CLAMP(self->held + across, 0, self->curve.count - 1);
    ScuPoint point = self->curve.points[self->held];
    move_held(self, (ScuPoint){point.x, point.y + up * step});
    return GDK_EVENT_STOP;
}

const StudioCurvePoints *studio_curve_points(GtkWidget *curve)
{
    return &STUDIO_CURVE(curve)->curve;
}

void studio_curve_set_points(GtkWidget *curve, const StudioCurvePoints *points)
{
    STUDIO_CURVE(curve)->curve = *points;
    STUDIO_CURVE(curve)->held = 0;
    released(STUDIO_CURVE(curve));
}

void studio_curve_set_histogram(GtkWidget *curve, const double shares[STUDIO_HISTOGRAM_BINS])
{
    STUDIO_CURVE(curve)->histogram = shares;
    gtk_widget_queue_draw(curve);
}

static void studio_curve_class_init(StudioCurveClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
    g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void studio_curve_init(StudioCurve *self)
{
    self->curve = (StudioCurvePoints){2, {{0, 0}, {1, 1}}};
    gtk_widget_add_css_class(GTK_WIDGET(self), "curve");
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    GtkGesture *drag = gtk_gesture_drag_new();
    studio_watch(drag, "drag-begin", pressed, self);
    studio_watch(drag, "drag-update", dragged, self);
    studio_watch(drag, "drag-end", released, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    studio_watch(keys, "key-pressed", key_pressed, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

GtkWidget *studio_curve_new(const char *name, StudioCurveKind kind, int width, int height)
{
    StudioCurve *self = g_object_new(studio_curve_get_type(), "width-request", width,
                                     "height-request", height, NULL);
    self->kind = kind;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return GTK_WIDGET(self);
}

GtkWidget *studio_pressure_curve_new(const double levels[5], int width, int height)
{
    GtkWidget *curve = studio_curve_new(_("Pressure Curve"), STUDIO_CURVE_POSTS, width, height);
    studio_pressure_curve_set(curve, levels);
    return curve;
}

void studio_pressure_curve_get(GtkWidget *curve, double levels[5])
{
    for (int i = 0; i < 5; i++)
        levels[i] = studio_curve_points(curve)->points[i].y;
}

void studio_pressure_curve_set(GtkWidget *curve, const double levels[5])
{
    StudioCurvePoints points = {5};
    for (int i = 0; i < 5; i++)
        points.points[i] = (ScuPoint){i / 4.0, levels[i]};
    studio_curve_set_points(curve, &points);
}
