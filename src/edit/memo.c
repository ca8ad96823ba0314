#include "edit/memo.h"

typedef struct {
    uint64_t key;
    ScuTileMap *map;
    bool used;
} Note;

struct ScuMemo {
    GHashTable *notes;
};

static void note_free(void *note)
{
    scu_tile_map_unref(((Note *)note)->map);
    g_free(note);
}

ScuMemo *scu_memo_new(void)
{
    ScuMemo *memo = g_new(ScuMemo, 1);
    memo->notes = g_hash_table_new_full(g_int64_hash, g_int64_equal, note_free, NULL);
    return memo;
}

void scu_memo_free(ScuMemo *memo)
{
    g_hash_table_unref(memo->notes);
    g_free(memo);
}

bool scu_memo_recall(ScuMemo *memo, uint64_t key, ScuTileMap **map)
{
    Note *note = memo ? g_hash_table_lookup(memo->notes, &key) : NULL;
    if (!note)
        return false;
    note->used = true;
    scu_tile_map_replace(map, scu_tile_map_ref(note->map));
    return true;
}

void scu_memo_keep(ScuMemo *memo, uint64_t key, const ScuTileMap *map)
{
    if (memo)
        g_hash_table_add(memo->notes,
                         g_memdup2(&(Note){key, scu_tile_map_ref(map), true}, sizeof(Note)));
}

static gboolean is_idle(void *key, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    Note *note = key;
    bool used = note->used;
    note->used = false;
    return !used;
}

void scu_memo_sweep(ScuMemo *memo)
{
    g_hash_table_foreach_remove(memo->notes, is_idle, NULL);
}
