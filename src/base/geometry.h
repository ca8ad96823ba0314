#pragma once

#include <scumble/core.h>

/* From the first column and row inside to the first outside. */
static inline ScuRect scu_rect_from_edges(int left, int top, int right, int bottom)
{
    return (ScuRect){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

static inline int scu_rect_right(ScuRect rect)
{
    return rect.x + rect.width;
}

static inline int scu_rect_bottom(ScuRect rect)
{
    return rect.y + rect.height;
}

static inline bool scu_rect_is_empty(ScuRect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline size_t scu_rect_area(ScuRect rect)
{
    return scu_rect_is_empty(rect) ? 0 : (size_t)rect.width * (size_t)rect.height;
}

static inline bool scu_rect_equal(ScuRect a, ScuRect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline bool scu_rect_contains(ScuRect rect, int x, int y)
{
    return x >= rect.x && x < scu_rect_right(rect) && y >= rect.y && y < scu_rect_bottom(rect);
}

static inline ScuRect scu_rect_intersect(ScuRect a, ScuRect b)
{
    return scu_rect_from_edges(MAX(a.x, b.x), MAX(a.y, b.y),
                               MIN(scu_rect_right(a), scu_rect_right(b)),
                               MIN(scu_rect_bottom(a), scu_rect_bottom(b)));
}

static inline ScuRect scu_rect_union(ScuRect a, ScuRect b)
{
    if (scu_rect_is_empty(a) || scu_rect_is_empty(b))
        return scu_rect_is_empty(a) ? b : a;
    return scu_rect_from_edges(MIN(a.x, b.x), MIN(a.y, b.y),
                               MAX(scu_rect_right(a), scu_rect_right(b)),
                               MAX(scu_rect_bottom(a), scu_rect_bottom(b)));
}

static inline ScuRect scu_rect_grow(ScuRect rect, int margin)
{
    return scu_rect_from_edges(rect.x - margin, rect.y - margin, scu_rect_right(rect) + margin,
                               scu_rect_bottom(rect) + margin);
}
