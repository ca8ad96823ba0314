/* StudioTopBar, for its .ui file: the title, the mark of a selection, and the drag of the colour.
 */
#include "panels/panel.h"

#include <math.h>

static const double DRAG_PIXELS = 14;

G_DECLARE_FINAL_TYPE(StudioTopBar, studio_top_bar, STUDIO, TOP_BAR, AdwBin)

struct _StudioTopBar {
    AdwBin parent;
    bool is_wired, dropping;
};

G_DEFINE_FINAL_TYPE(StudioTopBar, studio_top_bar, ADW_TYPE_BIN)

static void send_drop(StudioTopBar *self, GtkGestureDrag *drag, const char *phase)
{
    GtkWidget *button = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag));
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(button));
    GtkWidget *canvas = studio_find_widget(window, "canvas");
    ScuPoint start, offset, at = {0};
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    gtk_gesture_drag_get_offset(drag, &offset.x, &offset.y);
    gtk_widget_translate_coordinates(button, canvas, start.x + offset.x, start.y + offset.y, &at.x,
                                     &at.y);
    bool over_canvas =
        gtk_widget_pick(gtk_widget_get_parent(canvas), at.x, at.y, GTK_PICK_DEFAULT) == canvas;
    studio_panel_send(GTK_WIDGET(self), "drop",
                      scu_json_format("{'phase': %s, 'x': %f, 'y': %f, 'overCanvas': %i}", phase,
                                      at.x, at.y, over_canvas));
}

static void color_dragged(StudioTopBar *self, double dx, double dy, GtkGestureDrag *drag)
{
    self->dropping |= hypot(dx, dy) > DRAG_PIXELS;
    if (!self->dropping)
        return;
    gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
    send_drop(self, drag, "move");
}

static void color_dropped(StudioTopBar *self, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy,
                          GtkGestureDrag *drag)
{
    if (self->dropping)
        send_drop(self, drag, "end");
    self->dropping = false;
}

static void drop_cancelled(StudioTopBar *self)
{
    if (self->dropping)
        studio_panel_send(GTK_WIDGET(self), "drop", scu_json_format("{'phase': 'cancel'}"));
    self->dropping = false;
}

static void wire(StudioTopBar *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->is_wired = true;
    g_object_bind_property(gtk_widget_get_root(widget), "title",
                           studio_find_widget(widget, "title"), "label", G_BINDING_SYNC_CREATE);
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drag), GTK_PHASE_CAPTURE);
    studio_watch(drag, "drag-update", color_dragged, self);
    studio_watch(drag, "drag-end", color_dropped, self);
    studio_watch(drag, "cancel", drop_cancelled, self);
    gtk_widget_add_controller(studio_find_widget(widget, "color"), GTK_EVENT_CONTROLLER(drag));
}

static void panel_changed(GtkWidget *widget, json_object *description)
{
    if (!STUDIO_TOP_BAR(widget)->is_wired)
        wire(STUDIO_TOP_BAR(widget));
    studio_set_style(widget, "has-selection", scu_json_get_bool(description, "hasSelection"));
}

static void studio_top_bar_class_init(StudioTopBarClass *class)
{
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void studio_top_bar_init(StudioTopBar *self)
{
    studio_panel_watch(GTK_WIDGET(self), panel_changed);
}
