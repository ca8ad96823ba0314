#include "canvas/image-node.h"

GskRenderNode *studio_image_node(cairo_surface_t *taken, graphene_rect_t bounds)
{
    GskRenderNode *node = gsk_cairo_node_new(&bounds);
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, taken, bounds.origin.x, bounds.origin.y);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(taken);
    return node;
}
