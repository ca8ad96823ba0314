/* Puts a widget's drawing on the screen's own pixels, at any scale.
 *
 * GTK gives a GL area and the like a whole number of pixels to a unit, and at a fractional scale it
 * shrinks what they draw. So such a widget is allocated larger or smaller, under a transform that
 * undoes the shrinking. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    int width, height; /* in device pixels */
    double scale;      /* device pixels to a unit of the parent's */
} StudioPixelGrid;

/* Has the parent allocated again whenever its surface's scale changes. Call it on realizing. */
void studio_follow_surface_scale(GtkWidget *parent);
/* Covers the parent with a child that draws gtk_widget_get_scale_factor() pixels to a unit. */
StudioPixelGrid studio_allocate_on_pixel_grid(GtkWidget *child, int width, int height);
/* Where a widget's corner is on its surface, to which events are relative. */
graphene_point_t studio_origin_on_surface(GtkWidget *widget);
