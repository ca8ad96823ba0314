#include "canvas/paths.h"

#include <math.h>

static void trace(cairo_t *cr, const ScuPath *path)
{
    const ScuPoint *points = path->points;
    if (path->kind == SCU_PATH_ARC) {
        cairo_arc(cr, points->x, points->y, path->radius, path->from, path->to);
        return;
    }
    for (int i = 0; i < path->count; i++) {
        bool starts = path->kind == SCU_PATH_SEGMENTS && i % 2 == 0;
        if (!starts)
            cairo_line_to(cr, points[i].x, points[i].y);
        else if (i == 0 || points[i].x != points[i - 1].x || points[i].y != points[i - 1].y)
            cairo_move_to(cr, points[i].x, points[i].y);
    }
    if (path->kind == SCU_PATH_CLOSED)
        cairo_close_path(cr);
}

void studio_paths_draw(cairo_t *cr, const ScuPath *paths, int count)
{
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    for (const ScuPath *path = paths; path < paths + count; path++) {
        trace(cr, path);
        cairo_set_source_rgba(cr, path->color.r, path->color.g, path->color.b, path->color.a);
        cairo_set_line_width(cr, path->width);
        cairo_set_dash(cr, &path->dash, path->dash > 0, 0);
        (path->width > 0 ? cairo_stroke : cairo_fill)(cr);
    }
}

GdkRectangle studio_paths_bounds(const ScuPath *paths, int count, GdkRectangle window)
{
    double left = window.width, top = window.height, right = 0, bottom = 0;
    for (const ScuPath *path = paths; path < paths + count; path++) {
        double reach = path->radius + path->width + 1;
        for (const ScuPoint *point = path->points; point < path->points + path->count; point++) {
            left = fmin(left, fmax(floor(point->x - reach), 0));
            top = fmin(top, fmax(floor(point->y - reach), 0));
            right = fmax(right, fmin(ceil(point->x + reach), window.width));
            bottom = fmax(bottom, fmin(ceil(point->y + reach), window.height));
        }
    }
    if (left >= right || top >= bottom)
        return (GdkRectangle){0};
    return (GdkRectangle){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

GskRenderNode *studio_paths_node(const ScuPath *paths, int count, GdkRectangle window)
{
    GdkRectangle bounds = studio_paths_bounds(paths, count, window);
    if (bounds.width == 0)
        return NULL;
    GskRenderNode *node =
        gsk_cairo_node_new(&GRAPHENE_RECT_INIT(bounds.x, bounds.y, bounds.width, bounds.height));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    studio_paths_draw(cr, paths, count);
    cairo_destroy(cr);
    return node;
}
