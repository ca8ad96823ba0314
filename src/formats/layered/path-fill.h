/* Fills a path of cubic curves within a rectangle, with smooth edges, by either winding rule. */
#pragma once

#include "base/geometry.h"

#include <scumble/guides.h>

typedef struct ScuPathFill ScuPathFill;

ScuPathFill *scu_path_fill_new(ScuRect area);
void scu_path_fill_free(ScuPathFill *fill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPathFill, scu_path_fill_free)

/* It is closed by a straight line. */
void scu_path_fill_add_polygon(ScuPathFill *fill, const ScuPoint *points, size_t count);
/* Appends to an array of ScuPoint the ends of straight pieces that follow a cubic curve. */
void scu_flatten_curve(GArray *points, const ScuPoint curve[4]);

/* Gives the coverage, from 0 to 1, of one row of the area, which lasts until the next call; or NULL
 * if no curve passes through it. Rows must be asked for from the top down. */
const float *scu_path_fill_row(ScuPathFill *fill, int y, bool even_odd);
/* Starts another path. */
void scu_path_fill_clear(ScuPathFill *fill);
