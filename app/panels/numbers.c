/* The controls that hold a number: sliders, and fields with steps. */
#include "panels/control.h"

#include <math.h>

/* --- The number as text --- */

static void show_text(GtkWidget *text, json_object *description)
{
    const char *shown = scu_json_get_text(description, "text");
    if (!g_str_equal(shown, gtk_editable_get_text(GTK_EDITABLE(text))))
        gtk_editable_set_text(GTK_EDITABLE(text), shown);
    studio_name(text, scu_json_get_text(description, "title"));
}

/* Only what was typed is sent. What it makes of that comes with the next description, if any. */
static void typed(GtkWidget *text)
{
    json_object *description = studio_control_description(text);
    const char *now = gtk_editable_get_text(GTK_EDITABLE(text));
    if (g_str_equal(now, scu_json_get_text(description, "text")))
        return;
    studio_control_send(text, json_object_new_string(now));
    show_text(text, description);
}

static void entered(GtkWidget *text)
{
    typed(text);
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(text));
    if (gtk_window_get_default_widget(window))
        gtk_widget_activate_default(text);
    else
        gtk_window_set_focus(window, NULL);
}

static GtkWidget *make_text(float xalign)
{
    GtkWidget *text =
        g_object_new(GTK_TYPE_TEXT, "width-chars", 7, "max-width-chars", 7, "xalign", xalign, NULL);
    g_signal_connect(text, "activate", G_CALLBACK(entered), NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    studio_watch(focus, "leave", typed, text);
    gtk_widget_add_controller(text, focus);
    return text;
}

/* --- Sliders --- */

static bool is_held(GtkWidget *scale)
{
    return gtk_widget_has_css_class(scale, "held");
}

static gboolean slid(GtkWidget *scale, GtkScrollType how, double position)
{
    double moved = position - gtk_range_get_value(GTK_RANGE(scale));
    if (how == GTK_SCROLL_JUMP)
        studio_control_send(
            scale, scu_json_format("{'position': %f, 'held': %i}", position, is_held(scale)));
    else
        studio_control_send(scale, scu_json_format("{'steps': %f}", round(100 * moved)));
    return TRUE;
}

static void cancel_drag(GtkWidget *scale)
{
    if (is_held(scale))
        studio_control_send(scale, scu_json_format("{'cancel': true}"));
    gtk_widget_remove_css_class(scale, "held");
}

/* The scale's own gestures claim the pointer, so this looks on from outside them. */
static gboolean watch_pointer(GtkWidget *scale, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) {
        gtk_widget_add_css_class(scale, "held");
    } else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL) {
        gtk_widget_remove_css_class(scale, "held");
        studio_control_send(scale, NULL);
    } else if (type == GDK_KEY_PRESS && gdk_key_event_get_keyval(event) == GDK_KEY_Escape) {
        cancel_drag(scale); /* in a menu, keys do not reach the studio */
    }
    return GDK_EVENT_PROPAGATE;
}

/* A list of sliders must scroll without changing those that pass under the pointer. */
static void ignore_wheel(GtkWidget *scale)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(scale);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

static GtkWidget *make_slider(G_GNUC_UNUSED StudioControl *control, G_GNUC_UNUSED StudioLook look)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                  FALSE, "css-classes", (const char *[]){"slider-row", NULL}, NULL);
    GtkWidget *heading = studio_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    gtk_widget_set_hexpand(studio_add(heading, studio_label(NULL, NULL)), TRUE);
    studio_add(heading, make_text(1));
    GtkWidget *scale = studio_add(
        box, gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, gtk_adjustment_new(0, 0, 1, 0.01, 0.1, 0)));
    gtk_widget_set_focus_on_click(scale, FALSE);
    g_signal_connect(scale, "change-value", G_CALLBACK(slid), NULL);
    g_signal_connect(scale, "unmap", G_CALLBACK(cancel_drag), NULL);
    ignore_wheel(scale);
    GtkEventController *watcher = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(watcher, GTK_PHASE_CAPTURE);
    studio_watch(watcher, "event", watch_pointer, scale);
    gtk_widget_add_controller(scale, watcher);
    return box;
}

static void show_slider(GtkWidget *box, G_GNUC_UNUSED StudioLook look, json_object *description)
{
    GtkWidget *heading = gtk_widget_get_first_child(box), *scale = gtk_widget_get_last_child(box);
    const char *title = scu_json_get_text(description, "title");
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(heading)), title ? title : "");
    gtk_widget_set_tooltip_text(heading, scu_json_get_text(description, "help"));
    show_text(gtk_widget_get_last_child(heading), description);
    gtk_range_set_value(GTK_RANGE(scale), scu_json_get_number(description, "position"));
    gtk_scale_set_has_origin(GTK_SCALE(scale), scu_json_get_number(description, "origin") == 0);
    studio_name(scale, title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                   scu_json_get_text(description, "text"), -1);
}

const StudioControlKind studio_slider_kind = {"slider", make_slider, show_slider, true};

/* --- Fields --- */

static void step(GtkWidget *button)
{
    typed(gtk_widget_get_first_child(gtk_widget_get_parent(button)));
    studio_control_send(
        button, scu_json_format("{'steps': %d}", gtk_widget_get_next_sibling(button) ? -1 : 1));
}

static GtkWidget *make_number(G_GNUC_UNUSED StudioControl *control, G_GNUC_UNUSED StudioLook look)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "css-name", "spinbutton", NULL);
    studio_add(box, make_text(0));
    const char *const buttons[][2] = {{"value-decrease-symbolic", _("Less")},
                                      {"value-increase-symbolic", _("More")}};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        GtkWidget *button = studio_add(box, g_object_new(GTK_TYPE_BUTTON, "icon-name",
                                                         buttons[i][0], "focusable", FALSE, NULL));
        gtk_widget_add_css_class(button, i ? "up" : "down");
        studio_name(button, buttons[i][1]);
        g_signal_connect(button, "clicked", G_CALLBACK(step), NULL);
    }
    return box;
}

static void show_number(GtkWidget *box, StudioLook look, json_object *description)
{
    show_text(gtk_widget_get_first_child(box), description);
    if (look != STUDIO_ROW)
        gtk_widget_set_tooltip_text(box, scu_json_get_text(description, "title"));
}

const StudioControlKind studio_number_kind = {"number", make_number, show_number};
