#include "compose/ramps.h"

#include "base/error.h"
#include "base/fields.h"
#include "io/values.h"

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

/* The cubic from one pair of in and out to the next, with a slope at each end. */
static ScuStretch cubic_between(const double point[4], double leaving, double arriving)
{
    double rise = point[3] - point[1];
    leaving *= point[2] - point[0];
    arriving *= point[2] - point[0];
    ScuStretch stretch = stretch_between(point[0], point[2]);
    stretch.gain[0] = (float)leaving;
    stretch.gain[1] = (float)(3 * rise - 2 * leaving - arriving);
    stretch.gain[2] = (float)(leaving + arriving - 2 * rise);
    return stretch;
}

void scu_curve_through(ScuCurve *curve, const double *points, int count)
{
    curve->count = count - 1;
    curve->first = (float)points[1];
    for (int i = 0; i < curve->count; i++)
        curve->stretches[i] = cubic_between(points + 2 * i, slope_at(points, count, i),
                                            slope_at(points, count, i + 1));
}

/* The slopes that make the curvature continuous, and 0 at the ends, solve a tridiagonal system. */
void scu_curve_spline_through(ScuCurve *curve, const double *points, int count)
{
    double slopes[SCU_MAX_CURVE_POINTS] = {0};
    double upper[SCU_MAX_CURVE_POINTS] = {0};
    for (int i = 0; i < count; i++) {
        const double *point = points + 2 * i;
        double before = i > 0 ? 1 / (point[0] - point[-2]) : 0;
        double after = i + 1 < count ? 1 / (point[2] - point[0]) : 0;
        double pull = 3 * (before * chord_slope(points, MAX(i - 1, 0)) +
                           after * chord_slope(points, MIN(i, count - 2)));
        double pivot = 2 * (before + after) - before * upper[MAX(i - 1, 0)];
        slopes[i] = (pull - before * slopes[MAX(i - 1, 0)]) / pivot;
        upper[i] = after / pivot;
    }
    curve->count = count - 1;
    curve->first = (float)points[1];
    for (int i = count - 2; i >= 0; i--) {
        slopes[i] -= upper[i] * slopes[i + 1];
        curve->stretches[i] = cubic_between(points + 2 * i, slopes[i], slopes[i + 1]);
    }
}

static double rise_in(const ScuStretch *stretch, double in)
{
    double t = fmin(fmax((in - stretch->start) * stretch->steepness, 0), 1);
    return t * (stretch->gain[0] + t * (stretch->gain[1] + t * stretch->gain[2]));
}

/* Each stretch costs time for every pixel, so each is made as long as it can be. */
void scu_curve_fit(ScuCurve *curve, double (*function)(double in, const void *context),
                   const void *context)
{
    enum { STEPS = SCU_MAX_CURVE_POINTS };
    double values[STEPS + 1];
    for (int i = 0; i <= STEPS; i++)
        values[i] = function((double)i / STEPS, context);
    curve->count = 0;
    curve->first = (float)values[0];
    for (int start = 0, end; start < STEPS; start = end, curve->count++) {
        ScuStretch *stretch = &curve->stretches[curve->count];
        bool fits = false;
        for (end = STEPS + 1; !fits;) {
            end--;
            /* The cubic through the values at its ends and its thirds. */
            double from = (double)start / STEPS, length = (double)(end - start) / STEPS;
            double first = function(from + length / 3, context) - values[start];
            double second = function(from + 2 * length / 3, context) - values[start];
            double last = values[end] - values[start];
            *stretch = stretch_between(from, from + length);
            stretch->gain[0] = (float)(9 * first - 4.5 * second + last);
            stretch->gain[1] = (float)(-22.5 * first + 18 * second - 4.5 * last);
            stretch->gain[2] = (float)(13.5 * (first - second) + 4.5 * last);
            fits = true;
            for (int i = start + 1; i < end; i++)
                fits &=
                    fabs(values[start] + rise_in(stretch, (double)i / STEPS) - values[i]) < 4e-4;
        }
    }
}

double scu_curve_at(const ScuCurve *curve, double in)
{
    double out = curve->count > 0 ? curve->first : in;
    for (int i = 0; i < curve->count; i++)
        out += rise_in(&curve->stretches[i], in);
    return out;
}

double scu_curve_value(const double *points, int count, double in)
{
    if (count < 2)
        return in;
    ScuCurve curve;
    scu_curve_through(&curve, points, MIN(count, SCU_MAX_CURVE_POINTS));
    return scu_curve_at(&curve, in);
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

static bool read_stop(json_object *pair, double least, ScuStop *stop)
{
    if (scu_json_length(pair) != 2 || !scu_json_is_number(scu_item(pair, 0)))
        return false;
    stop->position = json_object_get_double(scu_item(pair, 0));
    return stop->position >= least && stop->position <= 1 &&
           scu_color_from_json(scu_item(pair, 1), &stop->color);
}

int scu_stops_from_json(json_object *list, const char *name, ScuStop stops[SCU_MAX_STOPS],
                        GError **error)
{
    size_t count = scu_json_length(list);
    if (count < 1 || count > SCU_MAX_STOPS)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" must have from 1 to %d stops", name,
                        SCU_MAX_STOPS);
    for (size_t i = 0; i < count; i++) {
        if (!read_stop(scu_item(list, i), i > 0 ? stops[i - 1].position : 0, &stops[i]))
            return scu_fail(
                error, SCU_ERROR_INVALID,
                "Stop %zu of \"%s\" must be [position, colour], with positions in order "
                "from 0 to 1",
                i + 1, name);
    }
    return (int)count;
}

bool scu_gradient_from_json(json_object *list, const char *name, double opacity,
                            ScuGradient *gradient, GError **error)
{
    ScuStop stops[SCU_MAX_STOPS];
    int count = scu_stops_from_json(list, name, stops, error);
    for (int i = 0; i < count; i++)
        stops[i].color.a *= opacity;
    if (count > 0)
        scu_gradient_through(gradient, stops, count);
    return count > 0;
}

json_object *scu_stops_to_json(const ScuStop *stops, int count)
{
    json_object *list = json_object_new_array();
    for (int i = 0; i < count; i++) {
        ScuColor c = stops[i].color;
        json_object *pair = json_object_new_array();
        json_object_array_add(pair, scu_json_number(stops[i].position));
        json_object_array_add(pair, scu_json_numbers((double[]){c.r, c.g, c.b, c.a}, 4));
        json_object_array_add(list, pair);
    }
    return list;
}
