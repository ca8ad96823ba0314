#pragma once

#include "brush/pen/plane.h"

bool scu_shape_is_closed(const ScuShape *shape);

/* Turns and scales it, so that what was under the pen at `from` comes to `to`. An open shape keeps
 * its start, and a closed one its centre. */
void scu_shape_stretch(ScuShape *shape, ScuPoint from, ScuPoint to);

/* An ellipse or a rectangle from its centre and two half-axes at right angles. It is drawn from the
 * first axis toward the second. */
ScuShape scu_shape_from_axes(ScuShapeKind kind, ScuPoint center, ScuPoint first, ScuPoint second);
