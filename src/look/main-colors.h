#pragma once

#include <scumble/core.h>

typedef struct {
    ScuColor color;
    double share; /* of the whole picture */
} ScuMainColor;

/* The ScuMainColor of the few colours that stand for most of some 8-bit straight RGBA pixels, the
 * largest first. Transparency is no colour. */
GArray *scu_main_colors(const uint8_t *pixels, size_t count);
