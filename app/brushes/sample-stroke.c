#include "brushes/sample-stroke.h"

#include "brushes/brush-preview.h"

G_DECLARE_FINAL_TYPE(StudioSampleStroke, studio_sample_stroke, STUDIO, SAMPLE_STROKE, AdwBin)

struct _StudioSampleStroke {
    AdwBin parent;
    Studio *studio;
    GtkWidget *picture;
    bool painting, stale; /* one stroke is painted at a time */
};

G_DEFINE_FINAL_TYPE(StudioSampleStroke, studio_sample_stroke, ADW_TYPE_BIN)

typedef struct {
    ScuBrush *brush;
    int width, height;
    GdkTexture *texture;
} Order;

static bool paint(G_GNUC_UNUSED ScuSession *none, void *data, G_GNUC_UNUSED ScuProgress *progress,
                  GError **error)
{
    Order *order = data;
    order->texture = studio_paint_brush_preview(order->brush, order->width, order->height, error);
    return order->texture != NULL;
}

static void free_order(void *data)
{
    Order *order = data;
    scu_brush_unref(order->brush);
    g_clear_object(&order->texture);
    g_free(order);
}

static void repaint(StudioSampleStroke *self);

static void painted(void *owner, void *data, G_GNUC_UNUSED const GError *error)
{
    StudioSampleStroke *self = owner;
    gtk_picture_set_paintable(GTK_PICTURE(self->picture), (GdkPaintable *)((Order *)data)->texture);
    self->painting = false;
    if (self->stale)
        repaint(self);
}

static void repaint(StudioSampleStroke *self)
{
    self->stale = self->painting;
    if (self->painting)
        return;
    self->painting = true;
    StudioKit *kit = self->studio->kit;
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self->studio->window));
    Order order = {scu_brush_ref(studio_kit_brush(kit, studio_kit_mode(kit)))};
    gtk_widget_get_size_request(GTK_WIDGET(self), &order.width, &order.height);
    order.width *= scale;
    order.height *= scale;
    studio_engine_post(self->studio->engine,
                       &(StudioJob){paint, painted, self, g_memdup2(&order, sizeof order),
                                    free_order, .aside = true, .silent = true});
}

static void studio_sample_stroke_class_init(G_GNUC_UNUSED StudioSampleStrokeClass *class)
{
}

static void studio_sample_stroke_init(StudioSampleStroke *self)
{
    /* As an overlay, the picture has no say in the size. */
    GtkWidget *frame = gtk_overlay_new();
    self->picture = g_object_new(GTK_TYPE_PICTURE, "alternative-text", _("A sample stroke"), NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), self->picture);
    adw_bin_set_child(ADW_BIN(self), frame);
    gtk_widget_add_css_class(GTK_WIDGET(self), "sample-stroke");
}

GtkWidget *studio_sample_stroke_new(Studio *studio, int width, int height)
{
    StudioSampleStroke *self = g_object_new(studio_sample_stroke_get_type(), "width-request", width,
                                            "height-request", height, NULL);
    self->studio = studio;
    studio_watch(studio->kit, "brush-changed", repaint, self);
    repaint(self);
    return GTK_WIDGET(self);
}
