/* Figures as straight pieces, which keep within a fiftieth of a pixel of them. */
#pragma once

#include "shapes/figure.h"

typedef struct {
    GArray *points;  /* of ScuPoint; no two neighbours are the same */
    GArray *corners; /* of guint: the points at which the outline is mitred */
    bool closed;
} ScuContour;

static inline ScuPoint scu_contour_point(const ScuContour *contour, guint index)
{
    return g_array_index(contour->points, ScuPoint, index % contour->points->len);
}

/* How far a mitre may reach, in widths of the outline on that side. */
enum { SCU_MITER_LIMIT = 4 };

/* A new array of ScuContour: one, or a balloon's body and then the parts of its tails. */
GArray *scu_figure_contours(const ScuFigure *figure);
ScuOutlineAlign scu_figure_alignment(const ScuFigure *figure);
/* How far its outline reaches to either side of a contour; 0 if it has none. */
double scu_figure_outline_reach(const ScuFigure *figure);
/* It paints nothing outside these pixels. Quick, and not tight. */
ScuRect scu_figure_bounds(const ScuFigure *figure);
/* From a point to its nearest contour: negative inside a closed one. */
double scu_figure_distance(const ScuFigure *figure, ScuPoint point);

double scu_segment_distance(ScuPoint from, ScuPoint to, ScuPoint point);
ScuPoint scu_bezier_point(const ScuNode *from, const ScuNode *to, double share);

/* For making them. */

/* Borrowed from the array until the next is added. */
ScuContour *scu_contours_add(GArray *contours, bool closed);
void scu_contour_add_point(ScuContour *contour, ScuPoint point, bool is_corner);
/* How many pieces an arc of that radius and that many radians needs. */
int scu_arc_pieces(double radius, double turn);
/* Both upright, and the rectangle about the origin. */
void scu_contour_add_ellipse(ScuContour *contour, ScuPoint center, ScuPoint radii);
void scu_contour_add_rectangle(ScuContour *contour, ScuPoint half, double radius);
void scu_contour_transform(ScuContour *contour, const ScuMatrix *matrix);
