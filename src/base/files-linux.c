#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/magic.h>
#include <signal.h>
#include <sys/statfs.h>
#include <unistd.h>

GBytes *scu_path_map(const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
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

bool scu_fd_clone(int from, int to, size_t size, int64_t offset)
{
    return copy_file_range(from, &(off64_t){offset}, to, &(off64_t){offset}, size, 0) ==
           (ssize_t)size;
}

void scu_fd_write_back(int fd)
{
    sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE);
}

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

bool scu_fd_is_private(int fd G_GNUC_UNUSED)
{
    return false;
}
