/* Making one line of those that end near each other. */
#pragma once

#include "lines/picking.h"

/* Joins the picked lines' ends in pairs that are no further apart than `gap`, nearest first, and
 * counts the joints. With a path, only the ends within `reach` of it are joined. A joined line has
 * the brush and colour of the lowest of its parts. */
int scu_lines_join(ScuLineSet *set, const GArray *picks, double gap, const GArray *path,
                   double reach);
