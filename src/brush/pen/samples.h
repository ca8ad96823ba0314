/* Arithmetic on pen samples, and arrays of them. */
#pragma once

#include "brush/pen/plane.h"

#include <scumble/stroke.h>

static inline ScuPoint sample_place(ScuPenSample sample)
{
    return (ScuPoint){sample.x, sample.y};
}

static inline ScuPenSample sample_moved(ScuPenSample sample, ScuPoint to)
{
    sample.x = to.x;
    sample.y = to.y;
    return sample;
}

static inline double sample_distance(ScuPenSample a, ScuPenSample b)
{
    return point_distance(sample_place(a), sample_place(b));
}

static inline ScuPenSample sample_between(ScuPenSample a, ScuPenSample b, double share)
{
    double barrel = a.barrel + remainder(b.barrel - a.barrel, 1) * share;
    return (ScuPenSample){
        .time = a.time + (b.time - a.time) * share,
        .x = a.x + (b.x - a.x) * share,
        .y = a.y + (b.y - a.y) * share,
        .pressure = a.pressure + (b.pressure - a.pressure) * share,
        .tilt_x = a.tilt_x + (b.tilt_x - a.tilt_x) * share,
        .tilt_y = a.tilt_y + (b.tilt_y - a.tilt_y) * share,
        .barrel = barrel - floor(barrel),
    };
}

static inline GArray *samples_new(void)
{
    return g_array_new(false, false, sizeof(ScuPenSample));
}

static inline ScuPenSample samples_at(const GArray *samples, size_t index)
{
    return g_array_index(samples, ScuPenSample, index);
}

static inline ScuPenSample samples_last(const GArray *samples)
{
    return samples_at(samples, samples->len - 1);
}

/* Along the path from one sample to another. */
static inline double samples_length(const GArray *samples, size_t first, size_t last)
{
    double length = 0;
    for (size_t i = first; i < last; i++)
        length += sample_distance(samples_at(samples, i), samples_at(samples, i + 1));
    return length;
}
