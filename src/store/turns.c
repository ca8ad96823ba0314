#include "store/turns.h"

bool scu_store_is_saved(const ScuStore *store)
{
    return store->file && !store->path_is_new && store->saved_version >= store->version;
}

ScuSaveState scu_store_state(const ScuStore *store)
{
    if (store->failure)
        return SCU_SAVE_FAILED;
    return scu_store_is_saved(store) ? SCU_SAVE_DONE
           : store->autosave         ? SCU_SAVE_PENDING
                                     : SCU_SAVE_UNSAVED;
}

void scu_store_announce(ScuStore *store)
{
    ScuSaveState state = scu_store_state(store);
    if (store->watcher && (state != store->reported || store->conflict_is_new))
        store->watcher(state, store->failure, store->watcher_data);
    store->conflict_is_new = false;
    store->reported = state;
    g_cond_broadcast(&store->changed);
}

ScuTurn *scu_store_take_turn(ScuStore *store)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    store->waiting++;
    while (store->turn_taken)
        g_cond_wait(&store->changed, &store->lock);
    store->waiting--;
    store->turn_taken = true;
    return store;
}

void scu_store_end_turn(ScuTurn *store)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    store->turn_taken = false;
    scu_store_announce(store);
}

void scu_store_set_failure(ScuStore *store, const GError *failure)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    g_clear_error(&store->failure);
    store->failure = failure ? g_error_copy(failure) : NULL;
}

void scu_store_set_ceded_path(ScuStore *store, const char *path)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    g_free(store->ceded_path);
    store->ceded_path = g_strdup(path);
}
