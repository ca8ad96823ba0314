/* Has paint that is still in its file loaded before the pen or the view gets to it. */
#pragma once

#include "compose/plan.h"

/* For the map blocks of `wanted` that are not in `done`, nearest to the middle first, and as many
 * as the memory budget has room for. */
void scu_fetch_ahead(const ScuPlan *plan, ScuRect wanted, ScuRect done);
