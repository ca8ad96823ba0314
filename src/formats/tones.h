/* 16-bit samples, and profiles for gray and for linear pictures. Thread-safe. */
#pragma once

#include <math.h>
#include <scumble/core.h>

/* Each gives a new reference to a painting's profile. What is embedded may be NULL or damaged. */

/* One in which equal red, green and blue look as that gray did, so that the values of a gray file
 * can stay as they are and blend as they did. */
GBytes *scu_profile_for_gray(GBytes *embedded);
/* One with a linear profile's primaries, for values that went through scu_encode_linear(). */
GBytes *scu_profile_for_linear(GBytes *embedded);

/* Whether it is a usable profile whose values are not simply amounts of light. */
bool scu_profile_has_curve(GBytes *embedded);

/* A float of 16 bits, or of Photoshop's 24. Infinity and NaN come out merely large. */
float scu_widen_float(uint32_t stored, int bits);

/* Light, as sRGB's curve encodes it. */
uint16_t scu_encode_linear(uint16_t light);

/* A sample of a floating-point file, whose 1 is white. */
static inline uint16_t scu_sample_from_float(float value)
{
    return value > 0 ? (uint16_t)lrintf(MIN(value, 1) * UINT16_MAX) : 0;
}

static inline ScuColor scu_color_from_samples(const uint16_t rgba[4])
{
    const double one = UINT16_MAX;
    return (ScuColor){rgba[0] / one, rgba[1] / one, rgba[2] / one, rgba[3] / one};
}
