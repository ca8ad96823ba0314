/* A tile as the screen takes it: interleaved, premultiplied 8-bit RGBA, with red in the low byte.
 * Like a tile of paint, it is never written while it is shared. */
#pragma once

#include "tile/pixels.h"

#include <stdatomic.h>

typedef struct {
    alignas(64) uint32_t pixels[SCU_TILE_AREA];
    uint64_t revision;
    atomic_int references;
} ScuScreenTile;

enum { SCU_SCREEN_TILE_STRIDE = SCU_TILE_SIDE * sizeof(uint32_t) };

/* With undefined pixels. */
ScuScreenTile *scu_screen_tile_new(void);
/* These two take NULL, and are thread-safe. */
ScuScreenTile *scu_screen_tile_ref(ScuScreenTile *tile);
void scu_screen_tile_unref(ScuScreenTile *tile);

bool scu_screen_tile_is_shared(const ScuScreenTile *tile);
/* Makes `*tile` one that may be written, with the same pixels and a new revision. */
void scu_screen_tile_own(ScuScreenTile **tile);
