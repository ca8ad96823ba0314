/* The edges of panels bound fills, flats and the wand, although they are not in the line art. */
#pragma once

#include "edit/likeness.h"

/* scu_likeness_new(), with a wall round the panel that the seed's layer is in. For a layer that is
 * in none, every panel has one where the edges come from line art: from the reference layers, or
 * with `is_paper` from the layer itself. */
ScuLikeness *scu_likeness_new_within_panels(ScuSeed seed, GError **error);
