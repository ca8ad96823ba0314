#include "widgets/swatch.h"

struct _StudioSwatch {
    GtkWidget parent;
    GdkRGBA color;
};

G_DEFINE_FINAL_TYPE(StudioSwatch, studio_swatch, GTK_TYPE_WIDGET)

void studio_swatch_set(GtkWidget *swatch, json_object *color)
{
    ScuColor value = {0};
    scu_json_read_color(color, &value);
    STUDIO_SWATCH(swatch)->color = studio_rgba(value);
    gtk_widget_queue_draw(swatch);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    gtk_snapshot_append_color(
        snapshot, &STUDIO_SWATCH(widget)->color,
        &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
}

static void studio_swatch_class_init(StudioSwatchClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "swatch");
}

static void studio_swatch_init(StudioSwatch *self)
{
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

GtkWidget *studio_swatch_new(void)
{
    return g_object_new(studio_swatch_get_type(), NULL);
}
