#include "canvas/sprite.h"

#include "canvas/image-node.h"
#include "canvas/paths.h"

#include <math.h>

enum { LARGEST_SIDE = 512 };

struct StudioSprite {
    GArray *shape;       /* what the last paths were like, apart from their place */
    GskRenderNode *node; /* NULL until the same shape comes twice */
    ScuPoint anchor;     /* the first point, when the node was drawn */
};

StudioSprite *studio_sprite_new(void)
{
    StudioSprite *sprite = g_new0(StudioSprite, 1);
    sprite->shape = g_array_new(FALSE, FALSE, sizeof(double));
    return sprite;
}

void studio_sprite_free(StudioSprite *sprite)
{
    g_array_unref(sprite->shape);
    g_clear_pointer(&sprite->node, gsk_render_node_unref);
    g_free(sprite);
}

static GArray *shape_of(const ScuPath *paths, int count, int scale)
{
    GArray *shape = g_array_new(FALSE, FALSE, sizeof(double));
    for (const ScuPath *path = paths; path < paths + count; path++) {
        const double style[] = {scale,         path->kind,    path->count,   path->radius,
                                path->from,    path->to,      path->width,   path->dash,
                                path->color.r, path->color.g, path->color.b, path->color.a};
        g_array_append_vals(shape, style, G_N_ELEMENTS(style));
        for (const ScuPoint *point = path->points; point < path->points + path->count; point++)
            g_array_append_vals(
                shape, (double[]){point->x - paths->points->x, point->y - paths->points->y}, 2);
    }
    return shape;
}

static bool are_alike(const GArray *a, const GArray *b)
{
    bool alike = a->len == b->len;
    for (guint i = 0; alike && i < a->len; i++)
        alike = fabs(g_array_index(a, double, i) - g_array_index(b, double, i)) < 1e-4;
    return alike;
}

static GskRenderNode *rasterize(const ScuPath *paths, int count, GdkRectangle bounds, int scale)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, bounds.width * scale,
                                                        bounds.height * scale);
    cairo_surface_set_device_scale(image, scale, scale);
    cairo_t *cr = cairo_create(image);
    cairo_translate(cr, -bounds.x, -bounds.y);
    studio_paths_draw(cr, paths, count);
    cairo_destroy(cr);
    return studio_image_node(image,
                             GRAPHENE_RECT_INIT(bounds.x, bounds.y, bounds.width, bounds.height));
}

void studio_sprite_draw(StudioSprite *sprite, GtkSnapshot *snapshot, const ScuPath *paths,
                        int count, GdkRectangle window, int scale)
{
    g_autoptr(GArray) shape = shape_of(paths, count, scale);
    GdkRectangle bounds = studio_paths_bounds(paths, count, window);
    bool is_whole = bounds.x > 0 && bounds.y > 0 && bounds.x + bounds.width < window.width &&
                    bounds.y + bounds.height < window.height;
    if (!are_alike(shape, sprite->shape)) {
        g_clear_pointer(&sprite->node, gsk_render_node_unref);
        g_array_unref(sprite->shape);
        sprite->shape = g_steal_pointer(&shape);
    } else if (!sprite->node && is_whole && MAX(bounds.width, bounds.height) <= LARGEST_SIDE) {
        sprite->node = rasterize(paths, count, bounds, scale);
        sprite->anchor = *paths->points;
    }
    if (!sprite->node) {
        g_autoptr(GskRenderNode) node = studio_paths_node(paths, count, window);
        if (node)
            gtk_snapshot_append_node(snapshot, node);
        return;
    }
    graphene_point_t moved = {(float)round((paths->points->x - sprite->anchor.x) * scale) / scale,
                              (float)round((paths->points->y - sprite->anchor.y) * scale) / scale};
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &moved);
    gtk_snapshot_append_node(snapshot, sprite->node);
    gtk_snapshot_restore(snapshot);
}
