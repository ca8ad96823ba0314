/* Finds the shape that a freehand path was meant to be.
 *
 * The path is resampled evenly, so that the hand's speed counts for nothing. Each kind of shape is
 * fitted to it, and the best is the one whose misfit, plus a price for each handle, is least.
 * Misfit and prices are shares of the path's size. */
#include "brush/pen/shape.h"

enum { POINTS = 96, MAX_SIDES = 12 };

#define LEAST_SIZE 4.0
#define WORST_MISFIT 0.045
#define CLOSING_GAP 0.22
#define CORNER_PRICE 0.0016
#define LEAST_CORNER (28 * SCU_DEGREE)
#define LEVEL_ENOUGH (4 * SCU_DEGREE)

typedef struct {
    ScuPoint points[POINTS]; /* if it is closed, the last is the first again */
    double size, length;
    bool closed;
    ScuShape best;
    double best_cost;
} Fitting;

static double path_length(const ScuPoint *path, size_t count)
{
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length += point_distance(path[i - 1], path[i]);
    return length;
}

static void resample(const ScuPoint *path, size_t count, ScuPoint even[POINTS])
{
    double step = path_length(path, count) / (POINTS - 1);
    double passed = 0;
    size_t from = 0;
    for (int i = 0; i < POINTS; i++) {
        while (from + 2 < count && passed + point_distance(path[from], path[from + 1]) < i * step) {
            passed += point_distance(path[from], path[from + 1]);
            from++;
        }
        double piece = point_distance(path[from], path[from + 1]);
        even[i] =
            point_between(path[from], path[from + 1], piece > 0 ? (i * step - passed) / piece : 0);
    }
}

static int farthest_from(const ScuPoint *points, int count, ScuPoint place)
{
    int farthest = 0;
    for (int i = 1; i < count; i++) {
        if (point_distance(points[i], place) > point_distance(points[farthest], place))
            farthest = i;
    }
    return farthest;
}

/* Closes a path that comes back near its start, dropping any overshoot. It then starts from the
 * point farthest out, which in a polygon is a corner. */
static void close_if_near(Fitting *fitting)
{
    const ScuPoint *points = fitting->points;
    int end = POINTS - 1;
    for (int i = POINTS * 2 / 3; i < POINTS; i++) {
        if (point_distance(points[i], points[0]) < point_distance(points[end], points[0]))
            end = i;
    }
    fitting->closed = point_distance(points[end], points[0]) < CLOSING_GAP * fitting->size;
    if (!fitting->closed)
        return;
    int first = farthest_from(points, end + 1, point_mean(points, end + 1));
    ScuPoint loop[POINTS + 1];
    for (int i = 0; i <= end + 1; i++)
        loop[i] = points[(first + i) % (end + 1)];
    resample(loop, end + 2, fitting->points);
}

static double distance_to_piece(ScuPoint point, ScuPoint from, ScuPoint to)
{
    ScuPoint piece = point_sub(to, from);
    double square = point_dot(piece, piece);
    double share = square > 0 ? point_dot(point_sub(point, from), piece) / square : 0;
    return point_distance(point, point_along(from, piece, CLAMP(share, 0, 1)));
}

static void consider(Fitting *fitting, const ScuShape *shape, double price)
{
    g_autoptr(GArray) outline = scu_shape_outline(shape);
    const ScuPoint *corners = (const ScuPoint *)outline->data;
    double squares = 0;
    for (int i = 0; i < POINTS; i++) {
        double nearest = INFINITY;
        for (guint j = 1; j < outline->len; j++)
            nearest =
                fmin(nearest, distance_to_piece(fitting->points[i], corners[j - 1], corners[j]));
        squares += nearest * nearest;
    }
    double misfit = sqrt(squares / POINTS) / fitting->size;
    /* A scribble may stay close to a shape, but is far longer. */
    double length_ratio = fitting->length / path_length(corners, outline->len);
    if (misfit < WORST_MISFIT && fabs(log(length_ratio)) < 0.2 &&
        misfit + price < fitting->best_cost) {
        fitting->best = *shape;
        fitting->best_cost = misfit + price;
    }
}

/* Through both ends, with the mean of the angles that the chord spans from the other points. */
static void consider_arc(Fitting *fitting)
{
    ScuPoint start = fitting->points[0];
    ScuPoint end = fitting->points[POINTS - 1];
    double turn = 0;
    for (int i = POINTS / 4; i < POINTS * 3 / 4; i++) {
        ScuPoint point = fitting->points[i];
        turn += point_turn(point_sub(point, start), point_sub(end, point)) * 2 / POINTS;
    }
    ScuPoint middle = point_along(point_between(start, end, 0.5),
                                  point_quarter_turn(point_sub(end, start)), -tan(turn / 2) / 2);
    consider(fitting, &(ScuShape){SCU_SHAPE_ARC, 3, {start, middle, end}}, 0.016);
}

static double leveled(double angle)
{
    double level = rint(angle / G_PI_2) * G_PI_2;
    return fabs(angle - level) < LEVEL_ENOUGH ? level : angle;
}

/* The one with the same centre and second moments as the area inside the path. */
static void consider_ellipse(Fitting *fitting)
{
    ScuPoint origin = point_mean(fitting->points, POINTS);
    ScuPoint center = {0};
    double area = 0, xx = 0, xy = 0, yy = 0;
    for (int i = 1; i < POINTS; i++) {
        ScuPoint a = point_sub(fitting->points[i - 1], origin);
        ScuPoint b = point_sub(fitting->points[i], origin);
        double triangle = point_cross(a, b) / 2;
        area += triangle;
        center = point_along(center, point_add(a, b), triangle / 3);
        xx += triangle * (a.x * a.x + a.x * b.x + b.x * b.x) / 6;
        yy += triangle * (a.y * a.y + a.y * b.y + b.y * b.y) / 6;
        xy += triangle * (2 * a.x * a.y + a.x * b.y + b.x * a.y + 2 * b.x * b.y) / 12;
    }
    if (fabs(area) < 1)
        return;
    center = point_scale(center, 1 / area);
    xx = xx / area - center.x * center.x;
    yy = yy / area - center.y * center.y;
    xy = xy / area - center.x * center.y;
    double spread = hypot(xx - yy, 2 * xy);
    if (xx + yy <= spread)
        return;
    double major = sqrt(2 * (xx + yy + spread));
    double minor = sqrt(2 * (xx + yy - spread));
    ScuPoint way = point_at_angle(leveled(atan2(2 * xy, xx - yy) / 2));
    if (minor > 0.92 * major) {
        major = minor = sqrt(major * minor);
        way = (ScuPoint){0, -1};
    }
    ScuShape ellipse =
        scu_shape_from_axes(SCU_SHAPE_ELLIPSE, point_add(origin, center), point_scale(way, major),
                            point_scale(point_quarter_turn(way), copysign(minor, area)));
    consider(fitting, &ellipse, CORNER_PRICE);
}

typedef struct {
    ScuPoint through, way;
} Side;

/* The straight line nearest to a run of points, leaving out its ends, where the hand turns. */
static Side fit_side(const ScuPoint *points, int first, int last)
{
    int margin = (last - first) / 6;
    ScuPoint mean = point_mean(points + first + margin, last - first - 2 * margin + 1);
    ScuPoint doubled = {0};
    for (int i = first + margin; i <= last - margin; i++) {
        ScuPoint arm = point_sub(points[i], mean);
        doubled = point_add(doubled, (ScuPoint){arm.x * arm.x - arm.y * arm.y, 2 * arm.x * arm.y});
    }
    ScuPoint way = point_at_angle(point_angle(doubled) / 2);
    bool backward = point_dot(way, point_sub(points[last], points[first])) < 0;
    return (Side){mean, backward ? point_scale(way, -1) : way};
}

static void square_up(ScuShape *shape, const Side sides[4])
{
    ScuPoint quadrupled = {0};
    for (int i = 0; i < 4; i++) {
        if (fabs(point_dot(sides[i].way, sides[(i + 1) % 4].way)) > sin(14 * SCU_DEGREE))
            return;
        double length = point_distance(shape->handles[i], shape->handles[(i + 1) % 4]);
        quadrupled = point_along(quadrupled, point_at_angle(4 * point_angle(sides[i].way)), length);
    }
    double angle = point_angle(quadrupled) / 4;
    angle += rint((point_angle(sides[1].way) - angle) / G_PI_2) * G_PI_2;
    ScuPoint first = point_at_angle(leveled(angle));
    ScuPoint second = point_quarter_turn(first);
    *shape = scu_shape_from_axes(
        SCU_SHAPE_RECTANGLE, point_mean(shape->handles, 4),
        point_scale(first, point_dot(first, point_sub(sides[0].through, sides[2].through)) / 2),
        point_scale(second, point_dot(second, point_sub(sides[1].through, sides[3].through)) / 2));
}

/* `breaks` are the indices of the points where the sides begin and end. */
static void consider_polygon(Fitting *fitting, const int *breaks, int side_count)
{
    Side sides[MAX_SIDES];
    for (int i = 0; i < side_count; i++)
        sides[i] = fit_side(fitting->points, breaks[i], breaks[i + 1]);

    ScuShape shape = {fitting->closed ? SCU_SHAPE_POLYGON : SCU_SHAPE_POLYLINE,
                      side_count + !fitting->closed,
                      {fitting->points[0]}};
    shape.handles[side_count] = fitting->points[POINTS - 1];
    for (int i = !fitting->closed; i < side_count; i++) {
        Side before = sides[(i + side_count - 1) % side_count];
        if (fabs(point_turn(before.way, sides[i].way)) < LEAST_CORNER)
            return;
        double reach = point_cross(point_sub(sides[i].through, before.through), sides[i].way) /
                       point_cross(before.way, sides[i].way);
        shape.handles[i] = point_along(before.through, before.way, reach);
        /* A hand rounds a corner a little. One that is far off the path is a curve's. */
        if (!(point_distance(shape.handles[i], fitting->points[breaks[i]]) < 0.1 * fitting->size))
            return;
    }
    consider(fitting, &shape,
             fitting->closed ? CORNER_PRICE * side_count : 0.013 + 0.004 * side_count);
    if (fitting->closed && side_count == 4 && fitting->best.kind == SCU_SHAPE_POLYGON &&
        fitting->best.count == 4)
        square_up(&fitting->best, sides);
}

/* For each number of sides, dynamic programming finds the corners that fit best. */
static void consider_polygons(Fitting *fitting)
{
    const ScuPoint *points = fitting->points;
    double cost[POINTS][MAX_SIDES + 1];
    int previous[POINTS][MAX_SIDES + 1] = {{0}};
    for (int last = 0; last < POINTS; last++) {
        for (int sides = 0; sides <= MAX_SIDES; sides++)
            cost[last][sides] = last == 0 && sides == 0 ? 0 : INFINITY;
        for (int first = 0; first <= last - 4; first++) {
            double squares = 0;
            for (int i = first + 1; i < last; i++)
                squares += pow(distance_to_piece(points[i], points[first], points[last]), 2);
            for (int sides = 1; sides <= MAX_SIDES; sides++) {
                if (cost[first][sides - 1] + squares < cost[last][sides]) {
                    cost[last][sides] = cost[first][sides - 1] + squares;
                    previous[last][sides] = first;
                }
            }
        }
    }
    for (int sides = 2 + fitting->closed; sides <= MAX_SIDES; sides++) {
        int breaks[MAX_SIDES + 1];
        breaks[sides] = POINTS - 1;
        for (int i = sides; i > 0; i--)
            breaks[i - 1] = previous[breaks[i]][i];
        consider_polygon(fitting, breaks, sides);
    }
}

bool scu_shape_fit(const ScuPoint *path, size_t count, ScuShape *shape)
{
    if (count < 2 || !isfinite(path_length(path, count)))
        return false;
    Fitting fitting = {.best_cost = INFINITY};
    const ScuPoint *points = fitting.points;
    resample(path, count, fitting.points);
    ScuPoint outermost = points[farthest_from(points, POINTS, points[0])];
    fitting.size = point_distance(outermost, points[farthest_from(points, POINTS, outermost)]);
    if (fitting.size < LEAST_SIZE)
        return false;
    close_if_near(&fitting);
    fitting.length = path_length(points, POINTS);

    if (fitting.closed) {
        consider_ellipse(&fitting);
    } else {
        consider(&fitting, &(ScuShape){SCU_SHAPE_LINE, 2, {path[0], path[count - 1]}}, 0);
        consider_arc(&fitting);
    }
    consider_polygons(&fitting);
    *shape = fitting.best;
    return fitting.best_cost < INFINITY;
}
