#include "panels/menu.h"

#include "panels/control.h"

/* Once a submenu or a drop-down has closed, GTK no longer closes the menu round it at a tap
 * outside, though it still sends the tap here. */
static gboolean close_at_tap_outside(GtkWidget *popover, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if ((type != GDK_BUTTON_PRESS && type != GDK_TOUCH_BEGIN) ||
        GDK_IS_POPUP(gdk_event_get_surface(event)))
        return GDK_EVENT_PROPAGATE;
    gtk_popover_popdown(GTK_POPOVER(popover));
    return GDK_EVENT_STOP;
}

GtkWidget *studio_menu_new(const char *name)
{
    GtkWidget *scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "child", studio_control_new(name, "menu"), "hscrollbar-policy",
        GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height", 520, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, "hexpand", FALSE, NULL);
    GtkEventController *taps = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(taps, GTK_PHASE_CAPTURE);
    studio_watch(taps, "event", close_at_tap_outside, popover);
    gtk_widget_add_controller(popover, taps);
    return popover;
}

/* It belongs to the panel, as a list's row may go while its menu is open. It is kept once it has
 * closed, as GTK's timer for tooltips may still ask for its surface. */
static GtkPopover *context_menu(GtkWidget *panel, const char *name)
{
    g_autofree char *own_name = g_strconcat(name, "-popover", NULL);
    GtkWidget *popover = studio_find_widget(panel, own_name);
    if (!popover) {
        popover = studio_menu_new(name);
        g_object_set(popover, "name", own_name, "has-arrow", FALSE, NULL);
        gtk_widget_set_parent(popover, panel);
        studio_watch(panel, "unrealize", gtk_widget_unparent, popover);
    }
    return GTK_POPOVER(popover);
}

void studio_pop_up_controls(GtkWidget *widget, const char *name, double x, double y)
{
    GtkWidget *panel = gtk_widget_get_ancestor(widget, studio_panel_get_type());
    GtkPopover *popover = context_menu(panel, name);
    gtk_widget_translate_coordinates(widget, panel, x, y, &x, &y);
    gtk_popover_set_pointing_to(popover, &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(popover);
}
