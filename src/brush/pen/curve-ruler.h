/* A curve ruler: the cubic that passes through four points at even steps, and goes straight on
 * beyond its ends. */
#pragma once

#include <scumble/guides.h>

/* Its ends are at 0 and 1. */
ScuPoint scu_curve_ruler_point(const ScuPoint points[4], double along);
/* How far a place is from it: positive to its right. */
double scu_curve_ruler_offset(const ScuPoint points[4], ScuPoint place);
/* The nearest place that has that offset. */
ScuPoint scu_curve_ruler_snap(const ScuPoint points[4], ScuPoint place, double offset);
