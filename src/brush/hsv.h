/* Hue, saturation and value, each from 0 to 1. */
#pragma once

#include <glib.h>
#include <math.h>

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
static inline void scu_hsv_to_rgb(ScuHsv hsv, float rgb[3])
{
    for (int channel = 0; channel < 3; channel++) {
        double sixths_away = 6 * fabs(remainder(hsv.hue - channel / 3.0, 1));
        rgb[channel] = (float)(hsv.value * (1 - hsv.saturation * CLAMP(sixths_away - 1, 0, 1)));
    }
}
