/* A picture of heights in floats, on its way to becoming a swatch or a grain. */
#pragma once

#include <scumble/core.h>

typedef struct {
    int width, height;
    float values[];
} ScuHeightMap;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuHeightMap, g_free)

/* All level. */
ScuHeightMap *scu_height_map_new(int width, int height);
/* The top left of the map when it is magnified and repeated. */
ScuHeightMap *scu_height_map_scaled(const ScuHeightMap *map, double scale, int width, int height);
/* Takes away slopes and swells much broader than the radius. */
void scu_height_map_level(ScuHeightMap *map, int radius);
/* Replaces each height by `shape` of its rank among them all, which is from 0 to 1. */
void scu_height_map_rank(ScuHeightMap *map, float (*shape)(float rank));
