/* The pictures that were composed last round the pen, each with the hot layer's tile as it was
 * then. Layers that cannot be flattened are then blended again only in the strips of a tile that a
 * dab has changed. The pictures are rounded to fix15, which makes them fit for the screen only. */
#pragma once

#include "compose/scene.h"

typedef struct ScuStripCache ScuStripCache;

/* Positions that are a multiple of this apart share a slot. */
enum { SCU_STRIP_CACHE_SIDE = 16 };

ScuStripCache *scu_strip_cache_new(void);
void scu_strip_cache_free(ScuStripCache *cache);

/* What a position's picture is made from. */
typedef struct {
    const ScuOp *ops;
    size_t count;
    ScuColor background;
    ScuTile *hot;       /* the tile of one of the ops */
    uint64_t signature; /* of the position, and of all else that the picture depends on */
} ScuStripRecipe;

/* Like scu_compose_ops(), and thread-safe too. */
bool scu_strip_cache_compose(ScuStripCache *cache, const ScuStripRecipe *recipe, ScuTilePos pos,
                             ScuFloatPixels *picture, GError **error);

/* These two are not for use while that runs. */
void scu_strip_cache_empty(ScuStripCache *cache);
size_t scu_strip_cache_bytes(const ScuStripCache *cache);
