/* Turns pixels into small numbers that zstd packs well, and back. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

enum { SCU_ECHO_SHIFT = 12 };

/* What is coded. Paint that came from 8 bits has only 256 levels, though premultiplying hides it.
 */
typedef enum { SCU_CODE_VALUES, SCU_CODE_LEVELS, SCU_CODE_STRAIGHT_LEVELS } ScuCoded;

/* How a tile's values are predicted. It is stored as it stands. */
typedef struct {
    uint8_t coded;  /* a ScuCoded */
    uint8_t sloped; /* from the two rows above, not just the one */
    /* Paint of one colour has channels that rise and fall together. So each colour's error is in
     * turn predicted from that of a channel coded before it, times factor / 2^SCU_ECHO_SHIFT. */
    uint8_t source[SCU_A];
    uint8_t unused;
    int16_t factor[SCU_A];
} ScuPredictor;

/* The errors of prediction are cut into slices: one for each nibble of each channel, the low nibble
 * first. Most slices are either all zero or pure noise, and need no compressing. */
enum { SCU_NIBBLES = 4, SCU_SLICES = SCU_CHANNELS * SCU_NIBBLES };

/* A word holds the nibbles of four rows of one column, the top one lowest. */
typedef struct {
    uint16_t word[SCU_TILE_AREA / SCU_NIBBLES];
} ScuSlice;

typedef enum { SCU_SLICE_ZERO, SCU_SLICE_NOISE, SCU_SLICE_OTHER } ScuSliceKind;

typedef struct {
    ScuPredictor (*predict)(ScuSlice to[SCU_SLICES], const ScuPixels *from);
    ScuSliceKind (*classify)(const ScuSlice *slice);
    /* The slices need no alignment. */
    void (*restore)(ScuPixels *to, const uint8_t *const from[SCU_SLICES],
                    const ScuPredictor *predictor);
    void (*round_to_8_bits)(ScuPixels *pixels);
} ScuCodecKernels;

SCU_DECLARE_KERNELS(ScuCodecKernels, scu_codec_kernels);

/* Alpha is coded first, then red, green and blue. */
static inline bool scu_channel_precedes(int channel, int colour)
{
    return channel == SCU_A || channel < colour;
}
