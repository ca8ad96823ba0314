/* The pages of the Colours panel, and its field for hex. */
#include "canvas/pad.h"
#include "panels/panel.h"
#include "widgets/lists.h"

G_DECLARE_FINAL_TYPE(StudioColorPages, studio_color_pages, STUDIO, COLOR_PAGES, AdwBin)

struct _StudioColorPages {
    AdwBin parent;
    GtkStack *stack;
    GtkWidget *hex, *palette_scroller, *mixer_room;
};

G_DEFINE_FINAL_TYPE(StudioColorPages, studio_color_pages, ADW_TYPE_BIN)

static void show_hex(GtkWidget *hex, json_object *description)
{
    const char *text = scu_json_get_text(description, "hex");
    studio_set_style(hex, "error", scu_json_get_bool(description, "hexIsWrong"));
    if (!gtk_widget_get_focus_child(hex) &&
        !g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(hex))))
        gtk_editable_set_text(GTK_EDITABLE(hex), text);
}

/* The keyboard goes back to the canvas, unless there is a mistake to correct. */
static void hex_entered(GtkWidget *hex)
{
    g_autoptr(json_object) is_right = studio_panel_ask(
        hex, "hex", json_object_new_string(gtk_editable_get_text(GTK_EDITABLE(hex))));
    if (json_object_get_boolean(is_right) && gtk_widget_get_focus_child(hex))
        gtk_root_set_focus(gtk_widget_get_root(hex), NULL);
}

static void hex_left(GtkWidget *hex)
{
    studio_panel_send(hex, "hex", json_object_new_string(gtk_editable_get_text(GTK_EDITABLE(hex))));
    studio_panel_send(hex, "hex", NULL);
    const char *text = scu_json_get_text(studio_panel_description(hex), "hex");
    gtk_editable_set_text(GTK_EDITABLE(hex), text ? text : "");
}

/* A pad has a thread of its own, so there is one only while it shows. */
static void show_mixer(AdwBin *room, bool shows)
{
    if (shows != (adw_bin_get_child(room) != NULL))
        adw_bin_set_child(room, shows ? studio_pad_new() : NULL);
}

static void panel_changed(GtkWidget *widget, json_object *description)
{
    StudioColorPages *self = STUDIO_COLOR_PAGES(widget);
    GtkWidget *page = gtk_widget_get_first_child(GTK_WIDGET(self->stack));
    for (int i = scu_json_get_int(studio_panel_control(widget, "page"), "value"); i > 0; i--)
        page = gtk_widget_get_next_sibling(page);
    gtk_stack_set_visible_child(self->stack, page);
    show_hex(self->hex, description);
    show_mixer(ADW_BIN(self->mixer_room), gtk_widget_is_ancestor(self->mixer_room, page));
}

static void studio_color_pages_class_init(StudioColorPagesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/scumble/Studio/color-pages.ui");
    gtk_widget_class_bind_template_child(widget_class, StudioColorPages, stack);
    gtk_widget_class_bind_template_child(widget_class, StudioColorPages, hex);
    gtk_widget_class_bind_template_child(widget_class, StudioColorPages, palette_scroller);
    gtk_widget_class_bind_template_child(widget_class, StudioColorPages, mixer_room);
    gtk_widget_class_bind_template_callback(widget_class, hex_entered);
    gtk_widget_class_bind_template_callback(widget_class, hex_left);
}

static void studio_color_pages_init(StudioColorPages *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    studio_let_pen_scroll(self->palette_scroller);
    studio_panel_watch(GTK_WIDGET(self), panel_changed);
}
