/* How much a picture repeats itself. */
#pragma once

#include "support/test.h"

enum { SAMPLE_SIDE = 512, SAMPLE_AREA = SAMPLE_SIDE * SAMPLE_SIDE };

/* The largest correlation of a sample with itself, over every shift from `nearest` pixels up to
 * half its side. */
double highest_correlation(const float sample[SAMPLE_AREA], int nearest);
/* The same for one shift. */
double correlation_at(const float sample[SAMPLE_AREA], int dx, int dy);

typedef struct {
    double mean, deviation;
} Spread;

Spread spread_of(const float *values, size_t count);
