/* For kernel files: linear mixing in 16-bit lanes, which takes a third of the work of floats.
 *
 * Rounding each dab to the nearest step would stall faint paint short of its colour. So with
 * f(v) = round((v + offset) * share), a value becomes
 *
 *     from + f(to) - f(from)
 *
 * and each dab has another offset. That shifts both roundings, so the change is right on average,
 * however small. It is exact at shares of 0 and 1 and where `from` equals `to`. It never falls as
 * either rises, which keeps colour within alpha and alpha within 1 with no clamping. */
#pragma once

#include "base/simd.h"
#include "tile/pixels.h"

enum { WORD_LANES = 2 * SCU_LANES };

/* A share of 1 is -32768, as a signed word cannot hold 32768. */
typedef struct {
    vwords negated;
} Shares;

static const float whole_share = -SCU_FIX15_ONE;

typedef struct {
    vwords offset;  /* from -32767 to -1, which brings any value within a signed word */
    float of_share; /* for rounding shares; it stays clear of half a step, so that 0 stays 0 */
} WordDither;

SCU_INLINE WordDither word_dither(uint32_t chance)
{
    const uint32_t unrelated = 0x2c1b3c6d;
    uint16_t offset = (uint16_t) - (int)MAX(chance >> 17, 1);
    return (WordDither){offset + (vwords){0},
                        (float)(int32_t)(chance * unrelated) * (0.492F / 0x1p31F)};
}

/* From two vectors of coverage, for the two halves of a vector of words. */
SCU_INLINE Shares shares_of(vfloat low, vfloat high, float strength, WordDither dither)
{
    float scale = strength * whole_share;
    return (Shares){v_pack_halves(v_round(low * scale + dither.of_share),
                                  v_round(high * scale + dither.of_share))};
}

SCU_INLINE vwords mix_words(vwords from, vwords to, Shares shares, WordDither dither)
{
    return from + v_multiply_q15(from + dither.offset, shares.negated) -
           v_multiply_q15(to + dither.offset, shares.negated);
}

/* Every lane a value from 0 to 1, in fix15. */
SCU_INLINE vwords words_of(float value)
{
    return (uint16_t)lrintf(value * SCU_FIX15_ONE) + (vwords){0};
}
