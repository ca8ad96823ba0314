#include "store/file.h"

#include "base/error.h"
#include "store/locks.h"

#include <fcntl.h>
#include <scumble/store.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_CONNECTIONS = 16, READS_BEFORE_PEEKING_AGAIN = 256 };

struct ScuFile {
    char *path; /* with its links followed */
    char *name;
    int reader, writer; /* the descriptors that hold the locks */
    struct stat identity;
    atomic_int edition;

    GMutex lock;
    GCond returned;
    ScuRowsMode mode;
    GPtrArray *idle; /* of ScuRows */
    int lent;
    /* SQLite finds the log by the file's name. Once that name is another file's, only a connection
     * that never looks for a log is safe, and it cannot be opened by then. */
    ScuRows *spare;

    GAsyncQueue *peekers; /* of frozen ScuRows */
    atomic_int reads_without_peeking;

    GMutex leaning_lock;
    GHashTable *leaning; /* from a blob's id to its number of backings */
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
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool whole = file >= 0 && pread(file, &start, sizeof start, 0) == sizeof start;
    if (file >= 0)
        close(file);
    return scu_path_has_native_extension(path) ||
           (whole && memcmp(start.magic, "SQLite format 3", sizeof start.magic) == 0 &&
            GUINT32_FROM_BE(start.application) == SCU_APPLICATION_ID);
}

static void close_rows(void *rows)
{
    scu_rows_close(rows);
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_in_place(const ScuFile *file)
{
    struct stat found;
    return stat(file->path, &found) == 0 && is_same(&found, &file->identity);
}

static bool fail_as_moved(const ScuFile *file, GError **error)
{
    return scu_fail(error, SCU_ERROR_IO, "\"%s\" has been moved or replaced", file->name);
}

static ScuRows *connect_to(const ScuFile *file, ScuRowsMode mode, GError **error)
{
    g_autoptr(ScuRows) rows = scu_rows_open(file->path, file->name, mode, error);
    bool ok = rows && (is_in_place(file) || fail_as_moved(file, error)) &&
              scu_rows_check_schema(rows, error);
    return ok ? g_steal_pointer(&rows) : NULL;
}

static bool add_connection(ScuFile *file, GError **error)
{
    ScuRows *rows = connect_to(file, file->mode, error);
    if (rows)
        g_ptr_array_add(file->idle, rows);
    return rows;
}

ScuFile *scu_file_open(const char *path, GError **error)
{
    g_autoptr(ScuFile) file = g_atomic_rc_box_new0(ScuFile);
    file->name = g_filename_display_name(path);
    file->mode = SCU_ROWS_READ;
    file->idle = g_ptr_array_new_with_free_func(close_rows);
    file->peekers = g_async_queue_new_full(close_rows);
    file->leaning = g_hash_table_new(NULL, NULL);
    g_mutex_init(&file->lock);
    g_mutex_init(&file->leaning_lock);
    g_cond_init(&file->returned);
    file->writer = -1;
    file->reader = scu_lock_as_reader(path, file->name, error);
    if (file->reader < 0)
        return NULL;
    fstat(file->reader, &file->identity);
    file->path = realpath(path, NULL);
    if (!file->path) {
        fail_as_moved(file, error);
        return NULL;
    }
    file->spare = scu_rows_open(file->path, file->name, SCU_ROWS_FROZEN, error);
    if (!file->spare)
        return NULL;

    g_autoptr(GError) failure = NULL;
    if (add_connection(file, &failure))
        return g_steal_pointer(&file);
    /* A file that was copied while it was open asks for side files, which a full or read-only
     * folder cannot take. */
    file->mode = SCU_ROWS_FROZEN;
    if (failure->code == SCU_ERROR_IO && !scu_log_has_content(file->path) &&
        add_connection(file, NULL))
        return g_steal_pointer(&file);
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

ScuFile *scu_file_ref(ScuFile *file)
{
    return g_atomic_rc_box_acquire(file);
}

static void clear_file(void *data)
{
    ScuFile *file = data;
    g_ptr_array_unref(file->idle);
    g_async_queue_unref(file->peekers);
    g_clear_pointer(&file->spare, scu_rows_close);
    scu_lock_end(file->reader);
    if (file->path && is_in_place(file))
        scu_log_remove_if_unused(file->path);
    g_hash_table_unref(file->leaning);
    g_mutex_clear(&file->lock);
    g_mutex_clear(&file->leaning_lock);
    g_cond_clear(&file->returned);
    free(file->path);
    g_free(file->name);
}

void scu_file_unref(ScuFile *file)
{
    g_atomic_rc_box_release_full(file, clear_file);
}

bool scu_file_is_at(const ScuFile *file, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return g_strcmp0(real, file->path) == 0 && is_in_place(file);
}

const char *scu_file_name(const ScuFile *file)
{
    return file->name;
}

uint64_t scu_file_size(const ScuFile *file)
{
    struct stat status;
    return fstat(file->reader, &status) == 0 ? (uint64_t)status.st_size : 0;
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

static void wait_for_every_loan(ScuFile *file)
{
    while (file->lent > 0)
        g_cond_wait(&file->returned, &file->lock);
}

static void fall_back_on_spare(ScuFile *file)
{
    wait_for_every_loan(file);
    if (!file->spare)
        return;
    g_ptr_array_set_size(file->idle, 0);
    g_ptr_array_add(file->idle, g_steal_pointer(&file->spare));
}

ScuLoan scu_file_borrow(ScuFile *file)
{
    bool in_place = is_in_place(file);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
    /* While this is the writer, its connections already have the right log open. */
    if (!in_place && file->writer < 0 && file->spare)
        fall_back_on_spare(file);
    if (file->idle->len == 0 && file->lent < MOST_CONNECTIONS && in_place && file->spare)
        add_connection(file, NULL);
    if (file->idle->len == 0 && file->lent == 0)
        fall_back_on_spare(file);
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

ScuRows *scu_file_claim(ScuFile *file, GError **error)
{
    int writer = scu_lock_as_writer(file->path, file->name, error);
    if (writer < 0)
        return NULL;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
    wait_for_every_loan(file);
    g_autoptr(ScuRows) rows = (is_in_place(file) && file->spare) || fail_as_moved(file, error)
                                  ? scu_rows_open(file->path, file->name, SCU_ROWS_WRITE, error)
                                  : NULL;
    guint old_connections = file->idle->len;
    ScuRowsMode old_mode = file->mode;
    file->mode = SCU_ROWS_READ;
    if (!rows || !add_connection(file, error)) {
        file->mode = old_mode;
        scu_lock_end(writer);
        return NULL;
    }
    g_ptr_array_remove_range(file->idle, 0, old_connections);
    scu_lock_guard_log(writer, true);
    file->writer = writer;
    return g_steal_pointer(&rows);
}

void scu_file_release(ScuFile *file, ScuRows *taken)
{
    bool merged = scu_rows_merge_log(taken, NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
    wait_for_every_loan(file);
    if (merged && is_in_place(file) && !scu_file_has_other_readers(file)) {
        g_ptr_array_set_size(file->idle, 0);
        scu_lock_guard_log(file->writer, false);
        scu_rows_end_log(taken);
    }
    scu_rows_close(taken);
    scu_lock_end(file->writer);
    file->writer = -1;
}

bool scu_file_has_other_readers(const ScuFile *file)
{
    return scu_lock_has_other_readers(file->reader);
}

/* Backings */

typedef struct {
    ScuBacking backing;
    ScuFile *file;
    ScuBlob blob;
} Stored;

static void count_leaning(ScuFile *file, int64_t blob_id, int change)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->leaning_lock);
    void *key = GSIZE_TO_POINTER(blob_id);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(file->leaning, key)) + change;
    if (count > 0)
        g_hash_table_insert(file->leaning, key, GINT_TO_POINTER(count));
    else
        g_hash_table_remove(file->leaning, key);
}

bool scu_file_is_leaned_on(ScuFile *file, int64_t blob_id)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->leaning_lock);
    return g_hash_table_contains(file->leaning, GSIZE_TO_POINTER(blob_id));
}

/* SQLite's locks cost more than a tile's bytes. A blob is known by its checksum, so it is first
 * sought without them. That may fail while the file is being written, but it cannot mislead. */
static GBytes *peek(ScuFile *file, ScuBlob blob)
{
    if (file->reads_without_peeking > 0) {
        file->reads_without_peeking--;
        return NULL;
    }
    g_autoptr(ScuRows) rows = g_async_queue_try_pop(file->peekers);
    if (!rows)
        rows = connect_to(file, SCU_ROWS_FROZEN, NULL);
    GBytes *bytes = rows ? scu_rows_get_blob(rows, blob, NULL) : NULL;
    if (bytes)
        g_async_queue_push(file->peekers, g_steal_pointer(&rows));
    else
        file->reads_without_peeking = READS_BEFORE_PEEKING_AGAIN;
    return bytes;
}

static GBytes *stored_read(const ScuBacking *backing, GError **error)
{
    const Stored *stored = (const Stored *)backing;
    GBytes *bytes = peek(stored->file, stored->blob);
    if (bytes)
        return bytes;
    g_auto(ScuLoan) loan = scu_file_borrow(stored->file);
    return scu_rows_get_blob(loan.rows, stored->blob, error);
}

static void stored_free(ScuBacking *backing)
{
    Stored *stored = (Stored *)backing;
    count_leaning(stored->file, stored->blob.id, -1);
    scu_file_unref(stored->file);
    g_free(stored);
}

static const ScuBackingKind stored_kind = {stored_read, stored_free};

ScuBacking *scu_file_new_backing(ScuFile *file, ScuBlob blob)
{
    Stored *stored = g_new(Stored, 1);
    *stored = (Stored){.file = scu_file_ref(file), .blob = blob};
    scu_backing_init(&stored->backing, &stored_kind);
    count_leaning(file, blob.id, 1);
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
