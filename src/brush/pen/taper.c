#include "brush/pen/taper.h"

#include "brush/pen/samples.h"

/* Dabs are spaced by their radius, so one of none would never get anywhere. */
#define LEAST_FACTOR 0.03

enum { PIECES = 12 };

ScuTaper scu_taper_for(const ScuPenSettings *settings, double radius, double length)
{
    double diameter = 2 * radius;
    double both = (settings->taper_start + settings->taper_end) * diameter;
    double unit = both > length ? diameter * length / both : diameter;
    double strength = CLAMP(length / diameter - 0.5, 0, 1);
    return (ScuTaper){
        .start = settings->taper_start * unit,
        .end = settings->taper_end * unit,
        .length = length,
        .size = settings->taper_size * strength,
        .opacity = settings->taper_opacity * strength,
        .pressure = settings->taper_pressure * strength,
    };
}

/* From 1 at the tip to 0, along a curve that meets the full width without a shoulder. */
static double thinning(double from_tip, double reach)
{
    return reach > 0 && from_tip < reach ? 1 - sin(G_PI_2 * MAX(from_tip, 0) / reach) : 0;
}

ScuPathSample scu_taper_sample(const ScuTaper *taper, ScuPenSample sample, double distance)
{
    double gone =
        fmax(thinning(distance, taper->start), thinning(taper->length - distance, taper->end));
    sample.pressure *= fmax(1 - gone * taper->pressure, LEAST_FACTOR);
    return (ScuPathSample){sample, fmax(1 - gone * taper->size, LEAST_FACTOR),
                           fmax(1 - gone * taper->opacity, LEAST_FACTOR)};
}

void scu_taper_segment(const ScuTaper *taper, ScuPenSample from, ScuPenSample to, double distance,
                       GArray *path)
{
    double length = sample_distance(from, to);
    double last_cut = distance;
    const double zones[][2] = {{0, taper->start}, {taper->length - taper->end, taper->end}};
    for (size_t zone = 0; zone < G_N_ELEMENTS(zones); zone++) {
        for (int i = 0; i <= PIECES && zones[zone][1] > 0; i++) {
            double cut = zones[zone][0] + zones[zone][1] * i / PIECES;
            if (cut < last_cut + 0.01 || cut > distance + length - 0.01)
                continue;
            ScuPathSample piece =
                scu_taper_sample(taper, sample_between(from, to, (cut - distance) / length), cut);
            g_array_append_val(path, piece);
            last_cut = cut;
        }
    }
    ScuPathSample end = scu_taper_sample(taper, to, distance + length);
    g_array_append_val(path, end);
}
