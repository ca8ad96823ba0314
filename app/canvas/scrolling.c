#include "canvas/input.h"

static const double PIXELS_A_NOTCH = 40;

typedef struct {
    GtkWidget *widget;
    StudioScrollFunc function;
    ScuPoint pointer;
    double pinch_scale;
} Reader;

static void pointer_moved(Reader *reader, double x, double y)
{
    reader->pointer = (ScuPoint){x, y};
}

static gboolean scrolled(GtkEventControllerScroll *scroll, double dx, double dy, Reader *reader)
{
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(scroll));
    bool in_pixels = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE;
    bool by_touchpad =
        in_pixels || gdk_device_get_source(gdk_event_get_device(event)) == GDK_SOURCE_TOUCHPAD;
    double scale = by_touchpad && !in_pixels ? PIXELS_A_NOTCH : 1;
    reader->function(reader->widget, &(ScuScroll){by_touchpad ? SCU_TOUCHPAD_SCROLL : SCU_WHEEL,
                                                  reader->pointer, dx * scale, dy * scale,
                                                  .held = studio_read_modifiers(
                                                      gdk_event_get_modifier_state(event))});
    return GDK_EVENT_STOP;
}

static gboolean touchpad_pinched(Reader *reader, GdkEvent *event)
{
    if (gdk_event_get_event_type(event) != GDK_TOUCHPAD_PINCH)
        return GDK_EVENT_PROPAGATE;
    GdkTouchpadGesturePhase phase = gdk_touchpad_event_get_gesture_phase(event);
    double scale = gdk_touchpad_event_get_pinch_scale(event);
    if (phase == GDK_TOUCHPAD_GESTURE_PHASE_UPDATE && reader->pinch_scale > 0) {
        ScuScroll pinch = {SCU_TOUCHPAD_PINCH, reader->pointer, .zoom = scale / reader->pinch_scale,
                           gdk_touchpad_event_get_pinch_angle_delta(event) * 180 / G_PI};
        gdk_touchpad_event_get_deltas(event, &pinch.dx, &pinch.dy);
        reader->function(reader->widget, &pinch);
    } else if (phase == GDK_TOUCHPAD_GESTURE_PHASE_END) {
        reader->function(reader->widget, &(ScuScroll){SCU_TOUCHPAD_END, reader->pointer});
    }
    reader->pinch_scale = scale;
    return GDK_EVENT_STOP;
}

void studio_read_scrolling(GtkWidget *widget, StudioScrollFunc function)
{
    Reader *reader = g_memdup2(&(Reader){widget, function}, sizeof *reader);
    g_object_weak_ref(G_OBJECT(widget), (GWeakNotify)(GCallback)g_free, reader);

    /* Scrolling and pinching come with no position of their own. */
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(pointer_moved), reader);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(pointer_moved), reader);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(scroll, "scroll", G_CALLBACK(scrolled), reader);
    gtk_widget_add_controller(widget, scroll);

    GtkEventController *pinch = gtk_event_controller_legacy_new();
    g_signal_connect_swapped(pinch, "event", G_CALLBACK(touchpad_pinched), reader);
    gtk_widget_add_controller(widget, pinch);
}
