/* Laying a brush's water and pigment on a wash, as its stroke grows. */
#pragma once

#include "wet/wash.h"

typedef struct ScuLaying ScuLaying;

/* The wash must outlive it, and may tick between updates. */
ScuLaying *scu_laying_new(ScuWash *wash, const ScuWetLoad *load);
void scu_laying_free(ScuLaying *laying);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuLaying, scu_laying_free)

/* The alpha of `coverage` is all of the stroke so far. What it has gained since the last update is
 * laid, within the selection, and what it has lost is taken back. */
bool scu_laying_update(ScuLaying *laying, const ScuTileMap *coverage, GError **error);
/* Whether any update has changed the wash. */
bool scu_laying_has_marked(const ScuLaying *laying);
