/* The nib's edge is followed up one side of the path and down the other, and round the nib at each
 * bend. Where that crosses itself, it still winds round just what the nib swept. */
#include "lines/outline.h"

#include "base/progress.h"
#include "brush/brush.h"
#include "lines/brushes.h"
#include "lines/centerline.h"
#include "lines/drawing.h"
#include "lines/line-set.h"
#include "lines/simplify.h"

/* How far the outline may stray, in pixels. */
static const double tolerance = 0.08;

typedef struct {
    ScuPoint place;
    ScuEllipse nib;
} Node;

static double departure(const void *items, guint index, guint first, guint last)
{
    const Node *nodes = items, *node = &nodes[index], *from = &nodes[first], *to = &nodes[last];
    ScuPoint way = point_sub(to->place, from->place);
    double square = point_dot(way, way);
    double share =
        square > 0 ? CLAMP(point_dot(point_sub(node->place, from->place), way) / square, 0, 1) : 0;
    double most = 0;
    for (int i = 0; i < 3; i++) {
        ScuPoint direction = point_at_angle(i * G_PI / 3);
        ScuPoint implied = point_between(scu_nib_extreme(from->nib, direction),
                                         scu_nib_extreme(to->nib, direction), share);
        most = MAX(most, fabs(point_dot(point_sub(scu_nib_extreme(node->nib, direction), implied),
                                        direction)));
    }
    return (most + point_distance(node->place, point_along(from->place, way, share))) /
           (tolerance + node->nib.along / 40);
}

/* Leaves those that are needed, and counts them. */
static guint thin_out(Node *nodes, guint count)
{
    enum { LONGEST_STEP = 256 };
    g_autoptr(GArray) needed = scu_simplify(nodes, 0, count - 1, LONGEST_STEP, departure);
    guint kept = 1;
    for (guint i = 1; i < needed->len; i++) {
        Node node = nodes[g_array_index(needed, guint, i)], *last = &nodes[kept - 1];
        if (point_distance(last->place, node.place) > tolerance)
            nodes[kept++] = node;
        else if (node.nib.along > last->nib.along)
            last->nib = node.nib;
    }
    return kept;
}

/* Round a nib from one direction through an angle. */
static void add_arc(GArray *points, const Node *node, ScuPoint from, double turn)
{
    double longest_turn = sqrt(8 * tolerance / MAX(node->nib.along, 8 * tolerance));
    bool is_slight = fabs(turn) < longest_turn / 2;
    int steps = is_slight ? 0 : (int)ceil(fabs(turn) / longest_turn);
    for (int step = 0; step <= steps; step++) {
        double angle = point_angle(from) + (is_slight ? turn / 2 : turn * step / steps);
        ScuPoint point = point_add(node->place, scu_nib_extreme(node->nib, point_at_angle(angle)));
        g_array_append_val(points, point);
    }
}

static ScuPoint left_of(const Node *from, const Node *to)
{
    return point_quarter_turn(point_sub(from->place, to->place));
}

static void trace_nodes(const Node *nodes, int count, GArray *points)
{
    if (count == 1)
        add_arc(points, nodes, (ScuPoint){1, 0}, 2 * G_PI);
    for (int i = 0, last = count - 1; i < 2 * last; i++) {
        const Node *node = &nodes[last - abs(last - i)];
        const Node *next = i < last ? node + 1 : node - 1;
        bool is_end = i == 0 || i == last;
        ScuPoint from = left_of(is_end ? next : i < last ? node - 1 : node + 1, node);
        add_arc(points, node, from, is_end ? G_PI : point_turn(from, left_of(node, next)));
    }
}

static bool outline_line(const ScuDocument *document, const ScuExtras *brushes, const ScuLine *line,
                         GArray *points, GError **error)
{
    const double step = 2;
    g_autoptr(ScuLine) fine =
        scu_line_new(&line->style, scu_centerline_subdivide(line->samples, step));
    g_autofree ScuEllipse *nibs = scu_line_nibs(document, brushes, fine, error);
    if (!nibs)
        return false;
    guint count = fine->samples->len;
    g_autofree Node *nodes = g_new(Node, count);
    for (guint i = 0; i < count; i++)
        nodes[i] = (Node){centerline_place(fine->samples, i), nibs[i]};
    trace_nodes(nodes, (int)thin_out(nodes, count), g_array_set_size(points, 0));
    return true;
}

bool scu_lines_outline(const ScuDocument *document, const ScuLayer *layer, ScuOutlineFunc function,
                       void *context, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(ScuPoint));
    for (guint i = 0; set && i < scu_line_set_count(set); i++) {
        const GArray *tiles = scu_line_set_record(set, i)->tiles;
        if (tiles && tiles->len == 0)
            continue;
        g_autoptr(ScuLine) line = scu_line_set_line(set, i);
        if (!scu_progress_report(progress, (double)i / scu_line_set_count(set), error) ||
            !outline_line(document, &layer->extras, line, points, error))
            return false;
        ScuColor color = line->style.color;
        color.a *= line->style.opacity *
                   scu_line_brush_find(&layer->extras, line->style.brush, NULL)->settings.opacity;
        if (!function(context, (ScuPoint *)points->data, points->len, color, error))
            return false;
    }
    return set;
}
