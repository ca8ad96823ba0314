/* Converting the colours of settings from one profile to another. */
#pragma once

#include <math.h>
#include <scumble/core.h>

/* Changes straight 8-bit RGBA in place. */
typedef void (*ScuRecolor)(const void *context, uint8_t *rgba, size_t count);

static inline ScuColor scu_color_recolored(ScuColor color, ScuRecolor recolor, const void *context)
{
    uint8_t rgba[] = {(uint8_t)lrint(color.r * UINT8_MAX), (uint8_t)lrint(color.g * UINT8_MAX),
                      (uint8_t)lrint(color.b * UINT8_MAX), UINT8_MAX};
    recolor(context, rgba, 1);
    return (ScuColor){rgba[0] / 255.0, rgba[1] / 255.0, rgba[2] / 255.0, color.a};
}
