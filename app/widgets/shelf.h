/* A box that only arranges: where it has no child, the pen reaches the canvas under it. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *studio_shelf_new(GtkOrientation orientation, int spacing);
