/* A smaller copy of paint, as tiles. Thread-safe. */
#pragma once

#include "tile/map.h"

/* Replaces a map by one in which each pixel is the mean of a square of 2^shift of its own, for a
 * shift of at most SCU_TILE_SHIFT. Only the positions within `tiles`, of the new map, are made. */
bool scu_paint_reduce(ScuTileMap **map, int shift, ScuRect tiles, ScuProgress *progress,
                      GError **error);
