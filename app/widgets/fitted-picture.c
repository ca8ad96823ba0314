#include "widgets/fitted-picture.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    GdkTexture *texture;
    bool refreshing;
} StudioFittedPicturePrivate;

G_DEFINE_TYPE_WITH_PRIVATE(StudioFittedPicture, studio_fitted_picture, GTK_TYPE_WIDGET)

GdkTexture *studio_texture_from_rgba(GBytes *pixels, int width, int height)
{
    return gdk_memory_texture_new(width, height, GDK_MEMORY_R8G8B8A8, pixels, (size_t)width * 4);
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
    StudioFittedPicture *self = STUDIO_FITTED_PICTURE(widget);
    StudioFittedPicturePrivate *private = studio_fitted_picture_get_instance_private(self);
    private->refreshing = true;
    if (STUDIO_FITTED_PICTURE_GET_CLASS(self)->refresh)
        STUDIO_FITTED_PICTURE_GET_CLASS(self)->refresh(self);
    private->refreshing = false;
    if (!private->texture)
        return;
    float room_x = gtk_widget_get_width(widget), room_y = gtk_widget_get_height(widget);
    float width = gdk_texture_get_width(private->texture);
    float height = gdk_texture_get_height(private->texture);
    float scale = fminf(room_x / width, room_y / height);
    width = fmaxf(roundf(width * scale), 1);
    height = fmaxf(roundf(height * scale), 1);
    graphene_rect_t area = GRAPHENE_RECT_INIT(floorf((room_x - width) / 2),
                                              floorf((room_y - height) / 2), width, height);
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &area, 4));
    draw_checks(snapshot, &area);
    gtk_snapshot_append_texture(snapshot, private->texture, &area);
    gtk_snapshot_pop(snapshot);
}

void studio_fitted_picture_set(void *picture, GdkTexture *texture)
{
    StudioFittedPicturePrivate *private = studio_fitted_picture_get_instance_private(picture);
    if (g_set_object(&private->texture, texture) && !private->refreshing)
        gtk_widget_queue_draw(picture);
}

static void dispose(GObject *object)
{
    StudioFittedPicturePrivate *private =
        studio_fitted_picture_get_instance_private(STUDIO_FITTED_PICTURE(object));
    g_clear_object(&private->texture);
    G_OBJECT_CLASS(studio_fitted_picture_parent_class)->dispose(object);
}

static void studio_fitted_picture_class_init(StudioFittedPictureClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void studio_fitted_picture_init(G_GNUC_UNUSED StudioFittedPicture *self)
{
}

GtkWidget *studio_fitted_picture_new(int width, int height)
{
    return g_object_new(studio_fitted_picture_get_type(), "width-request", width, "height-request",
                        height, NULL);
}
