#include "color/color-button.h"

#include "canvas/drag.h"
#include "color/swatch.h"
#include "shell/panels.h"
#include "tools/fill-tool.h"
#include "widgets/controls.h"

static const double START_PIXELS = 14, REST_PIXELS = 5;
enum { REST_MS = 500 };

/* The drag is played to a fill tool: as a hover until it rests, and then as a drag. */
typedef struct {
    Studio *studio;
    GtkWidget *button, *swatch;
    ScuPoint start, resting_at;
    StudioTool *tool;
    StudioPointer pointer;
    bool pressed;
    guint rest_source;
} Drop;

static bool is_over_painting(const Drop *drop)
{
    Studio *studio = drop->studio;
    const ScuCanvas *canvas = scu_document_canvas(studio_document(studio));
    ScuPoint at = drop->pointer.at, widget = drop->pointer.widget;
    return at.x >= 0 && at.y >= 0 && at.x < canvas->width && at.y < canvas->height &&
           gtk_widget_pick(gtk_widget_get_parent(studio->canvas), widget.x, widget.y,
                           GTK_PICK_DEFAULT) == studio->canvas;
}

static void press(void *data)
{
    Drop *drop = data;
    drop->rest_source = 0;
    drop->pressed = drop->studio->tool == drop->tool && is_over_painting(drop);
    if (drop->pressed)
        STUDIO_TOOL_GET_CLASS(drop->tool)->press(drop->tool, &drop->pointer);
}

static void begin(Drop *drop, double x, double y)
{
    gtk_widget_translate_coordinates(drop->button, drop->studio->canvas, x, y, &drop->start.x,
                                     &drop->start.y);
}

static void update(Drop *drop, double dx, double dy, GtkGesture *gesture)
{
    Studio *studio = drop->studio;
    if (!drop->tool && hypot(dx, dy) > START_PIXELS && studio_document(studio)) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
        studio_close_loose_panels(studio);
        studio_use_tool(studio, studio_color_drop_new(studio));
        drop->tool = g_object_ref(studio->tool);
    }
    if (!drop->tool || drop->tool != studio->tool)
        return;
    drop->pointer = studio_pointer_from_input(
        studio, &(StudioInput){.at = {drop->start.x + dx, drop->start.y + dy}});
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(drop->tool);
    (drop->pressed ? class->drag : class->hover)(drop->tool, &drop->pointer);
    if (!drop->pressed && studio_distance(drop->resting_at, drop->pointer.widget) > REST_PIXELS) {
        drop->resting_at = drop->pointer.widget;
        g_clear_handle_id(&drop->rest_source, g_source_remove);
        drop->rest_source = g_timeout_add_once(REST_MS, press, drop);
    }
}

static void finish(Drop *drop, bool fills)
{
    g_clear_handle_id(&drop->rest_source, g_source_remove);
    if (drop->tool && drop->tool == drop->studio->tool) {
        StudioToolClass *class = STUDIO_TOOL_GET_CLASS(drop->tool);
        if (fills && !drop->pressed)
            press(drop);
        if (fills && drop->pressed)
            class->release(drop->tool, &drop->pointer);
        else
            class->cancel(drop->tool);
        studio_put_tool_down(drop->studio);
    }
    drop->pressed = false;
    g_clear_object(&drop->tool);
}

static void end(Drop *drop)
{
    finish(drop, true);
}

static void cancel(Drop *drop)
{
    finish(drop, false);
}

static void show_color(GObject *button)
{
    Drop *drop = g_object_get_data(button, "drop");
    studio_swatch_set(drop->swatch,
                      studio_color_on_screen(drop->studio, studio_kit_color(drop->studio->kit)));
}

GtkWidget *studio_color_button_new(Studio *studio)
{
    GtkWidget *button = studio_action_button(studio, "colors");
    Drop *drop = g_memdup2(&(Drop){studio, button, studio_swatch_new(26, 26, 13)}, sizeof *drop);
    g_object_set_data_full(G_OBJECT(button), "drop", drop, g_free);
    gtk_button_set_child(GTK_BUTTON(button), drop->swatch);
    gtk_widget_add_css_class(button, "color-button");
    studio_watch(studio->kit, "color-changed", show_color, button);
    studio_watch(studio, "profile-changed", show_color, button);
    show_color(G_OBJECT(button));

    GtkGesture *gesture = gtk_gesture_drag_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(gesture), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(gesture, "drag-begin", G_CALLBACK(begin), drop);
    g_signal_connect_swapped(gesture, "drag-update", G_CALLBACK(update), drop);
    g_signal_connect_swapped(gesture, "cancel", G_CALLBACK(cancel), drop);
    g_signal_connect_swapped(gesture, "drag-end", G_CALLBACK(end), drop);
    gtk_widget_add_controller(button, GTK_EVENT_CONTROLLER(gesture));
    return button;
}
