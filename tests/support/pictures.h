/* Made-up paint for tests and benchmarks. The same seed gives the same pixels. */
#pragma once

#include "document/document.h"

#include <scumble/session.h>

/* Every channel at random, with the alphas 0, 1, 32767 and 32768 common. */
ScuTile *picture_noise_tile(uint32_t seed);

/* Like a painted layer: soft washes of colour with fine grain. No tile is uniform, and unless
 * `opaque`, alpha varies from about 0.2 to 1. */
ScuTileMap *picture_dense(ScuRect pixels, uint32_t seed, bool opaque);

/* A settled draft with a white background and that many dense layers at 80% opacity. Their modes
 * are all normal, or cycle through normal, multiply, screen, overlay, normal, soft-light,
 * color-dodge and difference. */
ScuDocument *picture_document(int width, int height, int layers, bool mixed_modes);

/* Takes the tiles, and makes them the active layer's as one undo step. */
void picture_put(ScuSession *session, ScuTileMap *taken);

/* The exact value at a place on the canvas. */
ScuPixel picture_pixel(const ScuTileMap *map, int x, int y);
