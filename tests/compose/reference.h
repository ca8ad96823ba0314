/* The oracle: compositing one pixel at a time in double precision, straight from the W3C's
 * Compositing and Blending Level 1 and the layer tree. It shares no code with the kernel. */
#pragma once

#include "document/document.h"

typedef struct {
    double c[3], alpha; /* straight */
} Shade;

Shade reference_shade(ScuPixel pixel);
/* `mode` is a name. */
Shade reference_blend(const char *mode, Shade backdrop, Shade source);
Shade reference_document(const ScuDocument *document, int x, int y);

/* The largest difference between the premultiplied channels, in fix15 steps. */
double reference_distance(Shade a, Shade b);
