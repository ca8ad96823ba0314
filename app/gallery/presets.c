/* The sheets to choose from for a new canvas. */
#include "panels/panel.h"

enum { COLUMNS = 4, LONGER_SIDE = 34 };

G_DECLARE_FINAL_TYPE(StudioPresets, studio_presets, STUDIO, PRESETS, GtkGrid)

struct _StudioPresets {
    GtkGrid parent;
    json_object *presets;
};

G_DEFINE_FINAL_TYPE(StudioPresets, studio_presets, GTK_TYPE_GRID)

/* A button is named after its request. */
static void send_request(GtkWidget *button, json_object *preset)
{
    studio_panel_send(button, gtk_widget_get_name(button),
                      json_object_get(json_object_object_get(preset, "id")));
}

static GtkWidget *make_label(const char *text, const char *style)
{
    GtkWidget *label = studio_label(text, style);
    g_object_set(label, "xalign", 0.5, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                 NULL);
    return label;
}

static GtkWidget *make_tile(json_object *preset)
{
    double aspect = scu_json_get_number(preset, "aspect");
    const char *title = scu_json_get_text(preset, "title");
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    studio_add(content,
               g_object_new(ADW_TYPE_BIN, "width-request", (int)(LONGER_SIDE * MIN(aspect, 1)),
                            "height-request", (int)(LONGER_SIDE / MAX(aspect, 1)), "halign",
                            GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "vexpand", TRUE,
                            "css-classes", (const char *[]){"sheet", NULL}, NULL));
    studio_add(content, make_label(title, NULL));
    studio_add(content, make_label(scu_json_get_text(preset, "size"), "quiet"));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", "choose-preset", "child", content,
                                     "has-frame", FALSE, NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(send_request), preset);
    GtkOverlay *tile = g_object_new(GTK_TYPE_OVERLAY, "child", button, NULL);
    if (scu_json_get_bool(preset, "own")) {
        gtk_widget_set_tooltip_text(button, title);
        GtkWidget *remove = g_object_new(GTK_TYPE_BUTTON, "name", "remove-preset", "icon-name",
                                         "studio-close-symbolic", "tooltip-text",
                                         _("Remove the Preset"), "has-frame", FALSE, "halign",
                                         GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
        g_signal_connect(remove, "clicked", G_CALLBACK(send_request), preset);
        gtk_overlay_add_overlay(tile, remove);
    }
    return GTK_WIDGET(tile);
}

static void show(GtkWidget *widget, json_object *description)
{
    StudioPresets *self = STUDIO_PRESETS(widget);
    GtkGrid *grid = GTK_GRID(widget);
    json_object *presets = json_object_object_get(description, "presets");
    if (!json_object_equal(presets, self->presets)) {
        while (gtk_widget_get_first_child(widget))
            gtk_grid_remove(grid, gtk_widget_get_first_child(widget));
        json_object_put(self->presets);
        self->presets = json_object_get(presets);
        for (int i = 0; i < scu_json_length(presets); i++)
            gtk_grid_attach(grid, make_tile(json_object_array_get_idx(presets, i)), i % COLUMNS,
                            i / COLUMNS, 1, 1);
    }
    for (int i = 0; i < scu_json_length(presets); i++)
        studio_set_style(gtk_grid_get_child_at(grid, i % COLUMNS, i / COLUMNS), "chosen",
                         i == scu_json_get_int(description, "chosen"));
}

static void finalize(GObject *object)
{
    json_object_put(STUDIO_PRESETS(object)->presets);
    G_OBJECT_CLASS(studio_presets_parent_class)->finalize(object);
}

static void studio_presets_class_init(StudioPresetsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "presets");
}

static void studio_presets_init(StudioPresets *self)
{
    studio_panel_watch(GTK_WIDGET(self), show);
}
