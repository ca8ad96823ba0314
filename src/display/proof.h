/* Converts screen tiles from a painting's profile to the screen's. */
#pragma once

#include "display/screen-tile.h"

typedef struct ScuProof ScuProof;

/* NULL, as a profile, is sRGB. It gives NULL if there is nothing to convert, or no way to. */
ScuProof *scu_proof_new(GBytes *painting, GBytes *screen);
void scu_proof_free(ScuProof *proof);

/* A new tile. Thread-safe. */
ScuScreenTile *scu_proof_convert(const ScuProof *proof, const ScuScreenTile *tile);
