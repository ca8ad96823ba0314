/* Converts screen tiles from a painting's profile to the screen's. */
#pragma once

#include "display/screen-tile.h"
#include "formats/profile.h"

/* A new tile. Thread-safe. */
ScuScreenTile *scu_convert_for_monitor(const ScuConverter *to_monitor, const ScuScreenTile *tile);
