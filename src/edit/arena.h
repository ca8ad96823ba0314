/* Many small pieces of memory that all end together. They are cut from blocks of the tiles' pool,
 * which is warm, and each worker has a block of its own, so that taking a piece needs no lock. */
#pragma once

#include "base/parallel.h"
#include "tile/pixels.h"

/* All zero is an empty one. */
typedef struct {
    struct {
        GSList *blocks;
        size_t used;    /* of the first */
        char apart[48]; /* from the next worker's cache line */
    } workers[SCU_MAX_THREADS];
} ScuArena;

/* For one thread, or the workers of one loop. The size is a multiple of 64, up to that of a tile's
 * pixels. */
void *scu_arena_copy(ScuArena *arena, const void *bytes, size_t size);
void scu_arena_clear(ScuArena *arena);
