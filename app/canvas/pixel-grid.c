#include "canvas/pixel-grid.h"

#include <math.h>

static GdkSurface *surface_of(GtkWidget *widget)
{
    return gtk_native_get_surface(gtk_widget_get_native(widget));
}

/* The property came with GTK 4.12. Read by name, it serves a program built against an older one. */
static double surface_scale(GtkWidget *widget)
{
    double scale = gtk_widget_get_scale_factor(widget);
    if (surface_of(widget) && !gtk_check_version(4, 12, 0))
        g_object_get(surface_of(widget), "scale", &scale, NULL);
    return scale;
}

void studio_follow_surface_scale(GtkWidget *parent)
{
    static const char *const signals[] = {"notify::scale", "notify::scale-factor"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_connect_object(surface_of(parent), signals[i],
                                G_CALLBACK(gtk_widget_queue_allocate), parent, G_CONNECT_SWAPPED);
}

graphene_point_t studio_origin_on_surface(GtkWidget *widget)
{
    GtkNative *native = gtk_widget_get_native(widget);
    double x = 0, y = 0;
    gtk_native_get_surface_transform(native, &x, &y);
    graphene_point_t corner;
    if (!gtk_widget_compute_point(widget, GTK_WIDGET(native), &GRAPHENE_POINT_INIT(0, 0), &corner))
        corner = GRAPHENE_POINT_INIT(0, 0);
    return GRAPHENE_POINT_INIT(corner.x + (float)x, corner.y + (float)y);
}

StudioPixelGrid studio_allocate_on_pixel_grid(GtkWidget *child, int width, int height)
{
    double scale = surface_scale(child);
    int factor = gtk_widget_get_scale_factor(child);
    int child_width = MAX((int)ceil(width * scale / factor), 1);
    int child_height = MAX((int)ceil(height * scale / factor), 1);

    graphene_point_t origin = studio_origin_on_surface(gtk_widget_get_parent(child));
    graphene_point_t to_grid = {(float)(round(origin.x * scale) / scale - origin.x),
                                (float)(round(origin.y * scale) / scale - origin.y)};
    float stretch = (float)(factor / scale);
    gtk_widget_allocate(
        child, child_width, child_height, -1,
        gsk_transform_scale(gsk_transform_translate(NULL, &to_grid), stretch, stretch));
    return (StudioPixelGrid){child_width * factor, child_height * factor, scale};
}
