/* Bending a picture by a mesh of points. Thread-safe. */
#pragma once

#include "compose/resample.h"

enum { SCU_MAX_WARP_SIDE = 32 };

/* Evenly spaced points of `box` go to `points`, and a smooth surface through them takes the rest.
 * Outside the box it carries straight on. */
typedef struct {
    ScuBox box;
    int columns, rows;
    const double *points; /* x, y pairs, row by row */
} ScuWarp;

/* Lays the bent paint over a map, at the positions within `wanted`. Where the mesh folds over
 * itself, the paint that has moved furthest lies on top. It is refused if its folds together cover
 * more pixels than `most_area`. */
bool scu_warp_land(const ScuWarp *warp, const ScuTileMap *tiles, ScuFilter filter, double most_area,
                   ScuRect wanted, ScuTileMap **map, ScuProgress *progress, GError **error);
