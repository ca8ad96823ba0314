#include "widgets/shelf.h"

G_DECLARE_FINAL_TYPE(StudioShelf, studio_shelf, STUDIO, SHELF, GtkBox)

struct _StudioShelf {
    GtkBox parent;
};

G_DEFINE_FINAL_TYPE(StudioShelf, studio_shelf, GTK_TYPE_BOX)

static gboolean contains(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED double x,
                         G_GNUC_UNUSED double y)
{
    return FALSE;
}

static void studio_shelf_class_init(StudioShelfClass *class)
{
    GTK_WIDGET_CLASS(class)->contains = contains;
}

static void studio_shelf_init(G_GNUC_UNUSED StudioShelf *self)
{
}

GtkWidget *studio_shelf_new(GtkOrientation orientation, int spacing)
{
    return g_object_new(studio_shelf_get_type(), "orientation", orientation, "spacing", spacing,
                        NULL);
}
