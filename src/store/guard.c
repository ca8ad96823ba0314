#include "store/guard.h"

#include "base/error.h"
#include "base/files.h"
#include "store/locks.h"
#include "store/schema.h"

#include <errno.h>
#include <stdatomic.h>

enum {
    /* Every commit changes these bytes, so two versions of a painting differ in them. */
    HEAD_SIZE = SCU_HEADER_PAGE * SCU_PAGE_SIZE,
    CHUNK_SIZE = 1 << 20,  /* a file that is no larger is copied while it is opened */
    SMALL_FILE = 16 << 20, /* and one up to this size at full speed */
    /* While nobody is waiting, the copy goes in steps too short for the pen to queue behind, and
     * leaves the disk to the saves. */
    STEP_SIZE = CHUNK_SIZE / 16,
    STEP_PAUSE_MS = 1,
    LEASE_POLL_MS = 20,
    RETRY_MS = 2,
    OPEN_PATIENCE_MS = 30000,
};

static const int64_t whole_file = INT64_MAX;

struct ScuGuard {
    char *path, *name;
    int fd;                 /* for reading; it holds the lease and the locks */
    int copy;               /* set before `copied` first rises */
    _Atomic int64_t copied; /* how much of the file the copy has, or `whole_file` */
    _Atomic int64_t size;

    GMutex lock; /* for what follows, and for writing to either file */
    GCond changed;
    GThread *copier;
    int merge_fd;
    ScuFileStatus status; /* when the file was last known to be ours */
    uint8_t head[HEAD_SIZE];
    bool is_copying; /* the copy is neither complete nor given up */
    bool is_claimed, is_overwritten, is_closing;
};

/* What follows is done with the lock held. */

static bool matches_copy(const ScuGuard *guard)
{
    int64_t end = MIN(guard->copied, guard->size);
    g_autofree char *ours = g_malloc(CHUNK_SIZE);
    g_autofree char *found = g_malloc(CHUNK_SIZE);
    for (int64_t at = 0; at < end; at += CHUNK_SIZE) {
        ssize_t size = MIN(CHUNK_SIZE, end - at);
        if (scu_fd_read(guard->copy, ours, size, at) != size ||
            scu_fd_read(guard->fd, found, size, at) != size || memcmp(ours, found, size) != 0)
            return false;
    }
    return true;
}

/* A new time alone proves nothing, and neither does an old one, which `cp -p` can bring back. */
static bool is_overwritten(ScuGuard *guard)
{
    ScuFileStatus status;
    uint8_t head[HEAD_SIZE] = {0};
    guard->is_overwritten =
        guard->is_overwritten || !scu_fd_status(guard->fd, &status) || status.size != guard->size ||
        scu_fd_read(guard->fd, head, HEAD_SIZE, 0) < 0 ||
        memcmp(head, guard->head, HEAD_SIZE) != 0 ||
        (status.modified != guard->status.modified && guard->merge_fd < 0 && !matches_copy(guard));
    if (!guard->is_overwritten)
        guard->status = status;
    return guard->is_overwritten;
}

static void let_others_write(ScuGuard *guard)
{
    scu_unlock_reading(guard->fd);
    scu_fd_end_lease(guard->fd);
}

static void end_copying(ScuGuard *guard)
{
    guard->is_copying = false;
    let_others_write(guard);
}

static void give_copy_up(ScuGuard *guard)
{
    guard->copied = 0;
    if (guard->copy >= 0)
        scu_disk.truncate(guard->copy, 0);
    end_copying(guard);
}

static void copy_chunk(ScuGuard *guard, int most)
{
    if (guard->copy < 0)
        guard->copy = scu_fd_create_scratch(guard->size);
    int64_t size = CLAMP(guard->size - guard->copied, 0, most);
    bool ok = guard->copy >= 0 && scu_fd_copy(guard->fd, guard->copy, size, guard->copied);
    if (is_overwritten(guard)) {
        end_copying(guard);
    } else if (!ok) {
        give_copy_up(guard);
    } else if (guard->copied + size < guard->size) {
        guard->copied += size;
    } else {
        guard->copied = whole_file;
        end_copying(guard);
    }
}

/* A private file has no writer but ours, which asks first. So it is copied only for a reader, and
 * only once it is asked for. */
static void *make_copy(void *data)
{
    ScuGuard *guard = data;
    bool is_private = scu_fd_is_private(guard->fd);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    for (bool is_urgent = scu_fd_is_shared(guard->fd); guard->is_copying && !guard->is_closing;) {
        if (guard->merge_fd >= 0 || (is_private && guard->is_claimed)) {
            g_cond_wait(&guard->changed, &guard->lock);
            continue;
        }
        is_urgent = is_urgent || (guard->size <= SMALL_FILE && !is_private) ||
                    scu_fd_lease(guard->fd) != SCU_LEASE_HELD || scu_is_asked_to_merge(guard->fd);
        if (is_urgent || guard->is_claimed)
            copy_chunk(guard, is_urgent ? CHUNK_SIZE : STEP_SIZE);
        /* A sync of the log might otherwise have to wait for all of the copy at once. */
        if (guard->is_claimed && guard->size > SMALL_FILE && guard->copied > 0 &&
            (is_urgent || guard->copied % CHUNK_SIZE == 0))
            scu_fd_write_back(guard->copy);
        int pause_ms = is_urgent ? 0 : guard->is_claimed ? STEP_PAUSE_MS : LEASE_POLL_MS;
        g_cond_wait_until(&guard->changed, &guard->lock,
                          g_get_monotonic_time() + pause_ms * G_TIME_SPAN_MILLISECOND);
    }
    return NULL;
}

/* Opening */

/* Pauses, and says whether there is time for another try. */
static bool may_retry(gint64 start, int patience_ms)
{
    if (g_get_monotonic_time() - start >= patience_ms * G_TIME_SPAN_MILLISECOND)
        return false;
    g_usleep(RETRY_MS * G_TIME_SPAN_MILLISECOND);
    return true;
}

static bool fail_as_busy(const ScuGuard *guard, GError **error)
{
    return scu_fail(error, SCU_ERROR_BUSY, "\"%s\" is in use by another program", guard->name);
}

static bool open_for_reading(ScuGuard *guard, GError **error)
{
    gint64 start = g_get_monotonic_time();
    while ((guard->fd = scu_fd_open(guard->path, false)) < 0 || !scu_lock_reading(guard->fd)) {
        if (guard->fd < 0 && errno != EWOULDBLOCK)
            return scu_fail(error, SCU_ERROR_IO, "Could not read \"%s\": %s", guard->name,
                            g_strerror(errno));
        scu_fd_close(&guard->fd);
        if (!may_retry(start, OPEN_PATIENCE_MS))
            return fail_as_busy(guard, error);
    }
    scu_fd_take_lease(guard->fd);
    return (scu_fd_status(guard->fd, &guard->status) && guard->status.is_regular) ||
           scu_fail(error, SCU_ERROR_IO, "Could not read \"%s\": %s", guard->name,
                    _("it is not an ordinary file"));
}

ScuGuard *scu_guard_open(const char *path, const char *name, GError **error)
{
    g_autoptr(ScuGuard) guard = g_new(ScuGuard, 1);
    *guard = (ScuGuard){g_strdup(path), g_strdup(name), .fd = -1,
                        .copy = -1,     .merge_fd = -1, .is_copying = true};
    g_mutex_init(&guard->lock);
    g_cond_init(&guard->changed);
    if (!open_for_reading(guard, error))
        return NULL;
    guard->size = guard->status.size;
    scu_fd_read(guard->fd, guard->head, HEAD_SIZE, 0);
    return g_steal_pointer(&guard);
}

void scu_guard_start(ScuGuard *guard)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    if (guard->size <= CHUNK_SIZE && !scu_fd_is_private(guard->fd))
        copy_chunk(guard, CHUNK_SIZE);
    else
        guard->copier = g_thread_new("scumble-copy", make_copy, guard);
}

void scu_guard_close(ScuGuard *guard)
{
    g_mutex_lock(&guard->lock);
    guard->is_closing = true;
    g_cond_signal(&guard->changed);
    g_mutex_unlock(&guard->lock);
    g_clear_pointer(&guard->copier, g_thread_join);
    scu_fd_close(&guard->copy);
    scu_fd_close(&guard->fd);
    g_mutex_clear(&guard->lock);
    g_cond_clear(&guard->changed);
    g_free(guard->path);
    g_free(guard->name);
    g_free(guard);
}

unsigned scu_guard_permissions(const ScuGuard *guard)
{
    ScuFileStatus status;
    scu_fd_status(guard->fd, &status);
    return status.permissions;
}

bool scu_guard_is_intact(ScuGuard *guard)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    return scu_fd_is_at(guard->fd, guard->path) && !is_overwritten(guard);
}

bool scu_guard_check_intact(ScuGuard *guard, GError **error)
{
    return scu_guard_is_intact(guard) ||
           scu_fail(error, SCU_ERROR_BUSY, "\"%s\" has been moved or replaced", guard->name);
}

bool scu_guard_has_failed(ScuGuard *guard)
{
    if (guard->copied == whole_file)
        return false;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    return is_overwritten(guard);
}

/* Writing */

bool scu_guard_check_unclaimed(const ScuGuard *guard, GError **error)
{
    return !scu_fd_is_at(guard->fd, guard->path) ||
           scu_check_no_other_writer(guard->fd, guard->name, error);
}

bool scu_guard_claim(ScuGuard *guard, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(guard->path);
    if (!scu_path_is_writable(guard->path) || !scu_path_is_writable(folder))
        return scu_fail(error, SCU_ERROR_IO, "Could not write \"%s\": %s", guard->name,
                        _("it is read-only, or its folder is"));
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    guard->is_claimed = scu_lock_writing(guard->fd, guard->name, error);
    return guard->is_claimed;
}

void scu_guard_release(ScuGuard *guard)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    scu_unlock_writing(guard->fd);
    guard->is_claimed = false;
    g_cond_signal(&guard->changed);
}

/* With the lock held. */
static void close_for_writing(ScuGuard *guard)
{
    scu_fd_close(&guard->merge_fd);
    if (guard->is_copying) {
        scu_lock_reading(guard->fd);
        scu_fd_take_lease(guard->fd);
    }
    g_cond_signal(&guard->changed);
}

/* Fails with EWOULDBLOCK while anybody needs the file to stay as it is. */
static bool open_for_writing(ScuGuard *guard)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    int reason = EWOULDBLOCK;
    bool is_copy_awaited = guard->is_copying && scu_fd_lease(guard->fd) == SCU_LEASE_WANTED;
    if (!is_copy_awaited && !scu_has_other_readers(guard->fd)) {
        let_others_write(guard);
        guard->merge_fd = scu_fd_open(guard->path, true);
        if (guard->merge_fd < 0)
            reason = errno;
        else if (scu_lock_merging(guard->merge_fd))
            return true;
        close_for_writing(guard);
    }
    errno = reason;
    return false;
}

static bool wait_to_write(ScuGuard *guard, int patience_ms, GError **error)
{
    for (gint64 start = g_get_monotonic_time(); scu_guard_check_intact(guard, error);) {
        if (open_for_writing(guard)) {
            /* The path may have gone to another file just before it was opened. */
            if (scu_guard_check_intact(guard, error))
                return true;
            scu_guard_end_merge(guard);
            return false;
        }
        if (errno != EWOULDBLOCK)
            return scu_fail(error, SCU_ERROR_IO, "Could not write \"%s\": %s", guard->name,
                            g_strerror(errno));
        if (!may_retry(start, patience_ms))
            return fail_as_busy(guard, error);
    }
    return false;
}

bool scu_guard_begin_merge(ScuGuard *guard, int patience_ms, GError **error)
{
    scu_ask_to_merge(guard->fd, true);
    bool may_write = wait_to_write(guard, patience_ms, error);
    scu_ask_to_merge(guard->fd, false);
    return may_write;
}

void scu_guard_end_merge(ScuGuard *guard)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    is_overwritten(guard); /* takes note of the time of our own writes */
    close_for_writing(guard);
}

/* The storage */

static ssize_t read_bytes(void *self, void *bytes, size_t size, int64_t offset)
{
    ScuGuard *guard = self;
    /* The copy may be completed or given up meanwhile, and the source then be written. */
    for (;;) {
        bool is_copied = offset + (int64_t)size <= guard->copied;
        ssize_t count = scu_fd_read(is_copied ? guard->copy : guard->fd, bytes, size, offset);
        if (is_copied == (offset + (int64_t)size <= guard->copied))
            return count;
    }
}

/* With the lock held. A program that overwrites the file starts by emptying it. */
static bool is_still_ours(ScuGuard *guard)
{
    ScuFileStatus status;
    guard->is_overwritten |= scu_fd_status(guard->fd, &status) && status.size != guard->size;
    if (guard->is_overwritten)
        errno = EBUSY;
    return !guard->is_overwritten;
}

/* With the lock held. A write at the file's end hides that it was emptied just before, since the
 * size then comes out as expected. */
static void check_header_page(ScuGuard *guard)
{
    uint8_t page[SCU_PAGE_SIZE] = {0};
    guard->is_overwritten |=
        scu_fd_read(guard->fd, page, sizeof page, SCU_HEADER_PAGE_OFFSET) >= 0 &&
        memcmp(page, guard->head + SCU_HEADER_PAGE_OFFSET, sizeof page) != 0;
}

/* With the lock held, after a change that failed and may be partly made. */
static bool adopt_partial_change(ScuGuard *guard)
{
    int reason = errno;
    if (scu_fd_status(guard->fd, &guard->status))
        guard->size = guard->status.size;
    scu_fd_read(guard->fd, guard->head, HEAD_SIZE, 0);
    errno = reason;
    return false;
}

static bool write_bytes(void *self, const void *bytes, size_t size, int64_t offset)
{
    ScuGuard *guard = self;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    if (!is_still_ours(guard))
        return false;
    if (!scu_disk.write(guard->merge_fd, bytes, size, offset))
        return adopt_partial_change(guard);
    guard->size = MAX(guard->size, offset + (int64_t)size);
    if (offset < HEAD_SIZE)
        memcpy(guard->head + offset, bytes, MIN(size, (size_t)(HEAD_SIZE - offset)));
    if (offset < guard->copied && !scu_disk.write(guard->copy, bytes, size, offset))
        give_copy_up(guard);
    if (offset + (int64_t)size == guard->size && !scu_fd_is_private(guard->fd))
        check_header_page(guard);
    return true;
}

static bool truncate_file(void *self, int64_t size)
{
    ScuGuard *guard = self;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard->lock);
    if (size == guard->size || !is_still_ours(guard))
        return !guard->is_overwritten;
    if (!scu_disk.truncate(guard->merge_fd, size))
        return adopt_partial_change(guard);
    guard->size = size;
    if (size < guard->copied && !scu_disk.truncate(guard->copy, size))
        give_copy_up(guard);
    return true;
}

static bool sync_file(void *self)
{
    return scu_disk.sync(((ScuGuard *)self)->merge_fd);
}

static int64_t measure(void *self)
{
    return ((ScuGuard *)self)->size;
}

ScuStorage scu_guard_storage(ScuGuard *guard)
{
    static const ScuStorageKind kind = {read_bytes, write_bytes, truncate_file, sync_file, measure};
    return (ScuStorage){&kind, guard};
}
