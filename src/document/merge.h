/* Baking layers and masks into pixels, with the kernel that shows them. */
#pragma once

#include "document/document.h"

/* Merges layers and groups, an array of ScuLayerId, into the lowest, which becomes active. That one
 * goes in at full opacity and keeps its other properties; the others go in as they show. */
bool scu_merge_layers(ScuDocument *draft, const GArray *ids, ScuProgress *progress, GError **error);

/* Leaves one layer and the same picture. The background colour goes into that layer only where a
 * blend mode needs it. */
bool scu_merge_all(ScuDocument *draft, ScuProgress *progress, GError **error);

/* Takes from a layer what its mask hides, and drops the mask. */
bool scu_merge_mask(ScuDocument *draft, ScuLayerId id, ScuProgress *progress, GError **error);
