/* Turns pixels into small numbers that zstd packs well, and back. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

enum { SCU_ECHO_SHIFT = 12 };

/* How a tile's values are predicted. It is stored as it stands. */
typedef struct {
    uint8_t narrow; /* every value is one of 256 levels, and the level's number is coded */
    uint8_t sloped; /* from the two rows above, not just the one */
    /* Paint of one colour has channels that rise and fall together. So each colour's error is in
     * turn predicted from that of a channel coded before it, times factor / 2^SCU_ECHO_SHIFT. */
    uint8_t source[SCU_A];
    uint8_t unused;
    int16_t factor[SCU_A];
} ScuPredictor;

/* The errors of prediction. Their high bytes are mostly zero, so they are kept apart. */
typedef struct {
    alignas(64) uint8_t low[SCU_CHANNELS][SCU_TILE_AREA];
    uint8_t high[SCU_CHANNELS][SCU_TILE_AREA];
} ScuResiduals;

typedef struct {
    ScuPredictor (*predict)(ScuResiduals *to, const ScuPixels *from);
    void (*restore)(ScuPixels *to, const ScuResiduals *from, const ScuPredictor *predictor);
    void (*round_to_8_bits)(ScuPixels *pixels);
} ScuCodecKernels;

SCU_DECLARE_KERNELS(ScuCodecKernels, scu_codec_kernels);

/* Alpha is coded first, then red, green and blue. */
static inline bool scu_channel_precedes(int channel, int colour)
{
    return channel == SCU_A || channel < colour;
}
