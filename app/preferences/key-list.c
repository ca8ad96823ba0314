/* The rows of the shortcuts window. While one waits for its keys, the window's keys are for it. */
#include "canvas/input.h"
#include "panels/panel.h"

G_DECLARE_FINAL_TYPE(StudioKeyList, studio_key_list, STUDIO, KEY_LIST, AdwBin)

struct _StudioKeyList {
    AdwBin parent;
    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(StudioKeyList, studio_key_list, ADW_TYPE_BIN)

/* Rows are reused, so that the list keeps its place and its focus. Each is named after its action.
 */
static void show_row(GtkListBox *list, int index, json_object *item)
{
    if (!gtk_list_box_get_row_at_index(list, index)) {
        GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 24);
        gtk_widget_set_hexpand(studio_add(box, studio_label(NULL, NULL)), TRUE);
        studio_add(box, g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 1.0, "justify",
                                     GTK_JUSTIFY_RIGHT, "valign", GTK_ALIGN_CENTER, NULL));
        gtk_list_box_append(list, box);
    }
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(list, index);
    GtkWidget *title = gtk_widget_get_first_child(gtk_list_box_row_get_child(row));
    GtkWidget *value = gtk_widget_get_next_sibling(title);
    const char *action = scu_json_get_text(item, "action"), *keys = scu_json_get_text(item, "keys");
    g_object_set(row, "name", action, "activatable", action != NULL, "focusable", action != NULL,
                 NULL);
    g_object_set(title, "label", scu_json_get_text(item, "title"), NULL);
    g_object_set(value, "label", keys ? keys : scu_json_get_text(item, "text"), "wrap", !keys,
                 NULL);
    studio_set_style(GTK_WIDGET(row), "heading", json_object_object_get(item, "rows") != NULL);
    studio_set_style(value, "key", keys != NULL);
}

static void show(GtkWidget *widget, json_object *description)
{
    GtkListBox *list = STUDIO_KEY_LIST(widget)->list;
    json_object *sections = json_object_object_get(description, "sections");
    int count = 0;
    for (int i = 0; i < scu_json_length(sections); i++) {
        json_object *section = json_object_array_get_idx(sections, i);
        json_object *rows = json_object_object_get(section, "rows");
        show_row(list, count++, section);
        for (int row = 0; row < scu_json_length(rows); row++)
            show_row(list, count++, json_object_array_get_idx(rows, row));
    }
    while (gtk_list_box_get_row_at_index(list, count))
        gtk_list_box_remove(list, GTK_WIDGET(gtk_list_box_get_row_at_index(list, count)));
}

static void row_activated(GtkWidget *self, GtkWidget *row)
{
    studio_panel_send(self, "listen", json_object_new_string(gtk_widget_get_name(row)));
}

static gboolean key_pressed(GtkWidget *self, G_GNUC_UNUSED guint keyval, G_GNUC_UNUSED guint code,
                            G_GNUC_UNUSED GdkModifierType state, GtkEventController *controller)
{
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    if (!scu_json_get_bool(studio_panel_description(self), "listening") ||
        gdk_key_event_is_modifier(event))
        return GDK_EVENT_PROPAGATE;
    ScuKey key = studio_read_key(event);
    studio_panel_send(self, "key",
                      scu_json_format("{'name': %s, 'held': %u, 'neededShift': %i}", key.name,
                                      key.held, key.needed_shift));
    return GDK_EVENT_STOP;
}

static void root(GtkWidget *self)
{
    GTK_WIDGET_CLASS(studio_key_list_parent_class)->root(self);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    studio_watch(keys, "key-pressed", key_pressed, self);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(self)), keys);
}

static void studio_key_list_class_init(StudioKeyListClass *class)
{
    GTK_WIDGET_CLASS(class)->root = root;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "keylist");
}

static void studio_key_list_init(StudioKeyList *self)
{
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->list));
    studio_watch(self->list, "row-activated", row_activated, self);
    studio_panel_watch(GTK_WIDGET(self), show);
}
