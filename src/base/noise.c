/* White noise on a coarse lattice, through a cubic B-spline. Unlike an interpolating curve, that is
 * so nearly a Gaussian that the lattice does not show. */
#include "base/noise.h"

#include <glib.h>

/* The mean of the sum of the squared weights, once for each axis, is this. Even noise has a
 * variance of 1/12. */
#define SPLINE_DEVIATION 0.4794F
#define EVEN_DEVIATION 0.2887F

enum { TAPS = 4, RUN = 16 };

typedef struct {
    int cell[TAPS];
    float weight[TAPS];
} Taps;

static Taps taps_at(int pixel, int side, int cells)
{
    float position = (float)(pixel * cells) / (float)side;
    int first = (int)position;
    float t = position - (float)first, u = 1 - t;
    Taps taps = {.weight = {u * u * u / 6, 2.0F / 3 - t * t * (1 - t / 2),
                            2.0F / 3 - u * u * (1 - u / 2), t * t * t / 6}};
    for (int i = 0; i < TAPS; i++)
        taps.cell[i] = (first + i) % cells;
    return taps;
}

/* In runs of a fixed length, which the compiler turns into vectors. */
static void add_row(float *restrict to, const float *restrict from, float weight, int side)
{
    for (int run = 0; run < side; run += RUN) {
        for (int i = 0; i < RUN; i++)
            to[run + i] += weight * from[run + i];
    }
}

void scu_add_noise(float *field, int side, float width, float height, float strength, uint64_t seed)
{
    int columns = MAX((int)rintf((float)side / width), 2);
    int rows = MAX((int)rintf((float)side / height), 2);
    g_autofree Taps *across = g_new(Taps, side);
    for (int x = 0; x < side; x++)
        across[x] = taps_at(x, side, columns);

    g_autofree float *lattice = g_new(float, columns);
    g_autofree float *widened = g_new0(float, (size_t)rows *side);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++)
            lattice[column] =
                (float)(scu_mix(seed, row * columns + column) >> 40) / (1 << 24) - 0.5F;
        for (int x = 0; x < side; x++) {
            const Taps *taps = &across[x];
            widened[row * side + x] = taps->weight[0] * lattice[taps->cell[0]] +
                                      taps->weight[1] * lattice[taps->cell[1]] +
                                      taps->weight[2] * lattice[taps->cell[2]] +
                                      taps->weight[3] * lattice[taps->cell[3]];
        }
    }
    float gain = strength / (SPLINE_DEVIATION * EVEN_DEVIATION);
    for (int y = 0; y < side; y++) {
        Taps taps = taps_at(y, side, rows);
        for (int i = 0; i < TAPS; i++)
            add_row(field + y * side, widened + taps.cell[i] * side, gain * taps.weight[i], side);
    }
}
