/* A floating picture is paint that has been lifted from a layer and is seen through a matrix. The
 * compose kernel draws it over what remains of the layer, a tile at a time as the screen asks, and
 * a commit lands it through the same function. It never changes, and is thread-safe. */
#pragma once

#include "compose/resample.h"

typedef struct ScuFloating {
    uint64_t revision;
    ScuSource source; /* owns the tiles */
    ScuMatrix to_source;
    ScuBox limit;     /* a pixel whose center falls outside it in the source is transparent */
    ScuFilter filter; /* nearest if the matrix takes pixels to pixels */
    double margin_x, margin_y; /* how far the filter reaches, in the source's pixels */
    ScuRect reach;             /* the pixels that it may paint */
    /* In perspective it also keeps to four half-planes, where a x + b y + c is not negative. */
    double sides[4][3];
    double area; /* that the bounds of its paint come to cover */
} ScuFloating;

/* `edge` is as in ScuSource. It fails if the matrix is degenerate or the result too large. */
ScuFloating *scu_floating_new(const ScuTileMap *tiles, ScuRect edge, ScuMatrix matrix,
                              ScuFilter filter, GError **error);
/* These two take NULL. */
ScuFloating *scu_floating_ref(const ScuFloating *floating);
void scu_floating_unref(ScuFloating *floating);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFloating, scu_floating_unref)

/* The source's pixels that a rectangle of tile positions may read. */
ScuRect scu_floating_reads(const ScuFloating *floating, ScuRect tiles);
/* False if it has no paint within a rectangle of tile positions, or is NULL. */
bool scu_floating_reaches(const ScuFloating *floating, ScuRect tiles);
/* Its revision if it reaches into the block that scu_tile_map_block_revision() means, or else 0. */
uint64_t scu_floating_block_revision(const ScuFloating *floating, ScuTilePos pos, int level);
/* A ScuTileEntry, with no tile, for each position within `tiles` that it reaches. */
GArray *scu_floating_list(const ScuFloating *floating, ScuRect tiles);

/* The picture over a tile at a position, as a new reference. */
bool scu_floating_lay(const ScuFloating *floating, ScuTile *below, ScuTilePos pos, ScuTile **made,
                      GError **error);
/* Lays it over a map at the positions within `tiles`, on all cores. */
bool scu_floating_land(const ScuFloating *floating, ScuRect tiles, ScuTileMap **map,
                       ScuProgress *progress, GError **error);

bool scu_check_invertible(ScuMatrix matrix, GError **error);
/* Refuses a result with these bounds, whose area is `growth` times that of the tiles. */
bool scu_check_result_size(const ScuTileMap *tiles, ScuBox bounds, double growth, GError **error);
/* Refuses a result that covers more pixels than `most`. */
bool scu_check_area(double area, double most, GError **error);
