/* Repeatable chance for generated pictures. */
#pragma once

#include "base/mix.h"

#include <math.h>

/* The next of a run of numbers from 0 to 1. */
static inline float scu_chance(uint64_t *state)
{
    *state = scu_mix(*state, 1);
    return (float)(*state >> 40) / (1 << 24);
}

static inline float scu_ease(float from, float to, float value)
{
    float t = (value - from) / (to - from);
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    return t * t * (3 - 2 * t);
}

/* Adds smooth noise to a square that repeats. Its features are about `width` by `height` pixels,
 * and its standard deviation is `strength`. The side is a multiple of 16. */
void scu_add_noise(float *field, int side, float width, float height, float strength,
                   uint64_t seed);
