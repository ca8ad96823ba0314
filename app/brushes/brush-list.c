/* StudioBrushList, for brushes.ui: the sets, and the brushes of one with their sample strokes. */
#include "panels/thumbnail.h"
#include "widgets/lists.h"

G_DECLARE_FINAL_TYPE(StudioBrushList, studio_brush_list, STUDIO, BRUSH_LIST, GtkBox)

struct _StudioBrushList {
    GtkBox parent;
    GtkWidget *sets, *list;
    json_object *listed_sets;
    GtkStringList *rows; /* each one's JSON */
    int listing;
};

G_DEFINE_FINAL_TYPE(StudioBrushList, studio_brush_list, GTK_TYPE_BOX)

/* A button's name is that of its set or brush. */
static void send_name(GtkWidget *button, const char *request)
{
    studio_panel_send(button, request, json_object_new_string(gtk_widget_get_name(button)));
}

static GtkWidget *new_button(GtkWidget *child, const char *style, const char *request)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE,
                                     "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(button, style);
    g_signal_connect(button, "clicked", G_CALLBACK(send_name), (void *)request);
    return button;
}

static GtkWidget *new_title(const char *text)
{
    GtkWidget *label = studio_label(text, NULL);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    return label;
}

static GtkWidget *make_row(void)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    studio_add(content, new_title(NULL));
    studio_add(content, studio_thumbnail_new(-1, 54));
    GtkWidget *row =
        g_object_new(GTK_TYPE_OVERLAY, "child", new_button(content, "stroke", "choose"), NULL);
    GtkWidget *star = new_button(gtk_image_new(), "star", "favorite");
    g_object_set(star, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, "tooltip-text",
                 _("Favourite"), NULL);
    studio_name(star, _("Favourite"));
    gtk_overlay_add_overlay(GTK_OVERLAY(row), star);
    gtk_widget_add_css_class(row, "brush-row");
    return row;
}

static void show_row(GtkWidget *row, void *item)
{
    g_autoptr(json_object) brush = json_tokener_parse(gtk_string_object_get_string(item));
    const char *name = scu_json_get_text(brush, "name");
    GtkWidget *button = gtk_widget_get_first_child(row), *star = gtk_widget_get_last_child(row);
    GtkWidget *content = gtk_button_get_child(GTK_BUTTON(button));
    if (!g_str_equal(name, gtk_widget_get_name(button)))
        studio_thumbnail_set(gtk_widget_get_last_child(content), NULL);
    studio_thumbnail_set(gtk_widget_get_last_child(content),
                         json_object_object_get(brush, "picture"));
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(content)),
                       scu_json_get_text(brush, "title"));
    g_object_set(button, "name", name, "tooltip-text", scu_json_get_text(brush, "help"), NULL);
    gtk_widget_set_name(star, name);
    studio_set_style(row, "active", scu_json_get_bool(brush, "active"));
    studio_set_style(star, "favorite", scu_json_get_bool(brush, "favorite"));
    studio_set_icon(gtk_button_get_child(GTK_BUTTON(star)),
                    scu_json_get_bool(brush, "favorite") ? "starred" : "star");
}

static void show_sets(StudioBrushList *self, json_object *sets, const char *current)
{
    if (!json_object_equal(sets, self->listed_sets)) {
        json_object_put(self->listed_sets);
        self->listed_sets = json_object_get(sets);
        studio_remove_children(self->sets);
        for (int i = 0; i < scu_json_length(sets); i++) {
            json_object *set = json_object_array_get_idx(sets, i);
            GtkWidget *button =
                new_button(new_title(scu_json_get_text(set, "title")), "set", "choose-set");
            gtk_widget_set_name(studio_add(self->sets, button), scu_json_get_text(set, "name"));
        }
    }
    for (GtkWidget *button = gtk_widget_get_first_child(self->sets); button;
         button = gtk_widget_get_next_sibling(button))
        studio_set_style(button, "current", g_strcmp0(gtk_widget_get_name(button), current) == 0);
}

static void panel_changed(GtkWidget *widget, json_object *description)
{
    StudioBrushList *self = STUDIO_BRUSH_LIST(widget);
    show_sets(self, json_object_object_get(description, "sets"),
              scu_json_get_text(description, "set"));
    json_object *rows = json_object_object_get(description, "rows");
    guint count = scu_json_length(rows), active = 0;
    g_autofree const char **texts = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++) {
        texts[i] = json_object_to_json_string(json_object_array_get_idx(rows, i));
        active = scu_json_get_bool(json_object_array_get_idx(rows, i), "active") ? i : active;
    }
    if (self->listing != scu_json_get_int(description, "listing")) {
        self->listing = scu_json_get_int(description, "listing");
        gtk_string_list_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)),
                               texts);
        if (count > 0)
            studio_scroll_to(self->list, active);
    }
    for (guint i = 0; i < count; i++) {
        if (!g_str_equal(texts[i], gtk_string_list_get_string(self->rows, i)))
            gtk_string_list_splice(self->rows, i, 1, (const char *[]){texts[i], NULL});
    }
}

static void finalize(GObject *object)
{
    json_object_put(STUDIO_BRUSH_LIST(object)->listed_sets);
    G_OBJECT_CLASS(studio_brush_list_parent_class)->finalize(object);
}

static void studio_brush_list_class_init(StudioBrushListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void add_scroller(StudioBrushList *self, GtkWidget *child, bool wide)
{
    studio_add(self, studio_let_pen_scroll(g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child,
                                                        "hscrollbar-policy", GTK_POLICY_NEVER,
                                                        "overlay-scrolling", FALSE, "hexpand", wide,
                                                        "propagate-natural-height", !wide, NULL)));
}

static void studio_brush_list_init(StudioBrushList *self)
{
    self->sets = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    self->rows = gtk_string_list_new(NULL);
    self->list = studio_list_view(self->rows, (StudioRows){make_row, show_row});
    add_scroller(self, self->sets, false);
    add_scroller(self, self->list, true);
    studio_panel_watch(GTK_WIDGET(self), panel_changed);
}
