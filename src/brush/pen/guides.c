#include "brush/pen/guides.h"

#include "base/geometry.h"
#include "brush/pen/curve-ruler.h"
#include "brush/pen/plane.h"

enum { MAX_DIRECTIONS = 3, MAX_GRID_LINES = 2048, RAYS = 24 };

/* A parallel ruler is a grid with one family of lines. */
static bool is_grid(const ScuGuides *guides)
{
    return guides->kind == SCU_GUIDES_GRID || guides->kind == SCU_GUIDES_ISOMETRIC ||
           guides->kind == SCU_GUIDES_PARALLEL;
}

static int vanishing_count(const ScuGuides *guides)
{
    return scu_guides_are_perspective(guides) ? (int)guides->kind - SCU_GUIDES_ONE_POINT + 1 : 0;
}

ScuGuides scu_guides_for_canvas(ScuGuidesKind kind, int width, int height)
{
    double horizon = rint(height * (kind == SCU_GUIDES_THREE_POINT ? 0.2 : 0.4));
    double first = kind == SCU_GUIDES_ONE_POINT ? 0.5 : 0.04;
    ScuGuides guides = {
        .kind = kind,
        .origin = {rint(width / 2.0), rint(height / 2.0)},
        .spacing = exp2(fmax(rint(log2(MAX(width, height) / 24.0)), 0)),
        .vanishing = {{rint(width * first), horizon},
                      {rint(width * 0.96), horizon},
                      {rint(width / 2.0), rint(height * 1.4)}},
    };
    static const ScuPoint arch[] = {{0.15, 0.6}, {0.38, 0.44}, {0.62, 0.44}, {0.85, 0.6}};
    for (size_t i = 0; kind == SCU_GUIDES_CURVE && i < G_N_ELEMENTS(arch); i++)
        guides.curve[i] = (ScuPoint){rint(width * arch[i].x), rint(height * arch[i].y)};
    return guides;
}

static ScuPoint along_horizon(const ScuGuides *guides)
{
    ScuPoint along = point_unit(point_sub(guides->vanishing[1], guides->vanishing[0]));
    return guides->kind == SCU_GUIDES_ONE_POINT || point_length(along) == 0 ? (ScuPoint){1, 0}
                                                                            : along;
}

static int directions_at(const ScuGuides *guides, ScuPoint place, ScuPoint ways[MAX_DIRECTIONS])
{
    int count = 0;
    if (guides->kind == SCU_GUIDES_PARALLEL || guides->kind == SCU_GUIDES_RADIAL) {
        ways[0] = guides->kind == SCU_GUIDES_PARALLEL
                      ? point_at_angle(guides->angle * SCU_DEGREE)
                      : point_unit(point_sub(guides->origin, place));
        return 1;
    }
    if (is_grid(guides)) {
        int families = guides->kind == SCU_GUIDES_GRID ? 2 : 3;
        for (; count < families; count++)
            ways[count] =
                point_at_angle(guides->angle * SCU_DEGREE + G_PI_2 + count * G_PI / families);
        return count;
    }
    for (; count < vanishing_count(guides); count++)
        ways[count] = point_unit(point_sub(guides->vanishing[count], place));
    /* The axes that have no vanishing point stay parallel to the picture. */
    if (count == 1)
        ways[count++] = along_horizon(guides);
    if (count == 2)
        ways[count++] = point_quarter_turn(along_horizon(guides));
    return count;
}

ScuPoint scu_guides_direction(const ScuGuides *guides, ScuPoint place, ScuPoint heading)
{
    ScuPoint ways[MAX_DIRECTIONS];
    ScuPoint best = {0};
    /* From the very center, every way is radial. */
    if (guides->kind == SCU_GUIDES_RADIAL && point_distance(guides->origin, place) < 1)
        return point_unit(heading);
    for (int i = directions_at(guides, place, ways) - 1; i >= 0; i--) {
        if (fabs(point_dot(ways[i], heading)) > fabs(point_dot(best, heading)))
            best = ways[i];
    }
    return best;
}

/* Narrows a range of distances along a line to where it is between two edges on one axis. */
static void cut_range(double start, double step, double low, double high, double range[2])
{
    if (fabs(step) < 1e-12) {
        if (start < low || start > high)
            range[1] = -INFINITY;
        return;
    }
    double a = (low - start) / step;
    double b = (high - start) / step;
    range[0] = fmax(range[0], fmin(a, b));
    range[1] = fmin(range[1], fmax(a, b));
}

static void add_stretch(GArray *lines, ScuRect area, ScuPoint through, ScuPoint way,
                        double range[2], int family, bool is_horizon)
{
    cut_range(through.x, way.x, area.x, scu_rect_right(area), range);
    cut_range(through.y, way.y, area.y, scu_rect_bottom(area), range);
    if (range[0] >= range[1])
        return;
    ScuGuideLine line = {point_along(through, way, range[0]), point_along(through, way, range[1]),
                         family, is_horizon};
    g_array_append_val(lines, line);
}

static void add_line(GArray *lines, ScuRect area, ScuPoint through, ScuPoint way, int family,
                     bool is_horizon)
{
    add_stretch(lines, area, through, way, (double[]){-INFINITY, INFINITY}, family, is_horizon);
}

static ScuPoint middle_of(ScuRect area)
{
    return (ScuPoint){area.x + area.width / 2.0, area.y + area.height / 2.0};
}

static void add_grid(GArray *lines, const ScuGuides *guides, ScuRect area, double least_gap)
{
    double reach = hypot(area.width, area.height) / 2;
    double gap =
        fmax(guides->spacing, 1) * (guides->kind == SCU_GUIDES_ISOMETRIC ? sqrt(3) / 2 : 1);
    gap *= exp2(fmax(ceil(log2(fmax(least_gap, 2 * reach / MAX_GRID_LINES) / gap)), 0));

    ScuPoint ways[MAX_DIRECTIONS];
    int families = directions_at(guides, guides->origin, ways);
    for (int family = 0; family < families; family++) {
        ScuPoint across = point_quarter_turn(ways[family]);
        double middle = point_dot(point_sub(middle_of(area), guides->origin), across);
        double first = ceil((middle - reach) / gap);
        for (int i = 0; (first + i) * gap <= middle + reach; i++) {
            add_line(lines, area, point_along(guides->origin, across, (first + i) * gap),
                     ways[family], family, false);
        }
    }
}

/* A far vanishing point gets more rays, so that as many of them cross the area. Their number only
 * doubles, so that no ray moves when the view does. */
static void add_rays(GArray *lines, ScuPoint from, ScuRect area, int family)
{
    ScuPoint toward = point_sub(middle_of(area), from);
    double share = hypot(area.width, area.height) / 2 / point_length(toward);
    double spread = share < 1 ? asin(share) : G_PI_2;
    double step = G_PI / RAYS / exp2(floor(log2(G_PI_2 / spread)));
    double first = ceil((point_angle(toward) - spread) / step);
    for (int i = 0; i < (int)rint(2 * spread / step); i++)
        add_line(lines, area, from, point_at_angle((first + i) * step), family, false);
}

static void add_curve(GArray *lines, const ScuGuides *guides, ScuRect area)
{
    enum { PIECES = 96 };
    for (int i = 0; i < PIECES; i++) {
        ScuPoint from = scu_curve_ruler_point(guides->curve, (double)i / PIECES);
        ScuPoint step = point_sub(scu_curve_ruler_point(guides->curve, (i + 1.0) / PIECES), from);
        add_stretch(lines, area, from, step, (double[]){0, 1}, 0, true);
    }
}

GArray *scu_guides_lines(const ScuGuides *guides, ScuRect area, double least_gap)
{
    GArray *lines = g_array_new(false, false, sizeof(ScuGuideLine));
    if (scu_rect_is_empty(area))
        return lines;
    if (is_grid(guides))
        add_grid(lines, guides, area, least_gap);
    if (guides->kind == SCU_GUIDES_RADIAL)
        add_rays(lines, guides->origin, area, 0);
    if (guides->kind == SCU_GUIDES_CURVE)
        add_curve(lines, guides, area);
    for (int i = 0; i < vanishing_count(guides); i++)
        add_rays(lines, guides->vanishing[i], area, i);
    if (vanishing_count(guides) > 0)
        add_line(lines, area, guides->vanishing[0], along_horizon(guides), 0, true);
    return lines;
}

/* A grid's second handle is this many cells from its origin, where it is easy to take hold of. */
enum { HANDLE_CELLS = 4 };

int scu_guides_handle_count(const ScuGuides *guides)
{
    return guides->kind == SCU_GUIDES_CURVE    ? (int)G_N_ELEMENTS(guides->curve)
           : guides->kind == SCU_GUIDES_RADIAL ? 1
           : is_grid(guides)                   ? 2
                                               : vanishing_count(guides);
}

ScuPoint scu_guides_handle(const ScuGuides *guides, int index)
{
    g_return_val_if_fail(index >= 0 && index < scu_guides_handle_count(guides), guides->origin);
    if (guides->kind == SCU_GUIDES_CURVE)
        return guides->curve[index];
    if (scu_guides_are_perspective(guides))
        return guides->vanishing[index];
    return point_along(guides->origin, point_at_angle(guides->angle * SCU_DEGREE),
                       index * HANDLE_CELLS * guides->spacing);
}

void scu_guides_move_handle(ScuGuides *guides, int index, ScuPoint to)
{
    g_return_if_fail(index >= 0 && index < scu_guides_handle_count(guides));
    to = point_within_reach(to);
    if (guides->kind == SCU_GUIDES_CURVE) {
        guides->curve[index] = to;
    } else if (scu_guides_are_perspective(guides)) {
        guides->vanishing[index] = to;
    } else if (index == 0) {
        guides->origin = to;
    } else {
        ScuPoint arm = point_sub(to, guides->origin);
        guides->spacing = CLAMP(point_length(arm) / HANDLE_CELLS, 1, SCU_MAX_SIDE);
        guides->angle = rint(point_angle(arm) / SCU_DEGREE * 1e6) / 1e6; /* less the noise */
    }
}
