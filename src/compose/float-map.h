/* A float map is a sparse picture that is never rounded, for what a filter keeps between its
 * stages. It stays within the memory budget: what does not fit goes to the temporary file. */
#pragma once

#include "tile/pixels.h"

/* One pixel's channels. Paint is counted in fix15 steps. */
typedef float ScuQuad __attribute__((vector_size(SCU_CHANNELS * sizeof(float))));

typedef struct {
    alignas(64) ScuQuad at[SCU_TILE_AREA];
} ScuQuads;

/* A tile's worth, while it is being made. */
typedef struct {
    bool is_uniform;
    ScuQuad uniform;
    ScuQuads quads; /* undefined if it is uniform */
} ScuFloatTile;

typedef struct ScuFloatMap ScuFloatMap;

/* It starts as zeros, and is always so outside `tiles`. */
ScuFloatMap *scu_float_map_new(ScuRect tiles);
void scu_float_map_free(ScuFloatMap *float_map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFloatMap, scu_float_map_free)

/* Makes the tiles at those of its positions that lie within `tiles`, on all cores. The maker may
 * read the float map, which changes only once all of them are made. */
typedef bool (*ScuFloatTileMaker)(void *context, ScuTilePos pos, ScuFloatTile *made,
                                  GError **error);
bool scu_float_map_make(ScuFloatMap *float_map, ScuRect tiles, ScuFloatTileMaker maker,
                        void *context, ScuProgress *progress, GError **error);

bool scu_float_map_is_uniform(const ScuFloatMap *float_map, ScuTilePos pos, ScuQuad *value);
/* Copies part of a tile that is not uniform into rows that are `stride` pixels apart. */
bool scu_float_map_read(const ScuFloatMap *float_map, ScuTilePos pos, ScuRect part, ScuQuad *to,
                        ptrdiff_t stride, GError **error);
