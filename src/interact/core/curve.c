#include "interact/core/curve.h"

#include "base/json.h"
#include "compose/ramps.h"

#include <math.h>

enum { MOST_ADDED = 16 };
static const double LEAST_GAP = 0.01;

void scu_curve_editor_set(ScuCurveEditor *curve, const ScuPoint *points, int count)
{
    curve->count = MIN(count, SCU_MOST_CURVE_POINTS);
    for (int i = 0; i < curve->count; i++)
        curve->points[i] = points[i];
    curve->held = CLAMP(curve->held, 0, MAX(curve->count - 1, 0));
}

void scu_curve_editor_set_levels(ScuCurveEditor *curve, const double levels[SCU_CURVE_LEVELS])
{
    ScuPoint points[SCU_CURVE_LEVELS];
    for (int i = 0; i < SCU_CURVE_LEVELS; i++)
        points[i] = (ScuPoint){i / (SCU_CURVE_LEVELS - 1.0), levels[i]};
    curve->kind = SCU_CURVE_POSTS;
    scu_curve_editor_set(curve, points, SCU_CURVE_LEVELS);
}

void scu_curve_editor_get_levels(const ScuCurveEditor *curve, double levels[SCU_CURVE_LEVELS])
{
    for (int i = 0; i < SCU_CURVE_LEVELS; i++)
        levels[i] = curve->points[i].y;
}

/* --- What it looks like --- */

static json_object *describe_line(const ScuCurveEditor *curve)
{
    enum { PIECES = 96 };
    if (curve->kind >= SCU_CURVE_STRAIGHT || curve->count < 2)
        return scu_json_points(curve->points, curve->count);
    double pairs[2 * SCU_MOST_CURVE_POINTS];
    memcpy(pairs, curve->points, sizeof pairs);
    ScuCurve smooth;
    (curve->kind == SCU_CURVE_NATURAL ? scu_curve_spline_through
                                      : scu_curve_through)(&smooth, pairs, curve->count);
    ScuPoint line[PIECES + 1];
    for (int i = 0; i <= PIECES; i++) {
        double x = (double)i / PIECES;
        line[i] = (ScuPoint){x, fmin(fmax(scu_curve_at(&smooth, x), 0), 1)};
    }
    return scu_json_points(line, PIECES + 1);
}

/* Square roots, or a flat background would dwarf all else. */
static json_object *describe_histogram(const double *shares)
{
    double tallest = 0, heights[SCU_HISTOGRAM_BINS];
    for (int i = 0; shares && i < SCU_HISTOGRAM_BINS; i++)
        tallest = fmax(tallest, shares[i]);
    if (!shares || tallest == 0)
        return json_object_new_array();
    for (int i = 0; i < SCU_HISTOGRAM_BINS; i++)
        heights[i] = sqrt(shares[i] / tallest);
    return scu_json_numbers(heights, SCU_HISTOGRAM_BINS);
}

json_object *scu_curve_editor_describe(const ScuCurveEditor *curve)
{
    return scu_json_format("{'points': %p, 'line': %p, 'histogram': %p, 'chosen': %d}",
                           scu_json_points(curve->points, curve->count), describe_line(curve),
                           describe_histogram(curve->histogram), curve->held);
}

/* --- What the painter does --- */

static void move_held(ScuCurveEditor *curve, ScuPoint to)
{
    ScuPoint *point = &curve->points[curve->held];
    double least = curve->held > 0 ? point[-1].x + LEAST_GAP : 0;
    double most = curve->held < curve->count - 1 ? point[1].x - LEAST_GAP : 1;
    if (curve->kind != SCU_CURVE_POSTS && least <= most)
        point->x = CLAMP(to.x, least, most);
    point->y = CLAMP(to.y, 0, 1);
}

static void press(ScuCurveEditor *curve, ScuPoint at, double reach)
{
    int nearest = 0, after = 0;
    double x = CLAMP(at.x, 0, 1);
    for (int i = 0; i < curve->count; i++) {
        if (fabs(curve->points[i].x - x) < fabs(curve->points[nearest].x - x))
            nearest = i;
        after += curve->points[i].x < x;
    }
    bool adds = curve->kind != SCU_CURVE_POSTS && curve->count < MOST_ADDED &&
                fabs(curve->points[nearest].x - x) > fmax(reach, LEAST_GAP);
    if (adds) {
        ScuPoint *point = &curve->points[after];
        memmove(point + 1, point, (curve->count++ - after) * sizeof *point);
        point->x = x;
    }
    curve->held = adds ? after : nearest;
    curve->is_dragged = true;
    move_held(curve, at);
}

static void drag(ScuCurveEditor *curve, ScuPoint to)
{
    const double out_of_box = 0.25;
    bool stays = curve->kind == SCU_CURVE_POSTS || curve->held == 0 ||
                 curve->held == curve->count - 1 || fabs(to.y - 0.5) < 0.5 + out_of_box;
    if (stays) {
        move_held(curve, to);
        return;
    }
    ScuPoint *point = &curve->points[curve->held];
    memmove(point, point + 1, (--curve->count - curve->held) * sizeof *point);
    curve->is_dragged = false;
}

static void take_key(ScuCurveEditor *curve, ScuPoint arrow)
{
    const double step = 0.02;
    curve->held = CLAMP(curve->held + (arrow.x > 0) - (arrow.x < 0), 0, curve->count - 1);
    double *y = &curve->points[curve->held].y;
    *y = CLAMP(*y + arrow.y * step, 0, 1);
}

static bool read_point(json_object *input, const char *name, ScuPoint *point)
{
    double pair[2];
    if (!scu_json_read_numbers(json_object_object_get(input, name), pair, 2))
        return false;
    *point = (ScuPoint){pair[0], pair[1]};
    return isfinite(pair[0] + pair[1]);
}

static bool same_points(const ScuCurveEditor *a, const ScuCurveEditor *b)
{
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = a->points[i].x == b->points[i].x && a->points[i].y == b->points[i].y;
    return same;
}

bool scu_curve_editor_take(ScuCurveEditor *curve, json_object *input)
{
    if (curve->count == 0 || !json_object_is_type(input, json_type_object))
        return false;
    ScuCurveEditor before = *curve;
    ScuPoint at;
    if (read_point(input, "press", &at))
        press(curve, at, scu_json_get_number(input, "reach"));
    else if (read_point(input, "drag", &at) && curve->is_dragged)
        drag(curve, at);
    else if (read_point(input, "arrow", &at))
        take_key(curve, at);
    curve->is_dragged &= scu_json_get_bool(input, "held");
    return !same_points(curve, &before);
}
