/* Fills a path of cubic curves within a rectangle, with smooth edges, by either winding rule. */
#pragma once

#include "base/geometry.h"

#include <scumble/guides.h>

typedef struct ScuPathFill ScuPathFill;

ScuPathFill *scu_path_fill_new(ScuRect area);
void scu_path_fill_free(ScuPathFill *fill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPathFill, scu_path_fill_free)

/* The curves may come in any order, but must add up to closed loops. */
void scu_path_fill_add_line(ScuPathFill *fill, ScuPoint from, ScuPoint to);
void scu_path_fill_add_curve(ScuPathFill *fill, const ScuPoint points[4]);

/* Gives the coverage, from 0 to 1, of one row of the area, which lasts until the next call; or NULL
 * if no curve passes through it. Rows must be asked for from the top down. */
const float *scu_path_fill_row(ScuPathFill *fill, int y, bool even_odd);
/* Starts another path. */
void scu_path_fill_clear(ScuPathFill *fill);
