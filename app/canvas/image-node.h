#pragma once

#include <gtk/gtk.h>

/* A Cairo node, because GTK's Cairo renderer copies a texture whole each time that it meets one. */
GskRenderNode *studio_image_node(cairo_surface_t *taken, graphene_rect_t bounds);
