/* Tiles that a file keeps as differences.
 *
 * The present picture is always stored whole, so it opens quickly and depends on nothing else. A
 * step stores each tile that it painted as a difference from the one before, which may be a
 * difference too. Such a chain ends at a whole tile or at one colour.
 *
 * Invariants:
 * - A blob never changes, and a difference names its base by id and checksum.
 * - A difference has a higher id than its base, and blobs are deleted from the highest id down. So
 *   if a difference is in the file, all of its chain is.
 * - A run's `cost` measures the work of reading its chain, and falls along it. The writer starts a
 *   new chain before undoing a step would take longer than a frame. */
#pragma once

#include "store/parts.h"

/* How a file has a tile. */
typedef struct {
    bool has_whole;
    ScuBlob whole;
    /* Its cost is 0 if there is none. Beside a whole tile it is only a hint, and may be gone. */
    ScuRun difference;
} ScuStoredTile;

ScuBacking *scu_stored_tile_backing(ScuFile *file, ScuStoredTile stored);
/* For a paint tile that is not uniform. All zero unless it is backed by that file, which may be
 * NULL. */
ScuStoredTile scu_tile_stored_in(const ScuFile *file, ScuTile *tile);

/* A new reference to an equal tile. One that is a difference comes in memory, and costs just that
 * difference if `previous` is its base. This is the quick way forward through a history. */
ScuTile *scu_tile_load_after(ScuFile *file, ScuTile *tile, ScuTile *previous, GError **error);

/* The blob of a difference. `cost` is set to that of its run. */
GBytes *scu_difference_make(ScuRun base, const ScuPixels *base_pixels, const ScuPixels *pixels,
                            int *cost);
enum { SCU_MOST_COST_OF_ONE = 19 };
/* The same difference, from the same tile in another place. */
GBytes *scu_difference_rebase(GBytes *difference, ScuRun base);
/* False if the blob is no difference. */
bool scu_difference_base(GBytes *blob, ScuRun *base);
/* Reads the blob of a run that is a difference, and sets its base. */
GBytes *scu_difference_read(ScuRows *rows, ScuRun run, ScuRun *base, GError **error);
