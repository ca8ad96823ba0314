/* The list of blend modes, each of which is tried as the pointer or the focus comes to it. */
#include "panels/panel.h"

G_DECLARE_FINAL_TYPE(StudioBlendButton, studio_blend_button, STUDIO, BLEND_BUTTON, AdwBin)

struct _StudioBlendButton {
    AdwBin parent;
};

G_DEFINE_FINAL_TYPE(StudioBlendButton, studio_blend_button, ADW_TYPE_BIN)

static void try_mode(GtkWidget *button)
{
    studio_panel_send(button, "try-blend", json_object_new_string(gtk_widget_get_name(button)));
}

static void stop_trying(GtkWidget *widget)
{
    studio_panel_send(widget, "try-blend", NULL);
}

static void choose(GtkWidget *button)
{
    studio_panel_send(button, "blend", json_object_new_string(gtk_widget_get_name(button)));
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
}

static void add_mode(GtkWidget *popover, GtkWidget *column, json_object *mode)
{
    if (scu_json_get_bool(mode, "startsFamily"))
        studio_add(column, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    GtkWidget *button = studio_add(
        column,
        g_object_new(GTK_TYPE_BUTTON, "child", studio_label(scu_json_get_text(mode, "title"), NULL),
                     "name", scu_json_get_text(mode, "name"), "has-frame", FALSE, NULL));
    g_signal_connect(button, "clicked", G_CALLBACK(choose), NULL);
    GtkEventController *ways_in[] = {gtk_event_controller_motion_new(),
                                     gtk_event_controller_focus_new()};
    for (size_t i = 0; i < G_N_ELEMENTS(ways_in); i++) {
        studio_watch(ways_in[i], "enter", try_mode, button);
        gtk_widget_add_controller(button, ways_in[i]);
    }
    if (scu_json_get_bool(mode, "current")) {
        gtk_widget_add_css_class(button, "current");
        g_signal_connect_object(popover, "show", G_CALLBACK(gtk_widget_grab_focus), button,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    }
}

static void fill_popover(GtkMenuButton *menu, G_GNUC_UNUSED void *data)
{
    g_autoptr(json_object) columns = studio_panel_ask(GTK_WIDGET(menu), "blends", NULL);
    GtkWidget *table = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", table, "has-arrow", FALSE, NULL);
    for (int i = 0; i < scu_json_length(columns); i++) {
        json_object *modes = json_object_array_get_idx(columns, i);
        GtkWidget *column = studio_add(table, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
        for (int j = 0; j < scu_json_length(modes); j++)
            add_mode(popover, column, json_object_array_get_idx(modes, j));
    }
    gtk_widget_add_css_class(popover, "blend-modes");
    g_signal_connect(popover, "closed", G_CALLBACK(stop_trying), NULL);
    gtk_menu_button_set_popover(menu, popover);
}

static void show_mode(GtkWidget *menu, json_object *description)
{
    const char *title = scu_json_get_text(description, "blend");
    if (g_strcmp0(title, gtk_menu_button_get_label(GTK_MENU_BUTTON(menu))) != 0)
        gtk_menu_button_set_label(GTK_MENU_BUTTON(menu), title);
}

static void studio_blend_button_class_init(G_GNUC_UNUSED StudioBlendButtonClass *class)
{
}

static void studio_blend_button_init(StudioBlendButton *self)
{
    GtkWidget *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "focus-on-click", FALSE, NULL);
    studio_name(menu, _("Blend Mode"));
    gtk_widget_set_tooltip_text(gtk_widget_get_first_child(menu), _("Blend Mode"));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(menu), fill_popover, NULL, NULL);
    studio_panel_watch(menu, show_mode);
    adw_bin_set_child(ADW_BIN(self), menu);
}
