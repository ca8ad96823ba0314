#include "edit/memo.h"

typedef struct {
    uint64_t key;
    ScuTileMap *map;
    bool used;
} Entry;

struct ScuMemo {
    GHashTable *entries;
};

static void entry_free(void *entry)
{
    scu_tile_map_unref(((Entry *)entry)->map);
    g_free(entry);
}

ScuMemo *scu_memo_new(void)
{
    ScuMemo *memo = g_new(ScuMemo, 1);
    memo->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, entry_free, NULL);
    return memo;
}

void scu_memo_free(ScuMemo *memo)
{
    g_hash_table_unref(memo->entries);
    g_free(memo);
}

bool scu_memo_recall(ScuMemo *memo, uint64_t key, ScuTileMap **map)
{
    Entry *entry = memo ? g_hash_table_lookup(memo->entries, &key) : NULL;
    if (!entry)
        return false;
    entry->used = true;
    scu_tile_map_replace(map, scu_tile_map_ref(entry->map));
    return true;
}

void scu_memo_keep(ScuMemo *memo, uint64_t key, const ScuTileMap *map)
{
    if (memo)
        g_hash_table_add(memo->entries,
                         g_memdup2(&(Entry){key, scu_tile_map_ref(map), true}, sizeof(Entry)));
}

static gboolean is_idle(void *key, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    Entry *entry = key;
    bool used = entry->used;
    entry->used = false;
    return !used;
}

void scu_memo_sweep(ScuMemo *memo)
{
    g_hash_table_foreach_remove(memo->entries, is_idle, NULL);
}
