/* Points as vectors. */
#pragma once

#include <math.h>
#include <scumble/guides.h>

#define SCU_DEGREE (G_PI / 180)

static inline ScuPoint point_add(ScuPoint a, ScuPoint b)
{
    return (ScuPoint){a.x + b.x, a.y + b.y};
}

static inline ScuPoint point_sub(ScuPoint a, ScuPoint b)
{
    return (ScuPoint){a.x - b.x, a.y - b.y};
}

static inline ScuPoint point_scale(ScuPoint a, double factor)
{
    return (ScuPoint){a.x * factor, a.y * factor};
}

/* From a place, some multiple of a step. */
static inline ScuPoint point_along(ScuPoint from, ScuPoint step, double count)
{
    return point_add(from, point_scale(step, count));
}

static inline ScuPoint point_between(ScuPoint a, ScuPoint b, double share)
{
    return point_along(a, point_sub(b, a), share);
}

static inline double point_dot(ScuPoint a, ScuPoint b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if b is clockwise from a, on a canvas whose y runs down. */
static inline double point_cross(ScuPoint a, ScuPoint b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double point_length(ScuPoint a)
{
    return sqrt(point_dot(a, a));
}

static inline double point_distance(ScuPoint a, ScuPoint b)
{
    return point_length(point_sub(a, b));
}

/* Zero stays zero. */
static inline ScuPoint point_unit(ScuPoint a)
{
    double length = point_length(a);
    return length > 0 ? point_scale(a, 1 / length) : a;
}

static inline ScuPoint point_quarter_turn(ScuPoint a)
{
    return (ScuPoint){-a.y, a.x};
}

static inline ScuPoint point_at_angle(double radians)
{
    return (ScuPoint){cos(radians), sin(radians)};
}

static inline double point_angle(ScuPoint a)
{
    return atan2(a.y, a.x);
}

/* The turn from one direction to another, within half a turn either way. */
static inline double point_turn(ScuPoint from, ScuPoint to)
{
    return atan2(point_cross(from, to), point_dot(from, to));
}

static inline ScuPoint point_mean(const ScuPoint *points, int count)
{
    ScuPoint sum = {0};
    for (int i = 0; i < count; i++)
        sum = point_add(sum, points[i]);
    return point_scale(sum, 1.0 / count);
}

/* The nearest place that paint can be. What is not a number becomes one. */
static inline ScuPoint point_within_reach(ScuPoint a)
{
    const double limit = SCU_MAX_COORDINATE;
    return (ScuPoint){fmin(fmax(a.x, -limit), limit), fmin(fmax(a.y, -limit), limit)};
}
