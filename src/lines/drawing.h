/* From lines to tiles. Lines are turned into dabs on all cores, and then each tile takes its dabs
 * in the lines' order. So a tile comes out the same whichever others are drawn with it. */
#pragma once

#include "brush/replay.h"
#include "document/document.h"
#include "lines/record.h"

typedef struct {
    const ScuDocument *document; /* for its size and paper */
    const ScuExtras *brushes;
    /* The positions to draw, as any tiles there. With none, the lines are only measured. */
    const ScuTileMap *wanted;
    bool wants_all;
    ScuProgress *progress;
} ScuLineDrawing;

/* Draws lines over what a map has. A record that has no tiles yet is replaced by one that has. */
bool scu_lines_draw(const ScuLineDrawing *drawing, ScuLineRecord **records, size_t count,
                    ScuTileMap **map, GError **error);

/* A new array of the size and shape of its dabs at each of some samples along it. */
ScuEllipse *scu_line_nibs(const ScuDocument *document, const ScuExtras *brushes,
                          const ScuLine *line, GError **error);
/* The point of a nib that lies furthest in a direction, from its centre. */
ScuPoint scu_nib_extreme(ScuEllipse nib, ScuPoint direction);
