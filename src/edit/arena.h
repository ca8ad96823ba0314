/* Many small pieces of memory that all end together. They are cut from the tiles' pool, which is
 * warm, and where malloc() took a fifth of a fill's time. */
#pragma once

#include "tile/pixels.h"

/* All zero is an empty one. */
typedef struct {
    GMutex lock;
    GSList *blocks;
    size_t left; /* in the first */
} ScuArena;

/* Thread-safe. The size is a multiple of 64, up to that of a tile's pixels. */
void *scu_arena_copy(ScuArena *arena, const void *bytes, size_t size);
void scu_arena_clear(ScuArena *arena);
