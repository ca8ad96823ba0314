#include "widgets/form.h"

#include "widgets/controls.h"

/* A number that has been typed counts without Enter. */
static void take_focus(GtkWidget *window)
{
    gtk_window_set_focus(GTK_WINDOW(window), NULL);
}

GtkWidget *studio_form_new(Studio *studio, const char *title, const char *button, GCallback accept,
                           AdwPreferencesGroup **group)
{
    GtkWidget *content = studio_column(0);
    GtkWidget *window = g_object_new(ADW_TYPE_WINDOW, "title", title, "modal", TRUE,
                                     "transient-for", studio->window, "destroy-with-parent", TRUE,
                                     "default-width", 440, "content", content, NULL);
    AdwHeaderBar *header = g_object_new(ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                        "show-end-title-buttons", FALSE, NULL);
    studio_add(content, GTK_WIDGET(header));
    GtkWidget *cancel = studio_text_button(_("Cancel")), *ok = studio_text_button(button);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(cancel), "window.close");
    gtk_widget_add_css_class(ok, "suggested-action");
    adw_header_bar_pack_start(header, cancel);
    adw_header_bar_pack_end(header, ok);
    gtk_window_set_default_widget(GTK_WINDOW(window), ok);
    gtk_window_set_focus(GTK_WINDOW(window), ok);
    studio_watch(ok, "clicked", take_focus, window);
    studio_watch(ok, "clicked", accept, window);
    studio_watch(ok, "clicked", gtk_window_destroy, window);

    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(window, keys);

    if (group) {
        *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());
        gtk_widget_add_css_class(GTK_WIDGET(*group), "form");
        studio_add(content, studio_scroller(GTK_WIDGET(*group)));
    }
    return window;
}

GtkWidget *studio_form_row(AdwPreferencesGroup *group, const char *title, GtkWidget *control)
{
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title, NULL);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
    adw_action_row_add_suffix(row, control);
    if (GTK_IS_SWITCH(control))
        adw_action_row_set_activatable_widget(row, control);
    adw_preferences_group_add(group, GTK_WIDGET(row));
    return control;
}

GtkWidget *studio_form_choice(AdwPreferencesGroup *group, const char *title,
                              const char *const *titles)
{
    return studio_form_row(group, title, studio_drop_down(title, titles));
}

GtkWidget *studio_form_number(AdwPreferencesGroup *group, const char *title, double min, double max,
                              double value)
{
    GtkWidget *spin = gtk_spin_button_new_with_range(min, max, 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), value);
    gtk_editable_set_width_chars(GTK_EDITABLE(spin), 6);
    return studio_form_row(group, title, spin);
}

GtkWidget *studio_form_switch(AdwPreferencesGroup *group, const char *title, bool active)
{
    return studio_form_row(group, title, g_object_new(GTK_TYPE_SWITCH, "active", active, NULL));
}

void studio_form_show_row(GtkWidget *control, bool shown)
{
    gtk_widget_set_visible(gtk_widget_get_ancestor(control, ADW_TYPE_ACTION_ROW), shown);
}
