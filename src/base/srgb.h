/* Between sRGB's values and linear light, both from 0 to 1. */
#pragma once

#include <math.h>

static inline double scu_srgb_decode(double value)
{
    return value > 0.04045 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92;
}

static inline double scu_srgb_encode(double light)
{
    return light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : light * 12.92;
}
