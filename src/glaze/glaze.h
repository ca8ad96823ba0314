/* The picture of wet paint. A tile of it is a pure function of the wet planes and the paper, and
 * its revision is a signature of those. So it is known when a tile could be drawn again as it is.
 */
#pragma once

#include "glaze/cells.h"
#include "paper/paper.h"
#include "tile/map.h"

/* All that it is drawn from, borrowed. */
typedef struct ScuGlaze {
    ScuTileMap *wash, *ground, *cells[SCU_CELL_PLANES];
    bool keeps_alpha;
    uint64_t paper_signature;
} ScuGlaze;

/* Gives a reference, or NULL, in the place of each of those tiles of a block. */
bool scu_glaze_draw(const ScuGlaze *glaze, const ScuPaper *paper, ScuTilePos block,
                    ScuTileBits tiles, ScuTile *made[SCU_BLOCK_AREA], GError **error);

/* Takes out of an array of ScuTileEntry all but the tiles that drawing would give again. */
void scu_glaze_keep_redrawable(const ScuGlaze *glaze, GArray *entries);

/* Sets a tile at each position of an array of ScuTileEntry, which is drawn when it is pinned. */
void scu_glaze_draw_later(const ScuGlaze *glaze, const ScuPaper *paper, const GArray *entries,
                          ScuTileMap **paint);
