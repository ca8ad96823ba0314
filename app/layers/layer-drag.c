#include "layers/layer-drag.h"

#include "layers/layer-row.h"

static const double START_PIXELS = 10, FINGER_REST_SECONDS = 0.3;
/* Within this of the list's end, it scrolls. */
static const double SCROLL_ZONE = 28;

typedef enum { ABOVE, BELOW, ONTO } Landing;
static const char *const landing_styles[] = {"drop-above", "drop-below", "drop-onto"};

typedef struct {
    Studio *studio;
    StudioLayerList *list;
    GtkWidget *view;
    ScuLayerId dragged; /* 0 if the press was on no row */
    gint64 pressed_at;
    ScuPoint start, now;
    guint tick; /* 0 until the drag is under way */
    GtkWidget *marked;
    ScuLayerId target;
    Landing landing;
} Drag;

static StudioLayerRow *row_at(Drag *drag, double y)
{
    int width = gtk_widget_get_width(drag->view);
    GtkWidget *under = gtk_widget_pick(drag->view, 0.7 * width, y, GTK_PICK_DEFAULT);
    if (under && STUDIO_IS_LAYER_ROW(gtk_widget_get_first_child(under)))
        under = gtk_widget_get_first_child(under); /* in the gap round a row */
    return under ? (void *)gtk_widget_get_ancestor(under, studio_layer_row_get_type()) : NULL;
}

static void unmark(Drag *drag)
{
    if (drag->marked)
        gtk_widget_remove_css_class(drag->marked, landing_styles[drag->landing]);
    g_clear_weak_pointer(&drag->marked);
    drag->target = 0;
}

static void aim(Drag *drag)
{
    double y = CLAMP(drag->now.y, 1, gtk_widget_get_height(drag->view) - 2);
    StudioLayerRow *row = row_at(drag, y);
    unmark(drag);
    if (!row || studio_layer_is_chosen(drag->studio, studio_layer_row_id(row)))
        return;
    double x = 0;
    gtk_widget_translate_coordinates(drag->view, GTK_WIDGET(row), 0, y, &x, &y);
    double share = y / gtk_widget_get_height(GTK_WIDGET(row));
    drag->landing = share < 0.33 ? ABOVE : share > 0.67 ? BELOW : ONTO;
    drag->target = studio_layer_row_id(row);
    g_set_weak_pointer(&drag->marked, GTK_WIDGET(row));
    gtk_widget_add_css_class(drag->marked, landing_styles[drag->landing]);
}

static gboolean scroll_near_ends(GtkWidget *view, G_GNUC_UNUSED GdkFrameClock *clock, void *data)
{
    Drag *drag = data;
    double past = fmin(drag->now.y - SCROLL_ZONE, 0) +
                  fmax(drag->now.y - gtk_widget_get_height(view) + SCROLL_ZONE, 0);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    if (past != 0) {
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + past / 3);
        aim(drag);
    }
    return G_SOURCE_CONTINUE;
}

static void begin(Drag *drag, double x, double y)
{
    StudioLayerRow *row = row_at(drag, y);
    drag->dragged = row ? studio_layer_row_id(row) : 0;
    drag->start = (ScuPoint){x, y};
    drag->pressed_at = g_get_monotonic_time();
}

static void update(Drag *drag, double dx, double dy, GtkGesture *gesture)
{
    drag->now = (ScuPoint){drag->start.x + dx, drag->start.y + dy};
    if (!drag->tick && drag->dragged && hypot(dx, dy) > START_PIXELS) {
        bool by_finger = gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture));
        if (by_finger &&
            g_get_monotonic_time() - drag->pressed_at < FINGER_REST_SECONDS * G_USEC_PER_SEC) {
            gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
            return;
        }
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
        if (!studio_layer_is_chosen(drag->studio, drag->dragged))
            studio_layer_list_click(drag->list, drag->dragged, false, 0);
        gtk_widget_set_cursor_from_name(drag->view, "grabbing");
        drag->tick = gtk_widget_add_tick_callback(drag->view, scroll_near_ends, drag, NULL);
    }
    if (drag->tick)
        aim(drag);
}

static void drop(Drag *drag, const ScuLayer *target)
{
    Studio *studio = drag->studio;
    json_object *layers = studio_layer_is_chosen(studio, drag->dragged)
                              ? studio_chosen_layers(studio)
                              : studio_json("[%u]", drag->dragged);
    bool is_group = scu_layer_kind(target) == SCU_LAYER_GROUP;
    if (drag->landing == ONTO && !is_group) {
        json_object_array_add(layers, json_object_new_int64(drag->target));
        studio_run(studio, "{'op': 'layer.group', 'layers': %p}", layers);
        return;
    }
    /* Just under an open group's row is the top of its inside. */
    bool is_open =
        scu_layer_child_count(target) > 0 && !studio_layer_list_is_folded(drag->list, drag->target);
    const char *place = drag->landing == ABOVE             ? "above"
                        : drag->landing == ONTO || is_open ? "into"
                                                           : "below";
    studio_run(studio, "{'op': 'layer.move', 'layers': %p, %s: %u}", layers, place, drag->target);
}

static void end(Drag *drag)
{
    if (!drag->tick)
        return;
    gtk_widget_remove_tick_callback(drag->view, drag->tick);
    drag->tick = 0;
    gtk_widget_set_cursor(drag->view, NULL);
    const ScuLayer *target = studio_layer_list_layer(drag->list, drag->target);
    if (target)
        drop(drag, target);
    unmark(drag);
}

void studio_let_layers_be_dragged(GtkWidget *list_view, Studio *studio, StudioLayerList *list)
{
    Drag *drag = g_memdup2(&(Drag){studio, list, list_view}, sizeof *drag);
    GtkGesture *gesture = gtk_gesture_drag_new();
    g_object_set_data_full(G_OBJECT(gesture), "drag", drag, g_free);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(gesture), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(gesture, "drag-begin", G_CALLBACK(begin), drag);
    g_signal_connect_swapped(gesture, "drag-update", G_CALLBACK(update), drag);
    g_signal_connect_swapped(gesture, "cancel", G_CALLBACK(unmark), drag);
    g_signal_connect_swapped(gesture, "drag-end", G_CALLBACK(end), drag);
    gtk_widget_add_controller(list_view, GTK_EVENT_CONTROLLER(gesture));
}
