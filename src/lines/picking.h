/* Finding the lines that the painter points at. Each function gives a new array of ScuPick, lowest
 * line first. `reach` is measured from a line's edge. */
#pragma once

#include "lines/centerline.h"
#include "lines/line-set.h"

typedef struct {
    guint index;
    double position; /* along the line, where it was touched */
} ScuPick;

/* The one line that is nearest, if any is within reach. */
GArray *scu_lines_pick_at(const ScuLineSet *set, ScuPoint at, double reach);
/* Every line that a path comes within reach of. */
GArray *scu_lines_pick_along(const ScuLineSet *set, const GArray *path, double reach);
/* The line that both ends of a path are nearest to, or failing that, one of them. */
GArray *scu_lines_pick_for_redrawing(const ScuLineSet *set, const GArray *path, double reach);
/* Those whose middle passes through the selection, or with none, all of them. */
GArray *scu_lines_pick_selected(const ScuLineSet *set, const ScuDocument *document);

/* Reads a selection pixel by pixel. Start from {.map = ...}. */
typedef struct {
    const ScuTileMap *map;
    const ScuTile *tile;
    const ScuCoverage *values;
    ScuCoverage scratch;
} ScuCoverageProbe;

/* From 0 to 1. */
double scu_coverage_probe(ScuCoverageProbe *probe, ScuPoint at);
/* Whether it may show on any of a map's positions. */
bool scu_line_record_touches(const ScuLineRecord *record, const ScuTileMap *tiles);
