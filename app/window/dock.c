/* The column at the right edge. When it has two panels, the upper one keeps to its share of the
 * window, whatever the length of the list of layers under it. */
#include "widgets/basics.h"

static const double UPPER_SHARE = 0.39;

G_DECLARE_FINAL_TYPE(StudioDock, studio_dock, STUDIO, DOCK, GtkBox)

struct _StudioDock {
    GtkBox parent;
};

G_DEFINE_FINAL_TYPE(StudioDock, studio_dock, GTK_TYPE_BOX)

static GdkSurface *surface_of(GtkWidget *widget)
{
    GtkNative *native = gtk_widget_get_native(widget);
    return native ? gtk_native_get_surface(native) : NULL;
}

static GtkRequestedSize size_of(GtkWidget *panel, GtkOrientation orientation)
{
    GtkRequestedSize size = {0};
    if (panel)
        gtk_widget_measure(panel, orientation, -1, &size.minimum_size, &size.natural_size, NULL,
                           NULL);
    GtkWidget *lower = panel ? gtk_widget_get_next_sibling(panel) : NULL;
    GdkSurface *surface = lower ? surface_of(panel) : NULL;
    if (surface && gtk_widget_get_visible(lower) && orientation == GTK_ORIENTATION_VERTICAL)
        size.natural_size = CLAMP((int)(UPPER_SHARE * gdk_surface_get_height(surface)),
                                  size.minimum_size, size.natural_size);
    return size;
}

static void measure(GtkWidget *dock, GtkOrientation orientation, G_GNUC_UNUSED int for_size,
                    int *least, int *natural, G_GNUC_UNUSED int *least_baseline,
                    G_GNUC_UNUSED int *natural_baseline)
{
    bool down = orientation == GTK_ORIENTATION_VERTICAL;
    *least = *natural = 0;
    for (GtkWidget *panel = gtk_widget_get_first_child(dock); panel;
         panel = gtk_widget_get_next_sibling(panel)) {
        GtkRequestedSize size = size_of(panel, orientation);
        *least = down ? *least + size.minimum_size : MAX(*least, size.minimum_size);
        *natural = down ? *natural + size.natural_size : *least;
    }
}

static void size_allocate(GtkWidget *dock, int width, int height, int baseline)
{
    GtkWidget *upper = gtk_widget_get_first_child(dock);
    GtkWidget *lower = upper ? gtk_widget_get_next_sibling(upper) : NULL;
    GtkRequestedSize first = size_of(upper, GTK_ORIENTATION_VERTICAL);
    GtkRequestedSize second = size_of(lower, GTK_ORIENTATION_VERTICAL);
    int split = CLAMP(height - second.minimum_size, first.minimum_size, first.natural_size);
    if (upper)
        gtk_widget_size_allocate(upper, &(GtkAllocation){0, 0, width, split}, baseline);
    if (lower)
        gtk_widget_size_allocate(
            lower, &(GtkAllocation){0, split, width, MIN(height - split, second.natural_size)},
            baseline);
}

static void follow_window_height(GtkWidget *dock)
{
    g_signal_connect_object(surface_of(dock), "notify::height", G_CALLBACK(gtk_widget_queue_resize),
                            dock, G_CONNECT_SWAPPED);
}

static void studio_dock_class_init(StudioDockClass *class)
{
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
    /* Below its panels, the pointer goes to the canvas. */
    GTK_WIDGET_CLASS(class)->contains = studio_contains_nothing;
}

static void studio_dock_init(StudioDock *self)
{
    gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
    g_signal_connect_after(self, "realize", G_CALLBACK(follow_window_height), NULL);
}
