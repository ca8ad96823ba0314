#include "store/turn-work.h"

#include "base/error.h"
#include "base/folders.h"
#include "store/check.h"
#include "store/reading.h"

#include <glib/gstdio.h>

/* In microseconds. */
static const gint64 time_for_maintenance = 100000; /* between two saves */
static const gint64 time_before_merging = 600000;
static const gint64 time_before_retrying = 2000000;
static const gint64 time_between_looks = 400000;

void scu_turn_end_writing(ScuStore *store)
{
    g_clear_pointer(&store->writer, scu_writer_free);
    store->needs_maintenance = store->log_has_save = false;
    store->next_merge = 0;
}

void scu_turn_schedule_merge(ScuStore *store)
{
    if (store->next_merge == 0 && scu_file_has_log(store->file))
        store->next_merge = g_get_monotonic_time() + time_before_merging;
}

static void note_saved(ScuStore *store)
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
    scu_turn_schedule_merge(store);
}

/* `replaceable` is the file that was found at the path, as another may have come since. */
static bool save_as_new(ScuStore *store, const char *path, const ScuFileStatus *replaceable,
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
    scu_turn_end_writing(store);
    store->writer = writer;
    note_saved(store);
    return true;
}

static bool save_changes(ScuStore *store, ScuSaving saving, GError **error)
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

static bool save_conflict_copy(ScuStore *store, ScuSaving saving, GError **error)
{
    g_autofree char *name = g_filename_display_basename(store->path);
    g_autofree char *copy = scu_path_dated(store->path, _("conflict"), "");
    unsigned permissions = store->file ? scu_file_permissions(store->file) : 0;
    scu_store_set_ceded_path(store, store->path);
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
static bool path_holds_last_save(const ScuStore *store)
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
static bool save_displaced(ScuStore *store, ScuSaving saving, GError **error)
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
    scu_turn_end_writing(store);
    return save_as_new(store, store->path, &found, saving, error);
}

/* Another program's file may take the path at any moment before ours has it. */
static bool save_first(ScuStore *store, ScuSaving saving, GError **error)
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

bool scu_turn_save(ScuStore *store, const char *path, ScuSaving saving, GError **error)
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

bool scu_turn_merge(ScuStore *store, GError **error)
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
        return scu_turn_save(store, store->path, (ScuSaving){.history_mb = -1}, error);
    if (!is_intact) {
        scu_file_discard_log(store->file);
        scu_turn_end_writing(store);
    } else if (!is_busy) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    return true;
}

bool scu_turn_autosave(ScuStore *store, bool then_merge, GError **error)
{
    g_autoptr(GError) failure = NULL;
    bool ok = scu_turn_save(store, store->path, (ScuSaving){.history_mb = -1}, &failure) &&
              (!then_merge || scu_turn_merge(store, &failure));
    scu_store_set_failure(store, failure);
    if (!ok) {
        store->next_save = g_get_monotonic_time() + time_before_retrying;
        g_propagate_error(error, g_steal_pointer(&failure));
    }
    return ok;
}

bool scu_turn_finds_other_version(ScuStore *store)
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
