#include "store/file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/folders.h"
#include "store/guard.h"
#include "store/ids.h"
#include "store/old-log.h"

#include <errno.h>
#include <scumble/store.h>
#include <stdatomic.h>

enum { MOST_CONNECTIONS = 16, MERGE_PATIENCE_MS = 200, LAST_MERGE_PATIENCE_MS = 10000 };

struct ScuFile {
    char *path; /* resolved */
    char *name;
    ScuGuard *guard;
    ScuLog *log;
    ScuVfs *vfs;
    atomic_bool is_claimed;
    atomic_int edition;

    GMutex lock;
    GCond returned;
    GPtrArray *idle; /* of ScuRows */
    int lent;

    GMutex backings_lock;
    GHashTable *backings; /* from a blob's id to its number of backings */
};

bool scu_path_has_native_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, SCU_FILE_EXTENSION) == 0;
}

bool scu_path_is_native(const char *path)
{
    struct {
        char magic[16];
        char other[52];
        uint32_t application;
    } start = {0};
    g_autofree char *resolved = scu_path_resolve(path);
    int fd = resolved ? scu_fd_open(resolved, false) : -1;
    bool whole = fd >= 0 && scu_fd_read(fd, &start, sizeof start, 0) == sizeof start;
    scu_fd_close(&fd);
    return scu_path_has_native_extension(path) ||
           (whole && memcmp(start.magic, "SQLite format 3", sizeof start.magic) == 0 &&
            GUINT32_FROM_BE(start.application) == SCU_APPLICATION_ID);
}

static void close_rows(void *rows)
{
    scu_rows_close(rows);
}

static bool add_connection(ScuFile *file, GError **error)
{
    ScuRows *rows = scu_rows_connect(file->vfs, file->name, false, error);
    if (rows)
        g_ptr_array_add(file->idle, rows);
    return rows;
}

/* With its log not yet accepted. */
static ScuFile *open_pair(const char *path, GError **error)
{
    g_autoptr(ScuFile) file = g_atomic_rc_box_new0(ScuFile);
    file->name = g_filename_display_name(path);
    file->idle = g_ptr_array_new_with_free_func(close_rows);
    file->backings = scu_ids_new(NULL);
    g_mutex_init(&file->lock);
    g_mutex_init(&file->backings_lock);
    g_cond_init(&file->returned);
    file->path = scu_path_resolve(path);
    if (!file->path) {
        scu_set_error(error, SCU_ERROR_IO, "Could not read \"%s\": %s", file->name,
                      g_strerror(errno));
        return NULL;
    }
    g_autofree char *log_path = scu_log_path(file->path);
    file->guard = scu_guard_open(file->path, file->name, error);
    file->log = file->guard ? scu_log_open(log_path, error) : NULL;
    return file->log ? g_steal_pointer(&file) : NULL;
}

static bool connect_first(ScuFile *file, bool with_log, GError **error)
{
    if (with_log)
        scu_log_accept(file->log);
    file->vfs = scu_vfs_new(scu_guard_storage(file->guard), scu_log_storage(file->log));
    if (!add_connection(file, error))
        return false;
    scu_guard_start(file->guard);
    return true;
}

bool scu_file_owns_log(ScuStorage storage, const char *path, const ScuLog *log)
{
    return scu_log_belongs_to(log, storage) || scu_old_log_belongs_to(log, storage, path);
}

ScuFile *scu_file_open(const char *path, GError **error)
{
    g_autoptr(ScuFile) file = open_pair(path, error);
    if (!file)
        return NULL;
    bool belongs = !scu_log_has_pages(file->log) ||
                   scu_file_owns_log(scu_guard_storage(file->guard), file->path, file->log);
    return connect_first(file, belongs, error) ? g_steal_pointer(&file) : NULL;
}

ScuFile *scu_file_open_unproven(const char *path, bool with_log, GError **error)
{
    g_autoptr(ScuFile) file = open_pair(path, error);
    return file && connect_first(file, with_log, error) ? g_steal_pointer(&file) : NULL;
}

ScuFile *scu_file_ref(ScuFile *file)
{
    return g_atomic_rc_box_acquire(file);
}

static void clear_file(void *data)
{
    ScuFile *file = data;
    g_ptr_array_unref(file->idle);
    g_clear_pointer(&file->vfs, scu_vfs_free);
    g_clear_pointer(&file->log, scu_log_close);
    g_clear_pointer(&file->guard, scu_guard_close);
    g_hash_table_unref(file->backings);
    g_mutex_clear(&file->lock);
    g_mutex_clear(&file->backings_lock);
    g_cond_clear(&file->returned);
    g_free(file->path);
    g_free(file->name);
}

void scu_file_unref(ScuFile *file)
{
    g_atomic_rc_box_release_full(file, clear_file);
}

bool scu_file_check_intact(ScuFile *file, GError **error)
{
    return scu_guard_check_intact(file->guard, error) &&
           (file->is_claimed || scu_log_is_current(file->log) ||
            scu_fail(error, SCU_ERROR_BUSY, "Another program has changed \"%s\"", file->name));
}

bool scu_file_is_intact(ScuFile *file)
{
    return scu_file_check_intact(file, NULL);
}

const char *scu_file_path(const ScuFile *file)
{
    return file->path;
}

const char *scu_file_name(const ScuFile *file)
{
    return file->name;
}

unsigned scu_file_permissions(const ScuFile *file)
{
    return scu_guard_permissions(file->guard);
}

uint64_t scu_file_size(const ScuFile *file)
{
    ScuStorage storage = scu_guard_storage(file->guard);
    return (uint64_t)storage.kind->size(storage.self);
}

int scu_file_edition(const ScuFile *file)
{
    return file->edition;
}

void scu_file_set_edition(ScuFile *file, int edition)
{
    file->edition = edition;
}

/* Lending */

ScuLoan scu_file_borrow(ScuFile *file)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
    if (file->idle->len == 0 && file->lent < MOST_CONNECTIONS)
        add_connection(file, NULL);
    while (file->idle->len == 0)
        g_cond_wait(&file->returned, &file->lock);
    file->lent++;
    return (ScuLoan){file, g_ptr_array_steal_index(file->idle, file->idle->len - 1)};
}

void scu_loan_end(ScuLoan *loan)
{
    scu_rows_roll_back(loan->rows);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loan->file->lock);
    g_ptr_array_add(loan->file->idle, loan->rows);
    loan->file->lent--;
    g_cond_broadcast(&loan->file->returned);
}

/* Writing */

void scu_file_add_notes(ScuFile *file, GPtrArray *notes)
{
    scu_log_add_note(file->log, notes);
}

bool scu_file_check_unclaimed(ScuFile *file, GError **error)
{
    return scu_guard_check_unclaimed(file->guard, error);
}

static bool claim_log(ScuFile *file, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
    while (file->lent > 0)
        g_cond_wait(&file->returned, &file->lock);
    return scu_log_claim(file->log, file->path, scu_guard_permissions(file->guard), error);
}

ScuRows *scu_file_claim(ScuFile *file, GError **error)
{
    if (!scu_guard_claim(file->guard, error))
        return NULL;
    ScuRows *rows = scu_file_check_intact(file, error) && claim_log(file, error)
                        ? scu_rows_connect(file->vfs, file->name, true, error)
                        : NULL;
    file->is_claimed = rows;
    if (!rows)
        scu_guard_release(file->guard);
    return rows;
}

bool scu_file_has_log(const ScuFile *file)
{
    ScuStorage log = scu_log_storage(file->log);
    return log.kind->size(log.self) > 0;
}

static bool merge_log(ScuFile *file, ScuRows *rows, int patience_ms, GError **error)
{
    if (!scu_file_has_log(file))
        return true;
    if (!scu_guard_begin_merge(file->guard, patience_ms, error))
        return false;
    bool merged = scu_rows_merge_log(rows, patience_ms, error);
    scu_guard_end_merge(file->guard);
    return merged && scu_guard_check_intact(file->guard, error);
}

bool scu_file_merge_log(ScuFile *file, ScuRows *rows, GError **error)
{
    return merge_log(file, rows, MERGE_PATIENCE_MS, error);
}

void scu_file_discard_log(ScuFile *file)
{
    scu_log_unlink(file->log);
}

void scu_file_release(ScuFile *file, ScuRows *taken)
{
    merge_log(file, taken, LAST_MERGE_PATIENCE_MS, NULL);
    scu_rows_close(taken);
    scu_log_release(file->log);
    scu_guard_release(file->guard);
    file->is_claimed = false;
}

/* Backings */

typedef struct {
    ScuBacking backing;
    ScuFile *file;
    ScuBlob blob;
} Stored;

static void count_backings(ScuFile *file, int64_t blob_id, int change)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->backings_lock);
    int count = GPOINTER_TO_INT(scu_ids_get(file->backings, blob_id)) + change;
    if (count > 0)
        scu_ids_put(file->backings, blob_id, GINT_TO_POINTER(count));
    else
        scu_ids_remove(file->backings, blob_id);
}

bool scu_file_blob_is_in_use(ScuFile *file, int64_t blob_id)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->backings_lock);
    return scu_ids_have(file->backings, blob_id);
}

static GBytes *stored_read(const ScuBacking *backing, GError **error)
{
    const Stored *stored = (const Stored *)backing;
    g_auto(ScuLoan) loan = scu_file_borrow(stored->file);
    GBytes *bytes = scu_rows_get_blob(loan.rows, stored->blob, error);
    if (!bytes && scu_guard_has_failed(stored->file->guard)) {
        g_clear_error(error);
        scu_set_error(error, SCU_ERROR_IO,
                      "Another program overwrote \"%s\" before all of its paint could be copied",
                      stored->file->name);
    }
    return bytes;
}

static void stored_free(ScuBacking *backing)
{
    Stored *stored = (Stored *)backing;
    count_backings(stored->file, stored->blob.id, -1);
    scu_file_unref(stored->file);
    g_free(stored);
}

static const ScuBackingKind stored_kind = {stored_read, stored_free};

ScuBacking *scu_file_new_backing(ScuFile *file, ScuBlob blob)
{
    Stored *stored = g_new(Stored, 1);
    *stored = (Stored){.file = scu_file_ref(file), .blob = blob};
    scu_backing_init(&stored->backing, &stored_kind);
    count_backings(file, blob.id, 1);
    return &stored->backing;
}

bool scu_file_holds(const ScuFile *file, const ScuBacking *backing, ScuBlob *blob)
{
    const Stored *stored = (const Stored *)backing;
    if (!backing || backing->kind != &stored_kind || stored->file != file)
        return false;
    *blob = stored->blob;
    return true;
}
