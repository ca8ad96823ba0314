#include "paper/correlation.h"

enum { PADDED = 2 * SAMPLE_SIDE };

Spread spread_of(const float *values, size_t count)
{
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        squares += (double)values[i] * values[i];
    }
    double mean = sum / (double)count;
    return (Spread){mean, sqrt(fmax(squares / (double)count - mean * mean, 0))};
}

double correlation_at(const float sample[SAMPLE_AREA], int dx, int dy)
{
    Spread spread = spread_of(sample, SAMPLE_AREA);
    double sum = 0;
    for (int y = 0; y + dy < SAMPLE_SIDE; y++) {
        for (int x = 0; x + dx < SAMPLE_SIDE; x++)
            sum += (sample[y * SAMPLE_SIDE + x] - spread.mean) *
                   (sample[(y + dy) * SAMPLE_SIDE + x + dx] - spread.mean);
    }
    return sum / ((SAMPLE_SIDE - dx) * (SAMPLE_SIDE - dy) * spread.deviation * spread.deviation);
}

typedef struct {
    float re[PADDED][PADDED], im[PADDED][PADDED];
} Spectrum;

static int reversed_bits(int index)
{
    int reversed = 0;
    for (int bit = 1; bit < PADDED; bit *= 2)
        reversed = 2 * reversed + ((index & bit) != 0);
    return reversed;
}

/* The Fourier transform down every column at once, turned on its side. */
static void transform_columns(Spectrum *to, Spectrum *from)
{
    for (int span = PADDED / 2; span > 0; span /= 2) {
        for (int a = 0; a < PADDED; a++) {
            if (a & span)
                continue;
            double angle = -G_PI * (a % span) / span;
            float c = (float)cos(angle), s = (float)sin(angle);
            float *a_re = from->re[a], *a_im = from->im[a];
            float *b_re = from->re[a + span], *b_im = from->im[a + span];
#pragma omp simd
            for (int x = 0; x < PADDED; x++) {
                float re = a_re[x] - b_re[x], im = a_im[x] - b_im[x];
                a_re[x] += b_re[x];
                a_im[x] += b_im[x];
                b_re[x] = re * c - im * s;
                b_im[x] = re * s + im * c;
            }
        }
    }
    for (int y = 0; y < PADDED; y++) {
        for (int x = 0, row = reversed_bits(y); x < PADDED; x++) {
            to->re[x][y] = from->re[row][x];
            to->im[x][y] = from->im[row][x];
        }
    }
}

/* The transform of the power spectrum holds the sum of products for every shift. */
double highest_correlation(const float sample[SAMPLE_AREA], int nearest)
{
    g_autofree Spectrum *sums = g_new0(Spectrum, 1), *scratch = g_new(Spectrum, 1);
    Spread spread = spread_of(sample, SAMPLE_AREA);
    g_assert_cmpfloat(spread.deviation, >, 0.01);
    for (int i = 0; i < SAMPLE_AREA; i++)
        sums->re[i / SAMPLE_SIDE][i % SAMPLE_SIDE] = sample[i] - (float)spread.mean;
    transform_columns(scratch, sums);
    transform_columns(sums, scratch);
    for (int y = 0; y < PADDED; y++) {
        for (int x = 0; x < PADDED; x++) {
            sums->re[y][x] = sums->re[y][x] * sums->re[y][x] + sums->im[y][x] * sums->im[y][x];
            sums->im[y][x] = 0;
        }
    }
    transform_columns(scratch, sums);
    transform_columns(sums, scratch);

    double highest = 0;
    for (int dy = 0; dy <= SAMPLE_SIDE / 2; dy++) {
        for (int dx = -SAMPLE_SIDE / 2; dx <= SAMPLE_SIDE / 2; dx++) {
            double shared = (double)(SAMPLE_SIDE - abs(dx)) * (SAMPLE_SIDE - dy) / SAMPLE_AREA;
            if (MAX(abs(dx), dy) >= nearest)
                highest = fmax(highest, sums->re[dy][dx & (PADDED - 1)] / sums->re[0][0] / shared);
        }
    }
    return highest;
}
