/* A patch of one colour, with a faint edge so that a dark one shows too. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *studio_swatch_new(int width, int height, float corner);
void studio_swatch_set(GtkWidget *swatch, GdkRGBA color);
/* Draws the same into a snapshot. */
void studio_draw_swatch(GtkSnapshot *snapshot, graphene_rect_t area, float corner, GdkRGBA color);
/* A ring round a place in a picker, filled with its colour. */
void studio_draw_marker(GtkSnapshot *snapshot, double x, double y, float radius, GdkRGBA color);
