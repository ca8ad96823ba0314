#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/magic.h>
#include <signal.h>
#include <sys/statfs.h>
#include <unistd.h>

static ScuFileStatus status_of(const struct stat *status)
{
    return (ScuFileStatus){
        .device = status->st_dev,
        .inode = status->st_ino,
        .size = status->st_size,
        .modified = status->st_mtim.tv_sec * INT64_C(1000000000) + status->st_mtim.tv_nsec,
        .permissions = status->st_mode & ACCESSPERMS,
        .is_regular = S_ISREG(status->st_mode),
    };
}

bool scu_path_status(const char *path, ScuFileStatus *status)
{
    struct stat found = {0};
    bool exists = stat(path, &found) == 0;
    *status = status_of(&found);
    return exists;
}

bool scu_fd_status(int fd, ScuFileStatus *status)
{
    struct stat found = {0};
    bool exists = fstat(fd, &found) == 0;
    *status = status_of(&found);
    return exists;
}

bool scu_fd_is_at(int fd, const char *path)
{
    ScuFileStatus opened;
    ScuFileStatus named;
    return scu_fd_status(fd, &opened) && scu_path_status(path, &named) &&
           scu_is_same_file(&opened, &named);
}

bool scu_path_is_writable(const char *path)
{
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0;
}

void scu_path_sync_folder(const char *path)
{
    g_autofree char *folder_path = g_path_get_dirname(path);
    int folder = open(folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

int scu_fd_open(const char *path, bool for_writing)
{
    return open(path, (for_writing ? O_RDWR : O_RDONLY) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

int scu_fd_create(const char *path, unsigned permissions)
{
    return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
}

/* /tmp comes last, as it is often memory itself. */
int scu_fd_create_scratch(int64_t size)
{
    const char *const folders[] = {g_get_user_cache_dir(), "/var/tmp", g_get_tmp_dir()};
    g_mkdir_with_parents(folders[0], 0700);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        struct statfs disk;
        if (statfs(folders[i], &disk) != 0 || (int64_t)(disk.f_bavail * disk.f_bsize) < 2 * size)
            continue;
        g_autofree char *path = g_build_filename(folders[i], "scumble-XXXXXX", NULL);
        int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
        if (fd >= 0) {
            g_unlink(path);
            return fd;
        }
    }
    return -1;
}

void scu_fd_close(int *fd)
{
    if (*fd < 0)
        return;
    /* A child that is just being started has a copy of the descriptor, and would keep them. */
    scu_fd_lock(*fd, (ScuByteRange){0}, SCU_LOCK_NONE);
    scu_fd_end_lease(*fd);
    close(*fd);
    *fd = -1;
}

ssize_t scu_fd_read(int fd, void *bytes, size_t size, int64_t offset)
{
    size_t done = 0;
    while (done < size) {
        ssize_t count =
            TEMP_FAILURE_RETRY(pread(fd, (char *)bytes + done, size - done, offset + (off_t)done));
        if (count < 0)
            return -1;
        if (count == 0)
            break;
        done += count;
    }
    return (ssize_t)done;
}

static bool write_all(int fd, const void *bytes, size_t size, int64_t offset)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            pwrite(fd, (const char *)bytes + done, size - done, offset + (off_t)done));
        if (count < 0)
            return false;
        done += count;
    }
    return true;
}

bool scu_fd_copy(int from, int to, size_t size, int64_t offset)
{
    if (copy_file_range(from, &(off64_t){offset}, to, &(off64_t){offset}, size, 0) == (ssize_t)size)
        return true;
    /* That call does not reach from one file system to another. */
    g_autofree void *bytes = g_malloc(size);
    return scu_fd_read(from, bytes, size, offset) == (ssize_t)size &&
           write_all(to, bytes, size, offset);
}

void scu_fd_write_back(int fd)
{
    sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE);
}

static bool truncate_file(int fd, int64_t size)
{
    return TEMP_FAILURE_RETRY(ftruncate(fd, size)) == 0;
}

static bool sync_file(int fd)
{
    return TEMP_FAILURE_RETRY(fdatasync(fd)) == 0;
}

ScuDisk scu_disk = {write_all, truncate_file, sync_file};

bool scu_fd_lock(int fd, ScuByteRange range, ScuLockKind kind)
{
    static const short types[] = {F_UNLCK, F_RDLCK, F_WRLCK};
    struct flock lock = {.l_type = types[kind], .l_start = range.start, .l_len = range.length};
    return fcntl(fd, F_OFD_SETLK, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool scu_fd_is_locked_elsewhere(int fd, ScuByteRange range)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = range.start, .l_len = range.length};
    return fcntl(fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

bool scu_fd_is_shared(int fd)
{
    enum { VBOXSF_MAGIC = 0x786f4256 };
    struct statfs disk;
    return fstatfs(fd, &disk) != 0 || disk.f_type == FUSE_SUPER_MAGIC ||
           disk.f_type == V9FS_MAGIC || disk.f_type == VBOXSF_MAGIC;
}

void scu_fd_take_lease(int fd)
{
    /* The holder is signalled when the lease is wanted. SIGIO would end it; SIGURG is ignored. */
    if (fcntl(fd, F_SETSIG, SIGURG) == 0)
        fcntl(fd, F_SETLEASE, F_RDLCK);
}

void scu_fd_end_lease(int fd)
{
    fcntl(fd, F_SETLEASE, F_UNLCK);
}

ScuLease scu_fd_lease(int fd)
{
    if (fcntl(fd, F_GETLEASE) == F_RDLCK)
        return SCU_LEASE_HELD;
    /* A lease that is wanted reads as none, but it still has a process to signal. */
    return fcntl(fd, F_GETOWN) > 0 ? SCU_LEASE_WANTED : SCU_LEASE_NONE;
}
