/* A button that shows a picture, and its title if it is labelled. */
#include "panels/control.h"
#include "panels/thumbnail.h"

enum { SMALL = 42, LARGE = 76 };

static void clicked(GtkWidget *button)
{
    studio_control_send(button, NULL);
}

static GtkWidget *make_picture(StudioControl *control, G_GNUC_UNUSED StudioLook look)
{
    bool labeled = scu_json_get_bool(studio_control_description(GTK_WIDGET(control)), "labeled");
    int side = labeled ? LARGE : SMALL;
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    g_object_set(studio_add(content, studio_thumbnail_new(side, side)), "halign", GTK_ALIGN_CENTER,
                 "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    g_object_set(studio_add(content, gtk_label_new(NULL)), "visible", labeled, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", content, "focus-on-click", FALSE, "css-classes",
                     (const char *[]){"flat", "picture", NULL}, NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(clicked), NULL);
    return button;
}

static void show_picture(GtkWidget *button, G_GNUC_UNUSED StudioLook look, json_object *description)
{
    json_object *value = json_object_object_get(description, "value");
    const char *title = scu_json_get_text(description, "title");
    GtkWidget *content = gtk_button_get_child(GTK_BUTTON(button));
    studio_thumbnail_set(gtk_widget_get_first_child(content),
                         json_object_object_get(value, "picture"));
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(content)), title);
    gtk_widget_set_tooltip_text(button, scu_json_get_bool(description, "labeled") ? NULL : title);
    studio_set_style(button, "chosen", scu_json_get_bool(value, "chosen"));
}

const StudioControlKind studio_picture_kind = {"picture", make_picture, show_picture, true};
