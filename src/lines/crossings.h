/* Erasing a line as far as the lines that cross it. */
#pragma once

#include "lines/picking.h"

/* Takes away the stretch around each touch: from the crossing before it to the one after, or to the
 * line's end where there is none. A line that ends on this one counts as crossing it. With a path,
 * every place where that crosses a picked line is a touch too. `borders` has more
 * ScuLine that count as crossing, such as the edges of panels. */
void scu_lines_erase_to_crossings(ScuLineSet *set, const GArray *picks, const GArray *path,
                                  const GPtrArray *borders);
