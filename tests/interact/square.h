/* What the tests of tools start from. */
#pragma once

#include "interact/rig.h"

/* A red rectangle at 100, 100 that is 100 wide and 60 high. Transforms do not snap. */
Rig *rig_with_square(void);
/* `op` replies with a "rect". */
void assert_bounds(Rig *rig, const char *op, ScuRect expected, double slack);
char *hash_of(Rig *rig);

#define assert_red(color) assert_color_near(color, 1, 0, 0, 1, 0.02)
