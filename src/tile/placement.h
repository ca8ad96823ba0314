/* Where the paint of a map lies, to the pixel, and moving it by whole pixels. Thread-safe. */
#pragma once

#include "tile/map.h"

/* The smallest rectangle of pixels that holds all of the paint. */
bool scu_paint_bounds(const ScuTileMap *map, ScuRect *bounds, GError **error);

/* Moves the paint, exactly. It fails, leaving the map as it was, if a tile would pass the limits.
 */
bool scu_paint_shift(ScuTileMap **map, int dx, int dy, ScuProgress *progress, GError **error);
/* The tile that such a move would leave at a position. */
bool scu_paint_shifted_tile(const ScuTileMap *map, int dx, int dy, ScuTilePos pos, ScuTile **made,
                            GError **error);

/* Clears what lies outside a rectangle, in the pixels of the tile at `pos`. */
void scu_pixels_crop(ScuPixels *pixels, ScuTilePos pos, ScuRect kept);
