#include "shapes/contour.h"

#include "shapes/balloon.h"

static const double TOLERANCE = 0.02;

enum { MOST_PIECES = 4096 }; /* of one arc or curve, however far beyond the canvas it goes */

static void clear_contour(void *data)
{
    ScuContour *contour = data;
    g_array_unref(contour->points);
    g_array_unref(contour->corners);
}

ScuContour *scu_contours_add(GArray *contours, bool closed)
{
    ScuContour contour = {g_array_new(false, false, sizeof(ScuPoint)),
                          g_array_new(false, false, sizeof(guint)), closed};
    g_array_append_val(contours, contour);
    return &g_array_index(contours, ScuContour, contours->len - 1);
}

void scu_contour_add_point(ScuContour *contour, ScuPoint point, bool is_corner)
{
    guint count = contour->points->len;
    if (count == 0 || point_distance(point, scu_contour_point(contour, count - 1)) > 1e-6)
        g_array_append_val(contour->points, point);
    if (is_corner)
        g_array_append_vals(contour->corners, &(guint){contour->points->len - 1}, 1);
}

int scu_arc_pieces(double radius, double turn)
{
    return (int)CLAMP(ceil(turn * sqrt(fmax(radius, 1) / (8 * TOLERANCE))), 1, MOST_PIECES);
}

void scu_contour_add_ellipse(ScuContour *contour, ScuPoint center, ScuPoint radii)
{
    int pieces = 4 * scu_arc_pieces(fmax(radii.x, radii.y), G_PI_2);
    for (int i = 0; i < pieces; i++) {
        ScuPoint way = point_at_angle(2 * G_PI * i / pieces);
        scu_contour_add_point(
            contour, point_add(center, (ScuPoint){way.x * radii.x, way.y * radii.y}), false);
    }
}

void scu_contour_add_rectangle(ScuContour *contour, ScuPoint half, double radius)
{
    static const ScuPoint sides[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    radius = fmin(radius, fmin(half.x, half.y));
    int pieces = radius > 0 ? scu_arc_pieces(radius, G_PI_2) : 0;
    for (int corner = 0; corner < 4; corner++) {
        ScuPoint center = {sides[corner].x * (half.x - radius),
                           sides[corner].y * (half.y - radius)};
        for (int i = 0; i <= pieces; i++) {
            ScuPoint way = point_at_angle((corner + (double)i / MAX(pieces, 1)) * G_PI_2);
            scu_contour_add_point(contour, point_along(center, way, radius), pieces == 0);
        }
    }
}

void scu_contour_transform(ScuContour *contour, const ScuMatrix *matrix)
{
    for (guint i = 0; i < contour->points->len; i++)
        g_array_index(contour->points, ScuPoint, i) =
            scu_matrix_project(matrix, scu_contour_point(contour, i));
}

ScuPoint scu_bezier_point(const ScuNode *from, const ScuNode *to, double share)
{
    ScuPoint p[] = {from->at, point_add(from->at, from->out), point_add(to->at, to->in), to->at};
    for (int count = 3; count > 0; count--) {
        for (int i = 0; i < count; i++)
            p[i] = point_between(p[i], p[i + 1], share);
    }
    return p[0];
}

/* The points between two nodes. Wang's formula gives their number. */
static void add_bezier(ScuContour *contour, const ScuNode *from, const ScuNode *to)
{
    if (point_length(from->out) == 0 && point_length(to->in) == 0)
        return;
    ScuPoint between = point_sub(point_add(to->at, to->in), point_add(from->at, from->out));
    double bend =
        fmax(point_length(point_sub(between, from->out)), point_length(point_add(between, to->in)));
    int pieces = (int)CLAMP(ceil(sqrt(0.75 * bend / TOLERANCE)), 1, MOST_PIECES);
    for (int i = 1; i < pieces; i++)
        scu_contour_add_point(contour, scu_bezier_point(from, to, (double)i / pieces), false);
}

static bool is_corner(const ScuNode *node)
{
    return point_dot(point_unit(node->in), point_unit(node->out)) > -0.9999;
}

static void add_nodes(ScuContour *contour, const ScuFigure *figure)
{
    int count = (int)figure->nodes->len;
    ScuNode node = scu_figure_resolved_node(figure, 0);
    for (int i = 1; i <= count; i++) {
        bool is_end = !contour->closed && (i == 1 || i == count);
        scu_contour_add_point(contour, node.at, !is_end && is_corner(&node));
        ScuNode next = scu_figure_resolved_node(figure, i % count);
        if (i < count || contour->closed)
            add_bezier(contour, &node, &next);
        node = next;
    }
}

/* A last point that repeats the first would leave a corner with no direction. */
static void drop_repeated_end(ScuContour *contour)
{
    guint last = contour->points->len - 1;
    if (contour->closed && last > 0 &&
        point_distance(scu_contour_point(contour, 0), scu_contour_point(contour, last)) <= 1e-6)
        g_array_set_size(contour->points, last);
}

GArray *scu_figure_contours(const ScuFigure *figure)
{
    GArray *contours = g_array_new(false, false, sizeof(ScuContour));
    g_array_set_clear_func(contours, clear_contour);
    ScuContour *contour = scu_contours_add(contours, scu_figure_is_closed(figure));
    ScuPoint half = {figure->rect[2] / 2, figure->rect[3] / 2};
    if (scu_figure_has_nodes(figure))
        add_nodes(contour, figure);
    else if (figure->kind == SCU_FIGURE_ELLIPSE)
        scu_contour_add_ellipse(contour, (ScuPoint){0}, half);
    else if (figure->kind == SCU_FIGURE_RECTANGLE || figure->kind == SCU_FIGURE_CAPTION)
        scu_contour_add_rectangle(contour, half, figure->radius);
    else
        scu_balloon_add_body(contour, figure);
    if (!scu_figure_has_nodes(figure))
        scu_contour_transform(contour, (ScuMatrix[]){scu_figure_frame(figure)});
    drop_repeated_end(contour);
    for (int i = 0; scu_figure_is_balloon(figure) && i < figure->tail_count; i++)
        scu_balloon_add_tail(contours, figure, i);
    return contours;
}

ScuOutlineAlign scu_figure_alignment(const ScuFigure *figure)
{
    return figure->kind >= SCU_FIGURE_PANEL ? SCU_OUTLINE_INSIDE
           : scu_figure_is_closed(figure)   ? figure->align
                                            : SCU_OUTLINE_CENTER;
}

double scu_figure_outline_reach(const ScuFigure *figure)
{
    return figure->outline.a == 0                               ? 0
           : scu_figure_alignment(figure) == SCU_OUTLINE_CENTER ? figure->width / 2
                                                                : figure->width;
}

static void include(ScuBox *box, ScuPoint point, double margin)
{
    *box = (ScuBox){fmin(box->left, point.x - margin), fmin(box->top, point.y - margin),
                    fmax(box->right, point.x + margin), fmax(box->bottom, point.y + margin)};
}

ScuRect scu_figure_bounds(const ScuFigure *figure)
{
    ScuBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    if (scu_figure_has_nodes(figure)) {
        for (int i = 0; i < (int)figure->nodes->len; i++) {
            ScuNode node = scu_figure_resolved_node(figure, i);
            include(&box, node.at, 0);
            include(&box, point_add(node.at, node.in), 0);
            include(&box, point_add(node.at, node.out), 0);
        }
    } else {
        double x = figure->rect[2] / 2, y = figure->rect[3] / 2;
        scu_matrix_apply_to_box((ScuMatrix[]){scu_figure_frame(figure)}, (ScuBox){-x, -y, x, y},
                                &box);
    }
    for (int i = 0; scu_figure_is_balloon(figure) && i < figure->tail_count; i++) {
        ScuSpine spine = scu_balloon_spine(figure, i);
        for (int j = 0; j < 3; j++)
            include(&box, spine.points[j], spine.width);
    }
    bool is_inside = scu_figure_alignment(figure) == SCU_OUTLINE_INSIDE;
    double margin = is_inside ? 1 : SCU_MITER_LIMIT * (scu_figure_outline_reach(figure) + 1);
    return scu_box_pixels(scu_box_grow(box, margin, margin));
}

double scu_segment_distance(ScuPoint from, ScuPoint to, ScuPoint point)
{
    ScuPoint way = point_sub(to, from);
    double share = point_dot(point_sub(point, from), way) / fmax(point_dot(way, way), 1e-12);
    return point_distance(point, point_along(from, way, CLAMP(share, 0, 1)));
}

static double contour_distance(const ScuContour *contour, ScuPoint point)
{
    double least = point_distance(scu_contour_point(contour, 0), point);
    int winding = 0;
    for (guint i = 0; i + !contour->closed < contour->points->len; i++) {
        ScuPoint from = scu_contour_point(contour, i), to = scu_contour_point(contour, i + 1);
        least = fmin(least, scu_segment_distance(from, to, point));
        int rise = (to.y > point.y) - (from.y > point.y);
        if (rise * point_cross(point_sub(to, from), point_sub(point, from)) > 0)
            winding += rise;
    }
    return contour->closed && winding != 0 ? -least : least;
}

double scu_figure_distance(const ScuFigure *figure, ScuPoint point)
{
    g_autoptr(GArray) contours = scu_figure_contours(figure);
    double least = INFINITY;
    for (guint i = 0; i < contours->len; i++)
        least = fmin(least, contour_distance(&g_array_index(contours, ScuContour, i), point));
    return least;
}
