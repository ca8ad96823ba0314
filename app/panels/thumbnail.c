#include "panels/thumbnail.h"

#include <math.h>

enum { CACHE_BYTES = 32 << 20 };

struct _StudioThumbnail {
    GtkWidget parent;
    json_object *picture;
    GdkTexture *texture;
    char *key;            /* of the texture, or of the one being drawn */
    ScuProgress *drawing; /* one at a time, so that a steady drag still shows something */
};

G_DEFINE_FINAL_TYPE(StudioThumbnail, studio_thumbnail, GTK_TYPE_WIDGET)

/* So that rows that scroll back into sight are not drawn again. */
static GHashTable *cache;
static size_t cached_bytes;

static void drawn(void *data, GBytes *rgba, int width, int height)
{
    StudioThumbnail *self = data;
    g_clear_pointer(&self->drawing, scu_progress_unref);
    g_clear_object(&self->texture);
    gtk_widget_queue_draw(data);
    if (!rgba)
        return;
    self->texture =
        gdk_memory_texture_new(width, height, GDK_MEMORY_R8G8B8A8, rgba, 4 * (size_t)width);
    if ((cached_bytes += g_bytes_get_size(rgba)) > CACHE_BYTES) {
        g_hash_table_remove_all(cache);
        cached_bytes = 0;
    }
    g_hash_table_insert(cache, g_strdup(self->key), g_object_ref(self->texture));
}

static void refresh(StudioThumbnail *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (!self->picture || self->drawing)
        return;
    int scale = gtk_widget_get_scale_factor(widget);
    int width = scale * gtk_widget_get_width(widget),
        height = scale * gtk_widget_get_height(widget);
    g_autofree char *key = g_strdup_printf("%s %d %d %s", studio_panel_name(widget), width, height,
                                           json_object_to_json_string(self->picture));
    if (g_strcmp0(key, self->key) == 0)
        return;
    g_free(self->key);
    self->key = g_steal_pointer(&key);
    if (g_hash_table_contains(cache, self->key)) {
        g_set_object(&self->texture, g_hash_table_lookup(cache, self->key));
        return;
    }
    self->drawing = scu_progress_new();
    scu_studio_thumbnail(studio_host_studio(studio_panel_host(widget)), studio_panel_name(widget),
                         self->picture, width, height, self->drawing, drawn, self);
}

static void clear(StudioThumbnail *self)
{
    scu_progress_cancel(self->drawing);
    g_clear_pointer(&self->drawing, scu_progress_unref);
    g_clear_pointer(&self->picture, json_object_put);
    g_clear_pointer(&self->key, g_free);
    g_clear_object(&self->texture);
}

void studio_thumbnail_set(GtkWidget *thumbnail, json_object *picture)
{
    StudioThumbnail *self = STUDIO_THUMBNAIL(thumbnail);
    if (json_object_equal(picture, self->picture))
        return;
    if (!picture)
        clear(self);
    json_object_put(self->picture);
    self->picture = json_object_get(picture);
    gtk_widget_queue_draw(thumbnail);
}

static void draw_checks(GtkSnapshot *snapshot, const graphene_rect_t *area)
{
    const float side = 5;
    const GdkRGBA light = {0.95F, 0.95F, 0.96F, 1}, dark = {0.89F, 0.89F, 0.9F, 1};
    float x = area->origin.x, y = area->origin.y;
    gtk_snapshot_push_repeat(snapshot, area, &GRAPHENE_RECT_INIT(x, y, 2 * side, 2 * side));
    gtk_snapshot_append_color(snapshot, &light, &GRAPHENE_RECT_INIT(x, y, 2 * side, 2 * side));
    gtk_snapshot_append_color(snapshot, &dark, &GRAPHENE_RECT_INIT(x, y, side, side));
    gtk_snapshot_append_color(snapshot, &dark, &GRAPHENE_RECT_INIT(x + side, y + side, side, side));
    gtk_snapshot_pop(snapshot);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioThumbnail *self = STUDIO_THUMBNAIL(widget);
    refresh(self);
    if (!self->texture)
        return;
    float room_x = gtk_widget_get_width(widget), room_y = gtk_widget_get_height(widget);
    float width = gdk_texture_get_width(self->texture),
          height = gdk_texture_get_height(self->texture);
    float scale = fminf(room_x / width, room_y / height);
    width = fmaxf(roundf(width * scale), 1);
    height = fmaxf(roundf(height * scale), 1);
    graphene_rect_t area = GRAPHENE_RECT_INIT(floorf((room_x - width) / 2),
                                              floorf((room_y - height) / 2), width, height);
    bool checkered = gtk_widget_has_css_class(widget, "checkered");
    if (checkered) {
        GskRoundedRect outline;
        gtk_snapshot_push_rounded_clip(snapshot,
                                       gsk_rounded_rect_init_from_rect(&outline, &area, 4));
        draw_checks(snapshot, &area);
    }
    gtk_snapshot_append_texture(snapshot, self->texture, &area);
    if (checkered)
        gtk_snapshot_pop(snapshot);
}

static void panel_changed(GtkWidget *widget, json_object *description)
{
    const char *member = gtk_widget_get_name(widget);
    if (!g_str_equal(member, G_OBJECT_TYPE_NAME(widget)))
        studio_thumbnail_set(widget, json_object_object_get(description, member));
}

static void dispose(GObject *object)
{
    clear(STUDIO_THUMBNAIL(object));
    G_OBJECT_CLASS(studio_thumbnail_parent_class)->dispose(object);
}

static void studio_thumbnail_class_init(StudioThumbnailClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
    cache = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void studio_thumbnail_init(StudioThumbnail *self)
{
    studio_panel_watch(GTK_WIDGET(self), panel_changed);
}

GtkWidget *studio_thumbnail_new(int width, int height)
{
    return g_object_new(studio_thumbnail_get_type(), "width-request", width, "height-request",
                        height, NULL);
}
