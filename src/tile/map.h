/* A sparse map from positions to tiles, cheap to copy.
 *
 * It is a tree of 8 x 8 blocks. A reference is a copy: setting a tile rebuilds only the blocks on
 * its path that someone else also holds. NULL is the empty map, and every function takes it. */
#pragma once

#include "tile/tile.h"

typedef struct ScuTileMap ScuTileMap;

enum {
    SCU_MAP_BLOCK_SHIFT = 3,
    SCU_MAX_TILE_COORDINATE = SCU_MAX_COORDINATE / SCU_TILE_SIDE,
};

/* Every position that a map can hold. */
#define SCU_ALL_TILES                                                                              \
    ((ScuRect){-SCU_MAX_TILE_COORDINATE, -SCU_MAX_TILE_COORDINATE, 2 * SCU_MAX_TILE_COORDINATE,    \
               2 * SCU_MAX_TILE_COORDINATE})

ScuTileMap *scu_tile_map_ref(const ScuTileMap *map);
void scu_tile_map_unref(ScuTileMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTileMap, scu_tile_map_unref)

/* Drops `*map` and puts `taken` in its place. */
void scu_tile_map_replace(ScuTileMap **map, ScuTileMap *taken);

/* Borrowed. Any position may be asked for. */
ScuTile *scu_tile_map_get(const ScuTileMap *map, ScuTilePos pos);
/* Takes the reference to the tile; NULL removes. The position must be in SCU_ALL_TILES. After
 * writing to a draft that a map shows, set it again, which renews the revisions above it. */
void scu_tile_map_set(ScuTileMap **map, ScuTilePos pos, ScuTile *taken);

/* Differs whenever any tile of the map does. 0 if it is empty. */
uint64_t scu_tile_map_revision(const ScuTileMap *map);
/* The same for the aligned square of 8^level tiles a side that holds `pos`; level is 0 to 4. Caches
 * find what changed by descending through these. */
uint64_t scu_tile_map_block_revision(const ScuTileMap *map, ScuTilePos pos, int level);

typedef struct {
    ScuTilePos pos;
    ScuTile *tile; /* borrowed */
} ScuTileEntry;

/* The ScuTileEntry of each tile within a rectangle of positions, in an order that depends on the
 * positions alone and keeps neighbours together. */
GArray *scu_tile_map_list(const ScuTileMap *map, ScuRect tiles);
/* The smallest rectangle of positions that holds every tile. */
ScuRect scu_tile_map_bounds(const ScuTileMap *map);

/* A new map of those tiles of `map` that `other` does not share. Shared blocks are not visited. */
ScuTileMap *scu_tile_map_without(const ScuTileMap *map, const ScuTileMap *other);
/* Sets every tile of `added`. */
void scu_tile_map_add_all(ScuTileMap **map, const ScuTileMap *added);
/* Removes every position of `removed`. */
void scu_tile_map_remove_all(ScuTileMap **map, const ScuTileMap *removed);

/* Makes a tile for each of a list of ScuTileEntry on all cores, and sets them in `*map`. The maker
 * gives a reference, or NULL to remove. After a failure the map is as it was. */
typedef bool (*ScuTileMaker)(void *context, ScuTileEntry entry, ScuTile **made, GError **error);
bool scu_tile_map_make(ScuTileMap **map, const GArray *entries, ScuTileMaker maker, void *context,
                       ScuProgress *progress, GError **error);
/* An entry for every position of a rectangle, with the map's tile there or NULL. */
GArray *scu_tile_map_grid(const ScuTileMap *map, ScuRect tiles);
