#include "edit/arena.h"

#include "tile/pool.h"

#include <string.h>

void *scu_arena_copy(ScuArena *arena, const void *bytes, size_t size)
{
    __auto_type own = &arena->workers[scu_worker()];
    if (!own->blocks || own->used + size > sizeof(ScuPixels)) {
        own->blocks = g_slist_prepend(own->blocks, scu_pool_take());
        own->used = 0;
    }
    char *piece = (char *)own->blocks->data + own->used;
    own->used += size;
    return memcpy(piece, bytes, size);
}

static void give_back(void *block)
{
    scu_pool_give(block);
}

void scu_arena_clear(ScuArena *arena)
{
    for (int i = 0; i < SCU_MAX_THREADS; i++)
        g_clear_slist(&arena->workers[i].blocks, give_back);
}
