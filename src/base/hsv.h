/* Hue, saturation and value, each from 0 to 1. */
#pragma once

#include <math.h>
#include <scumble/core.h>

typedef struct {
    double hue, saturation, value;
} ScuHsv;

static inline ScuHsv scu_hsv_from_rgb(double r, double g, double b)
{
    double most = MAX(MAX(r, g), b), chroma = most - MIN(MIN(r, g), b);
    if (chroma <= 0)
        return (ScuHsv){0, 0, most};
    double sixths = most == r   ? (g - b) / chroma
                    : most == g ? 2 + (b - r) / chroma
                                : 4 + (r - g) / chroma;
    return (ScuHsv){sixths / 6 + (sixths < 0), chroma / most, most};
}

/* The hue may be any number of turns. */
static inline ScuColor scu_color_from_hsv(ScuHsv hsv)
{
    double rgb[3];
    for (int channel = 0; channel < 3; channel++) {
        double sixths_away = 6 * fabs(remainder(hsv.hue - channel / 3.0, 1));
        rgb[channel] = hsv.value * (1 - hsv.saturation * CLAMP(sixths_away - 1, 0, 1));
    }
    return (ScuColor){rgb[0], rgb[1], rgb[2], 1};
}

static inline void scu_hsv_to_rgb(ScuHsv hsv, float rgb[3])
{
    ScuColor color = scu_color_from_hsv(hsv);
    rgb[0] = (float)color.r;
    rgb[1] = (float)color.g;
    rgb[2] = (float)color.b;
}
