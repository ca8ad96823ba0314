/* StudioSideSlider, for the side bar's .ui file: an upright slider for the control of its name.
 *
 * It never jumps under the pen: a drag moves it from where it was, and the farther to the side the
 * pen goes, the finer. Only a tap away from the knob puts it there. */
#include "panels/panel.h"

#include <math.h>

static const double KNOB = 16, TAP_PIXELS = 3, PIXELS_TO_HALVE = 40;

G_DECLARE_FINAL_TYPE(StudioSideSlider, studio_side_slider, STUDIO, SIDE_SLIDER, GtkWidget)

struct _StudioSideSlider {
    GtkWidget parent;
    double position;
    double pressed_y, last_dy;
    bool held, moved;
};

G_DEFINE_FINAL_TYPE(StudioSideSlider, studio_side_slider, GTK_TYPE_WIDGET)

static double travel(void *slider)
{
    return gtk_widget_get_height(slider) - KNOB;
}

static void move_to(StudioSideSlider *self, double position)
{
    self->position = CLAMP(position, 0, 1);
    studio_panel_send(GTK_WIDGET(self), gtk_widget_get_name(GTK_WIDGET(self)),
                      scu_json_format("{'position': %f}", self->position));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void pressed(StudioSideSlider *self, G_GNUC_UNUSED double x, double y)
{
    self->pressed_y = y;
    self->last_dy = 0;
    self->held = true;
    self->moved = false;
}

static void dragged(StudioSideSlider *self, double dx, double dy)
{
    double fineness = 1 + fmax(fabs(dx) - KNOB, 0) / PIXELS_TO_HALVE;
    self->moved |= hypot(dx, dy) > TAP_PIXELS;
    if (dy != self->last_dy)
        move_to(self, self->position - (dy - self->last_dy) / travel(self) / fineness);
    self->last_dy = dy;
}

static void released(StudioSideSlider *self)
{
    double tapped = 1 - (self->pressed_y - KNOB / 2) / travel(self);
    self->held = false;
    if (!self->moved && fabs(tapped - self->position) * travel(self) > KNOB)
        move_to(self, tapped);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean key_pressed(GtkWidget *widget, guint key)
{
    int steps = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (steps)
        studio_panel_send(widget, gtk_widget_get_name(widget),
                          scu_json_format("{'steps': %d}", steps));
    return steps != 0;
}

static void panel_changed(GtkWidget *widget, G_GNUC_UNUSED json_object *description)
{
    json_object *control = studio_panel_control(widget, gtk_widget_get_name(widget));
    if (!STUDIO_SIDE_SLIDER(widget)->held)
        STUDIO_SIDE_SLIDER(widget)->position = scu_json_get_number(control, "position");
    gtk_widget_set_tooltip_text(widget, scu_json_get_text(control, "title"));
    studio_name(widget, scu_json_get_text(control, "title"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                   scu_json_get_text(control, "text"), -1);
    gtk_widget_queue_draw(widget);
}

static void draw_bar(GtkSnapshot *snapshot, double y, double width, double height, GdkRGBA color)
{
    GskRoundedRect outline;
    graphene_rect_t area = GRAPHENE_RECT_INIT(0, (float)round(y), (float)width, (float)height);
    gtk_snapshot_push_rounded_clip(
        snapshot, gsk_rounded_rect_init_from_rect(&outline, &area, (float)fmin(7, height / 2)));
    gtk_snapshot_append_color(snapshot, &color, &area);
    gtk_snapshot_pop(snapshot);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioSideSlider *self = STUDIO_SIDE_SLIDER(widget);
    double width = gtk_widget_get_width(widget), knob = (1 - self->position) * travel(self);
    draw_bar(snapshot, knob, width, gtk_widget_get_height(widget) - knob, (GdkRGBA){1, 1, 1, 0.1F});
    json_object *marks =
        json_object_object_get(json_object_object_get(studio_panel_description(widget), "marks"),
                               gtk_widget_get_name(widget));
    for (int i = 0; i < scu_json_length(marks); i++) {
        double mark = json_object_get_double(json_object_array_get_idx(marks, i));
        draw_bar(snapshot, (1 - mark) * travel(self) + KNOB / 2 - 1, width, 2,
                 (GdkRGBA){0.45F, 0.66F, 1, 1});
    }
    draw_bar(snapshot, knob, width, KNOB,
             self->held ? (GdkRGBA){1, 1, 1, 1} : (GdkRGBA){0.73F, 0.73F, 0.74F, 1});
}

static void studio_side_slider_class_init(StudioSideSliderClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "sideslider");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void studio_side_slider_init(StudioSideSlider *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_set_focusable(widget, TRUE);
    studio_panel_watch(widget, panel_changed);
    studio_on_drag(widget, G_CALLBACK(pressed), G_CALLBACK(dragged), G_CALLBACK(released));
    studio_on_key(widget, G_CALLBACK(key_pressed));
}
