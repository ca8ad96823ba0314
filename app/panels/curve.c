/* The control for a curve through points. The studio decides what a press or a drag does to it. */
#include "panels/control.h"

enum { MARGIN = 8, REACH = 14, WIDTH = 272, HEIGHT = 190, GRID_CELLS = 4 };

/* From the curve's own square, in which y is up, to the widget. */
static cairo_matrix_t square_to_widget(GtkWidget *area)
{
    double width = gtk_widget_get_width(area), height = gtk_widget_get_height(area);
    return (cairo_matrix_t){.xx = MAX(width - 2 * MARGIN, 1),
                            .yy = -MAX(height - 2 * MARGIN, 1),
                            .x0 = MARGIN,
                            .y0 = height - MARGIN};
}

static ScuPoint place_of(GtkWidget *area, double x, double y)
{
    cairo_matrix_t matrix = square_to_widget(area);
    cairo_matrix_transform_point(&matrix, &x, &y);
    return (ScuPoint){x, y};
}

static ScuPoint place_in_list(GtkWidget *area, json_object *points, int index)
{
    double pair[2] = {0};
    scu_json_read_numbers(json_object_array_get_idx(points, index), pair, 2);
    return place_of(area, pair[0], pair[1]);
}

static void line_to(cairo_t *cr, ScuPoint place)
{
    cairo_line_to(cr, place.x, place.y);
}

static void draw_background(GtkWidget *area, cairo_t *cr, json_object *histogram)
{
    int bins = scu_json_length(histogram);
    line_to(cr, place_of(area, 0, 0));
    for (int i = 0; i < bins; i++)
        line_to(cr, place_of(area, i / (bins - 1.0),
                             json_object_get_double(json_object_array_get_idx(histogram, i))));
    line_to(cr, place_of(area, 1, 0));
    cairo_set_source_rgba(cr, 1, 1, 1, 0.16);
    cairo_fill(cr);

    for (int i = 0; i <= GRID_CELLS; i++) {
        double at = (double)i / GRID_CELLS;
        cairo_new_sub_path(cr);
        line_to(cr, place_of(area, at, 0));
        line_to(cr, place_of(area, at, 1));
        cairo_new_sub_path(cr);
        line_to(cr, place_of(area, 0, at));
        line_to(cr, place_of(area, 1, at));
    }
    cairo_set_source_rgba(cr, 1, 1, 1, 0.1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void draw(GtkDrawingArea *drawing_area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, G_GNUC_UNUSED void *data)
{
    GtkWidget *area = GTK_WIDGET(drawing_area);
    json_object *curve = json_object_object_get(studio_control_description(area), "value");
    json_object *line = json_object_object_get(curve, "line");
    json_object *points = json_object_object_get(curve, "points");
    draw_background(area, cr, json_object_object_get(curve, "histogram"));

    for (int i = 0; i < scu_json_length(line); i++)
        line_to(cr, place_in_list(area, line, i));
    cairo_set_source_rgb(cr, 0.45, 0.68, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);

    cairo_set_source_rgb(cr, 1, 1, 1);
    for (int i = 0; i < scu_json_length(points); i++) {
        ScuPoint at = place_in_list(area, points, i);
        cairo_arc(cr, at.x, at.y, i == scu_json_get_int(curve, "chosen") ? 6 : 4.5, 0, 2 * G_PI);
        cairo_fill(cr);
    }
}

static void send_pointer(GtkWidget *area, const char *phase, double x, double y)
{
    cairo_matrix_t matrix = square_to_widget(area);
    cairo_matrix_invert(&matrix);
    cairo_matrix_transform_point(&matrix, &x, &y);
    studio_control_send(area, scu_json_format("{%s: [%f, %f], 'reach': %f, 'held': true}", phase, x,
                                              y, REACH * matrix.xx));
}

static void pressed(GtkWidget *area, double x, double y, GtkGesture *gesture)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    send_pointer(area, "press", x, y);
}

static void dragged(GtkWidget *area, double dx, double dy, GtkGestureDrag *gesture)
{
    ScuPoint start = {0};
    gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
    send_pointer(area, "drag", start.x + dx, start.y + dy);
}

static void released(GtkWidget *area)
{
    studio_control_send(area, json_object_new_object());
}

static gboolean key_pressed(GtkWidget *area, guint key)
{
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (across == 0 && up == 0)
        return GDK_EVENT_PROPAGATE;
    studio_control_send(area, scu_json_format("{'arrow': [%d, %d]}", across, up));
    return GDK_EVENT_STOP;
}

static GtkWidget *make_curve(G_GNUC_UNUSED StudioControl *control, G_GNUC_UNUSED StudioLook look)
{
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", WIDTH, "content-height", HEIGHT,
                     "focusable", TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    gtk_widget_add_css_class(area, "curve");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, NULL, NULL);
    studio_on_drag(area, G_CALLBACK(pressed), G_CALLBACK(dragged), G_CALLBACK(released));
    studio_on_key(area, G_CALLBACK(key_pressed));
    return area;
}

static void show_curve(GtkWidget *area, G_GNUC_UNUSED StudioLook look, json_object *description)
{
    gtk_widget_set_tooltip_text(area, scu_json_get_text(description, "help"));
    gtk_widget_queue_draw(area);
}

const StudioControlKind studio_curve_kind = {"curve", make_curve, show_curve};
