/* A tent filter, which widens when it shrinks: first down the columns, then along the row. */
#include "store/letterbox.h"

#include "base/parallel.h"

#include <math.h>

enum { CHANNELS = 4 };

/* For each pixel along one axis of the result, `taps` weights of the source from `first` on. */
typedef struct {
    int start, length; /* of the part that the picture covers */
    int taps;
    int *first;
    float *weights;
} Axis;

static Axis axis_new(int source, int target, double scale)
{
    double radius = MAX(1, 1 / scale);
    int length = (int)CLAMP(round(source * scale), 1, target);
    int taps = (int)MIN(ceil(2 * radius), source);
    Axis axis = {(target - length) / 2, length, taps, g_new(int, length),
                 g_new(float, (size_t)length *taps)};
    for (int i = 0; i < length; i++) {
        double center = (i + 0.5) * source / length - 0.5;
        int first = axis.first[i] = (int)CLAMP(floor(center - radius) + 1, 0, source - taps);
        float *weights = axis.weights + (size_t)i * taps, sum = 0;
        for (int tap = 0; tap < taps; tap++)
            sum += weights[tap] = (float)MAX(radius - fabs(first + tap - center), 0);
        for (int tap = 0; tap < taps; tap++)
            weights[tap] /= sum;
    }
    return axis;
}

static void axis_clear(Axis *axis)
{
    g_free(axis->first);
    g_free(axis->weights);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Axis, axis_clear)

typedef struct {
    const ScuScreen *picture;
    const Axis *x, *y;
    uint8_t *result;
    size_t stride;
} Job;

static void fit_row(void *context, size_t row)
{
    const Job *job = context;
    const Axis *x = job->x, *y = job->y;
    size_t count = (size_t)job->picture->width * CHANNELS;
    g_autofree float *line = g_new0(float, count);
    for (int tap = 0; tap < y->taps; tap++) {
        const uint8_t *from = job->picture->pixels + (y->first[row] + tap) * job->picture->stride;
        float weight = y->weights[row * y->taps + tap];
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            line[i] += weight * from[i];
    }
    uint8_t *to = job->result + (y->start + row) * job->stride + (size_t)x->start * CHANNELS;
    for (int i = 0; i < x->length; i++, to += CHANNELS) {
        float sums[CHANNELS] = {0};
        for (int tap = 0; tap < x->taps; tap++) {
            const float *pixel = line + (size_t)(x->first[i] + tap) * CHANNELS;
            for (int channel = 0; channel < CHANNELS; channel++)
                sums[channel] += x->weights[i * x->taps + tap] * pixel[channel];
        }
        for (int channel = 0; channel < CHANNELS; channel++)
            to[channel] = (uint8_t)MIN(sums[channel] + 0.5F, UINT8_MAX);
    }
}

uint8_t *scu_letterbox(const ScuScreen *picture, int width, int height)
{
    double scale = MIN((double)width / picture->width, (double)height / picture->height);
    g_auto(Axis) x = axis_new(picture->width, width, scale);
    g_auto(Axis) y = axis_new(picture->height, height, scale);
    size_t stride = (size_t)width * CHANNELS;
    uint8_t *result = g_malloc0_n(height, stride);
    for (size_t i = CHANNELS - 1; i < stride * height; i += CHANNELS)
        result[i] = UINT8_MAX;
    scu_parallel_for(y.length, fit_row, &(Job){picture, &x, &y, result, stride});
    return result;
}
