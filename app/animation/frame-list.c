/* The timeline's strip of frames. */
#include "layers/row-list.h"
#include "panels/thumbnail.h"

G_DECLARE_FINAL_TYPE(StudioFrameList, studio_frame_list, STUDIO, FRAME_LIST, StudioRowList)

struct _StudioFrameList {
    StudioRowList parent;
};

G_DEFINE_FINAL_TYPE(StudioFrameList, studio_frame_list, studio_row_list_get_type())

static void clicked(GtkWidget *frame)
{
    GtkWidget *list = gtk_widget_get_parent(frame);
    double x = 0, y = 0;
    gtk_widget_translate_coordinates(frame, list, 1, 0, &x, &y);
    studio_panel_send(
        frame, "click",
        scu_json_format("{'id': %d}", studio_row_list_id_at(STUDIO_ROW_LIST(list), x)));
}

static GtkWidget *make_frame(void)
{
    GtkWidget *picture = studio_thumbnail_new(60, 44), *hold = studio_label(NULL, "hold");
    GtkWidget *content = g_object_new(GTK_TYPE_OVERLAY, "child", picture, NULL);
    gtk_widget_add_css_class(picture, "checkered");
    g_object_set(hold, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(content), hold);
    GtkWidget *frame = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE,
                                    "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(frame, "animation-frame");
    g_signal_connect(frame, "clicked", G_CALLBACK(clicked), NULL);
    return frame;
}

static void show_frame(GtkWidget *frame, json_object *description, bool is_another)
{
    GtkWidget *picture = gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(frame)));
    const char *hold = scu_json_get_text(description, "hold");
    if (is_another)
        studio_thumbnail_set(picture, NULL);
    studio_thumbnail_set(picture, json_object_object_get(description, "picture"));
    g_object_set(gtk_widget_get_next_sibling(picture), "label", hold, "visible", hold != NULL,
                 NULL);
    studio_set_style(frame, "active", scu_json_get_bool(description, "active"));
    studio_name(frame, scu_json_get_text(description, "name"));
    gtk_widget_set_tooltip_text(frame, scu_json_get_text(description, "name"));
}

static void studio_frame_list_class_init(StudioFrameListClass *class)
{
    STUDIO_ROW_LIST_CLASS(class)->orientation = GTK_ORIENTATION_HORIZONTAL;
    STUDIO_ROW_LIST_CLASS(class)->make_row = make_frame;
    STUDIO_ROW_LIST_CLASS(class)->show_row = show_frame;
}

static void studio_frame_list_init(G_GNUC_UNUSED StudioFrameList *self)
{
}
