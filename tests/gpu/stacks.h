/* Random layer trees, for the GPU's tests and the display's. */
#pragma once

#include "document/document.h"

/* Noisy, smooth, uniform and absent tiles within a rectangle of pixels. */
ScuTileMap *random_paint(ScuRect pixels);
/* Gives a layer a random mode, opacity, fill, clipping and mask. With `gentle`, the mode is one in
 * which a small change to the inputs never makes a great one to the result. */
void randomize_layer(ScuLayer *layer, ScuRect pixels, bool gentle);
/* A settled draft with about that many such layers, in nested groups of both kinds. */
ScuDocument *random_document(int width, int height, int layers, bool gentle);
