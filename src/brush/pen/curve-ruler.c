#include "brush/pen/curve-ruler.h"

#include "brush/pen/plane.h"

/* Newton's forward differences. */
ScuPoint scu_curve_ruler_point(const ScuPoint points[4], double along)
{
    ScuPoint differences[4], sum = {0};
    memcpy(differences, points, sizeof differences);
    double weight = 1;
    for (int order = 0; order < 4; order++) {
        sum = point_along(sum, differences[0], weight);
        weight *= (3 * along - order) / (order + 1);
        for (int i = 0; i < 3 - order; i++)
            differences[i] = point_sub(differences[i + 1], differences[i]);
    }
    return sum;
}

static double nearest_along(const ScuPoint points[4], ScuPoint place)
{
    enum { STEPS = 32, ROUNDS = 24 };
    double best = 0, least = INFINITY;
    for (int i = 0; i <= STEPS; i++) {
        double distance = point_distance(scu_curve_ruler_point(points, (double)i / STEPS), place);
        if (distance < least) {
            least = distance;
            best = (double)i / STEPS;
        }
    }
    double low = fmax(best - 1.0 / STEPS, 0), high = fmin(best + 1.0 / STEPS, 1);
    for (int round = 0; round < ROUNDS; round++) {
        double first = low + 0.45 * (high - low), second = high - 0.45 * (high - low);
        if (point_distance(scu_curve_ruler_point(points, first), place) <
            point_distance(scu_curve_ruler_point(points, second), place))
            high = second;
        else
            low = first;
    }
    return (low + high) / 2;
}

/* Also gives the unit normal along which it is measured. */
static double measure(const ScuPoint points[4], ScuPoint place, ScuPoint *normal)
{
    const double step = 1e-4;
    double along = nearest_along(points, place);
    *normal = point_quarter_turn(point_unit(point_sub(
        scu_curve_ruler_point(points, along + step), scu_curve_ruler_point(points, along - step))));
    return point_dot(point_sub(place, scu_curve_ruler_point(points, along)), *normal);
}

double scu_curve_ruler_offset(const ScuPoint points[4], ScuPoint place)
{
    return measure(points, place, &(ScuPoint){0});
}

ScuPoint scu_curve_ruler_snap(const ScuPoint points[4], ScuPoint place, double offset)
{
    ScuPoint normal;
    double own = measure(points, place, &normal);
    return point_along(place, normal, offset - own);
}
