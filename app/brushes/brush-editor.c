#include "brushes/brush-editor.h"

#include "brushes/brush-files.h"
#include "brushes/sample-stroke.h"
#include "brushes/setting-row.h"
#include "canvas/pad.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"
#include "widgets/form.h"
#include "widgets/lists.h"

/* The kit has the edited brush meanwhile, which is how the pad comes to paint with it. */
typedef struct {
    Studio *studio;
    char *name;
    ScuBrush *brush;
    StudioBrushSettings settings;
    bool changed, kept;
    double radius_before;
    ScuBrushPart part; /* that a picture is being chosen for */
    GtkWidget *window, *groups, *rows, *pad, *problem;
} Editor;

/* The pictures that each group offers to replace. */
static const struct {
    const char *group, *title;
} parts[] = {
    [SCU_BRUSH_TIP] = {"Tip", N_("Tip picture")},
    [SCU_BRUSH_GRAIN] = {"Grain", N_("Grain picture")},
    [SCU_BRUSH_DUAL_TIP] = {"Grain", N_("Dual tip picture")},
};

static Editor *editor_of(void *window)
{
    return g_object_get_data(window, "editor");
}

/* Takes the brush, which is NULL after an error. */
static void adopt(Editor *self, ScuBrush *brush, const GError *error)
{
    gtk_label_set_text(GTK_LABEL(self->problem), error ? error->message : "");
    if (!brush)
        return;
    if (scu_brush_radius(brush) != scu_brush_radius(self->brush))
        studio_kit_set_radius(self->studio->kit, scu_brush_radius(brush));
    scu_brush_unref(self->brush);
    self->brush = brush;
    self->changed = true;
    json_object_put(self->settings.values);
    self->settings.values = scu_brush_settings(brush);
    studio_kit_try_brush(self->studio->kit, brush);
}

static void change_settings(void *owner, json_object *changes)
{
    Editor *self = owner;
    g_autoptr(GError) error = NULL;
    ScuBrush *brush = scu_brush_with_settings(self->brush, changes, &error);
    adopt(self, brush, error);
    json_object_put(changes);
}

static void picture_chosen(void *window, const char *path)
{
    Editor *self = editor_of(window);
    g_autoptr(GError) error = NULL;
    ScuBrush *brush = scu_brush_with_picture(self->brush, self->part, path, &error);
    adopt(self, brush, error);
}

static void picture_button_clicked(Editor *self, GtkWidget *button)
{
    GtkWidget *row = gtk_widget_get_parent(button);
    self->part = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(row), "part"));
    if (button == gtk_widget_get_last_child(row))
        picture_chosen(self->window, NULL);
    else
        studio_ask_to_open(self->studio, _(parts[self->part].title), studio_picture_filter(), false,
                           picture_chosen, self->window);
}

static GtkWidget *picture_row(Editor *self, ScuBrushPart part)
{
    GtkWidget *row = studio_row(4);
    gtk_widget_add_css_class(row, "slider-row");
    g_object_set_data(G_OBJECT(row), "part", GINT_TO_POINTER(part));
    studio_add(row, studio_wide(studio_label(_(parts[part].title), NULL)));
    GtkWidget *buttons[] = {studio_text_button(_("Choose…")),
                            studio_icon_button("trash", _("Remove"))};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        g_signal_connect_swapped(studio_add(row, buttons[i]), "clicked",
                                 G_CALLBACK(picture_button_clicked), self);
    return row;
}

static void show_group(Editor *self, GtkWidget *chosen)
{
    const char *group = gtk_widget_get_name(chosen);
    for (GtkWidget *button = gtk_widget_get_first_child(self->groups); button;
         button = gtk_widget_get_next_sibling(button))
        studio_set_style(button, "current", button == chosen);
    GtkWidget *rows = studio_column(6);
    gtk_widget_add_css_class(rows, "settings");
    for (ScuBrushPart part = 0; part < G_N_ELEMENTS(parts); part++) {
        if (g_str_equal(parts[part].group, group))
            studio_add(rows, picture_row(self, part));
    }
    json_object_object_foreach(json_object_object_get(self->settings.table, "settings"), name,
                               schema) {
        if (g_str_equal(studio_json_text(schema, "group"), group))
            studio_add(rows, studio_setting_row_new(&self->settings, name));
    }
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(self->rows), rows);
}

static GtkWidget *group_list(Editor *self)
{
    self->groups = studio_column(2);
    gtk_widget_add_css_class(self->groups, "sets");
    const char *last = "";
    json_object_object_foreach(json_object_object_get(self->settings.table, "settings"), name,
                               schema) {
        const char *group = studio_json_text(schema, "group");
        if (!name || g_str_equal(group, last))
            continue;
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", studio_label(_(group), NULL),
                                         "name", group, "has-frame", FALSE, NULL);
        g_signal_connect_swapped(studio_add(self->groups, button), "clicked",
                                 G_CALLBACK(show_group), self);
        last = group;
    }
    return self->groups;
}

static GtkWidget *pad_column(Editor *self)
{
    GtkWidget *column = studio_wide(studio_column(6));
    studio_add(column, studio_sample_stroke_new(self->studio, 400, 96));
    GtkWidget *heading = studio_add(column, studio_row(6));
    studio_add(heading, studio_label(_("Try it here"), "quiet"));
    self->problem = studio_add(heading, studio_wide(studio_label(NULL, "error")));
    gtk_label_set_wrap(GTK_LABEL(self->problem), TRUE);
    self->pad = studio_add(column, studio_pad_new(self->studio));
    gtk_widget_set_vexpand(self->pad, TRUE);
    studio_watch(studio_add(heading, studio_text_button(_("Clear"))), "clicked", studio_pad_clear,
                 self->pad);
    studio_pad_clear(self->pad);
    return column;
}

static void keep(GObject *window)
{
    Editor *self = editor_of(window);
    self->kept = self->changed && studio_save_brush(self->studio, self->name, self->brush);
}

static void closed(GObject *window)
{
    Editor *self = editor_of(window);
    if (self->changed && !self->kept &&
        studio_kit_choose_brush(self->studio->kit, self->name, NULL))
        studio_kit_set_radius(self->studio->kit, self->radius_before);
}

static void free_editor(void *data)
{
    Editor *self = data;
    g_free(self->name);
    scu_brush_unref(self->brush);
    json_object_put(self->settings.table);
    json_object_put(self->settings.values);
    g_object_unref(self->studio);
    g_free(self);
}

void studio_edit_brush(Studio *studio)
{
    StudioMode mode = studio_kit_mode(studio->kit);
    Editor *self = g_new0(Editor, 1);
    self->studio = g_object_ref(studio);
    self->name = g_strdup(studio_brush_in_hand(studio));
    self->brush = scu_brush_ref(studio_kit_brush(studio->kit, mode));
    self->radius_before = studio_kit_radius(studio->kit, mode);
    self->settings = (StudioBrushSettings){scu_brush_settings_describe(),
                                           scu_brush_settings(self->brush), change_settings, self};

    g_autofree char *title = scu_library_title(self->name);
    self->window = studio_form_new(studio, title, _("Done"), G_CALLBACK(keep), NULL);
    g_object_set_data_full(G_OBJECT(self->window), "editor", self, free_editor);
    g_signal_connect(self->window, "unrealize", G_CALLBACK(closed), NULL);
    gtk_window_set_default_size(GTK_WINDOW(self->window), 980, 640);

    GtkWidget *body = studio_add(adw_window_get_content(ADW_WINDOW(self->window)), studio_row(12));
    gtk_widget_add_css_class(body, "brush-editor");
    gtk_widget_set_vexpand(body, TRUE);
    studio_add(body, group_list(self));
    self->rows = studio_add(body, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                               GTK_POLICY_NEVER, "width-request", 360,
                                               "overlay-scrolling", FALSE, "hexpand", FALSE, NULL));
    studio_add(body, pad_column(self));
    show_group(self, gtk_widget_get_first_child(self->groups));
    gtk_window_present(GTK_WINDOW(self->window));
}
