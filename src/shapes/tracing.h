/* From a selection's coverage to polygons. */
#pragma once

#include "tile/map.h"

typedef struct {
    GArray *points; /* of ScuPoint */
    bool is_hole;
} ScuTrace;

/* A new array of ScuTrace: the lines along which coverage within a rectangle passes one half. */
GArray *scu_coverage_trace(const ScuTileMap *coverage, ScuRect within, ScuProgress *progress,
                           GError **error);
