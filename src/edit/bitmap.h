/* Sets of pixels, one bit each. A tile of a bitmap is worked out when it is first asked for, so a
 * chain of them costs only the tiles that a flood reaches. */
#pragma once

#include "tile/pixels.h"

#include <scumble/guides.h>

/* Bit x of a row is column x. */
typedef struct {
    uint64_t row[SCU_TILE_SIDE];
} ScuBits;

static inline void scu_bits_keep(ScuBits *bits, const ScuBits *other)
{
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        bits->row[y] &= other->row[y];
}

static inline void scu_bits_remove(ScuBits *bits, const ScuBits *other)
{
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        bits->row[y] &= ~other->row[y];
}

static inline bool scu_bits_equal(const ScuBits *a, const ScuBits *b)
{
    return a == b || memcmp(a, b, sizeof *a) == 0;
}

typedef struct ScuBitmap ScuBitmap;

/* It may be called on any thread, and more than once for a position. */
typedef void (*ScuBitsMaker)(void *context, ScuTilePos pos, ScuBits *made);

/* It is empty outside `tiles`, and with no maker it starts empty. */
ScuBitmap *scu_bitmap_new(ScuRect tiles, ScuBitsMaker maker, void *context);
/* The same, with a context that is freed with it. */
ScuBitmap *scu_bitmap_new_full(ScuRect tiles, ScuBitsMaker maker, void *taken, GDestroyNotify free);
void scu_bitmap_free(ScuBitmap *bitmap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBitmap, scu_bitmap_free)

/* Thread-safe. An empty tile is always scu_no_bits, and a full one scu_all_bits. */
const ScuBits *scu_bitmap_get(ScuBitmap *bitmap, ScuTilePos pos);
extern const ScuBits scu_no_bits, scu_all_bits;

ScuRect scu_bitmap_tiles(const ScuBitmap *bitmap);
bool scu_bitmap_has(ScuBitmap *bitmap, int x, int y);
/* Whether a tile and its eight neighbours are all `bits`, which is one of those two. */
bool scu_bitmap_is_flat(ScuBitmap *bitmap, ScuTilePos pos, const ScuBits *bits);

/* These two add to a bitmap that has no maker, as far as its tiles go. A line has no holes that a
 * flood could pass through. */
void scu_bitmap_add(ScuBitmap *bitmap, int x, int y);
void scu_bitmap_add_line(ScuBitmap *bitmap, ScuPoint from, ScuPoint to);
/* The smallest rectangle of positions that holds what was added, or what a flood reached. */
ScuRect scu_bitmap_bounds(const ScuBitmap *bitmap);

/* A tile of a copy in which each pixel stands for a square of 2^level: those squares that are
 * wholly in the bitmap, and those that are at least partly. */
void scu_bitmap_shrink(ScuBitmap *bitmap, int level, ScuTilePos pos, ScuBits *all, ScuBits *any);
/* A tile of the picture that such a copy stands for. */
void scu_bitmap_enlarge(ScuBitmap *coarse, int level, ScuTilePos pos, ScuBits *made);

/* A tile and half a tile all round it, as a left and a right word for each row. The tile's own
 * first row is row SCU_HALO + SCU_HALO_PADDING. The padding lets vectors run over the ends. */
enum { SCU_HALO = SCU_TILE_SIDE / 2, SCU_HALOED_SIDE = SCU_TILE_SIDE + 2 * SCU_HALO };
enum { SCU_HALO_PADDING = 8, SCU_HALOED_FIRST = SCU_HALO_PADDING + SCU_HALO };
typedef struct {
    alignas(64) uint64_t half[2][SCU_HALOED_SIDE + 2 * SCU_HALO_PADDING];
} ScuHaloed;

/* Rows further than `reach` from the tile are left empty. */
void scu_bitmap_read_haloed(ScuBitmap *bitmap, ScuTilePos pos, int reach, ScuHaloed *haloed);

/* A row of the tile itself. */
static inline uint64_t scu_haloed_row(const ScuHaloed *haloed, int y)
{
    return haloed->half[0][SCU_HALOED_FIRST + y] >> SCU_HALO | haloed->half[1][SCU_HALOED_FIRST + y]
                                                                   << SCU_HALO;
}

/* A new bitmap of all that can be reached within `open`, never diagonally, from the seeds in it. */
ScuBitmap *scu_bitmap_flood(ScuBitmap *open, ScuBitmap *seeds, ScuProgress *progress,
                            GError **error);
