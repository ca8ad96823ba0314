/* Antialiased shapes as maps of coverage tiles. Each is cut to `clip`, a rectangle of pixels. */
#pragma once

#include "base/projection.h"
#include "tile/map.h"

/* Coverage falls evenly from `feather` inside the outline to as far outside it. */
bool scu_shape_rectangle(ScuBox box, double feather, ScuRect clip, ScuTileMap **made,
                         ScuProgress *progress, GError **error);
bool scu_shape_ellipse(ScuBox box, double feather, ScuRect clip, ScuTileMap **made,
                       ScuProgress *progress, GError **error);

/* All that an outline of x, y pairs goes round, however often. */
bool scu_shape_polygon(const double *points, size_t count, ScuRect clip, ScuTileMap **made,
                       ScuProgress *progress, GError **error);

/* The tile for a position, from rows of values that are `stride` apart. */
ScuTile *scu_coverage_tile_within(const uint8_t *values, size_t stride, ScuTilePos pos,
                                  ScuRect clip);
