/* One tile of a stroke under way. One thread at a time may use a cell.
 *
 * Most strokes paint straight into the copy that the layer shows. Where the selection's edge or a
 * finish comes between, they paint a second one, and what shows is worked out from that and from
 * the tile as the stroke found it.
 *
 * Those buffers cannot be evicted. Closing a cell turns them into tiles, which can, and painting
 * opens it again. */
#pragma once

#include "brush/finish.h"
#include "document/target.h"

typedef struct ScuCellSnapshot ScuCellSnapshot;

enum { SCU_MOST_CELL_BUFFERS = 4 };

typedef struct {
    ScuSheet sheet;
    ScuTile *before;   /* borrowed from the document */
    ScuTile *selected; /* NULL if no paint may go here */

    ScuDraft *shown;         /* NULL unless it is open */
    const ScuPixels *pinned; /* those of `before`, if the finish needs them */
    ScuPixels *working, *planes, *clone;

    ScuCellSnapshot *closed; /* its paint, if it has any and is not open */
    ScuCellSnapshot *kept;   /* what wiping leaves */
    int copies;              /* made of `before` */
} ScuCell;

void scu_cell_init(ScuCell *cell, const ScuDocument *document, const ScuTarget *target,
                   ScuTilePos pos);
void scu_cell_clear(ScuCell *cell);

static inline bool scu_cell_is_painted(const ScuCell *cell)
{
    return cell->shown || cell->closed;
}

/* How many tiles' worth of pixels it holds in memory. */
int scu_cell_buffers(const ScuCell *cell);
void scu_cell_close(ScuCell *cell);
/* Keeps the paint that it has now safe from wiping. */
void scu_cell_keep(ScuCell *cell);
/* Takes the rest of the stroke's paint off it, and closes it. */
void scu_cell_wipe(ScuCell *cell);

/* Stamps the dabs with those indices, in order, and brings what shows up to date. */
bool scu_cell_paint(ScuCell *cell, const ScuTarget *target, const ScuFinish *finish,
                    const ScuDab *dabs, const uint16_t *indices, size_t count, GError **error);

/* A new reference to what shows. While the cell is open, that follows its draft. */
ScuTile *scu_cell_show(const ScuCell *cell);
/* Ends the cell's painting, and gives a new reference to what shows: `before`, if that is alike. */
ScuTile *scu_cell_freeze(ScuCell *cell);
