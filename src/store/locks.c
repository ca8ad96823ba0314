#include "store/locks.h"

#include "base/error.h"
#include "base/files.h"

/* SQLite's readers share 510 bytes, and its writers need them all. */
static const ScuByteRange sql_writers = {0x40000002, 1};
static const ScuByteRange readers = {0x40000003, 509};
/* Far beyond any data. */
static const ScuByteRange writer = {(INT64_C(1) << 46) + 1, 1};
static const ScuByteRange merge_request = {(INT64_C(1) << 46) + 2, 1};

bool scu_has_other_readers(int fd)
{
    return scu_fd_is_locked_elsewhere(fd, readers);
}

void scu_ask_to_merge(int fd, bool asks)
{
    scu_fd_lock(fd, merge_request, asks ? SCU_LOCK_SHARED : SCU_LOCK_NONE);
}

bool scu_is_asked_to_merge(int fd)
{
    return scu_fd_is_locked_elsewhere(fd, merge_request);
}

bool scu_lock_reading(int fd)
{
    return scu_fd_lock(fd, readers, SCU_LOCK_SHARED);
}

void scu_unlock_reading(int fd)
{
    scu_fd_lock(fd, readers, SCU_LOCK_NONE);
}

bool scu_lock_merging(int fd_for_writing)
{
    return scu_fd_lock(fd_for_writing, readers, SCU_LOCK_EXCLUSIVE);
}

bool scu_check_no_other_writer(int fd, const char *name, GError **error)
{
    return !scu_fd_is_locked_elsewhere(fd, writer) ||
           scu_fail(error, SCU_ERROR_BUSY,
                    "\"%s\" is already open for writing in another window or program. It can be "
                    "opened read-only, without autosave, and saved under another name",
                    name);
}

/* Of two programs that lock and then look, at least one sees the other. */
bool scu_lock_writing(int fd, const char *name, GError **error)
{
    scu_fd_lock(fd, writer, SCU_LOCK_SHARED);
    scu_fd_lock(fd, sql_writers, SCU_LOCK_SHARED);
    if (scu_check_no_other_writer(fd, name, error))
        return true;
    scu_unlock_writing(fd);
    return false;
}

void scu_unlock_writing(int fd)
{
    scu_fd_lock(fd, sql_writers, SCU_LOCK_NONE);
    scu_fd_lock(fd, writer, SCU_LOCK_NONE);
}
