/* What the coder of differences and the fitting of its model share.
 *
 * A brush moves each pixel some share of the way towards one colour:
 *
 *     pixel = base + share * (colour - base)
 *
 * So the four channels of a changed pixel hold little more than one number, and that number varies
 * smoothly across the stroke. The channel with the farthest to go, the pivot, is predicted from the
 * shares of the pixels before it. It then gives the share, from which the other three follow to
 * within their rounding. Whatever breaks the model, such as a smudge, only costs more bits.
 *
 * The model is fitted in floating point, and stored. All that the decoder repeats is in integers.
 */
#pragma once

#include "tile/pixels.h"

#include <stdlib.h>

enum {
    SCU_SHARE_SHIFT = 15,
    SCU_WEIGHT_SHIFT = 10,
    SCU_SHARE_TAPS = 6,
    SCU_SHARE_MARGIN = 2, /* so that no tap falls outside the plane */
    SCU_SHARE_STRIDE = SCU_TILE_SIDE + 2 * SCU_SHARE_MARGIN,
};

/* It is stored as it stands. */
typedef struct {
    ScuPixel colour;
    int16_t weights[SCU_SHARE_TAPS];
    uint16_t colour_varies; /* so the other channels' errors are predicted from their neighbours' */
} ScuDifferenceModel;

/* A bit for each pixel. */
typedef struct {
    uint64_t row[SCU_TILE_SIDE];
} ScuPixelSet;

/* 0 where nothing changed. */
typedef struct {
    int32_t share[(SCU_SHARE_MARGIN + SCU_TILE_SIDE) * SCU_SHARE_STRIDE];
} ScuShares;

static const int scu_share_taps[SCU_SHARE_TAPS] = {
    -1, -SCU_SHARE_STRIDE, -SCU_SHARE_STRIDE - 1, -SCU_SHARE_STRIDE + 1, -2, -2 * SCU_SHARE_STRIDE};

ScuDifferenceModel scu_difference_fit(const ScuPixels *base, const ScuPixels *pixels,
                                      const ScuPixelSet *changed, int count);

static inline int32_t *scu_share_at(ScuShares *shares, int x, int y)
{
    return &shares->share[(y + SCU_SHARE_MARGIN) * SCU_SHARE_STRIDE + x + SCU_SHARE_MARGIN];
}

/* Sets how far each channel is from the colour, and gives the first of the farthest. */
static inline int scu_find_pivot(int *spans, ScuPixel colour, const ScuPixels *base, int index)
{
    int best = 0;
#pragma GCC unroll 4
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        spans[channel] = colour.channel[channel] - base->plane[channel][index];
        best = MAX(best, abs(spans[channel]) << 2 | (SCU_A - channel));
    }
    return SCU_A - (best & 3);
}

static inline int scu_share_of(int change, int span)
{
    const int most = 2 << SCU_SHARE_SHIFT;
    int share = span ? change * (1 << SCU_SHARE_SHIFT) / span : 0;
    return CLAMP(share, -most, most);
}

static inline int scu_change_for(int64_t share, int span)
{
    return (int)((share * span + (1 << (SCU_SHARE_SHIFT - 1))) >> SCU_SHARE_SHIFT);
}

static inline int scu_bit_length(unsigned value)
{
    return 31 - __builtin_clz(2 * value + 1);
}
