#include "edit/ramps.h"

#include <scumble/edit.h>

static double chord_slope(const double *points, int first)
{
    const double *point = points + 2 * first;
    return (point[3] - point[1]) / (point[2] - point[0]);
}

/* Fritsch and Butland's: a harmonic mean of the chords on either side, and level at a turn. */
static double slope_at(const double *points, int count, int index)
{
    if (index == 0 || index == count - 1)
        return chord_slope(points, MAX(index - 1, 0));
    double before = chord_slope(points, index - 1);
    double after = chord_slope(points, index);
    if (before * after <= 0)
        return 0;
    const double *point = points + 2 * index;
    double share = (1 + (point[2] - point[0]) / (point[2] - point[-2])) / 3;
    return 1 / (share / before + (1 - share) / after);
}

static ScuStretch stretch_between(double from, double to)
{
    return (ScuStretch){(float)from, (float)(1 / fmax(to - from, 1e-9))};
}

void scu_curve_through(ScuCurve *curve, const double *points, int count)
{
    curve->count = count - 1;
    curve->first = (float)points[1];
    for (int i = 0; i < curve->count; i++) {
        const double *point = points + 2 * i;
        double rise = point[3] - point[1];
        double leaving = slope_at(points, count, i) * (point[2] - point[0]);
        double arriving = slope_at(points, count, i + 1) * (point[2] - point[0]);
        ScuStretch *stretch = &curve->stretches[i];
        *stretch = stretch_between(point[0], point[2]);
        stretch->gain[0] = (float)leaving;
        stretch->gain[1] = (float)(3 * rise - 2 * leaving - arriving);
        stretch->gain[2] = (float)(leaving + arriving - 2 * rise);
    }
}

double scu_curve_value(const double *points, int count, double in)
{
    if (count < 2)
        return in;
    ScuCurve curve;
    scu_curve_through(&curve, points, MIN(count, SCU_MAX_CURVE_POINTS));
    double out = curve.first;
    for (const ScuStretch *stretch = curve.stretches; stretch < curve.stretches + curve.count;
         stretch++) {
        double t = fmin(fmax((in - stretch->start) * stretch->steepness, 0), 1);
        out += t * (stretch->gain[0] + t * (stretch->gain[1] + t * stretch->gain[2]));
    }
    return out;
}

void scu_gradient_through(ScuGradient *gradient, const ScuStop *stops, int count)
{
    gradient->count = count - 1;
    scu_pixel_to_floats(scu_pixel_from_color(stops[0].color), gradient->first);
    for (int i = 0; i < gradient->count; i++) {
        float from[SCU_CHANNELS];
        ScuStretch *stretch = &gradient->stretches[i];
        *stretch = stretch_between(stops[i].position, stops[i + 1].position);
        scu_pixel_to_floats(scu_pixel_from_color(stops[i].color), from);
        scu_pixel_to_floats(scu_pixel_from_color(stops[i + 1].color), stretch->gain);
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            stretch->gain[channel] -= from[channel];
    }
}
