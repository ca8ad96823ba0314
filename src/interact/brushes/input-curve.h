/* What one input, such as pressure, adds to one of a brush's settings, as a curve in a box: the
 * input runs across, and the middle adds nothing. */
#pragma once

#include "interact/core/curve.h"

typedef struct {
    ScuCurveEditor editor;
    double least, most; /* of the input */
    double reach;       /* the most that is added or taken away */
} ScuInputCurve;

/* Given the schemas of the setting and the input, and the curve's points or NULL. */
void scu_input_curve_show(ScuInputCurve *curve, json_object *setting, json_object *input,
                          json_object *points);
/* A new list, in the input's and the setting's own units. */
json_object *scu_input_curve_points(const ScuInputCurve *curve);
