#include "widgets/lists.h"

static void make_row(const StudioRows *rows, GtkListItem *item)
{
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, rows->make(rows->owner));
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

void studio_set_style(GtkWidget *widget, const char *style, gboolean on)
{
    if (on)
        gtk_widget_add_css_class(widget, style);
    else
        gtk_widget_remove_css_class(widget, style);
}

typedef void (*MenuFunc)(GtkWidget *widget, double x, double y);

static void long_pressed(GtkGesture *gesture, double x, double y, MenuFunc function)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    function(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)), x, y);
}

static void other_button_pressed(GtkGesture *gesture, G_GNUC_UNUSED int count, double x, double y,
                                 MenuFunc function)
{
    long_pressed(gesture, x, y, function);
}

void studio_on_menu_request(GtkWidget *widget, GCallback function)
{
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
    g_signal_connect(click, "pressed", G_CALLBACK(other_button_pressed), function);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));

    GtkGesture *hold = gtk_gesture_long_press_new();
    gtk_gesture_long_press_set_delay_factor(GTK_GESTURE_LONG_PRESS(hold), 1.6);
    g_signal_connect(hold, "pressed", G_CALLBACK(long_pressed), function);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(hold));
}
