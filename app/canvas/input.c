#include "canvas/input.h"

typedef struct {
    StudioInputFunc function;
    bool takes;
    ScuDevice pen;          /* the end that was seen last */
    bool nameless_pen_down; /* some X11 drivers give pressure but no GdkDeviceTool */
} Reader;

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

static void read_axes(const double *axes, ScuInput *input)
{
    input->pressure = axes[GDK_AXIS_PRESSURE];
    input->tilt_x = 60 * axes[GDK_AXIS_XTILT];
    input->tilt_y = 60 * axes[GDK_AXIS_YTILT];
    input->barrel = 360 * axes[GDK_AXIS_ROTATION];
}

/* The event's own device is the seat's pointer whatever moved it: only the tool tells. */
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

/* Where the widget's corner is on its surface, to which events are relative. */
static ScuPoint origin_of(GtkWidget *widget)
{
    GtkNative *native = gtk_widget_get_native(widget);
    ScuPoint frame, corner = {0};
    gtk_native_get_surface_transform(native, &frame.x, &frame.y);
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), 0, 0, &corner.x, &corner.y);
    return (ScuPoint){frame.x + corner.x, frame.y + corner.y};
}

/* GTK delivers one motion a frame, and the samples before it as its history. On X11 that mixes the
 * pen's with those of a mouse that was nudged meanwhile, and only their pressure tells them apart.
 */
static void pass_history(Reader *reader, GtkWidget *widget, GdkEvent *event, ScuInput input)
{
    ScuPoint origin = origin_of(widget);
    guint count = 0;
    g_autofree GdkTimeCoord *history = gdk_event_get_history(event, &count);
    bool is_mouse_event = input.device == SCU_MOUSE;
    for (guint i = 0; i < count; i++) {
        const double *axes = history[i].axes;
        if (input.held & SCU_HELD_PRIMARY && !reader->nameless_pen_down) {
            if (axes[GDK_AXIS_PRESSURE] <= 0 && !is_mouse_event)
                continue; /* the mouse, or the pen before it landed: neither is its stroke */
            read_axes(axes, &input);
            input.device = input.pressure > 0 ? reader->pen : SCU_MOUSE;
        }
        input.time = history[i].time / 1000.0;
        input.at = (ScuPoint){axes[GDK_AXIS_X] - origin.x, axes[GDK_AXIS_Y] - origin.y};
        reader->function(widget, &input);
    }
}

static gboolean handle_event(GtkEventController *controller, GdkEvent *event, Reader *reader)
{
    ScuInput input = {.finger = (uintptr_t)gdk_event_get_event_sequence(event),
                      .button = SCU_HELD_PRIMARY};
    if (!read_phase(event, &input))
        return GDK_EVENT_PROPAGATE;
    if (!input.finger && gdk_event_get_pointer_emulated(event))
        return reader->takes;

    GtkWidget *widget = gtk_event_controller_get_widget(controller);
    ScuPoint origin = origin_of(widget);
    gdk_event_get_position(event, &input.at.x, &input.at.y);
    input.at = (ScuPoint){input.at.x - origin.x, input.at.y - origin.y};
    input.time = gdk_event_get_time(event) / 1000.0;
    input.held = studio_read_modifiers(gdk_event_get_modifier_state(event));
    double *axes = NULL;
    guint axis_count = 0;
    if (gdk_event_get_axes(event, &axes, &axis_count) && axes)
        read_axes(axes, &input);
    input.device = read_device(reader, event, &input);

    if (!input.finger && input.phase == SCU_MOTION)
        pass_history(reader, widget, event, input);
    else if (!input.finger)
        input.button = gdk_button_event_get_button(event) <= GDK_BUTTON_SECONDARY
                           ? SCU_HELD_PRIMARY << (gdk_button_event_get_button(event) - 1)
                           : 0;
    reader->function(widget, &input);
    return reader->takes;
}

static void pointer_left(GtkEventController *motion, Reader *reader)
{
    reader->function(gtk_event_controller_get_widget(motion), &(ScuInput){SCU_LEAVE});
}

void studio_read_input(GtkWidget *widget, StudioInputFunc function, bool takes)
{
    Reader *reader = g_new(Reader, 1);
    *reader = (Reader){function, takes, SCU_PEN};
    GtkEventController *controller = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(controller,
                                               takes ? GTK_PHASE_BUBBLE : GTK_PHASE_CAPTURE);
    g_object_set_data_full(G_OBJECT(controller), "reader", reader, g_free);
    g_signal_connect(controller, "event", G_CALLBACK(handle_event), reader);
    gtk_widget_add_controller(widget, controller);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "leave", G_CALLBACK(pointer_left), reader);
    gtk_widget_add_controller(widget, motion);
}
