/* Puts tiles into a file as blobs, within one transaction, and remembers where. */
#pragma once

#include "store/parts.h"

typedef struct ScuShelf ScuShelf;

/* Tiles that already lean on `file`, which may be NULL, cost nothing. A blob that is put to use
 * again is taken out of `doomed`, a set of ids. `write_back`, unless it is -1, is a descriptor of
 * the file, through which the disk is kept busy meanwhile. */
ScuShelf *scu_shelf_new(ScuRows *rows, ScuFile *file, GHashTable *doomed, int write_back);
void scu_shelf_free(ScuShelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuShelf, scu_shelf_free)

ScuRows *scu_shelf_rows(const ScuShelf *shelf);
/* How many bytes it has packed. */
uint64_t scu_shelf_bytes(const ScuShelf *shelf);

/* Packs, on all cores, whichever of a list of ScuTileEntry need it. */
bool scu_shelf_put(ScuShelf *shelf, const GArray *entries, bool is_coverage, ScuProgress *progress,
                   GError **error);
/* A run of a tile, with no positions yet. Until it has been put, the run only tells it from others.
 */
ScuRun scu_shelf_run(const ScuShelf *shelf, ScuTile *tile, bool is_coverage);

/* Between these, tiles are put that nobody else will keep, so the shelf does not either. */
void scu_shelf_begin_passing(ScuShelf *shelf);
void scu_shelf_end_passing(ScuShelf *shelf);

/* After the commit: from now on the tiles lean on the file, and need no other copy. */
void scu_shelf_hand_over(const ScuShelf *shelf, ScuFile *file);
