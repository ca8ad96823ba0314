/* A browser's files belong to this one program, so locks need only work among its own
 * descriptors, and no other program can want a lease. */
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

GBytes *scu_path_map(const char *path, GError **error)
{
    char *bytes;
    size_t size;
    return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

int scu_fd_create_scratch(int64_t size G_GNUC_UNUSED)
{
    g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "scumble-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR, 0600);
    if (fd >= 0)
        g_unlink(path);
    return fd;
}

bool scu_fd_clone(int from G_GNUC_UNUSED, int to G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
                  int64_t offset G_GNUC_UNUSED)
{
    errno = ENOTSUP;
    return false;
}

void scu_fd_write_back(int fd G_GNUC_UNUSED)
{
}

typedef struct {
    int fd;
    ScuFileStatus file;
    int64_t start, end;
    ScuLockKind kind;
} Lock;

static GMutex mutex;
static GArray *locks;

static Lock lock_of(int fd, ScuByteRange range, ScuLockKind kind)
{
    Lock lock = {fd, {0}, range.start, range.length ? range.start + range.length : INT64_MAX, kind};
    scu_fd_status(fd, &lock.file);
    return lock;
}

static bool overlap(const Lock *a, const Lock *b)
{
    return a->start < b->end && b->start < a->end;
}

/* With the mutex held. */
static bool is_blocked(const Lock *wanted)
{
    for (guint i = 0; locks && wanted->kind != SCU_LOCK_NONE && i < locks->len; i++) {
        const Lock *held = &g_array_index(locks, Lock, i);
        if (held->fd != wanted->fd && scu_is_same_file(&held->file, &wanted->file) &&
            overlap(held, wanted) && MAX(held->kind, wanted->kind) == SCU_LOCK_EXCLUSIVE)
            return true;
    }
    return false;
}

static void keep_part(Lock lock, int64_t start, int64_t end)
{
    lock.start = start;
    lock.end = end;
    if (lock.kind != SCU_LOCK_NONE && start < end)
        g_array_append_val(locks, lock);
}

bool scu_fd_lock(int fd, ScuByteRange range, ScuLockKind kind)
{
    Lock wanted = lock_of(fd, range, kind);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    if (is_blocked(&wanted)) {
        errno = EAGAIN;
        return false;
    }
    if (!locks)
        locks = g_array_new(false, false, sizeof(Lock));
    for (guint i = locks->len; i-- > 0;) {
        Lock old = g_array_index(locks, Lock, i);
        if (old.fd != fd || !overlap(&old, &wanted))
            continue;
        g_array_remove_index(locks, i);
        keep_part(old, old.start, wanted.start);
        keep_part(old, wanted.end, old.end);
    }
    keep_part(wanted, wanted.start, wanted.end);
    return true;
}

bool scu_fd_is_locked_elsewhere(int fd, ScuByteRange range)
{
    Lock wanted = lock_of(fd, range, SCU_LOCK_EXCLUSIVE);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    return is_blocked(&wanted);
}

bool scu_fd_is_shared(int fd G_GNUC_UNUSED)
{
    return false;
}

bool scu_fd_is_private(int fd)
{
    return fd >= SCU_FIRST_PRIVATE_FD;
}

void scu_fd_take_lease(int fd G_GNUC_UNUSED)
{
}

void scu_fd_end_lease(int fd G_GNUC_UNUSED)
{
}

ScuLease scu_fd_lease(int fd G_GNUC_UNUSED)
{
    return SCU_LEASE_HELD;
}
