#include "canvas/wheel.h"

static const double ZOOM_A_NOTCH = 1.2, TURN_A_NOTCH = G_PI / 24, PIXELS_A_NOTCH = 40;

typedef struct {
    Studio *studio;
    ScuPoint pointer;
    double pinch_scale;
} Wheel;

static void pointer_moved(Wheel *wheel, double x, double y)
{
    wheel->pointer = (ScuPoint){x, y};
}

static gboolean scrolled(GtkEventControllerScroll *scroll, double dx, double dy, Wheel *wheel)
{
    StudioView *view = wheel->studio->view;
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(scroll));
    GdkModifierType keys = gdk_event_get_modifier_state(event);
    bool in_pixels = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE;
    bool by_touchpad =
        in_pixels || gdk_device_get_source(gdk_event_get_device(event)) == GDK_SOURCE_TOUCHPAD;
    if (in_pixels) {
        dx /= PIXELS_A_NOTCH;
        dy /= PIXELS_A_NOTCH;
    }
    if (keys & GDK_SHIFT_MASK)
        studio_view_pinch(view, wheel->pointer, 1, (dx + dy) * TURN_A_NOTCH);
    else if (keys & GDK_CONTROL_MASK || (!by_touchpad && dx == 0))
        studio_view_pinch(view, wheel->pointer, pow(ZOOM_A_NOTCH, -dy), 0);
    else
        studio_view_pan(view, -dx * PIXELS_A_NOTCH, -dy * PIXELS_A_NOTCH);
    return GDK_EVENT_STOP;
}

static gboolean touchpad_pinched(Wheel *wheel, GdkEvent *event)
{
    if (gdk_event_get_event_type(event) != GDK_TOUCHPAD_PINCH)
        return GDK_EVENT_PROPAGATE;
    Studio *studio = wheel->studio;
    GdkTouchpadGesturePhase phase = gdk_touchpad_event_get_gesture_phase(event);
    double scale = gdk_touchpad_event_get_pinch_scale(event), dx = 0, dy = 0;
    if (phase == GDK_TOUCHPAD_GESTURE_PHASE_UPDATE && wheel->pinch_scale > 0) {
        bool rotates = studio_settings_flag(studio->settings, "pinch-rotates");
        gdk_touchpad_event_get_deltas(event, &dx, &dy);
        studio_view_pan(studio->view, dx, dy);
        studio_view_pinch(studio->view, wheel->pointer, scale / wheel->pinch_scale,
                          rotates ? gdk_touchpad_event_get_pinch_angle_delta(event) : 0);
    } else if (phase == GDK_TOUCHPAD_GESTURE_PHASE_END) {
        studio_view_settle(studio->view, wheel->pointer);
    }
    wheel->pinch_scale = scale;
    return GDK_EVENT_STOP;
}

void studio_add_wheel(GtkWidget *canvas, Studio *studio)
{
    Wheel *wheel = g_new0(Wheel, 1);
    wheel->studio = studio;
    g_object_set_data_full(G_OBJECT(canvas), "wheel", wheel, g_free);

    /* Scrolling and pinching come with no position of their own. */
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(pointer_moved), wheel);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(pointer_moved), wheel);
    gtk_widget_add_controller(canvas, motion);

    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(scroll, "scroll", G_CALLBACK(scrolled), wheel);
    gtk_widget_add_controller(canvas, scroll);

    GtkEventController *pinch = gtk_event_controller_legacy_new();
    g_signal_connect_swapped(pinch, "event", G_CALLBACK(touchpad_pinched), wheel);
    gtk_widget_add_controller(canvas, pinch);
}
