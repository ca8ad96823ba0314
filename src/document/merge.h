/* Baking layers and masks into pixels, with the kernel that shows them. The picture stays as it was
 * wherever one layer can give it. */
#pragma once

#include "document/document.h"

/* Merges layers and groups, an array of ScuLayerId, into the lowest, which becomes active. Layers
 * that are clipped to them go in too if the shape that they are clipped to would change. */
bool scu_merge_layers(ScuDocument *draft, const GArray *ids, ScuProgress *progress, GError **error);

/* Takes from a layer what its mask hides, which is nothing if that is off, and drops the mask. */
bool scu_merge_mask(ScuDocument *draft, ScuLayerId id, ScuProgress *progress, GError **error);
