/* The list of layers, whose rows can be clicked and dragged. */
#include "canvas/input.h"
#include "layers/layer-row.h"
#include "layers/row-list.h"

#include <math.h>

static const double START_PIXELS = 10, FINGER_REST_SECONDS = 0.3;
/* Within this of the list's end, it scrolls. */
static const double SCROLL_ZONE = 28;

G_DECLARE_FINAL_TYPE(StudioLayerList, studio_layer_list, STUDIO, LAYER_LIST, StudioRowList)

struct _StudioLayerList {
    StudioRowList parent;
    int clicked; /* 0 if the press was on no row, or on one of its buttons or its field */
    const char *clicked_part;
    int dragged; /* 0 if the press was on no row */
    guint32 pressed_at;
    double start_y, y;
    guint tick; /* 0 until the drag is under way */
};

G_DEFINE_FINAL_TYPE(StudioLayerList, studio_layer_list, studio_row_list_get_type())

/* --- Clicks. The list takes them, so that the gaps between rows and their indents count. --- */

/* The press decides: by the release, the pointer may have slipped or the rows have moved. */
static void pressed(StudioLayerList *self, G_GNUC_UNUSED int count, double x, double y)
{
    GtkWidget *under = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    bool is_ours =
        under && !studio_is_for_typing(under) && !gtk_widget_get_ancestor(under, GTK_TYPE_BUTTON);
    self->clicked = is_ours ? studio_row_list_id_at(&self->parent, y) : 0;
    self->clicked_part = is_ours ? studio_layer_row_part(under) : NULL;
}

static void released(StudioLayerList *self, int count, G_GNUC_UNUSED double x,
                     G_GNUC_UNUSED double y, GtkEventController *click)
{
    unsigned held = studio_read_modifiers(gtk_event_controller_get_current_event_state(click));
    if (self->clicked)
        studio_panel_send(GTK_WIDGET(self), "click",
                          scu_json_format("{'id': %d, 'part': %s, 'count': %d, 'held': %u}",
                                          self->clicked, self->clicked_part, count, held));
}

/* --- Drags --- */

static void aim(StudioLayerList *self)
{
    double y = CLAMP(self->y, 0, gtk_widget_get_height(GTK_WIDGET(self)));
    studio_panel_send(GTK_WIDGET(self), "drag",
                      scu_json_format("{'id': %d, 'at': %f}", self->dragged,
                                      studio_row_list_place(&self->parent, y)));
}

static gboolean scroll_near_ends(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                                 G_GNUC_UNUSED void *data)
{
    StudioLayerList *self = STUDIO_LAYER_LIST(widget);
    double past = fmin(self->y - SCROLL_ZONE, 0) +
                  fmax(self->y - gtk_widget_get_height(widget) + SCROLL_ZONE, 0);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(widget));
    if (past != 0) {
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + past / 3);
        aim(self);
    }
    return G_SOURCE_CONTINUE;
}

static void begin(StudioLayerList *self, double x, double y, GtkEventController *gesture)
{
    bool is_typing =
        studio_is_for_typing(gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT));
    self->dragged = is_typing ? 0 : studio_row_list_id_at(&self->parent, y);
    self->start_y = y;
    self->pressed_at = gtk_event_controller_get_current_event_time(gesture);
}

/* A finger that moves at once is scrolling. */
static void take_up(StudioLayerList *self, GtkGesture *gesture)
{
    GtkWidget *widget = GTK_WIDGET(self);
    guint32 now = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(gesture));
    if (gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)) &&
        now - self->pressed_at < 1000 * FINGER_REST_SECONDS) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    studio_panel_send(widget, "grab", scu_json_format("{'id': %d}", self->dragged));
    gtk_widget_set_cursor_from_name(widget, "grabbing");
    self->tick = gtk_widget_add_tick_callback(widget, scroll_near_ends, NULL, NULL);
}

static void update(StudioLayerList *self, double dx, double dy, GtkGesture *gesture)
{
    self->y = self->start_y + dy;
    if (!self->tick && self->dragged && hypot(dx, dy) > START_PIXELS)
        take_up(self, gesture);
    if (self->tick)
        aim(self);
}

static void cancel(StudioLayerList *self)
{
    studio_panel_send(GTK_WIDGET(self), "drag", NULL);
}

static void end(StudioLayerList *self)
{
    if (!self->tick)
        return;
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
    self->tick = 0;
    gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
    studio_panel_send(GTK_WIDGET(self), "drop", NULL);
}

static void studio_layer_list_class_init(StudioLayerListClass *class)
{
    STUDIO_ROW_LIST_CLASS(class)->orientation = GTK_ORIENTATION_VERTICAL;
    STUDIO_ROW_LIST_CLASS(class)->make_row = studio_layer_row_new;
    STUDIO_ROW_LIST_CLASS(class)->show_row = studio_layer_row_show;
}

static void studio_layer_list_init(StudioLayerList *self)
{
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    studio_watch(drag, "drag-begin", begin, self);
    studio_watch(drag, "drag-update", update, self);
    studio_watch(drag, "cancel", cancel, self);
    studio_watch(drag, "drag-end", end, self);
    gtk_widget_add_controller(GTK_WIDGET(self), drag);

    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    studio_watch(click, "pressed", pressed, self);
    studio_watch(click, "released", released, self);
    gtk_widget_add_controller(GTK_WIDGET(self), click);
}
