/* The pixels of a Procreate layer: square chunks named "UUID/COLUMN~ROW", cropped at the edges and
 * absent where they are empty, in premultiplied RGBA or, for a mask, in gray. */
#pragma once

#include "io/zip-file.h"
#include "tile/map.h"

/* How the chunks of every layer make up the canvas. */
typedef struct {
    ScuZip *zip;
    int width, height; /* as stored */
    int chunk_side;    /* a multiple of a tile's */
    /* To stand it upright: first mirror, then swap x and y. */
    bool mirror_x, mirror_y, swap;
} ProcreateGrid;

/* Decodes the entries with these names, on all cores. */
bool scu_procreate_decode(const ProcreateGrid *grid, const GPtrArray *chunks, ScuTileMap **tiles,
                          ScuProgress *progress, GError **error);
