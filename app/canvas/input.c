/* GDK's events, made into the studio's. Each backend gets some things wrong:
 *
 * On X11 the pen and the mouse are one pointer, and only pressure tells their samples apart.
 *
 * On Wayland a pen's buttons are never in the modifier mask, and its events carry the time of the
 * frame before. Until GTK 4.12 the pen's two buttons are swapped, as are the mouse's in the mask.
 */
#include "canvas/input.h"

#include "canvas/pixel-grid.h"

#include <math.h>

/* What a tilt of 1 is. X11's drivers report whole degrees from -64 to 63. */
static const double WAYLAND_TILT_DEGREES = 90, X11_TILT_DEGREES = 64;
/* For a pen that senses none. */
static const double STEADY_PRESSURE = 0.75;
/* A pen that is moving reports far more often than this. */
static const double SILENCE_SECONDS = 0.05;

enum { SIDE_BUTTONS = SCU_HELD_MIDDLE | SCU_HELD_SECONDARY };

typedef struct {
    StudioInputFunc function;
    bool takes;
    ScuDevice pen;          /* the end that was seen last */
    bool nameless_pen_down; /* some X11 drivers give pressure but no GdkDeviceTool */

    /* The clock of a pen's drag on Wayland, in seconds. */
    double last_time, skipped, pressed_time, pressed_arrival;
} Reader;

/* What Wayland's devices hold, whichever widget or window heard of it. */
static struct {
    unsigned pen_buttons, mouse_buttons;
    bool pen_in_range;
} seat;

static bool is_from_wayland(GdkEvent *event)
{
    return g_str_equal(G_OBJECT_TYPE_NAME(gdk_event_get_display(event)), "GdkWaylandDisplay");
}

/* --- Buttons --- */

/* 0 for a button that means nothing here. */
static unsigned read_button(GdkEvent *event)
{
    bool swapped = is_from_wayland(event) && gdk_event_get_device_tool(event) &&
                   gtk_check_version(4, 12, 0) != NULL;
    switch (gdk_button_event_get_button(event)) {
    case GDK_BUTTON_PRIMARY:
        return SCU_HELD_PRIMARY;
    case GDK_BUTTON_MIDDLE:
        return swapped ? SCU_HELD_SECONDARY : SCU_HELD_MIDDLE;
    case GDK_BUTTON_SECONDARY:
        return swapped ? SCU_HELD_MIDDLE : SCU_HELD_SECONDARY;
    default:
        return 0;
    }
}

/* An emission hook, since a button may be let go of over another widget, and proximity goes only to
 * the window. */
static gboolean follow_seat(G_GNUC_UNUSED GSignalInvocationHint *hint, G_GNUC_UNUSED guint count,
                            const GValue *arguments, G_GNUC_UNUSED void *data)
{
    GdkEvent *event = g_value_peek_pointer(&arguments[1]);
    GdkEventType type = gdk_event_get_event_type(event);
    if (!is_from_wayland(event))
        return TRUE;
    unsigned *buttons = gdk_event_get_device_tool(event) ? &seat.pen_buttons : &seat.mouse_buttons;
    if (type == GDK_BUTTON_PRESS) {
        *buttons |= read_button(event) & SIDE_BUTTONS;
    } else if (type == GDK_BUTTON_RELEASE) {
        *buttons &= ~read_button(event);
    } else if (type == GDK_PROXIMITY_IN || type == GDK_PROXIMITY_OUT) {
        seat.pen_in_range = type == GDK_PROXIMITY_IN;
        seat.pen_buttons = 0;
    } else if (type == GDK_MOTION_NOTIFY && buttons == &seat.mouse_buttons &&
               !(gdk_event_get_modifier_state(event) & (GDK_BUTTON2_MASK | GDK_BUTTON3_MASK))) {
        seat.mouse_buttons = 0; /* its release went to another program */
    }
    return TRUE;
}

static unsigned read_held(GdkEvent *event)
{
    unsigned held = studio_read_modifiers(gdk_event_get_modifier_state(event));
    if (!is_from_wayland(event))
        return held;
    return (held & ~SIDE_BUTTONS) |
           (gdk_event_get_device_tool(event) ? seat.pen_buttons : seat.mouse_buttons);
}

/* --- One event --- */

static bool read_phase(GdkEvent *event, ScuInput *input)
{
    switch (gdk_event_get_event_type(event)) {
    case GDK_BUTTON_PRESS:
    case GDK_TOUCH_BEGIN:
        input->phase = SCU_PRESS;
        return true;
    case GDK_MOTION_NOTIFY:
    case GDK_TOUCH_UPDATE:
        input->phase = SCU_MOTION;
        return true;
    case GDK_BUTTON_RELEASE:
    case GDK_TOUCH_END:
        input->phase = SCU_RELEASE;
        return true;
    case GDK_TOUCH_CANCEL:
        input->phase = SCU_CANCEL;
        return true;
    default:
        return false;
    }
}

/* On X11 a tool's flags understate what it senses. On Wayland they are true, and an axis that it
 * lacks keeps the last tool's value. */
static void read_axes(GdkEvent *event, const double *axes, ScuInput *input)
{
    GdkDeviceTool *tool = gdk_event_get_device_tool(event);
    bool is_wayland = is_from_wayland(event);
    unsigned senses = !is_wayland ? ~0U : tool ? gdk_device_tool_get_axes(tool) : 0;
    bool touches = input->held & SCU_HELD_PRIMARY || input->button == SCU_HELD_PRIMARY;
    input->pressure = senses & GDK_AXIS_FLAG_PRESSURE ? axes[GDK_AXIS_PRESSURE]
                      : tool && touches               ? STEADY_PRESSURE
                                                      : 0;
    if (senses & GDK_AXIS_FLAG_XTILT) {
        double degrees = is_wayland ? WAYLAND_TILT_DEGREES : X11_TILT_DEGREES;
        input->tilt_x = degrees * axes[GDK_AXIS_XTILT];
        input->tilt_y = degrees * axes[GDK_AXIS_YTILT];
    }
    if (senses & GDK_AXIS_FLAG_ROTATION)
        input->barrel = 360 * axes[GDK_AXIS_ROTATION];
}

/* On X11 the event's own device is the seat's pointer whatever moved it: only the tool tells. */
static ScuDevice read_device(Reader *reader, GdkEvent *event, const ScuInput *input)
{
    if (input->finger)
        return SCU_FINGER;
    GdkDeviceTool *tool = gdk_event_get_device_tool(event);
    if (!tool) {
        bool is_pen = input->pressure > 0 || reader->nameless_pen_down;
        reader->nameless_pen_down = is_pen && input->phase != SCU_RELEASE &&
                                    (input->held & SCU_HELD_PRIMARY || input->phase == SCU_PRESS);
        return is_pen ? SCU_PEN : SCU_MOUSE;
    }
    GdkDeviceToolType type = gdk_device_tool_get_tool_type(tool);
    if (type == GDK_DEVICE_TOOL_TYPE_MOUSE || type == GDK_DEVICE_TOOL_TYPE_LENS)
        return SCU_MOUSE;
    reader->pen = type == GDK_DEVICE_TOOL_TYPE_ERASER ? SCU_PEN_ERASER : SCU_PEN;
    return reader->pen;
}

/* A press that follows a silence, as when the pen lands on entering range, has the time at which
 * the silence began. The silence then shows as a gap within the drag, which would count as holding
 * still. So a gap may not put the drag's clock ahead of the clock on which its events arrive. */
static double mend_time(Reader *reader, const ScuInput *input)
{
    const double usual_gap = 0.005;
    double arrival = (double)g_get_monotonic_time() / G_USEC_PER_SEC;
    bool in_drag = input->held & SCU_HELD_PRIMARY;
    double time = input->time - reader->skipped;
    if (!in_drag) {
        reader->skipped = 0;
        reader->pressed_arrival = arrival;
        time = reader->pressed_time = input->time;
    } else if (time - reader->last_time > SILENCE_SECONDS) {
        double latest = reader->pressed_time + arrival - reader->pressed_arrival;
        time = fmin(time, fmax(latest, reader->last_time + usual_gap));
        reader->skipped = input->time - time;
    }
    return reader->last_time = time;
}

static void pass_on(Reader *reader, GtkWidget *widget, GdkEvent *event, ScuInput input)
{
    graphene_point_t origin = studio_origin_on_surface(widget);
    input.at = (ScuPoint){input.at.x - origin.x, input.at.y - origin.y};
    if (is_from_wayland(event) && gdk_event_get_device_tool(event))
        input.time = mend_time(reader, &input);
    reader->function(widget, &input);
}

/* GTK delivers one motion a frame, and the samples before it as its history. */
static void pass_history(Reader *reader, GtkWidget *widget, GdkEvent *event, ScuInput input)
{
    guint count = 0;
    g_autofree GdkTimeCoord *history = gdk_event_get_history(event, &count);
    bool is_mouse_event = input.device == SCU_MOUSE;
    bool may_be_mixed = !is_from_wayland(event) && input.held & SCU_HELD_PRIMARY;
    for (guint i = 0; i < count; i++) {
        const double *axes = history[i].axes;
        if (!reader->nameless_pen_down)
            read_axes(event, axes, &input);
        if (may_be_mixed && !reader->nameless_pen_down) {
            if (input.pressure <= 0 && !is_mouse_event)
                continue; /* the mouse, or the pen before it landed: neither is its stroke */
            input.device = input.pressure > 0 ? reader->pen : SCU_MOUSE;
        }
        input.time = history[i].time / 1000.0;
        input.at = (ScuPoint){axes[GDK_AXIS_X], axes[GDK_AXIS_Y]};
        pass_on(reader, widget, event, input);
    }
}

static gboolean handle_event(GtkEventController *controller, GdkEvent *event, Reader *reader)
{
    ScuInput input = {.finger = (uintptr_t)gdk_event_get_event_sequence(event)};
    if (!read_phase(event, &input))
        return GDK_EVENT_PROPAGATE;
    if (!input.finger && gdk_event_get_pointer_emulated(event))
        return reader->takes;

    gdk_event_get_position(event, &input.at.x, &input.at.y);
    input.time = gdk_event_get_time(event) / 1000.0;
    input.held = read_held(event);
    input.pen_in_range = seat.pen_in_range;
    if (input.phase != SCU_MOTION)
        input.button = input.finger ? SCU_HELD_PRIMARY : read_button(event);
    double *axes = NULL;
    if (gdk_event_get_axes(event, &axes, &(guint){0}) && axes)
        read_axes(event, axes, &input);
    input.device = read_device(reader, event, &input);

    GtkWidget *widget = gtk_event_controller_get_widget(controller);
    if (!input.finger && input.phase == SCU_MOTION)
        pass_history(reader, widget, event, input);
    pass_on(reader, widget, event, input);
    return reader->takes;
}

static void pointer_left(GtkEventController *motion, Reader *reader)
{
    reader->function(gtk_event_controller_get_widget(motion), &(ScuInput){SCU_LEAVE});
}

void studio_read_input(GtkWidget *widget, StudioInputFunc function, bool takes)
{
    static gulong hook;
    if (!hook) {
        g_type_class_ref(GDK_TYPE_SURFACE);
        hook = g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0,
                                          follow_seat, NULL, NULL);
    }
    Reader *reader = g_new(Reader, 1);
    *reader = (Reader){function, takes, SCU_PEN};
    GtkEventController *controller = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(controller,
                                               takes ? GTK_PHASE_BUBBLE : GTK_PHASE_CAPTURE);
    g_signal_connect_data(controller, "event", G_CALLBACK(handle_event), reader,
                          (GClosureNotify)(GCallback)g_free, 0);
    gtk_widget_add_controller(widget, controller);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "leave", G_CALLBACK(pointer_left), reader);
    gtk_widget_add_controller(widget, motion);
}
