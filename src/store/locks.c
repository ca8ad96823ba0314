#include "store/locks.h"

#include "base/error.h"
#include "store/rows.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static const off_t reader_byte = (off_t)1 << 46;
static const off_t writer_byte = reader_byte + 1;
/* The first of those that SQLite's readers share. */
static const off_t sqlite_shared_byte = 0x40000002;

static bool set_lock(int file, int command, short type, off_t start, off_t length)
{
    return fcntl(file, command, &(struct flock){type, SEEK_SET, start, length}) == 0;
}

static int open_regular(const char *path, const char *name, int access, GError **error)
{
    /* Without waiting, in case it is a pipe. */
    int file = open(path, access | O_CLOEXEC | O_NONBLOCK);
    const char *reason = file < 0 ? g_strerror(errno) : NULL;
    struct stat status;
    if (file >= 0 && (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))) {
        reason = _("it is not an ordinary file");
        close(file);
    }
    if (!reason)
        return file;
    if (access == O_RDONLY)
        scu_set_error(error, SCU_ERROR_IO, "Could not read \"%s\": %s", name, reason);
    else
        scu_set_error(error, SCU_ERROR_IO, "Could not write \"%s\": %s", name, reason);
    return -1;
}

int scu_lock_as_reader(const char *path, const char *name, GError **error)
{
    int file = open_regular(path, name, O_RDONLY, error);
    if (file >= 0)
        set_lock(file, F_OFD_SETLKW, F_RDLCK, reader_byte, 1);
    return file;
}

int scu_lock_as_writer(const char *path, const char *name, GError **error)
{
    int file = open_regular(path, name, O_RDWR, error);
    if (file < 0 || set_lock(file, F_OFD_SETLK, F_WRLCK, writer_byte, 1))
        return file;
    if (errno == EAGAIN || errno == EACCES)
        scu_set_error(error, SCU_ERROR_BUSY,
                      "\"%s\" is already open for writing in another window or program. It can be "
                      "opened read-only, without autosave, and saved under another name",
                      name);
    else
        scu_set_error(error, SCU_ERROR_IO, "Could not lock \"%s\": %s", name, g_strerror(errno));
    close(file);
    return -1;
}

void scu_lock_end(int lock)
{
    if (lock < 0)
        return;
    /* A child that is just being started has a copy of the descriptor, and would keep the lock. */
    set_lock(lock, F_OFD_SETLK, F_UNLCK, 0, 0);
    close(lock);
}

bool scu_lock_has_other_readers(int reader)
{
    struct flock lock = {F_WRLCK, SEEK_SET, reader_byte, 1};
    return fcntl(reader, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

void scu_lock_guard_log(int writer, bool guarded)
{
    set_lock(writer, F_OFD_SETLK, guarded ? F_RDLCK : F_UNLCK, sqlite_shared_byte, 1);
}

/* -1 if there is none. */
static off_t log_size(const char *path)
{
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    struct stat status;
    return stat(log, &status) == 0 ? status.st_size : -1;
}

bool scu_log_has_content(const char *path)
{
    return log_size(path) > 0;
}

void scu_log_remove(const char *path)
{
    static const char *const endings[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *side_file = g_strconcat(path, endings[i], NULL);
        g_unlink(side_file);
    }
}

bool scu_log_merge_and_remove(const char *path, const char *name, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (scu_log_has_content(path) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(ScuRows) rows = scu_rows_open(path, name, SCU_ROWS_WRITE, &failure);
        if (rows)
            scu_rows_merge_log(rows, &failure);
    }
    if (failure && failure->code != SCU_ERROR_DAMAGED && failure->code != SCU_ERROR_UNSUPPORTED) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    scu_log_remove(path);
    return true;
}

void scu_log_remove_if_unused(const char *path)
{
    int file = log_size(path) == 0 ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    /* Every byte up to the readers', which includes SQLite's. A writer is a reader too. */
    if (set_lock(file, F_OFD_SETLK, F_WRLCK, 0, reader_byte + 1) && log_size(path) == 0)
        scu_log_remove(path);
    scu_lock_end(file);
}
