/* A curve through points that can be dragged: the value of a SCU_CONTROL_CURVE. Both axes run from
 * 0 to 1, and y is up. A press away from the points adds one, and dragging one out of the box
 * removes it. */
#pragma once

#include <scumble/json.h>

enum { SCU_MOST_CURVE_POINTS = 64, SCU_HISTOGRAM_BINS = 256, SCU_CURVE_LEVELS = 5 };

typedef enum {
    SCU_CURVE_SMOOTH,   /* as adjust.curves draws it */
    SCU_CURVE_NATURAL,  /* as it does with a natural spline */
    SCU_CURVE_STRAIGHT, /* from point to point */
    SCU_CURVE_POSTS,    /* straight, and its points move only up and down */
} ScuCurveKind;

typedef struct {
    ScuCurveKind kind;
    int count;
    ScuPoint points[SCU_MOST_CURVE_POINTS]; /* from left to right */
    const double *histogram;                /* SCU_HISTOGRAM_BINS shares to draw behind, or NULL */

    /* For curve.c. */
    int held; /* the point that was last pressed, which the keys move too */
    bool is_dragged;
} ScuCurveEditor;

void scu_curve_editor_set(ScuCurveEditor *curve, const ScuPoint *points, int count);
/* A curve of posts, as for pressure: what 0, 1/4 ... 1 become. */
void scu_curve_editor_set_levels(ScuCurveEditor *curve, const double levels[SCU_CURVE_LEVELS]);
void scu_curve_editor_get_levels(const ScuCurveEditor *curve, double levels[SCU_CURVE_LEVELS]);

/* For control.c; docs/front-ends.md defines both forms. The second tells whether it changed. */
json_object *scu_curve_editor_describe(const ScuCurveEditor *curve);
bool scu_curve_editor_take(ScuCurveEditor *curve, json_object *input);
