/* Sets of pixels, one bit each. A tile of a bitmap is worked out when it is first asked for, so a
 * chain of them costs only the tiles that a flood reaches. */
#pragma once

#include "tile/pixels.h"

/* Bit x of a row is column x. */
typedef struct {
    uint64_t row[SCU_TILE_SIDE];
} ScuBits;

typedef struct ScuBitmap ScuBitmap;

/* It may be called on any thread, and more than once for a position. */
typedef void (*ScuBitsMaker)(void *context, ScuTilePos pos, ScuBits *made);

/* It is empty outside `tiles`, and with no maker it starts empty. */
ScuBitmap *scu_bitmap_new(ScuRect tiles, ScuBitsMaker maker, void *context);
void scu_bitmap_free(ScuBitmap *bitmap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBitmap, scu_bitmap_free)

/* Thread-safe. An empty tile is always scu_no_bits, and a full one scu_all_bits. */
const ScuBits *scu_bitmap_get(ScuBitmap *bitmap, ScuTilePos pos);
extern const ScuBits scu_no_bits, scu_all_bits;

ScuRect scu_bitmap_tiles(const ScuBitmap *bitmap);
bool scu_bitmap_has(ScuBitmap *bitmap, int x, int y);
/* Whether a tile and its eight neighbours are all `bits`, which is one of those two. */
bool scu_bitmap_is_flat(ScuBitmap *bitmap, ScuTilePos pos, const ScuBits *bits);

/* A tile and half a tile all round it. */
enum { SCU_HALO = SCU_TILE_SIDE / 2, SCU_HALOED_SIDE = SCU_TILE_SIDE + 2 * SCU_HALO };
typedef unsigned __int128 ScuHaloedRow;

/* Sets the rows that lie within `reach` of the tile, whose own first row is row SCU_HALO. */
void scu_bitmap_read_haloed(ScuBitmap *bitmap, ScuTilePos pos, int reach,
                            ScuHaloedRow rows[SCU_HALOED_SIDE]);

/* A new bitmap of a pixel and all that can be reached from it within `open`, never diagonally. */
ScuBitmap *scu_bitmap_flood(ScuBitmap *open, int x, int y, ScuProgress *progress, GError **error);
/* The smallest rectangle of positions that holds what a flood reached. */
ScuRect scu_bitmap_flooded_tiles(const ScuBitmap *flooded);
