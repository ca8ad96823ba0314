/* Marching squares, then Douglas and Peucker's simplification. */
#include "shapes/tracing.h"

#include "base/error.h"
#include "base/progress.h"
#include "edit/coverage.h"
#include "lines/simplify.h"
#include "shapes/contour.h"

enum { HALF = 128, MOST_STEPS = 4000000 };

typedef struct {
    const ScuTileMap *coverage;
    ScuRect within;
    GHashTable *visited; /* the pixels whose left side has been traced */
    GArray *traces;
    size_t steps, nodes;
} Tracing;

static int value_at(const Tracing *tracing, int x, int y)
{
    return scu_rect_contains(tracing->within, x, y) ? scu_coverage_at(tracing->coverage, x, y) : 0;
}

/* A canvas has at most 2^32 pixels. */
static void *key_of(const Tracing *tracing, int x, int y)
{
    return GUINT_TO_POINTER((guint)(y - tracing->within.y) * SCU_MAX_SIDE +
                            (x - tracing->within.x));
}

/* Clockwise round what is covered, from the left side of a pixel. True if the edge is soft. */
static bool walk(Tracing *tracing, int start_x, int start_y, GArray *points)
{
    bool is_soft = false;
    int x = start_x, y = start_y, out_x = -1, out_y = 0;
    do {
        int inside = value_at(tracing, x, y), outside = value_at(tracing, x + out_x, y + out_y);
        double share = (inside - (HALF - 0.5)) / (inside - outside);
        g_array_append_vals(points, &(ScuPoint){x + 0.5 + out_x * share, y + 0.5 + out_y * share},
                            1);
        is_soft |= inside - outside < UINT8_MAX;
        if (out_x < 0)
            g_hash_table_add(tracing->visited, key_of(tracing, x, y));

        int way_x = -out_y, way_y = out_x;
        if (value_at(tracing, x + way_x, y + way_y) < HALF) {
            out_x = way_x;
            out_y = way_y;
        } else if (value_at(tracing, x + way_x + out_x, y + way_y + out_y) < HALF) {
            x += way_x;
            y += way_y;
        } else {
            x += way_x + out_x;
            y += way_y + out_y;
            out_x = -way_x;
            out_y = -way_y;
        }
    } while ((x != start_x || y != start_y || out_x >= 0) && ++tracing->steps < MOST_STEPS);
    return is_soft;
}

static ScuPoint *point_at(const GArray *points, guint index)
{
    return &g_array_index(points, ScuPoint, index % points->len);
}

/* Marching squares cuts off a corner between two straight sides. This puts it back. */
static void restore_corners(GArray *points)
{
    g_autoptr(GArray) cut = g_array_copy(points);
    for (guint i = 0; cut->len >= 12 && i < cut->len; i++) {
        ScuPoint a = *point_at(cut, i), b = *point_at(cut, i + 2);
        ScuPoint c = *point_at(cut, i + 3), d = *point_at(cut, i + 5);
        if (a.y == b.y && c.x == d.x)
            *point_at(points, i + 2) = (ScuPoint){c.x, b.y};
        else if (a.x == b.x && c.y == d.y)
            *point_at(points, i + 2) = (ScuPoint){b.x, c.y};
    }
}

typedef struct {
    const GArray *points;
    double tolerance;
} Ring;

static double departure(const void *items, guint index, guint from, guint to)
{
    const Ring *ring = items;
    return scu_segment_distance(*point_at(ring->points, from), *point_at(ring->points, to),
                                *point_at(ring->points, index)) /
           ring->tolerance;
}

static GArray *simplify(const GArray *points, double tolerance)
{
    /* The point that is furthest from another is a corner, if there is one. */
    Ring ring = {points, tolerance};
    guint first = 0;
    for (guint i = 1; i < points->len; i++)
        first = departure(&ring, i, 0, 0) > departure(&ring, first, 0, 0) ? i : first;
    g_autoptr(GArray) kept = scu_simplify(&ring, first, first + points->len, G_MAXUINT, departure);
    GArray *simple = g_array_new(false, false, sizeof(ScuPoint));
    for (guint i = 0; i + 1 < kept->len; i++)
        g_array_append_vals(simple, point_at(points, g_array_index(kept, guint, i)), 1);
    return simple;
}

static void trace_from(Tracing *tracing, int x, int y)
{
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(ScuPoint));
    bool is_soft = walk(tracing, x, y, points);
    if (tracing->steps >= MOST_STEPS)
        return;
    double area = 0;
    for (guint i = 0; i < points->len; i++)
        area += point_cross(*point_at(points, i), *point_at(points, i + 1));
    restore_corners(points);
    /* A hard edge is a staircase, whose steps are not its shape. */
    ScuTrace trace = {simplify(points, is_soft || points->len < 12 ? 0.12 : 0.6), area < 0};
    tracing->nodes += trace.points->len;
    g_array_append_val(tracing->traces, trace);
}

static bool is_too_complex(const Tracing *tracing)
{
    return tracing->steps >= MOST_STEPS || tracing->nodes > SCU_MAX_NODES ||
           tracing->traces->len > SCU_MAX_FIGURES;
}

/* Every line passes the left side of some covered pixel. */
static void trace_tile(Tracing *tracing, ScuTileEntry entry)
{
    ScuRect part = scu_rect_intersect(scu_tile_rect(entry.pos), tracing->within);
    ScuTile *left = scu_tile_map_get(tracing->coverage, (ScuTilePos){entry.pos.x - 1, entry.pos.y});
    if (scu_coverage_tile_is_full(entry.tile) && scu_coverage_tile_is_full(left) &&
        part.x > tracing->within.x)
        return;
    ScuCoverage scratch;
    const ScuCoverage *values = scu_coverage_tile_values(entry.tile, &scratch);
    for (int y = part.y; y < scu_rect_bottom(part); y++) {
        bool was_covered = value_at(tracing, part.x - 1, y) >= HALF;
        for (int x = part.x; x < scu_rect_right(part) && !is_too_complex(tracing); x++) {
            bool is_covered = values->value[scu_index_in_tile(x, y)] >= HALF;
            if (is_covered && !was_covered &&
                !g_hash_table_contains(tracing->visited, key_of(tracing, x, y)))
                trace_from(tracing, x, y);
            was_covered = is_covered;
        }
    }
}

static void clear_trace(void *trace)
{
    g_array_unref(((ScuTrace *)trace)->points);
}

GArray *scu_coverage_trace(const ScuTileMap *coverage, ScuRect within, ScuProgress *progress,
                           GError **error)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) traces = g_array_new(false, false, sizeof(ScuTrace));
    g_array_set_clear_func(traces, clear_trace);
    Tracing tracing = {coverage, within, visited, traces};
    g_autoptr(GArray) entries = scu_tile_map_list(coverage, scu_tiles_touching(within));
    for (guint i = 0; i < entries->len && !is_too_complex(&tracing); i++) {
        if (!scu_progress_check(progress, error))
            return NULL;
        trace_tile(&tracing, g_array_index(entries, ScuTileEntry, i));
    }
    if (!is_too_complex(&tracing))
        return g_steal_pointer(&traces);
    scu_set_error(error, SCU_ERROR_LIMIT,
                  "The selection is too intricate to outline: it may have %d parts and %d corners",
                  SCU_MAX_FIGURES, SCU_MAX_NODES);
    return NULL;
}
