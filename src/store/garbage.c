#include "store/garbage.h"

#include "store/differences.h"
#include "store/ids.h"

enum { BLOBS_IN_A_SLICE = 512 };

void scu_garbage_set(ScuGarbage *garbage, GArray *taken)
{
    scu_garbage_clear(garbage);
    *garbage = (ScuGarbage){taken, scu_ids_new(NULL)};
    g_array_sort(taken, scu_ids_compare);
    for (guint i = 0; i < taken->len; i++)
        scu_ids_put(garbage->ids, g_array_index(taken, int64_t, i), NULL);
}

void scu_garbage_clear(ScuGarbage *garbage)
{
    g_clear_pointer(&garbage->queue, g_array_unref);
    g_clear_pointer(&garbage->ids, g_hash_table_unref);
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
