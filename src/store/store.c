#include "store/store.h"

#include "base/error.h"
#include "base/folders.h"
#include "store/autosave.h"
#include "store/overview.h"
#include "store/reading.h"
#include "store/turn-work.h"

#include <errno.h>
#include <stdatomic.h>

static void close_store(ScuStore *store)
{
    scu_store_stop_thread(store);
    g_autoptr(ScuTurn) turn G_GNUC_UNUSED = scu_store_take_turn(store);
    if (store->autosave)
        scu_turn_autosave(store, false, NULL);
    if (store->writer && store->writer->timeline) {
        store->writer->surveyed = false;
        while (scu_writer_maintain(store->writer, store->history, SCU_MAINTAIN_CLOSING))
            continue;
        if (!scu_file_is_intact(store->file))
            scu_turn_merge(store, NULL);
    }
    scu_turn_end_writing(store);
    store->autosave = false;
    scu_store_set_failure(store, NULL);
}

static void note_change(void *keeper)
{
    ScuStore *store = keeper;
    uint64_t version = scu_history_version(store->history);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    store->version = version;
    scu_store_announce(store);
}

static ScuFile *ref_file(ScuStore *store)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    return store->file ? scu_file_ref(store->file) : NULL;
}

static ScuChange *load_step(void *store, int step, GError **error)
{
    g_autoptr(ScuFile) file = ref_file(store);
    return scu_file_read_step(file, step, error);
}

static ScuDocument *read_overview(void *keeper)
{
    ScuStore *store = keeper;
    g_mutex_lock(&store->lock);
    g_autoptr(ScuFile) file = scu_store_is_saved(store) ? scu_file_ref(store->file) : NULL;
    g_autoptr(ScuDocument) document = file ? scu_document_ref(store->saved_document) : NULL;
    g_mutex_unlock(&store->lock);
    return file ? scu_file_overview(file, document) : NULL;
}

static void free_store(void *keeper)
{
    ScuStore *store = keeper;
    g_mutex_lock(&store->lock);
    store->watcher = NULL;
    g_mutex_unlock(&store->lock);
    close_store(store);
    scu_document_unref(store->saved_document);
    g_clear_pointer(&store->file, scu_file_unref);
    g_mutex_clear(&store->lock);
    g_cond_clear(&store->changed);
    g_free(store->path);
    g_free(store->ceded_path);
    g_free(store->conflict);
    g_free(store);
}

static ScuStore *store_of(ScuPainting *painting)
{
    static const ScuKeeperKind kind = {note_change, load_step, read_overview, free_store};
    ScuStore *store = scu_painting_keeper(painting);
    if (store)
        return store;
    static atomic_uint count;
    store = g_new(ScuStore, 1);
    ScuHistory *history = scu_painting_history(painting);
    *store = (ScuStore){history, ++count, .version = scu_history_version(history),
                        .history_mb = SCU_DEFAULT_HISTORY_MB};
    g_mutex_init(&store->lock);
    g_cond_init(&store->changed);
    scu_painting_set_keeper(painting, &kind, store);
    return store;
}

ScuPainting *scu_store_open(const char *path, GError **error)
{
    g_autoptr(ScuFile) file = scu_file_open(path, error);
    ScuHeader header;
    ScuTimeline *timeline = file ? scu_file_read_timeline(file, &header, error) : NULL;
    if (!timeline)
        return NULL;
    ScuPainting *painting = scu_painting_resume(timeline);
    ScuStore *store = store_of(painting);
    store->path = g_strdup(scu_file_path(file));
    store->file = g_steal_pointer(&file);
    store->saved_document = scu_document_ref(scu_painting_document(painting));
    store->history_mb = header.history_mb;
    store->reported = SCU_SAVE_DONE;
    return painting;
}

char *scu_store_read_memo(const char *path, GError **error)
{
    g_autoptr(ScuFile) file = scu_file_open(path, error);
    if (!file)
        return NULL;
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    ScuPaintingSettings settings = {g_ref_string_new(""), g_ref_string_new("")};
    bool ok = scu_header_read(loan.rows, &(ScuHeader){0}, &settings, error);
    g_autoptr(GRefString) memo = settings.memo;
    g_ref_string_release(settings.unknown);
    return ok ? g_strdup(memo) : NULL;
}

uint64_t scu_store_read_fingerprint(const char *path)
{
    g_autoptr(ScuFile) file = scu_file_open(path, NULL);
    if (!file)
        return 0;
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    ScuHeader header = {0};
    return scu_header_read(loan.rows, &header, NULL, NULL) ? header.state_sum : 0;
}

static void set_going(ScuStore *store, const char *path, ScuSaving saving)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    g_autofree char *old_path = store->path;
    store->path_is_new |= g_strcmp0(path, old_path) != 0;
    scu_path_status(path, &store->replaceable);
    store->path = g_strdup(path);
    store->next_save = 0;
    if (saving.history_mb >= 0)
        store->history_mb = saving.history_mb;
}

static char *resolve(const char *path, GError **error)
{
    char *resolved = scu_path_resolve(path);
    if (!resolved) {
        const char *reason = g_strerror(errno);
        g_autofree char *name = g_filename_display_name(path);
        scu_set_error(error, SCU_ERROR_IO, "Could not write \"%s\": %s", name, reason);
    }
    return resolved;
}

bool scu_store_has_ceded(ScuPainting *painting, const char *path)
{
    ScuStore *store = store_of(painting);
    g_autofree char *resolved = scu_path_resolve(path);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    return resolved && g_strcmp0(resolved, store->ceded_path) == 0 &&
           g_file_test(resolved, G_FILE_TEST_EXISTS);
}

/* In a turn, before a path is written on purpose. */
static void reclaim(ScuStore *store, const char *path)
{
    g_autofree char *resolved = scu_path_resolve(path);
    if (g_strcmp0(resolved, store->ceded_path) == 0)
        scu_store_set_ceded_path(store, NULL);
}

bool scu_store_save(ScuPainting *painting, const char *given_path, ScuSaving saving, GError **error)
{
    ScuStore *store = store_of(painting);
    g_autoptr(ScuTurn) turn G_GNUC_UNUSED = scu_store_take_turn(store);
    bool follows_copy = !saving.overwrite && scu_store_has_ceded(painting, given_path);
    g_autofree char *path = follows_copy ? g_strdup(store->path) : resolve(given_path, error);
    if (!path)
        return false;
    reclaim(store, path);
    if (saving.in_background)
        set_going(store, path, saving);
    else if (!scu_turn_save(store, path, saving, error))
        return false;
    /* Closing would leave most of it undone. */
    if (!saving.autosave && saving.history_mb >= 0)
        scu_writer_meet_budgets(store->writer, store->history);
    scu_store_set_failure(store, NULL);
    g_mutex_lock(&store->lock);
    store->autosave = saving.autosave;
    g_mutex_unlock(&store->lock);
    scu_store_start_thread(store);
    return saving.in_background || scu_turn_merge(store, error);
}

bool scu_store_copy(ScuPainting *painting, const char *path, bool with_history, ScuSaving saving,
                    GError **error)
{
    ScuSource source = {.history_mb = SCU_DEFAULT_HISTORY_MB, saving.notes, saving.progress};
    if (!with_history) {
        source.timeline = scu_timeline_new(scu_painting_document(painting));
        return scu_write_copy(path, source, error);
    }
    ScuStore *store = store_of(painting);
    g_autoptr(ScuTurn) turn G_GNUC_UNUSED = scu_store_take_turn(store);
    if (store->autosave)
        scu_turn_autosave(store, true, NULL);
    reclaim(store, path);
    source.timeline = scu_history_snapshot(store->history);
    if (saving.hands_over)
        scu_painting_settings_forget_private(&source.timeline->settings);
    source.file = store->file;
    source.history_mb = saving.history_mb < 0 ? store->history_mb : saving.history_mb;
    return scu_write_copy(path, source, error);
}

bool scu_store_hold_still(ScuPainting *painting, ScuStillWork work, void *context, GError **error)
{
    ScuStore *store = store_of(painting);
    g_autoptr(ScuTurn) turn G_GNUC_UNUSED = scu_store_take_turn(store);
    if (store->autosave)
        scu_turn_autosave(store, true, NULL);
    g_autoptr(ScuTimeline) timeline = scu_history_snapshot(store->history);
    return work(timeline, store->file, context, error);
}

bool scu_store_autosaves(ScuPainting *painting)
{
    return store_of(painting)->autosave;
}

bool scu_store_has_file(ScuPainting *painting)
{
    ScuStore *store = store_of(painting);
    g_autoptr(ScuTurn) turn G_GNUC_UNUSED = scu_store_take_turn(store);
    return store->file && scu_file_is_intact(store->file);
}

void scu_store_add_notes(ScuPainting *painting, GPtrArray *notes)
{
    ScuStore *store = store_of(painting);
    g_autoptr(ScuTurn) turn G_GNUC_UNUSED = scu_store_take_turn(store);
    if (store->file)
        scu_file_add_notes(store->file, notes);
}

unsigned scu_store_serial(ScuPainting *painting)
{
    return store_of(painting)->serial;
}

bool scu_store_is_at(ScuPainting *painting, const char *path)
{
    g_autofree char *own = scu_painting_file(painting);
    g_autofree char *resolved = scu_path_resolve(path);
    return own && g_strcmp0(own, resolved) == 0;
}

char *scu_painting_take_conflict(ScuPainting *painting)
{
    ScuStore *store = store_of(painting);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    return g_steal_pointer(&store->conflict);
}

ScuSaveState scu_painting_save_state(ScuPainting *painting, GError **reason)
{
    ScuStore *store = store_of(painting);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    if (store->failure)
        g_propagate_error(reason, g_error_copy(store->failure));
    return scu_store_state(store);
}

void scu_painting_watch_saves(ScuPainting *painting, ScuSaveWatcher watcher, void *data)
{
    ScuStore *store = store_of(painting);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    store->watcher = watcher;
    store->watcher_data = data;
}

char *scu_painting_file(ScuPainting *painting)
{
    ScuStore *store = store_of(painting);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    return g_strdup(store->path);
}

bool scu_painting_flush(ScuPainting *painting, GError **error)
{
    ScuStore *store = store_of(painting);
    if (!store->autosave)
        return true;
    g_autoptr(ScuTurn) turn G_GNUC_UNUSED = scu_store_take_turn(store);
    return scu_turn_autosave(store, true, error);
}

void scu_painting_close(ScuPainting *painting)
{
    close_store(store_of(painting));
}
