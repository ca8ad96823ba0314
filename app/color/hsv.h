/* The kit's colour as hue, saturation and brightness. Grey has no hue and black no saturation, so
 * those are remembered: a picker's markers stay put when a drag passes through them. */
#pragma once

#include "core/studio.h"

/* Each from 0 to 1. */
typedef struct {
    double h, s, v;
} StudioHsv;

StudioHsv studio_hsv(Studio *studio);
void studio_set_hsv(Studio *studio, StudioHsv hsv);

ScuColor studio_hsv_to_color(StudioHsv hsv);
GdkRGBA studio_rgba(ScuColor color);

/* A new string such as "#ff8800". */
char *studio_color_to_hex(ScuColor color);
/* Takes three or six digits, with or without the #, or a name or notation of CSS's. */
bool studio_color_from_text(const char *text, ScuColor *color);
