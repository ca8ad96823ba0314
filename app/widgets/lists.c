#include "widgets/lists.h"

static void make_row(const StudioRows *rows, GtkListItem *item)
{
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, rows->make());
}

static void show_row(const StudioRows *rows, GtkListItem *item)
{
    rows->show(gtk_list_item_get_child(item), gtk_list_item_get_item(item));
}

GtkListItemFactory *studio_row_factory(StudioRows rows)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    StudioRows *kept = g_memdup2(&rows, sizeof rows);
    g_object_set_data_full(G_OBJECT(factory), "rows", kept, g_free);
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(make_row), kept);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(show_row), kept);
    return factory;
}

GtkWidget *studio_list_view(void *model, StudioRows rows)
{
    GtkWidget *list = gtk_list_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(model)),
                                        studio_row_factory(rows));
    gtk_widget_add_css_class(list, "bare");
    return list;
}

void studio_scroll_to(GtkWidget *list, guint position)
{
    gtk_widget_activate_action(list, "list.scroll-to-item", "u", position);
}

typedef struct {
    double value_at_press;
    gboolean on_content, scrolling;
} PenScroll;

static void pen_pressed(GtkEventController *drag, double x, double y, PenScroll *scroll)
{
    GtkWidget *scroller = gtk_event_controller_get_widget(drag);
    GtkWidget *under = gtk_widget_pick(scroller, x, y, GTK_PICK_DEFAULT);
    *scroll =
        (PenScroll){gtk_adjustment_get_value(
                        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller))),
                    under && !gtk_widget_get_ancestor(under, GTK_TYPE_SCROLLBAR) &&
                        gdk_event_get_device_tool(gtk_event_controller_get_current_event(drag))};
}

static void pen_dragged(GtkEventController *drag, G_GNUC_UNUSED double dx, double dy,
                        PenScroll *scroll)
{
    const double start_pixels = 12;
    scroll->scrolling |= scroll->on_content && ABS(dy) > start_pixels;
    if (!scroll->scrolling)
        return;
    gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(
                                 GTK_SCROLLED_WINDOW(gtk_event_controller_get_widget(drag))),
                             scroll->value_at_press - dy);
}

GtkWidget *studio_let_pen_scroll(GtkWidget *scroller)
{
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    PenScroll *scroll = g_new0(PenScroll, 1);
    g_object_set_data_full(G_OBJECT(drag), "scroll", scroll, g_free);
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(pen_pressed), scroll);
    g_signal_connect(drag, "drag-update", G_CALLBACK(pen_dragged), scroll);
    gtk_widget_add_controller(scroller, drag);
    return scroller;
}

typedef void (*MenuFunc)(GtkWidget *widget, double x, double y);

static void open_menu(GtkGesture *gesture, G_GNUC_UNUSED int count, double x, double y,
                      MenuFunc function)
{
    function(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)), x, y);
}

/* A hold is no tap, so it claims the press; but a row that can be dragged may yet be. */
static void long_pressed(GtkGesture *gesture)
{
    g_object_set_data(G_OBJECT(gesture), "held", gesture);
    if (!gtk_widget_has_css_class(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)),
                                  "draggable"))
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void hold_cancelled(GtkGesture *gesture)
{
    g_object_set_data(G_OBJECT(gesture), "held", NULL);
}

/* A menu that opened under a pen still down would take its lifting for a choice. */
static void hold_ended(GtkGesture *gesture, GdkEventSequence *sequence, MenuFunc function)
{
    double x = 0, y = 0;
    if (g_object_steal_data(G_OBJECT(gesture), "held") &&
        gtk_gesture_get_sequence_state(gesture, sequence) != GTK_EVENT_SEQUENCE_DENIED &&
        gtk_gesture_get_point(gesture, sequence, &x, &y))
        open_menu(gesture, 1, x, y, function);
}

void studio_on_menu_request(GtkWidget *widget, GCallback function)
{
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
    g_signal_connect(click, "released", G_CALLBACK(open_menu), function);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));

    GtkGesture *hold = gtk_gesture_long_press_new();
    /* A button inside would keep the release to itself, and every click would become a hold. */
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(hold), GTK_PHASE_CAPTURE);
    gtk_gesture_long_press_set_delay_factor(GTK_GESTURE_LONG_PRESS(hold), 1.6);
    g_signal_connect(hold, "pressed", G_CALLBACK(long_pressed), NULL);
    g_signal_connect(hold, "cancel", G_CALLBACK(hold_cancelled), NULL);
    g_signal_connect(hold, "end", G_CALLBACK(hold_ended), function);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(hold));
}
