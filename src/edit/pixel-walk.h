/* Steps through the pixels of a straight line, as far as they lie in a rectangle:
 *
 *     for (ScuPixelWalk walk = scu_pixel_walk(from, to, within); scu_pixel_walk_next(&walk);)
 *
 * Each pixel touches the one before it, at least at a corner. */
#pragma once

#include "base/geometry.h"
#include "brush/pen/plane.h"

typedef struct {
    int x, y;
    ScuPoint from, step;
    ScuRect within;
    int next, last;
} ScuPixelWalk;

/* Narrows the steps to those at which one coordinate may be from `low` to `high`. */
static inline void scu_pixel_walk_limit(ScuPixelWalk *walk, double from, double step, int low,
                                        int high)
{
    double enters = step == 0 ? 0 : ((step > 0 ? low : high) - from) / step;
    double leaves = step != 0                    ? ((step > 0 ? high : low) - from) / step
                    : from >= low && from < high ? walk->last
                                                 : -2;
    walk->next = (int)floor(CLAMP(enters, walk->next, walk->last + 1));
    walk->last = (int)ceil(CLAMP(leaves, -1, walk->last));
}

static inline ScuPixelWalk scu_pixel_walk(ScuPoint from, ScuPoint to, ScuRect within)
{
    ScuPoint way = point_sub(to, from);
    int steps = (int)ceil(fmax(fabs(way.x), fabs(way.y)));
    ScuPixelWalk walk = {
        .from = from, .step = point_scale(way, 1.0 / MAX(steps, 1)), within, .last = steps};
    scu_pixel_walk_limit(&walk, from.x, walk.step.x, within.x, scu_rect_right(within));
    scu_pixel_walk_limit(&walk, from.y, walk.step.y, within.y, scu_rect_bottom(within));
    return walk;
}

static inline bool scu_pixel_walk_next(ScuPixelWalk *walk)
{
    while (walk->next <= walk->last) {
        ScuPoint at = point_along(walk->from, walk->step, walk->next++);
        walk->x = (int)floor(at.x);
        walk->y = (int)floor(at.y);
        if (scu_rect_contains(walk->within, walk->x, walk->y))
            return true;
    }
    return false;
}
