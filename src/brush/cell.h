/* One tile of a stroke under way. One thread at a time may use a cell.
 *
 * Most strokes paint straight into the copy that the layer shows. Where the selection's edge or a
 * finish comes between, they paint a second one, and what shows is worked out from that and from
 * the tile as the stroke found it. */
#pragma once

#include "brush/finish.h"
#include "document/target.h"

typedef struct {
    ScuSheet sheet;
    ScuTile *before;         /* borrowed from the document */
    const ScuPixels *pinned; /* its pixels, once they have been needed */
    ScuTile *selected;       /* NULL if no paint may go here */
    ScuDraft *shown;         /* NULL until it is painted */
    ScuPixels *working, *planes, *clone;
    ScuPixels *kept_shown, *kept_working, *kept_planes;
    int copies; /* made of `before` */
} ScuCell;

void scu_cell_init(ScuCell *cell, const ScuDocument *document, const ScuTarget *target,
                   ScuTilePos pos);
void scu_cell_clear(ScuCell *cell);
/* Keeps the paint that it has now safe from wiping. */
void scu_cell_keep(ScuCell *cell);
/* Takes the rest of the stroke's paint off it. */
void scu_cell_wipe(ScuCell *cell);

/* Stamps the dabs with those indices, in order, and brings what shows up to date. */
bool scu_cell_paint(ScuCell *cell, const ScuTarget *target, const ScuFinish *finish,
                    const ScuDab *dabs, const uint16_t *indices, size_t count, GError **error);

/* What shows. */
const ScuPixels *scu_cell_read(ScuCell *cell, GError **error);
/* Gives that up as a new reference, which is to `before` if nothing has changed. */
ScuTile *scu_cell_freeze(ScuCell *cell);
