#include "edit/arena.h"

#include "tile/pool.h"

#include <string.h>

void *scu_arena_copy(ScuArena *arena, const void *bytes, size_t size)
{
    g_mutex_lock(&arena->lock);
    if (arena->left < size) {
        arena->blocks = g_slist_prepend(arena->blocks, scu_pool_take());
        arena->left = sizeof(ScuPixels);
    }
    arena->left -= size;
    char *piece = (char *)arena->blocks->data + arena->left;
    g_mutex_unlock(&arena->lock);
    return memcpy(piece, bytes, size);
}

static void give_back(void *block)
{
    scu_pool_give(block);
}

void scu_arena_clear(ScuArena *arena)
{
    g_slist_free_full(g_steal_pointer(&arena->blocks), give_back);
    arena->left = 0;
}
