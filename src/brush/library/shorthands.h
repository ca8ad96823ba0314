/* Settings that are a painter's view of libmypaint's: spacing for its two counts of dabs, and an
 * amount for a curve. A brush file holds only what they stand for. */
#pragma once

#include "brush/brush.h"

typedef struct {
    double spacing, size_pressure, flow_pressure;
} ScuShorthands;

extern const ScuField scu_shorthand_fields[];

ScuShorthands scu_brush_shorthands(const ScuBrush *brush);
/* Takes those in a checked object, after its other members have changed the brush from `before`. A
 * script may hand back all of a brush's settings, so one counts only if nothing else changed it. */
void scu_brush_apply_shorthands(ScuBrush *brush, json_object *changes, ScuShorthands before);
