/* Loads paint from its file in the background, before the pen or the view reaches it. */
#pragma once

#include "compose/plan.h"

/* For the map blocks of `wanted` that are not in `done`, nearest to the middle first, and as many
 * as the memory budget has room for. */
void scu_prefetch_blocks(const ScuPlan *plan, ScuRect wanted, ScuRect done);

/* While a painting is still being read, has the paint round these ScuTilePos come next. They are
 * where the pen is, which would otherwise wait for the disk at each new tile. */
void scu_prefetch_around(const ScuPlan *plan, const GArray *positions);
