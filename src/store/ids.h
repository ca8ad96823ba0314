/* Tables keyed by rows' ids. An id has 64 bits, which a pointer may not, so the keys are boxed. */
#pragma once

#include <scumble/core.h>

static inline GHashTable *scu_ids_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_value);
}

static inline void scu_ids_put(GHashTable *ids, int64_t id, void *value)
{
    g_hash_table_insert(ids, g_memdup2(&id, sizeof id), value);
}

static inline void *scu_ids_get(GHashTable *ids, int64_t id)
{
    return g_hash_table_lookup(ids, &id);
}

static inline bool scu_ids_have(GHashTable *ids, int64_t id)
{
    return g_hash_table_contains(ids, &id);
}

static inline bool scu_ids_remove(GHashTable *ids, int64_t id)
{
    return g_hash_table_remove(ids, &id);
}

/* For sorting arrays of them. */
static inline int scu_ids_compare(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}
