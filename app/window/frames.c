#include "window/frames.h"

#include "panels/control.h"

/* NULL if there is no such file. */
static GtkBuilder *load_ui(const char *name)
{
    g_autofree char *path = g_strdup_printf("/org/scumble/Studio/%s.ui", name);
    return g_resources_get_info(path, 0, NULL, NULL, NULL) ? gtk_builder_new_from_resource(path)
                                                           : NULL;
}

static GtkWidget *part_of(GtkBuilder *builder, const char *id)
{
    return builder ? (GtkWidget *)gtk_builder_get_object(builder, id) : NULL;
}

static void show_title(GtkWidget *label, json_object *description)
{
    const char *title = scu_json_get_text(description, "title");
    gtk_label_set_text(GTK_LABEL(label), title ? title : "");
    /* A header bar gives a title that wraps its least width. */
    if (title && gtk_label_get_wrap(GTK_LABEL(label)))
        gtk_label_set_width_chars(GTK_LABEL(label), (int)MIN(g_utf8_strlen(title, -1) + 2, 40));
    gtk_widget_set_visible(label, title != NULL);
}

static void show_pin(GtkWidget *pin, json_object *description)
{
    gtk_widget_set_visible(pin, json_object_object_get(description, "pinned") != NULL);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(pin), scu_json_get_bool(description, "pinned"));
}

static void pin_clicked(GtkWidget *pin)
{
    studio_panel_send(pin, "pin", NULL);
}

static const char *frame_for(const char *place)
{
    static const char *const frames[][2] = {
        {"left", "card"},    {"right", "card"},    {"dock", "card"},
        {"side", "card"},    {"tool", "strip"},    {"bottom", "strip"},
        {"banner", "strip"}, {"dialog", "dialog"}, {"window", "plain-window"}};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        if (g_str_equal(frames[i][0], place))
            return frames[i][1];
    }
    return NULL;
}

void studio_frame_panel(StudioPanel *panel, const char *place)
{
    g_autoptr(GtkBuilder) own = load_ui(studio_panel_name(GTK_WIDGET(panel)));
    GtkWidget *content = part_of(own, "content");
    if (!frame_for(place)) {
        adw_bin_set_child(ADW_BIN(panel), content);
        return;
    }
    g_autofree char *name = g_strconcat(frame_for(place), "-frame", NULL);
    g_autoptr(GtkBuilder) frame = load_ui(name);
    if (content)
        adw_bin_set_child(ADW_BIN(part_of(frame, "body")), content);
    if (part_of(own, "header"))
        adw_bin_set_child(ADW_BIN(part_of(frame, "header")), part_of(own, "header"));
    if (part_of(frame, "title"))
        studio_panel_watch(part_of(frame, "title"), show_title);
    if (part_of(frame, "pin")) {
        studio_panel_watch(part_of(frame, "pin"), show_pin);
        g_signal_connect(part_of(frame, "pin"), "clicked", G_CALLBACK(pin_clicked), NULL);
    }
    adw_bin_set_child(ADW_BIN(panel), part_of(frame, "frame"));
}

static gboolean close_requested(GtkWidget *panel)
{
    studio_panel_send(panel, "close", NULL);
    return TRUE;
}

void studio_present_panel(StudioPanel *panel, GtkWindow *parent, bool modal)
{
    const int header_and_footer = 170;
    GtkWidget *widget = GTK_WIDGET(panel);
    GtkWindow *window = g_object_new(
        ADW_TYPE_WINDOW, "title", scu_json_get_text(studio_panel_description(widget), "title"),
        "modal", modal, "resizable", !modal, "transient-for", parent, "content", panel, NULL);
    GtkWidget *scroller = studio_find_widget(widget, "dialog-scroller");
    if (scroller)
        gtk_scrolled_window_set_max_content_height(
            GTK_SCROLLED_WINDOW(scroller),
            MAX(gtk_widget_get_height(GTK_WIDGET(parent)), 600) - header_and_footer);
    studio_watch(window, "close-request", close_requested, panel);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
    gtk_window_present(window);
    GtkWidget *name = studio_find_widget(widget, "name");
    if (name && gtk_widget_get_visible(name))
        studio_focus_first(name);
    else if (gtk_window_get_default_widget(window))
        gtk_widget_grab_focus(gtk_window_get_default_widget(window));
}
