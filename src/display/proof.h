/* Converts screen tiles from a painting's profile to the screen's. */
#pragma once

#include "display/screen-tile.h"
#include "formats/profile.h"

/* A new tile. Thread-safe. */
ScuScreenTile *scu_proof_convert(const ScuConverter *proof, const ScuScreenTile *tile);
