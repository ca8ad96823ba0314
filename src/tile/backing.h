/* A backing is a packed copy of a tile's pixels, kept somewhere, from which they can be had again.
 * The native file supplies its own kind. Thread-safe. */
#pragma once

#include "tile/tile.h"

typedef struct ScuBacking ScuBacking;

typedef struct {
    /* For a tile, what scu_pixels_pack() gave. */
    GBytes *(*read)(const ScuBacking *backing, GError **error);
    void (*free)(ScuBacking *backing);
    /* Only for a backing that has no such bytes at hand, and works out the pixels at some cost. */
    bool (*load)(const ScuBacking *backing, ScuPixels *pixels, GError **error);
} ScuBackingKind;

/* The first member of each kind's own struct. */
struct ScuBacking {
    const ScuBackingKind *kind;
    gatomicrefcount references;
};

void scu_backing_init(ScuBacking *backing, const ScuBackingKind *kind);
ScuBacking *scu_backing_ref(ScuBacking *backing);
void scu_backing_unref(ScuBacking *backing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBacking, scu_backing_unref)

/* Keeps the bytes in memory while their share of the budget lasts, and after that in a temporary
 * file that no crash can leave behind. If that is full too they stay in memory: this never fails.
 */
ScuBacking *scu_backing_new(GBytes *packed);
/* How much memory those take just now. */
size_t scu_backing_bytes(void);

/* Takes the backing, which is first read when the tile is pinned. */
ScuTile *scu_tile_new_backed(ScuBacking *taken, bool opaque);
/* The same for one that is drawn from others. With a derived revision it is never
 * prefetched, as those may be drafts. */
ScuTile *scu_tile_new_drawn(ScuBacking *taken, uint64_t revision, bool opaque);

/* These are for frozen paint tiles that are not uniform. */

/* A new reference, or NULL if it has none. */
ScuBacking *scu_tile_backing(ScuTile *tile);
/* Takes a backing with the same pixels, in place of any other. */
void scu_tile_set_backing(ScuTile *tile, ScuBacking *taken);
/* The tile's packed bytes, without bringing it into memory. */
GBytes *scu_tile_pack(ScuTile *tile, GError **error);
