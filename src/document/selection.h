/* The selection, and the one place where it is enforced. */
#pragma once

#include "document/document.h"

typedef enum {
    SCU_SELECT_REPLACE,
    SCU_SELECT_ADD,
    SCU_SELECT_SUBTRACT,
    SCU_SELECT_INTERSECT,
} ScuSelectMode;

/* Indexed by ScuSelectMode, and ended by NULL. */
extern const char *const scu_select_mode_names[];

/* Combines a map of coverage tiles with the draft's selection. */
void scu_selection_combine(ScuDocument *draft, const ScuTileMap *shape, ScuSelectMode mode);
void scu_selection_select_all(ScuDocument *draft);
void scu_selection_clear(ScuDocument *draft);
/* Whether there is none, or one that takes in all of the canvas. */
bool scu_selection_is_everything(const ScuDocument *document);

/* A new reference to the coverage of a rectangle of pixels at a position. */
ScuTile *scu_coverage_tile_of_rect(ScuTilePos pos, ScuRect rect);

/* Where paint may go at a position, as a new reference to a coverage tile: the selection if there
 * is one, within the canvas. NULL is nowhere; see also scu_coverage_tile_is_full(). */
ScuTile *scu_selection_coverage(const ScuDocument *document, ScuTilePos pos);
/* A rectangle of pixels outside which that is NULL. */
ScuRect scu_selection_reach(const ScuDocument *document);

/* shown = before + (unclipped - before) * coverage / 255, rounded to nearest, for some rows of a
 * tile. `shown` may be `unclipped`. */
void scu_selection_limit(ScuPixels *shown, const ScuPixels *before, const ScuPixels *unclipped,
                         const ScuCoverage *coverage, int first_row, int row_count);
