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

/* One pixel. */
typedef int32_t ScuChannels __attribute__((vector_size(SCU_CHANNELS * sizeof(int32_t))));

static inline ScuChannels scu_channels_of(ScuPixel pixel)
{
    return (ScuChannels){pixel.channel[SCU_R], pixel.channel[SCU_G], pixel.channel[SCU_B],
                         pixel.channel[SCU_A]};
}

static inline ScuChannels scu_channels_at(const ScuPixels *pixels, int index)
{
    return (ScuChannels){pixels->plane[SCU_R][index], pixels->plane[SCU_G][index],
                         pixels->plane[SCU_B][index], pixels->plane[SCU_A][index]};
}

static inline ScuChannels scu_channels_pick(ScuChannels condition, ScuChannels yes, ScuChannels no)
{
    return no ^ ((yes ^ no) & condition);
}

/* The first of the channels with the farthest to go. */
static inline int scu_find_pivot(ScuChannels spans)
{
    ScuChannels signs = spans >> 31;
    ScuChannels ranks = ((spans ^ signs) - signs) << 2 | (ScuChannels){3, 2, 1, 0};
    int first = MAX(ranks[SCU_R], ranks[SCU_G]);
    int second = MAX(ranks[SCU_B], ranks[SCU_A]);
    return SCU_A - (MAX(first, second) & 3);
}

static inline int scu_share_of(int change, int span)
{
    const int most = (2 << SCU_SHARE_SHIFT) - 1;
    int share = span ? change * (1 << SCU_SHARE_SHIFT) / span : 0;
    return CLAMP(share, -most, most);
}

/* For the span of one channel or of all. It fits 32 bits if the base is valid paint. */
#define SCU_CHANGE_FOR(share, span)                                                                \
    (((share) * (span) + (1 << (SCU_SHARE_SHIFT - 1))) >> SCU_SHARE_SHIFT)

static inline int scu_bit_length(unsigned value)
{
    return 31 - __builtin_clz(2 * value + 1);
}
