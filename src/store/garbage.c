#include "store/garbage.h"

#include "store/differences.h"
#include "store/ids.h"
#include "store/reading.h"

enum { BLOBS_IN_A_SLICE = 512 };

void scu_garbage_set(ScuGarbage *garbage, GArray *taken)
{
    g_clear_pointer(&garbage->queue, g_array_unref);
    g_clear_pointer(&garbage->ids, g_hash_table_unref);
    if (!taken)
        return;
    garbage->queue = taken;
    garbage->ids = scu_ids_new(NULL);
    g_array_sort(taken, scu_ids_compare);
    for (guint i = 0; i < taken->len; i++) {
        scu_ids_put(garbage->ids, g_array_index(taken, int64_t, i), NULL);
        /* Once it is deleted, its id may go to another. */
        scu_garbage_remove_young(garbage, g_array_index(taken, int64_t, i));
    }
}

void scu_garbage_clear(ScuGarbage *garbage)
{
    scu_garbage_set(garbage, NULL);
    g_clear_pointer(&garbage->young, g_hash_table_unref);
}

bool scu_garbage_is_empty(const ScuGarbage *garbage)
{
    return !garbage->queue || garbage->queue->len == 0;
}

void scu_garbage_keep(ScuGarbage *garbage, ScuRows *rows, int64_t id)
{
    while (garbage->ids && scu_ids_remove(garbage->ids, id)) {
        g_autoptr(GBytes) blob = scu_rows_get(rows, SCU_TABLE_BLOBS, id, NULL);
        ScuRun base;
        /* What it depends on is unknown, so nothing more may go. */
        if (!blob)
            g_hash_table_remove_all(garbage->ids);
        else if (scu_difference_base(blob, &base) && scu_run_has_blob(base))
            id = base.blob_id;
    }
}

bool scu_garbage_delete_some(ScuGarbage *garbage, ScuFile *file, ScuRows *rows, bool *spared,
                             GError **error)
{
    GArray *queue = garbage->queue;
    for (int i = 0; i < BLOBS_IN_A_SLICE && queue->len > 0; i++) {
        int64_t id = g_array_index(queue, int64_t, queue->len - 1);
        g_array_set_size(queue, queue->len - 1);
        if (scu_file_blob_is_in_use(file, id)) {
            *spared = true;
            scu_garbage_keep(garbage, rows, id);
        }
        if (scu_ids_remove(garbage->ids, id) &&
            !scu_rows_delete(rows, SCU_TABLE_BLOBS, id, id, NULL, error))
            return false;
    }
    return true;
}

void scu_garbage_add_young(ScuGarbage *garbage, int64_t id, uint32_t size)
{
    if (!garbage->young)
        garbage->young = scu_ids_new(NULL);
    scu_ids_put(garbage->young, id, GUINT_TO_POINTER(size));
}

void scu_garbage_remove_young(ScuGarbage *garbage, int64_t id)
{
    if (garbage->young)
        scu_ids_remove(garbage->young, id);
}

static bool remove_used(void *unused, const ScuRow *block, G_GNUC_UNUSED GError **error)
{
    for (size_t i = 0; i < block->size / sizeof(ScuRun); i++)
        scu_ids_remove(unused, scu_nth_run(block, i).blob_id);
    return true;
}

bool scu_garbage_delete_young(ScuGarbage *garbage, ScuFile *file, ScuRows *rows, uint64_t state_sum,
                              uint64_t *freed, GError **error)
{
    if (!garbage->young)
        return true;
    g_autoptr(GHashTable) unused = scu_ids_new(NULL);
    GHashTableIter iterator;
    const int64_t *id;
    g_hash_table_iter_init(&iterator, garbage->young);
    for (void *size; g_hash_table_iter_next(&iterator, (void **)&id, &size);) {
        if (!scu_file_blob_is_in_use(file, *id))
            scu_ids_put(unused, *id, size);
    }
    if (g_hash_table_size(unused) == 0)
        return true;
    if (!scu_each_state_block(rows, state_sum, remove_used, unused, error))
        return false;
    g_hash_table_iter_init(&iterator, unused);
    for (void *size; g_hash_table_iter_next(&iterator, (void **)&id, &size);) {
        scu_garbage_remove_young(garbage, *id);
        *freed += GPOINTER_TO_UINT(size);
        if (!scu_rows_delete(rows, SCU_TABLE_BLOBS, *id, *id, NULL, error))
            return false;
    }
    return true;
}
