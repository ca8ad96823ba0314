#include "tile/difference-model.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 128 };

/* Solves `size` equations, each followed by its right side, whose matrix is positive definite. */
static void solve(int size, double rows[SCU_SHARE_TAPS][SCU_SHARE_TAPS + 1], double *solution)
{
    for (int i = 0; i < size; i++) {
        for (int j = 0; j < size; j++) {
            double factor = j == i ? 0 : rows[j][i] / rows[i][i];
            for (int k = i; k <= size; k++)
                rows[j][k] -= factor * rows[i][k];
        }
    }
    for (int i = 0; i < size; i++)
        solution[i] = rows[i][size] / rows[i][i];
}

typedef struct {
    int count;
    uint16_t index[MOST_SAMPLES];
} Samples;

/* The opaque colour that is nearest to all the lines along which pixels moved. */
static ScuPixel fit_colour(const Samples *samples, const ScuPixels *base, const ScuPixels *pixels)
{
    double rows[SCU_SHARE_TAPS][SCU_SHARE_TAPS + 1] = {0};
    double farthest = 0, opacity_gained = 0;
    int strongest = 0;
    for (int i = 0; i < samples->count; i++) {
        int index = samples->index[i];
        double from[SCU_CHANNELS], move[SCU_CHANNELS], length = 0, along = 0;
#pragma GCC unroll 4
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            from[channel] = base->plane[channel][index] - (channel == SCU_A ? SCU_FIX15_ONE : 0);
            move[channel] = pixels->plane[channel][index] - base->plane[channel][index];
            length += move[channel] * move[channel];
            along += move[channel] * from[channel];
        }
#pragma GCC unroll 3
        for (int j = 0; j < SCU_A; j++) {
#pragma GCC unroll 3
            for (int k = 0; k < SCU_A; k++)
                rows[j][k] += (j == k ? length : 0) - move[j] * move[k];
            rows[j][SCU_A] += length * from[j] - move[j] * along;
        }
        opacity_gained += move[SCU_A];
        strongest = length > farthest ? index : strongest;
        farthest = MAX(farthest, length);
    }
    if (opacity_gained < -samples->count)
        return (ScuPixel){0};
    /* On a flat ground the lines are all one, and any point that is far enough along will do. */
    for (int j = 0; j < SCU_A; j++) {
        double pull = 1 + farthest * 1e-6;
        rows[j][j] += pull;
        rows[j][SCU_A] += pull * pixels->plane[j][strongest];
    }
    double fitted[SCU_A];
    solve(SCU_A, rows, fitted);
    ScuPixel colour = {{[SCU_A] = SCU_FIX15_ONE}};
    for (int j = 0; j < SCU_A; j++)
        colour.channel[j] = (uint16_t)lrint(fmin(fmax(fitted[j], 0), SCU_FIX15_ONE));
    return colour;
}

static void fit_weights(int16_t *weights, const Samples *samples, ScuShares *shares)
{
    double rows[SCU_SHARE_TAPS][SCU_SHARE_TAPS + 1] = {0};
    for (int i = 0; i < samples->count; i++) {
        int x = samples->index[i] % SCU_TILE_SIDE;
        int y = samples->index[i] / SCU_TILE_SIDE;
        /* The margin is no part of the stroke. */
        if (MIN(x, y) < SCU_SHARE_MARGIN || x == SCU_TILE_SIDE - 1)
            continue;
        const int32_t *share = scu_share_at(shares, x, y);
        double values[SCU_SHARE_TAPS + 1] = {[SCU_SHARE_TAPS] = *share};
#pragma GCC unroll 6
        for (int tap = 0; tap < SCU_SHARE_TAPS; tap++)
            values[tap] = share[scu_share_taps[tap]];
#pragma GCC unroll 6
        for (int j = 0; j < SCU_SHARE_TAPS; j++) {
#pragma GCC unroll 7
            for (int k = j; k <= SCU_SHARE_TAPS; k++)
                rows[j][k] += values[j] * values[k];
        }
    }
    for (int j = 0; j < SCU_SHARE_TAPS; j++) {
        rows[j][j] += 1 + rows[j][j] * 1e-9;
        for (int k = 0; k < j; k++)
            rows[j][k] = rows[k][j];
    }
    double fitted[SCU_SHARE_TAPS];
    solve(SCU_SHARE_TAPS, rows, fitted);
    for (int tap = 0; tap < SCU_SHARE_TAPS; tap++)
        weights[tap] = (int16_t)lrint(fmin(fmax(fitted[tap], -8), 8) * (1 << SCU_WEIGHT_SHIFT));
}

static void take_samples(Samples *samples, const ScuPixelSet *changed, int count)
{
    /* Odd, so that they do not line up in columns. */
    int spacing = (count / MOST_SAMPLES + 1) | 1;
    int until_next = 1;
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        for (uint64_t left = changed->row[y]; left; left &= left - 1) {
            if (--until_next > 0)
                continue;
            samples->index[samples->count++] = y * SCU_TILE_SIDE + __builtin_ctzll(left);
            until_next = spacing;
        }
    }
}

static void find_shares(ScuShares *shares, ScuPixel colour, const ScuPixels *base,
                        const ScuPixels *pixels, const ScuPixelSet *changed)
{
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        for (uint64_t left = changed->row[y]; left; left &= left - 1) {
            int x = __builtin_ctzll(left);
            int index = y * SCU_TILE_SIDE + x;
            ScuChannels spans = scu_channels_of(colour) - scu_channels_at(base, index);
            int pivot = scu_find_pivot(spans);
            *scu_share_at(shares, x, y) =
                scu_share_of(pixels->plane[pivot][index] - base->plane[pivot][index], spans[pivot]);
        }
    }
}

/* Whether the one colour is out by more than rounding. */
static bool colour_varies(const Samples *samples, ScuPixel colour, ScuShares *shares,
                          const ScuPixels *base, const ScuPixels *pixels)
{
    enum { ROUNDING_BITS_A_PIXEL = 9 };
    int bits = 0;
    for (int i = 0; i < samples->count; i++) {
        int index = samples->index[i];
        int share = *scu_share_at(shares, index % SCU_TILE_SIDE, index / SCU_TILE_SIDE);
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            int from = base->plane[channel][index];
            bits += scu_bit_length(abs(pixels->plane[channel][index] - from -
                                       SCU_CHANGE_FOR(share, colour.channel[channel] - from)));
        }
    }
    return bits > ROUNDING_BITS_A_PIXEL * samples->count;
}

ScuDifferenceModel scu_difference_fit(const ScuPixels *base, const ScuPixels *pixels,
                                      const ScuPixelSet *changed, int count)
{
    Samples samples = {0};
    take_samples(&samples, changed, count);
    ScuDifferenceModel model = {fit_colour(&samples, base, pixels)};
    ScuShares shares = {0};
    find_shares(&shares, model.colour, base, pixels, changed);
    fit_weights(model.weights, &samples, &shares);
    model.colour_varies = colour_varies(&samples, model.colour, &shares, base, pixels);
    return model;
}
