/* Each row is sampled on several scanlines, along each of which the coverage is exact. */
#include "formats/layered/path-fill.h"

#include <math.h>

enum { SCANLINES = 16, MAX_SEGMENTS = 256 };
static const double flatness = 0.05; /* how far a segment may stray from its curve, in pixels */

typedef struct {
    double top, bottom, x, slope; /* x is that at the top, from the area's left */
    int direction;
} Edge;

typedef struct {
    double x;
    int direction;
} Crossing;

struct ScuPathFill {
    ScuRect area;
    GArray *waiting, *active, *crossings;
    bool is_sorted; /* the waiting edges, highest last */
    float row[];    /* first the differences between neighbours, then their sums */
};

ScuPathFill *scu_path_fill_new(ScuRect area)
{
    ScuPathFill *fill = g_malloc(sizeof *fill + (area.width + 2) * sizeof *fill->row);
    *fill = (ScuPathFill){area, g_array_new(false, false, sizeof(Edge)),
                          g_array_new(false, false, sizeof(Edge)),
                          g_array_new(false, false, sizeof(Crossing))};
    return fill;
}

void scu_path_fill_free(ScuPathFill *fill)
{
    g_array_unref(fill->waiting);
    g_array_unref(fill->active);
    g_array_unref(fill->crossings);
    g_free(fill);
}

void scu_path_fill_clear(ScuPathFill *fill)
{
    g_array_set_size(fill->waiting, 0);
    g_array_set_size(fill->active, 0);
}

static void add_edge(ScuPathFill *fill, ScuPoint from, ScuPoint to)
{
    ScuPoint top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    if (top.y == bottom.y || bottom.y <= fill->area.y || top.y >= scu_rect_bottom(fill->area))
        return;
    Edge edge = {top.y, bottom.y, top.x - fill->area.x, (to.x - from.x) / (to.y - from.y),
                 from.y < to.y ? 1 : -1};
    g_array_append_val(fill->waiting, edge);
    fill->is_sorted = false;
}

void scu_path_fill_add_polygon(ScuPathFill *fill, const ScuPoint *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_edge(fill, points[i], points[(i + 1) % count]);
}

static double bend(const ScuPoint p[3])
{
    return hypot(p[0].x - 2 * p[1].x + p[2].x, p[0].y - 2 * p[1].y + p[2].y);
}

void scu_flatten_curve(GArray *points, const ScuPoint curve[4])
{
    /* Wang's formula. */
    double needed = ceil(sqrt(0.75 * fmax(bend(curve), bend(curve + 1)) / flatness));
    int segments = (int)CLAMP(needed, 1, MAX_SEGMENTS);
    for (int i = 1; i <= segments; i++) {
        double t = (double)i / segments, s = 1 - t;
        double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        ScuPoint to = {0, 0};
        for (int k = 0; k < 4; k++)
            to = (ScuPoint){to.x + weights[k] * curve[k].x, to.y + weights[k] * curve[k].y};
        g_array_append_val(points, to);
    }
}

static int highest_last(const void *a, const void *b)
{
    double first = ((const Edge *)a)->top, second = ((const Edge *)b)->top;
    return (first < second) - (first > second);
}

static int leftmost_first(const void *a, const void *b)
{
    double first = ((const Crossing *)a)->x, second = ((const Crossing *)b)->x;
    return (first > second) - (first < second);
}

static void update_active_edges(ScuPathFill *fill, int y)
{
    GArray *waiting = fill->waiting, *active = fill->active;
    if (!fill->is_sorted)
        g_array_sort(waiting, highest_last);
    fill->is_sorted = true;
    while (waiting->len > 0 && g_array_index(waiting, Edge, waiting->len - 1).top < y + 1) {
        g_array_append_val(active, g_array_index(waiting, Edge, waiting->len - 1));
        g_array_set_size(waiting, waiting->len - 1);
    }
    for (guint i = active->len; i-- > 0;) {
        if (g_array_index(active, Edge, i).bottom <= y)
            g_array_remove_index_fast(active, i);
    }
}

/* Gives the winding number at the area's left edge. */
static int find_crossings(ScuPathFill *fill, double y)
{
    int winding = 0;
    g_array_set_size(fill->crossings, 0);
    for (guint i = 0; i < fill->active->len; i++) {
        const Edge *edge = &g_array_index(fill->active, Edge, i);
        if (y < edge->top || y >= edge->bottom)
            continue;
        Crossing crossing = {edge->x + (y - edge->top) * edge->slope, edge->direction};
        if (crossing.x <= 0)
            winding += crossing.direction;
        else if (crossing.x < fill->area.width)
            g_array_append_val(fill->crossings, crossing);
    }
    g_array_sort(fill->crossings, leftmost_first);
    return winding;
}

static void add_scanline(ScuPathFill *fill, double y, bool even_odd)
{
    int winding = find_crossings(fill, y), bits = even_odd ? 1 : ~0;
    bool inside = winding & bits;
    fill->row[0] += (float)inside / SCANLINES;
    for (guint i = 0; i < fill->crossings->len; i++) {
        Crossing crossing = g_array_index(fill->crossings, Crossing, i);
        winding += crossing.direction;
        float rise = (float)((bool)(winding & bits) - inside) / SCANLINES;
        inside = winding & bits;
        int x = (int)crossing.x;
        float late = rise * (float)(crossing.x - x);
        fill->row[x] += rise - late;
        fill->row[x + 1] += late;
    }
}

const float *scu_path_fill_row(ScuPathFill *fill, int y, bool even_odd)
{
    update_active_edges(fill, y);
    if (fill->active->len == 0)
        return NULL;
    memset(fill->row, 0, (fill->area.width + 2) * sizeof *fill->row);
    for (int line = 0; line < SCANLINES; line++)
        add_scanline(fill, y + (line + 0.5) / SCANLINES, even_odd);
    float sum = 0;
    for (int x = 0; x < fill->area.width; x++) {
        sum += fill->row[x];
        fill->row[x] = CLAMP(sum, 0, 1);
    }
    return fill->row;
}
