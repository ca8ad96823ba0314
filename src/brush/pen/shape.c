/* Adjusting shapes and tracing them. */
#include "brush/pen/shape.h"

#define TOLERANCE 0.05

enum { MAX_CURVE_PIECES = 4096 };

const char *const scu_shape_names[] = {"line",    "arc",      "ellipse", "rectangle",
                                       "polygon", "polyline", NULL};

bool scu_shape_is_closed(const ScuShape *shape)
{
    return shape->kind == SCU_SHAPE_ELLIPSE || shape->kind == SCU_SHAPE_RECTANGLE ||
           shape->kind == SCU_SHAPE_POLYGON;
}

ScuShape scu_shape_from_axes(ScuShapeKind kind, ScuPoint center, ScuPoint first, ScuPoint second)
{
    ScuPoint a = kind == SCU_SHAPE_ELLIPSE ? first : point_sub(first, second);
    ScuPoint b = kind == SCU_SHAPE_ELLIPSE ? second : point_add(first, second);
    return (ScuShape){
        kind,
        4,
        {point_add(center, a), point_add(center, b), point_sub(center, a), point_sub(center, b)}};
}

void scu_shape_stretch(ScuShape *shape, ScuPoint from, ScuPoint to)
{
    ScuPoint pivot =
        scu_shape_is_closed(shape) ? point_mean(shape->handles, shape->count) : shape->handles[0];
    ScuPoint old_arm = point_sub(from, pivot);
    ScuPoint new_arm = point_sub(to, pivot);
    double square = point_dot(old_arm, old_arm);
    if (square < 1)
        return;
    for (int i = 0; i < shape->count; i++) {
        ScuPoint offset = point_sub(shape->handles[i], pivot);
        shape->handles[i] =
            point_along(point_along(pivot, new_arm, point_dot(old_arm, offset) / square),
                        point_quarter_turn(new_arm), point_cross(old_arm, offset) / square);
    }
}

static ScuPoint *handle_after(ScuShape *shape, int index, int steps)
{
    return &shape->handles[(index + steps) % shape->count];
}

/* 1 if it is drawn clockwise, or else -1. */
static double winding(const ScuShape *shape)
{
    double area = 0;
    for (int i = 0; i < shape->count; i++)
        area += point_cross(shape->handles[i], shape->handles[(i + 1) % shape->count]);
    return area < 0 ? -1 : 1;
}

/* The axis swings about the far end, and the other keeps its length. */
static void move_axis_end(ScuShape *shape, int index, ScuPoint to)
{
    ScuPoint far = *handle_after(shape, index, 2);
    double half_width =
        winding(shape) *
        point_distance(*handle_after(shape, index, 1), *handle_after(shape, index, 3)) / 2;
    ScuPoint center = point_between(far, to, 0.5);
    ScuPoint across = point_quarter_turn(point_unit(point_sub(to, far)));
    if (point_length(across) == 0)
        return;
    shape->handles[index] = to;
    *handle_after(shape, index, 1) = point_along(center, across, half_width);
    *handle_after(shape, index, 3) = point_along(center, across, -half_width);
}

/* The far corner stays, and the sides keep their directions. */
static void move_corner(ScuShape *shape, int index, ScuPoint to)
{
    ScuPoint far = *handle_after(shape, index, 2);
    ScuPoint side = point_sub(*handle_after(shape, index, 1), far);
    ScuPoint other = point_quarter_turn(point_sub(*handle_after(shape, index, 3), far));
    ScuPoint way = point_unit(point_length(side) > point_length(other) ? side : other);
    if (point_length(way) == 0)
        way = (ScuPoint){1, 0};
    double reach = point_dot(point_sub(to, far), way);
    shape->handles[index] = to;
    *handle_after(shape, index, 1) = point_along(far, way, reach);
    *handle_after(shape, index, 3) = point_along(to, way, -reach);
}

void scu_shape_move_handle(ScuShape *shape, int index, ScuPoint to)
{
    g_return_if_fail(index >= 0 && index < shape->count);
    if (shape->kind == SCU_SHAPE_ELLIPSE)
        move_axis_end(shape, index, to);
    else if (shape->kind == SCU_SHAPE_RECTANGLE)
        move_corner(shape, index, to);
    else
        shape->handles[index] = to;
}

/* Spreads the handles evenly round a circle, moving them as little as may be. */
static void spread_evenly(ScuShape *shape)
{
    ScuPoint center = point_mean(shape->handles, shape->count);
    double step = winding(shape) * 2 * G_PI / shape->count;
    double radius = 0;
    ScuPoint phase = {0};
    for (int i = 0; i < shape->count; i++) {
        ScuPoint arm = point_sub(shape->handles[i], center);
        radius += point_length(arm) / shape->count;
        phase = point_add(phase, point_at_angle(point_angle(arm) - i * step));
    }
    for (int i = 0; i < shape->count; i++)
        shape->handles[i] =
            point_along(center, point_at_angle(point_angle(phase) + i * step), radius);
}

void scu_shape_make_regular(ScuShape *shape)
{
    if (scu_shape_is_closed(shape)) {
        spread_evenly(shape);
        return;
    }
    const double notch = 15 * SCU_DEGREE;
    ScuPoint end = shape->handles[shape->count - 1];
    ScuPoint chord = point_sub(end, shape->handles[0]);
    ScuPoint way = point_at_angle(rint(point_angle(chord) / notch) * notch);
    scu_shape_stretch(shape, end, point_along(shape->handles[0], way, point_length(chord)));
}

static void trace_curve(GArray *outline, ScuPoint center, ScuPoint first, ScuPoint second,
                        double sweep)
{
    double radius = fmax(point_length(first), point_length(second));
    double needed = ceil(fabs(sweep) * sqrt(radius / (8 * TOLERANCE)));
    int pieces = (int)fmin(fmax(needed, 8), MAX_CURVE_PIECES);
    for (int i = 1; i < pieces; i++) {
        ScuPoint turn = point_at_angle(sweep * i / pieces);
        ScuPoint point = point_along(point_along(center, first, turn.x), second, turn.y);
        g_array_append_val(outline, point);
    }
}

static void trace_arc(GArray *outline, const ScuPoint handles[3])
{
    ScuPoint to_middle = point_sub(handles[1], handles[0]);
    ScuPoint to_end = point_sub(handles[2], handles[0]);
    double bend = point_cross(to_middle, to_end);
    if (fabs(bend) <= TOLERANCE * point_length(to_end))
        return;
    ScuPoint blend = point_sub(point_scale(to_middle, point_dot(to_end, to_end)),
                               point_scale(to_end, point_dot(to_middle, to_middle)));
    ScuPoint center = point_along(handles[0], point_quarter_turn(blend), 1 / (2 * bend));
    ScuPoint arm = point_sub(handles[0], center);
    /* An arc spans twice the turn between the chords to any point on it. */
    double sweep = 2 * point_turn(to_middle, point_sub(handles[2], handles[1]));
    trace_curve(outline, center, arm, point_quarter_turn(arm), sweep);
}

GArray *scu_shape_outline(const ScuShape *shape)
{
    const ScuPoint *handles = shape->handles;
    GArray *outline = g_array_new(false, false, sizeof(ScuPoint));
    g_array_append_vals(outline, handles, 1);
    if (shape->kind == SCU_SHAPE_ELLIPSE) {
        ScuPoint center = point_mean(handles, 4);
        trace_curve(outline, center, point_sub(handles[0], center), point_sub(handles[1], center),
                    2 * G_PI);
    } else if (shape->kind == SCU_SHAPE_ARC) {
        trace_arc(outline, handles);
        g_array_append_vals(outline, handles + 2, 1);
    } else {
        g_array_append_vals(outline, handles + 1, shape->count - 1);
    }
    if (scu_shape_is_closed(shape))
        g_array_append_vals(outline, handles, 1);
    return outline;
}
