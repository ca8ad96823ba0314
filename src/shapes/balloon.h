/* The forms of balloons. A body fills its frame, and a tail is one or more contours of its own that
 * start inside the body, so that the two merge as overlapping balloons do. */
#pragma once

#include "shapes/contour.h"

/* The middle line of a tail: a quadratic Bézier curve from its root to its tip. */
typedef struct {
    ScuPoint points[3];
    double width; /* at the root */
} ScuSpine;

ScuSpine scu_balloon_spine(const ScuFigure *balloon, int tail);
ScuPoint scu_spine_point(const ScuSpine *spine, double share);
/* Bends a tail so that the point at that share of its spine comes as near to a place as it can. */
void scu_balloon_bend_tail(ScuFigure *balloon, int tail, double share, ScuPoint to);

/* Moves any tip that is in or close to the body further out. */
void scu_balloon_expose_tails(ScuFigure *balloon);

/* What share of a body's width and height its words may take. */
double scu_balloon_text_share(ScuFigureKind kind);

/* Upright, about the origin. Not for captions, which are rectangles. */
void scu_balloon_add_body(ScuContour *contour, const ScuFigure *balloon);
void scu_balloon_add_tail(GArray *contours, const ScuFigure *balloon, int tail);
