#include "brushes/brush-preview.h"

G_DECLARE_FINAL_TYPE(StudioBrushPreview, studio_brush_preview, STUDIO, BRUSH_PREVIEW, GtkWidget)

struct _StudioBrushPreview {
    GtkWidget parent;
    Studio *studio;
    char *name;
};

G_DEFINE_FINAL_TYPE(StudioBrushPreview, studio_brush_preview, GTK_TYPE_WIDGET)

/* One for each studio. Only one stroke is painted at a time; when it is done, every preview that is
 * still waiting and still on show asks again, so those that have scrolled past cost nothing. */
typedef struct {
    GHashTable *textures; /* by name; a brush that cannot be read has an empty one */
    GPtrArray *waiting;
    bool working;
} Easel;

typedef struct {
    char *name;
    int width, height;
    GdkTexture *texture;
} Order;

static void free_easel(void *data)
{
    Easel *easel = data;
    g_hash_table_unref(easel->textures);
    g_ptr_array_unref(easel->waiting);
    g_free(easel);
}

static Easel *easel_of(Studio *studio)
{
    Easel *easel = g_object_get_data(G_OBJECT(studio), "brush-previews");
    if (!easel) {
        easel = g_new0(Easel, 1);
        easel->textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
        easel->waiting = g_ptr_array_new_with_free_func(g_object_unref);
        g_object_set_data_full(G_OBJECT(studio), "brush-previews", easel, free_easel);
        g_signal_connect_swapped(studio, "brushes-changed", G_CALLBACK(g_hash_table_remove_all),
                                 easel->textures);
    }
    return easel;
}

GdkTexture *studio_paint_brush_preview(const ScuBrush *brush, int width, int height, GError **error)
{
    const ScuColor chalk = {0.93, 0.93, 0.94, 1};
    g_autoptr(GBytes) pixels = scu_brush_preview(brush, width, height, chalk, error);
    return pixels ? gdk_memory_texture_new(width, height, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, pixels,
                                           (size_t)width * 4)
                  : NULL;
}

static bool paint(G_GNUC_UNUSED ScuSession *none, void *data, G_GNUC_UNUSED ScuProgress *progress,
                  GError **error)
{
    Order *order = data;
    g_autoptr(ScuBrush) brush = scu_brush_find(order->name, error);
    if (brush)
        order->texture = studio_paint_brush_preview(brush, order->width, order->height, error);
    return order->texture != NULL;
}

static void painted(void *studio, void *data, const GError *error)
{
    Order *order = data;
    Easel *easel = easel_of(studio);
    GdkPaintable *picture = error ? gdk_paintable_new_empty(order->width, order->height)
                                  : GDK_PAINTABLE(g_object_ref(order->texture));
    g_hash_table_insert(easel->textures, g_steal_pointer(&order->name), picture);
    easel->working = false;
    for (guint i = 0; i < easel->waiting->len; i++)
        gtk_widget_queue_draw(easel->waiting->pdata[i]);
    g_ptr_array_set_size(easel->waiting, 0);
}

static void free_order(void *data)
{
    Order *order = data;
    g_free(order->name);
    g_clear_object(&order->texture);
    g_free(order);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioBrushPreview *self = STUDIO_BRUSH_PREVIEW(widget);
    Easel *easel = easel_of(self->studio);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    GdkPaintable *picture = g_hash_table_lookup(easel->textures, self->name);
    if (picture) {
        gdk_paintable_snapshot(picture, snapshot, width, height);
        return;
    }
    if (!g_ptr_array_find(easel->waiting, self, NULL))
        g_ptr_array_add(easel->waiting, g_object_ref(self));
    if (easel->working)
        return;
    int scale = gtk_widget_get_scale_factor(widget);
    Order order = {g_strdup(self->name), width * scale, height * scale};
    easel->working = true;
    studio_engine_post(self->studio->engine,
                       &(StudioJob){paint, painted, self->studio, g_memdup2(&order, sizeof order),
                                    free_order, .aside = true, .silent = true});
}

void studio_brush_preview_show(GtkWidget *preview, const char *name)
{
    g_free(STUDIO_BRUSH_PREVIEW(preview)->name);
    STUDIO_BRUSH_PREVIEW(preview)->name = g_strdup(name);
    gtk_widget_queue_draw(preview);
}

static void finalize(GObject *object)
{
    g_free(STUDIO_BRUSH_PREVIEW(object)->name);
    G_OBJECT_CLASS(studio_brush_preview_parent_class)->finalize(object);
}

static void studio_brush_preview_class_init(StudioBrushPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void studio_brush_preview_init(StudioBrushPreview *self)
{
    self->name = g_strdup("");
}

GtkWidget *studio_brush_preview_new(Studio *studio, int height)
{
    StudioBrushPreview *self =
        g_object_new(studio_brush_preview_get_type(), "height-request", height, NULL);
    self->studio = studio;
    return GTK_WIDGET(self);
}
