#include "layers/layer-row.h"

#include "panels/menu.h"
#include "panels/thumbnail.h"
#include "widgets/lists.h"

enum { INDENT = 14, DEEPEST_INDENT = 6 };

G_DECLARE_FINAL_TYPE(StudioLayerRow, studio_layer_row, STUDIO, LAYER_ROW, GtkBox)

struct _StudioLayerRow {
    GtkBox parent;
    int id;
    GtkWidget *fold, *picture, *icon, *mask, *words, *name, *details, *eye;
    GtkWidget *field; /* for a new name; made when it is first needed */
    bool is_renaming;
};

G_DEFINE_FINAL_TYPE(StudioLayerRow, studio_layer_row, GTK_TYPE_BOX)

/* --- Renaming --- */

/* NULL keeps the old name. */
static void end_renaming(StudioLayerRow *self, const char *name)
{
    if (!self->is_renaming)
        return;
    self->is_renaming = false;
    studio_panel_send(GTK_WIDGET(self), "rename",
                      scu_json_format("{'id': %d, 'name': %s}", self->id, name));
}

static void take_name(StudioLayerRow *self)
{
    if (self->field)
        end_renaming(self, gtk_editable_get_text(GTK_EDITABLE(self->field)));
}

static gboolean key_in_field(StudioLayerRow *self, guint key)
{
    if (key == GDK_KEY_Escape)
        end_renaming(self, NULL);
    return key == GDK_KEY_Escape;
}

static GtkWidget *make_field(StudioLayerRow *self)
{
    GtkWidget *field =
        g_object_new(GTK_TYPE_ENTRY, "width-chars", 1, "max-width-chars", 1, "hexpand", TRUE,
                     "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);
    studio_name(field, _("Name"));
    gtk_widget_add_css_class(field, "takes-escape");
    GtkEventController *focus = gtk_event_controller_focus_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    studio_watch(field, "activate", take_name, self);
    studio_watch(focus, "leave", take_name, self);
    studio_watch(keys, "key-pressed", key_in_field, self);
    gtk_widget_add_controller(field, focus);
    gtk_widget_add_controller(field, keys);
    gtk_box_insert_child_after(GTK_BOX(self), field, self->words);
    return field;
}

static void show_renaming(StudioLayerRow *self, bool renaming)
{
    if (renaming == !gtk_widget_get_visible(self->words))
        return;
    self->field = self->field ? self->field : make_field(self);
    self->is_renaming = renaming;
    if (gtk_widget_get_focus_child(self->field))
        gtk_root_set_focus(gtk_widget_get_root(self->field), NULL);
    gtk_widget_set_visible(self->words, !renaming);
    gtk_widget_set_visible(self->field, renaming);
    if (renaming) {
        gtk_editable_set_text(GTK_EDITABLE(self->field), gtk_label_get_text(GTK_LABEL(self->name)));
        gtk_widget_grab_focus(self->field);
    }
}

/* --- Showing --- */

static void show_text(GtkWidget *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        gtk_label_set_text(GTK_LABEL(label), text);
    gtk_widget_set_visible(label, *text != '\0');
}

static void show_button_icon(GtkWidget *button, const char *icon)
{
    studio_set_icon(gtk_button_get_child(GTK_BUTTON(button)), icon);
}

void studio_layer_row_show(GtkWidget *row, json_object *description, bool is_another)
{
    static const char *const styles[] = {"active", "chosen", "visible", "maskEnabled",
                                         "maskActive"};
    static const char *const parts[] = {"group",   "clip", "reference", "alphaLock", "locked",
                                        "effects", "text", "shapes",    "lines"};
    static const char *const drops[] = {"above", "onto", "below"};
    StudioLayerRow *self = STUDIO_LAYER_ROW(row);
    if (is_another) {
        take_name(self);
        show_renaming(self, false);
        studio_thumbnail_set(self->picture, NULL);
        studio_thumbnail_set(self->mask, NULL);
    }
    self->id = scu_json_get_int(description, "id");
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++)
        studio_set_style(row, styles[i], scu_json_get_bool(description, styles[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_widget_set_visible(studio_find_widget(row, parts[i]),
                               scu_json_get_bool(description, parts[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(drops); i++)
        studio_set_style(row, drops[i],
                         g_strcmp0(drops[i], scu_json_get_text(description, "drop")) == 0);
    gtk_widget_set_margin_start(
        row, INDENT * MIN(scu_json_get_int(description, "depth"), DEEPEST_INDENT));

    json_object *mask = json_object_object_get(description, "mask");
    studio_set_style(row, "masked", mask != NULL);
    gtk_widget_set_visible(self->mask, mask != NULL);
    studio_thumbnail_set(self->mask, mask);
    const char *icon = scu_json_get_text(description, "icon");
    gtk_widget_set_visible(self->icon, icon != NULL);
    gtk_widget_set_visible(self->picture, icon == NULL);
    if (icon)
        studio_set_icon(self->icon, icon);
    else
        studio_thumbnail_set(self->picture, json_object_object_get(description, "picture"));
    show_button_icon(self->fold,
                     scu_json_get_bool(description, "folded") ? "collapsed" : "expanded");
    show_button_icon(self->eye, scu_json_get_bool(description, "visible") ? "shown" : "hidden");
    show_text(self->name, scu_json_get_text(description, "name"));
    show_text(self->details, scu_json_get_text(description, "details"));
    show_renaming(self, scu_json_get_bool(description, "renaming"));
}

/* --- Clicks --- */

const char *studio_layer_row_part(GtkWidget *widget)
{
    StudioLayerRow *self =
        STUDIO_LAYER_ROW(gtk_widget_get_ancestor(widget, studio_layer_row_get_type()));
    return !self                                             ? NULL
           : widget == self->eye                             ? "eye"
           : widget == self->fold                            ? "fold"
           : widget == self->mask                            ? "mask"
           : widget == self->picture || widget == self->icon ? "picture"
                                                             : NULL;
}

static void button_clicked(StudioLayerRow *self, GtkWidget *button)
{
    studio_panel_send(GTK_WIDGET(self), "click",
                      scu_json_format("{'id': %d, 'part': %s, 'count': 1}", self->id,
                                      studio_layer_row_part(button)));
}

static void show_menu(StudioLayerRow *self, double x, double y)
{
    studio_panel_send(GTK_WIDGET(self), "grab", scu_json_format("{'id': %d}", self->id));
    studio_pop_up_controls(GTK_WIDGET(self), "menu", x, y);
}

static void studio_layer_row_class_init(StudioLayerRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/scumble/Studio/layer-row.ui");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
    gtk_widget_class_bind_template_child(widget_class, StudioLayerRow, fold);
    gtk_widget_class_bind_template_child(widget_class, StudioLayerRow, picture);
    gtk_widget_class_bind_template_child(widget_class, StudioLayerRow, icon);
    gtk_widget_class_bind_template_child(widget_class, StudioLayerRow, mask);
    gtk_widget_class_bind_template_child(widget_class, StudioLayerRow, words);
    gtk_widget_class_bind_template_child(widget_class, StudioLayerRow, name);
    gtk_widget_class_bind_template_child(widget_class, StudioLayerRow, details);
    gtk_widget_class_bind_template_child(widget_class, StudioLayerRow, eye);
    gtk_widget_class_bind_template_callback(widget_class, button_clicked);
}

static void studio_layer_row_init(StudioLayerRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    studio_on_menu_request(GTK_WIDGET(self), G_CALLBACK(show_menu));
}

GtkWidget *studio_layer_row_new(void)
{
    return g_object_new(studio_layer_row_get_type(), NULL);
}
