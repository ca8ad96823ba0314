/* The file is worked on in turns. The painting's thread takes one for an explicit save, and the
 * store's own thread for an autosave or a slice of maintenance. Painting needs none: it leaves word
 * of a change, and the store's thread takes a snapshot when it is ready.
 *
 * A save is durable once it is in the log. Soon afterwards the log is merged, so that the one file
 * is complete, and once more when the maintenance that follows is done. An idle painting has no
 * log. With autosave, its path is watched: once another version lies there, the only copy of this
 * one would go with the process.
 *
 * The history's lock may be held while the store's is taken, and never the other way round. */
#include "store/store.h"

#include "base/error.h"
#include "base/files.h"
#include "base/folders.h"
#include "formats/format.h"
#include "store/check.h"
#include "store/maintenance.h"
#include "store/overview.h"
#include "store/reading.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdatomic.h>

/* In microseconds. */
static const gint64 time_for_maintenance = 100000; /* between two saves */
static const gint64 time_before_merging = 600000;
static const gint64 time_before_retrying = 2000000;
static const gint64 time_between_looks = 400000;

typedef struct {
    ScuHistory *history;
    unsigned serial;
    GMutex lock;
    GCond changed;
    GThread *thread;
    bool stopping;
    bool turn_taken;
    int waiting; /* for a turn, ahead of the store's thread */

    char *path;                  /* resolved */
    ScuFile *file;               /* NULL until the first save has succeeded */
    ScuDocument *saved_document; /* as that holds it */
    uint64_t version, saved_version;
    bool path_is_new;          /* the file is still to be made there */
    ScuFileStatus replaceable; /* what was there when that was asked for */
    bool autosave;
    int history_mb;
    GError *failure;
    char *ceded_path; /* left to another program's version by the last conflict copy */
    char *conflict;   /* a sentence that the painter has yet to hear */
    bool conflict_is_new;
    ScuSaveWatcher watcher;
    void *watcher_data;
    ScuSaveState reported;

    /* Only for whoever has the turn, or has the lock while nobody does. */
    ScuWriter *writer;
    bool needs_maintenance;
    bool log_has_save;            /* and not only maintenance */
    gint64 next_save, next_merge; /* the latter 0 if there is nothing to merge */
    gint64 next_look;
    ScuFileStatus seen;     /* at the path, by the last look that found another file */
    ScuFileStatus harmless; /* such a file that turned out to hold the last save */
} Store;

static bool is_saved(const Store *store)
{
    return store->file && !store->path_is_new && store->saved_version >= store->version;
}

static ScuSaveState state_of(const Store *store)
{
    if (store->failure)
        return SCU_SAVE_FAILED;
    return is_saved(store) ? SCU_SAVE_DONE : store->autosave ? SCU_SAVE_PENDING : SCU_SAVE_UNSAVED;
}

/* With the lock held. */
static void announce(Store *store)
{
    ScuSaveState state = state_of(store);
    if (store->watcher && (state != store->reported || store->conflict_is_new))
        store->watcher(state, store->failure, store->watcher_data);
    store->conflict_is_new = false;
    store->reported = state;
    g_cond_broadcast(&store->changed);
}

/* A turn, which ends when it goes out of scope. */
typedef Store Turn;

static Turn *take_turn(Store *store)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    store->waiting++;
    while (store->turn_taken)
        g_cond_wait(&store->changed, &store->lock);
    store->waiting--;
    store->turn_taken = true;
    return store;
}

static void end_turn(Turn *store)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    store->turn_taken = false;
    announce(store);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Turn, end_turn)

/* What follows is done in a turn. Only a turn changes the path, the file or the settings, so it
 * reads them without the lock. */

static void set_failure(Store *store, const GError *failure)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    g_clear_error(&store->failure);
    store->failure = failure ? g_error_copy(failure) : NULL;
}

static void set_ceded_path(Store *store, const char *path)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    g_free(store->ceded_path);
    store->ceded_path = g_strdup(path);
}

static void end_writing(Store *store)
{
    g_clear_pointer(&store->writer, scu_writer_free);
    store->needs_maintenance = store->log_has_save = false;
    store->next_merge = 0;
}

static void schedule_merge(Store *store)
{
    if (store->next_merge == 0 && scu_file_has_log(store->file))
        store->next_merge = g_get_monotonic_time() + time_before_merging;
}

static void note_saved(Store *store)
{
    ScuWriter *writer = store->writer;
    g_autoptr(ScuFile) old_file = store->file;
    g_autoptr(ScuDocument) old_document = store->saved_document;
    g_autofree char *old_path = store->path;
    g_mutex_lock(&store->lock);
    store->path = g_strdup(scu_file_path(writer->file));
    store->path_is_new = false;
    store->file = scu_file_ref(writer->file);
    store->saved_document = scu_document_ref(writer->timeline->document);
    store->saved_version = writer->timeline->version;
    store->history_mb = writer->header.history_mb;
    g_mutex_unlock(&store->lock);

    scu_history_mark_kept(store->history, writer->timeline);
    scu_history_forget(store->history, writer->header.first);
    store->needs_maintenance = true;
    store->next_save = g_get_monotonic_time() + time_for_maintenance;
    schedule_merge(store);
}

/* `replaceable` is the file that was found at the path, as another may have come since. */
static bool save_as_new(Store *store, const char *path, const ScuFileStatus *replaceable,
                        ScuSaving saving, GError **error)
{
    ScuSource source = {scu_history_snapshot(store->history),
                        store->file,
                        saving.history_mb,
                        saving.notes,
                        saving.progress,
                        saving.overwrite ? NULL : replaceable};
    ScuWriter *writer = scu_writer_create(path, source, error);
    if (!writer)
        return false;
    if (store->writer && !scu_file_is_intact(store->file))
        scu_file_discard_log(store->file);
    end_writing(store);
    store->writer = writer;
    note_saved(store);
    return true;
}

static bool save_changes(Store *store, ScuSaving saving, GError **error)
{
    if (!store->writer)
        store->writer = scu_writer_resume(store->file, store->saved_document, error);
    int edition = scu_file_edition(store->file);
    if (!store->writer || !scu_writer_save(store->writer, scu_history_snapshot(store->history),
                                           saving.history_mb, saving.progress, error))
        return false;
    store->log_has_save |= scu_file_edition(store->file) != edition;
    note_saved(store);
    return true;
}

static bool save_conflict_copy(Store *store, ScuSaving saving, GError **error)
{
    g_autofree char *name = g_filename_display_basename(store->path);
    g_autofree char *copy = scu_path_dated(store->path, _("conflict"), "");
    unsigned permissions = store->file ? scu_file_permissions(store->file) : 0;
    set_ceded_path(store, store->path);
    if (!save_as_new(store, copy, &(ScuFileStatus){0}, saving, error)) {
        g_prefix_error(error, _("Another program has changed \"%s\". "), name);
        return false;
    }
    g_chmod(copy, (int)permissions | S_IRUSR | S_IWUSR);
    g_autofree char *copy_name = g_filename_display_basename(copy);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    g_free(store->conflict);
    store->conflict =
        g_strdup_printf(_("Another program has changed \"%s\". Both versions are kept, "
                          "and this painting is now saved as \"%s\"."),
                        name, copy_name);
    store->conflict_is_new = true;
    if (saving.notes)
        g_ptr_array_add(saving.notes, g_strdup(store->conflict));
    return true;
}

static bool read_header(ScuFile *file, ScuHeader *header)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    return scu_header_read(loan.rows, header, NULL, NULL);
}

/* A sync client may bring the very same file again, and another Scumble may have tidied it. */
static bool path_holds_last_save(const Store *store)
{
    g_autoptr(ScuFile) found = scu_file_open(store->path, NULL);
    ScuHeader ours;
    ScuHeader theirs;
    return found && read_header(found, &theirs) && read_header(store->file, &ours) &&
           ours.edition == theirs.edition && ours.state_sum == theirs.state_sum &&
           ours.position == theirs.position && ours.end == theirs.end &&
           scu_file_check(found, &(ScuContents){0}, NULL, NULL);
}

/* For a file that another program has moved, deleted, replaced or changed. */
static bool save_displaced(Store *store, ScuSaving saving, GError **error)
{
    /* A second writer is refused, however far the first has come. */
    if (!store->writer && !scu_file_check_unclaimed(store->file, error))
        return false;
    ScuFileStatus found = {0};
    scu_path_status(store->path, &found);
    bool is_free =
        saving.overwrite || !g_file_test(store->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
    if (!is_free && !path_holds_last_save(store))
        return save_conflict_copy(store, saving, error);
    if (is_free && store->writer)
        scu_file_discard_log(store->file);
    end_writing(store);
    return save_as_new(store, store->path, &found, saving, error);
}

/* Another program's file may take the path at any moment before ours has it. */
static bool save_first(Store *store, ScuSaving saving, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (save_as_new(store, store->path, &store->replaceable, saving, &failure))
        return true;
    ScuFileStatus found;
    if (!saving.overwrite && scu_path_status(store->path, &found) &&
        !scu_is_unchanged_file(&found, &store->replaceable))
        return save_conflict_copy(store, saving, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

/* `path` is resolved. */
static bool save(Store *store, const char *path, ScuSaving saving, GError **error)
{
    if (saving.history_mb < 0)
        saving.history_mb = store->history_mb;
    if (g_strcmp0(path, store->path) != 0)
        return save_as_new(store, path, NULL, saving, error);
    if (store->path_is_new)
        return save_first(store, saving, error);
    g_autoptr(GError) failure = NULL;
    if (scu_file_is_intact(store->file) && save_changes(store, saving, &failure))
        return true;
    if (!failure || !scu_file_is_intact(store->file))
        return save_displaced(store, saving, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static bool merge(Store *store, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!store->writer || scu_file_merge_log(store->file, store->writer->rows, &failure)) {
        store->next_merge = 0;
        store->log_has_save = false;
        return true;
    }
    /* A reader is in the way for the moment, and what is in the log is safe there. */
    bool is_intact = scu_file_is_intact(store->file);
    bool is_busy = is_intact && failure->code == SCU_ERROR_BUSY;
    store->next_merge =
        g_get_monotonic_time() + (is_busy ? time_for_maintenance : time_before_retrying);
    if (!is_intact && (store->log_has_save || store->autosave))
        return save(store, store->path, (ScuSaving){.history_mb = -1}, error);
    if (!is_intact) {
        scu_file_discard_log(store->file);
        end_writing(store);
    } else if (!is_busy) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    return true;
}

static bool autosave(Store *store, bool then_merge, GError **error)
{
    g_autoptr(GError) failure = NULL;
    bool ok = save(store, store->path, (ScuSaving){.history_mb = -1}, &failure) &&
              (!then_merge || merge(store, &failure));
    set_failure(store, failure);
    if (!ok) {
        store->next_save = g_get_monotonic_time() + time_before_retrying;
        g_propagate_error(error, g_steal_pointer(&failure));
    }
    return ok;
}

/* A path with no file is left alone, since a sync client may be about to fill it, and so is a file
 * that is still being written. */
static bool finds_other_version(Store *store)
{
    store->next_look = g_get_monotonic_time() + time_between_looks;
    ScuFileStatus found;
    if (scu_file_is_intact(store->file) || !scu_path_status(store->path, &found) ||
        scu_is_unchanged_file(&found, &store->harmless))
        return false;
    bool has_settled = scu_is_unchanged_file(&found, &store->seen);
    store->seen = found;
    if (!has_settled || !path_holds_last_save(store))
        return has_settled;
    store->harmless = found;
    return false;
}

/* The store's thread */

typedef enum { JOB_NONE, JOB_SAVE, JOB_MERGE, JOB_LOOK, JOB_MAINTAIN } Job;

/* With the lock held. If there is none yet, `due` is when there will be. */
static Job next_job(const Store *store, gint64 *due)
{
    *due = G_MAXINT64;
    if (store->turn_taken || store->waiting > 0)
        return JOB_NONE;
    gint64 now = g_get_monotonic_time();
    bool wants_save = store->autosave && (!is_saved(store) || store->failure);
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

static void do_job(Store *store, Job job, bool has_failed)
{
    g_autoptr(GError) failure = NULL;
    if (job == JOB_SAVE) {
        autosave(store, has_failed, NULL);
    } else if (job == JOB_LOOK) {
        if (finds_other_version(store))
            autosave(store, false, NULL);
    } else if (job == JOB_MAINTAIN) {
        store->needs_maintenance =
            scu_writer_maintain(store->writer, store->history,
                                store->autosave ? SCU_MAINTAIN_ALL : SCU_MAINTAIN_NEEDED);
        if (!store->needs_maintenance)
            schedule_merge(store);
    } else if (!merge(store, &failure) && store->autosave) {
        set_failure(store, failure);
    }
}

static void *keep(void *data)
{
    Store *store = data;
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
        end_turn(store);
        g_mutex_lock(&store->lock);
    }
    g_mutex_unlock(&store->lock);
    return NULL;
}

static void stop_thread(Store *store)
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

static void close_store(Store *store)
{
    stop_thread(store);
    g_autoptr(Turn) turn G_GNUC_UNUSED = take_turn(store);
    if (store->autosave)
        autosave(store, false, NULL);
    if (store->writer && store->writer->timeline) {
        store->writer->surveyed = false;
        while (scu_writer_maintain(store->writer, store->history, SCU_MAINTAIN_CLOSING))
            continue;
        if (!scu_file_is_intact(store->file))
            merge(store, NULL);
    }
    end_writing(store);
    store->autosave = false;
    set_failure(store, NULL);
}

/* The keeper */

static void note_change(void *keeper)
{
    Store *store = keeper;
    uint64_t version = scu_history_version(store->history);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    store->version = version;
    announce(store);
}

static ScuFile *ref_file(Store *store)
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
    Store *store = keeper;
    g_mutex_lock(&store->lock);
    g_autoptr(ScuFile) file = is_saved(store) ? scu_file_ref(store->file) : NULL;
    g_autoptr(ScuDocument) document = file ? scu_document_ref(store->saved_document) : NULL;
    g_mutex_unlock(&store->lock);
    return file ? scu_file_overview(file, document) : NULL;
}

static void free_store(void *keeper)
{
    Store *store = keeper;
    store->watcher = NULL;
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

static Store *store_of(ScuPainting *painting)
{
    static const ScuKeeperKind kind = {note_change, load_step, read_overview, free_store};
    Store *store = scu_painting_keeper(painting);
    if (store)
        return store;
    static atomic_uint count;
    store = g_new(Store, 1);
    ScuHistory *history = scu_painting_history(painting);
    *store = (Store){history, ++count, .version = scu_history_version(history),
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
    Store *store = store_of(painting);
    store->path = g_strdup(scu_file_path(file));
    store->file = g_steal_pointer(&file);
    store->saved_document = scu_document_ref(scu_painting_document(painting));
    store->history_mb = header.history_mb;
    store->reported = SCU_SAVE_DONE;
    return painting;
}

static void set_going(Store *store, const char *path, ScuSaving saving)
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
    Store *store = store_of(painting);
    g_autofree char *resolved = scu_path_resolve(path);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    return resolved && g_strcmp0(resolved, store->ceded_path) == 0 &&
           g_file_test(resolved, G_FILE_TEST_EXISTS);
}

/* In a turn, before a path is written on purpose. */
static void reclaim(Store *store, const char *path)
{
    g_autofree char *resolved = scu_path_resolve(path);
    if (g_strcmp0(resolved, store->ceded_path) == 0)
        set_ceded_path(store, NULL);
}

bool scu_store_save(ScuPainting *painting, const char *given_path, ScuSaving saving, GError **error)
{
    Store *store = store_of(painting);
    g_autoptr(Turn) turn G_GNUC_UNUSED = take_turn(store);
    bool follows_copy = !saving.overwrite && scu_store_has_ceded(painting, given_path);
    g_autofree char *path = follows_copy ? g_strdup(store->path) : resolve(given_path, error);
    if (!path)
        return false;
    reclaim(store, path);
    if (saving.in_background)
        set_going(store, path, saving);
    else if (!save(store, path, saving, error))
        return false;
    /* Closing would leave most of it undone. */
    if (!saving.autosave && saving.history_mb >= 0)
        scu_writer_meet_budgets(store->writer, store->history);
    set_failure(store, NULL);
    g_mutex_lock(&store->lock);
    store->autosave = saving.autosave;
    g_mutex_unlock(&store->lock);
    if (!store->thread)
        store->thread = g_thread_new("scumble-store", keep, store);
    return saving.in_background || merge(store, error);
}

bool scu_store_copy(ScuPainting *painting, const char *path, bool with_history, ScuSaving saving,
                    GError **error)
{
    ScuSource source = {.history_mb = SCU_DEFAULT_HISTORY_MB, saving.notes, saving.progress};
    if (!with_history) {
        source.timeline = scu_timeline_new(scu_painting_document(painting));
        return scu_write_copy(path, source, error);
    }
    Store *store = store_of(painting);
    g_autoptr(Turn) turn G_GNUC_UNUSED = take_turn(store);
    if (store->autosave)
        autosave(store, true, NULL);
    reclaim(store, path);
    source.timeline = scu_history_snapshot(store->history);
    if (saving.hands_over)
        scu_settings_forget_private(&source.timeline->settings);
    source.file = store->file;
    source.history_mb = saving.history_mb < 0 ? store->history_mb : saving.history_mb;
    return scu_write_copy(path, source, error);
}

bool scu_store_hold_still(ScuPainting *painting, ScuStillWork work, void *context, GError **error)
{
    Store *store = store_of(painting);
    g_autoptr(Turn) turn G_GNUC_UNUSED = take_turn(store);
    if (store->autosave)
        autosave(store, true, NULL);
    g_autoptr(ScuTimeline) timeline = scu_history_snapshot(store->history);
    return work(timeline, store->file, context, error);
}

bool scu_store_autosaves(ScuPainting *painting)
{
    return store_of(painting)->autosave;
}

bool scu_store_has_file(ScuPainting *painting)
{
    Store *store = store_of(painting);
    g_autoptr(Turn) turn G_GNUC_UNUSED = take_turn(store);
    return store->file && scu_file_is_intact(store->file);
}

void scu_store_add_notes(ScuPainting *painting, GPtrArray *notes)
{
    Store *store = store_of(painting);
    g_autoptr(Turn) turn G_GNUC_UNUSED = take_turn(store);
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
    Store *store = store_of(painting);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    return g_steal_pointer(&store->conflict);
}

ScuSaveState scu_painting_save_state(ScuPainting *painting, GError **reason)
{
    Store *store = store_of(painting);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    if (store->failure)
        g_propagate_error(reason, g_error_copy(store->failure));
    return state_of(store);
}

void scu_painting_watch_saves(ScuPainting *painting, ScuSaveWatcher watcher, void *data)
{
    Store *store = store_of(painting);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    store->watcher = watcher;
    store->watcher_data = data;
}

char *scu_painting_file(ScuPainting *painting)
{
    Store *store = store_of(painting);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->lock);
    return g_strdup(store->path);
}

bool scu_painting_flush(ScuPainting *painting, GError **error)
{
    Store *store = store_of(painting);
    if (!store->autosave)
        return true;
    g_autoptr(Turn) turn G_GNUC_UNUSED = take_turn(store);
    return autosave(store, true, error);
}

void scu_painting_close(ScuPainting *painting)
{
    close_store(store_of(painting));
}
