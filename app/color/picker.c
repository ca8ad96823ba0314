/* The picker of the Colours panel that has the widget's name. */
#include "color/marks.h"
#include "panels/thumbnail.h"

#include <math.h>

/* The marker hangs over the edge by about this much, and can be caught there. */
enum { MARKER_RADIUS = 10, ROOMY_SIDE = 244 };

G_DECLARE_FINAL_TYPE(StudioPicker, studio_picker, STUDIO, PICKER, GtkWidget)

struct _StudioPicker {
    GtkWidget parent;
    GtkWidget *picture;
    json_object *description;
    GtkAllocation area; /* of the picture */
    ScuPoint pressed;
};

G_DEFINE_FINAL_TYPE(StudioPicker, studio_picker, GTK_TYPE_WIDGET)

static void panel_changed(GtkWidget *widget, json_object *panel)
{
    StudioPicker *self = STUDIO_PICKER(widget);
    json_object *description = json_object_object_get(json_object_object_get(panel, "pickers"),
                                                      gtk_widget_get_name(widget));
    if (!description || json_object_equal(description, self->description))
        return;
    json_object_put(self->description);
    self->description = json_object_get(description);
    studio_name(widget, scu_json_get_text(description, "title"));
    studio_thumbnail_set(self->picture, json_object_object_get(description, "picture"));
    gtk_widget_queue_allocate(widget);
    gtk_widget_queue_draw(widget);
}

static void measure(GtkWidget *widget, G_GNUC_UNUSED GtkOrientation orientation,
                    G_GNUC_UNUSED int for_size, int *least, int *natural,
                    G_GNUC_UNUSED int *least_baseline, G_GNUC_UNUSED int *natural_baseline)
{
    *least = 0;
    *natural = g_str_equal(gtk_widget_get_name(widget), "ring") ? ROOMY_SIDE : 0;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    StudioPicker *self = STUDIO_PICKER(widget);
    int side =
        (int)(MIN(width, height) * scu_json_get_number(self->description, "diameter") / 2) * 2;
    self->area = side > 0 ? (GtkAllocation){(width - side) / 2, (height - side) / 2, side, side}
                          : (GtkAllocation){0, 0, width, height};
    gtk_widget_size_allocate(self->picture, &self->area, baseline);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioPicker *self = STUDIO_PICKER(widget);
    gtk_widget_snapshot_child(widget, self->picture, snapshot);
    json_object *markers = json_object_object_get(self->description, "markers");
    for (int i = 0, count = scu_json_length(markers); i < count; i++) {
        json_object *marker = json_object_array_get_idx(markers, i);
        int growth = i < count - 1 ? -3 : 3 * gtk_widget_has_visible_focus(widget);
        studio_draw_marker(snapshot,
                           self->area.x + self->area.width * scu_json_get_number(marker, "x"),
                           self->area.y + self->area.height * scu_json_get_number(marker, "y"),
                           MARKER_RADIUS + growth, json_object_object_get(marker, "color"));
    }
}

static gboolean contains(GtkWidget *widget, double x, double y)
{
    const double slack = 4;
    StudioPicker *self = STUDIO_PICKER(widget);
    double half_width = self->area.width / 2.0, half_height = self->area.height / 2.0;
    x = fabs(x - self->area.x - half_width);
    y = fabs(y - self->area.y - half_height);
    return scu_json_get_number(self->description, "diameter") > 0
               ? hypot(x, y) < half_width + slack
               : x < half_width + slack && y < half_height + slack;
}

static void send(StudioPicker *self, const char *request, double x, double y)
{
    studio_panel_send(GTK_WIDGET(self), request,
                      scu_json_format("{'picker': %s, 'x': %f, 'y': %f}",
                                      gtk_widget_get_name(GTK_WIDGET(self)), x, y));
}

static void dragged(StudioPicker *self, double dx, double dy)
{
    send(self, "pick", (self->pressed.x + dx - self->area.x) / self->area.width,
         (self->pressed.y + dy - self->area.y) / self->area.height);
}

static void pressed(StudioPicker *self, double x, double y, GtkGesture *gesture)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    self->pressed = (ScuPoint){x, y};
    dragged(self, 0, 0);
}

static gboolean key_pressed(StudioPicker *self, guint key)
{
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (across || down)
        send(self, "nudge", across, down);
    return across || down;
}

static void dispose(GObject *object)
{
    g_clear_pointer(&STUDIO_PICKER(object)->picture, gtk_widget_unparent);
    g_clear_pointer(&STUDIO_PICKER(object)->description, json_object_put);
    G_OBJECT_CLASS(studio_picker_parent_class)->dispose(object);
}

static void studio_picker_class_init(StudioPickerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    widget_class->snapshot = snapshot;
    widget_class->contains = contains;
    gtk_widget_class_set_css_name(widget_class, "picker");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void studio_picker_init(StudioPicker *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->picture = studio_thumbnail_new(-1, -1);
    g_object_set(self->picture, "can-target", FALSE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_set_parent(self->picture, widget);
    studio_on_drag(widget, G_CALLBACK(pressed), G_CALLBACK(dragged), NULL);
    studio_on_key(widget, G_CALLBACK(key_pressed));
    gtk_widget_set_focusable(widget, TRUE);
    studio_panel_watch(widget, panel_changed);
}
