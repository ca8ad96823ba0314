/* Every area's actions, and the panels that a studio has from the start. */
#pragma once

#include "interact/core/actions.h"

/* In the order of the list of shortcuts. Neighbours may share a title. */
extern const ScuActionArea scu_action_areas[];

void scu_start_panels(ScuEditor *editor);
