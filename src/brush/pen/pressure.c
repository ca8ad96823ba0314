#include "brush/pen/pressure.h"

#include <glib.h>
#include <stdbool.h>

enum { LAST = SCU_PRESSURE_CURVE_POINTS - 1 };

static bool is_straight(const double *curve)
{
    for (int i = 0; i <= LAST; i++) {
        if (curve[i] != (double)i / LAST)
            return false;
    }
    return true;
}

/* The harmonic mean of the rises on either side, which keeps a cubic monotone. */
static double slope_at(const double *curve, int index)
{
    double before = index > 0 ? curve[index] - curve[index - 1] : curve[1] - curve[0];
    double after = index < LAST ? curve[index + 1] - curve[index] : before;
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

double scu_pressure_through(const double curve[SCU_PRESSURE_CURVE_POINTS], double pressure)
{
    if (is_straight(curve))
        return pressure;
    double position = CLAMP(pressure, 0, 1) * LAST;
    int index = MIN((int)position, LAST - 1);
    double t = position - index;
    double rise = curve[index + 1] - curve[index];
    double start_bend = slope_at(curve, index) - rise;
    double end_bend = slope_at(curve, index + 1) - rise;
    return curve[index] + t * (rise + (1 - t) * ((1 - t) * start_bend - t * end_bend));
}
