#include "color/swatch.h"

G_DECLARE_FINAL_TYPE(StudioSwatch, studio_swatch, STUDIO, SWATCH, GtkWidget)

struct _StudioSwatch {
    GtkWidget parent;
    GdkRGBA color;
    float corner;
};

G_DEFINE_FINAL_TYPE(StudioSwatch, studio_swatch, GTK_TYPE_WIDGET)

static void draw_edge(GtkSnapshot *snapshot, const graphene_rect_t *area, float corner, float width,
                      GdkRGBA color)
{
    GskRoundedRect outline;
    gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&outline, area, corner),
                               (float[]){width, width, width, width},
                               (GdkRGBA[]){color, color, color, color});
}

void studio_draw_swatch(GtkSnapshot *snapshot, graphene_rect_t area, float corner, GdkRGBA color)
{
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot,
                                   gsk_rounded_rect_init_from_rect(&outline, &area, corner));
    gtk_snapshot_append_color(snapshot, &color, &area);
    gtk_snapshot_pop(snapshot);
    draw_edge(snapshot, &area, corner, 1, (GdkRGBA){1, 1, 1, 0.22F});
}

void studio_draw_marker(GtkSnapshot *snapshot, double x, double y, float radius, GdkRGBA color)
{
    graphene_rect_t area =
        GRAPHENE_RECT_INIT((float)x - radius, (float)y - radius, 2 * radius, 2 * radius);
    studio_draw_swatch(snapshot, area, radius, color);
    draw_edge(snapshot, &area, radius, 2, (GdkRGBA){1, 1, 1, 1});
    graphene_rect_inset(&area, -1, -1);
    draw_edge(snapshot, &area, radius + 1, 1, (GdkRGBA){0, 0, 0, 0.4F});
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioSwatch *self = STUDIO_SWATCH(widget);
    studio_draw_swatch(
        snapshot,
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)),
        self->corner, self->color);
}

void studio_swatch_set(GtkWidget *swatch, GdkRGBA color)
{
    if (gdk_rgba_equal(&STUDIO_SWATCH(swatch)->color, &color))
        return;
    STUDIO_SWATCH(swatch)->color = color;
    gtk_widget_queue_draw(swatch);
}

static void studio_swatch_class_init(StudioSwatchClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void studio_swatch_init(StudioSwatch *self)
{
    g_object_set(self, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
}

GtkWidget *studio_swatch_new(int width, int height, float corner)
{
    StudioSwatch *self = g_object_new(studio_swatch_get_type(), "width-request", width,
                                      "height-request", height, NULL);
    self->corner = corner;
    return GTK_WIDGET(self);
}
