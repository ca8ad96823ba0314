/* A mask's feather: a blur that is kept apart from its paint. */
#pragma once

#include "compose/derived.h"

/* From a mask's paint to that of a softer one, by a standard deviation in pixels. What lies at the
 * canvas's edge counts as going on beyond it, so that a mask does not fade there. */
ScuDerivation scu_feather_derivation(double sigma, double unpainted, ScuRect canvas);
