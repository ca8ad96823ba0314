#include "store/autosave.h"

#include "store/turn-work.h"

typedef enum { JOB_NONE, JOB_SAVE, JOB_MERGE, JOB_LOOK, JOB_MAINTAIN } Job;

/* With the lock held. If there is none yet, `due` is when there will be. */
static Job next_job(const ScuStore *store, gint64 *due)
{
    *due = G_MAXINT64;
    if (store->turn_taken || store->waiting > 0)
        return JOB_NONE;
    gint64 now = g_get_monotonic_time();
    bool wants_save = store->autosave && (!scu_store_is_saved(store) || store->failure);
    if (store->next_merge != 0 && now >= store->next_merge)
        return JOB_MERGE;
    if (wants_save && now >= store->next_save)
        return JOB_SAVE;
    if (store->autosave && !wants_save && now >= store->next_look)
        return JOB_LOOK;
    if (store->needs_maintenance)
        return JOB_MAINTAIN;
    if (store->autosave)
        *due = wants_save ? store->next_save : store->next_look;
    if (store->next_merge != 0)
        *due = MIN(*due, store->next_merge);
    return JOB_NONE;
}

static void do_job(ScuStore *store, Job job, bool has_failed)
{
    g_autoptr(GError) failure = NULL;
    if (job == JOB_SAVE) {
        scu_turn_autosave(store, has_failed, NULL);
    } else if (job == JOB_LOOK) {
        if (scu_turn_finds_other_version(store))
            scu_turn_autosave(store, false, NULL);
    } else if (job == JOB_MAINTAIN) {
        store->needs_maintenance =
            scu_writer_maintain(store->writer, store->history,
                                store->autosave ? SCU_MAINTAIN_ALL : SCU_MAINTAIN_NEEDED);
        if (!store->needs_maintenance)
            scu_turn_schedule_merge(store);
    } else if (!scu_turn_merge(store, &failure) && store->autosave) {
        scu_store_set_failure(store, failure);
    }
}

static void *keep(void *data)
{
    ScuStore *store = data;
    scu_set_background_thread(true);
    g_mutex_lock(&store->lock);
    while (!store->stopping) {
        gint64 due;
        Job job = next_job(store, &due);
        if (job == JOB_NONE) {
            g_cond_wait_until(&store->changed, &store->lock, due);
            continue;
        }
        bool has_failed = store->failure;
        store->turn_taken = true;
        g_mutex_unlock(&store->lock);
        do_job(store, job, has_failed);
        scu_store_end_turn(store);
        g_mutex_lock(&store->lock);
    }
    g_mutex_unlock(&store->lock);
    return NULL;
}

void scu_store_start_thread(ScuStore *store)
{
    if (!store->thread)
        store->thread = g_thread_new("scumble-store", keep, store);
}

void scu_store_stop_thread(ScuStore *store)
{
    if (!store->thread)
        return;
    g_mutex_lock(&store->lock);
    store->stopping = true;
    g_cond_broadcast(&store->changed);
    g_mutex_unlock(&store->lock);
    g_thread_join(g_steal_pointer(&store->thread));
    store->stopping = false;
}
