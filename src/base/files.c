#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Makes a call again for as long as signals interrupt it. */
#define RETRY(call)                                                                                \
    __extension__({                                                                                \
        ssize_t result_ = (call);                                                                  \
        while (result_ < 0 && errno == EINTR)                                                      \
            result_ = (call);                                                                      \
        result_;                                                                                   \
    })

static ScuFileStatus status_of(const struct stat *status)
{
    return (ScuFileStatus){
        .device = status->st_dev,
        .inode = status->st_ino,
        .size = status->st_size,
        .modified = status->st_mtim.tv_sec * INT64_C(1000000000) + status->st_mtim.tv_nsec,
        .permissions = status->st_mode & 0777,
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
        ssize_t count = RETRY(pread(fd, (char *)bytes + done, size - done, offset + (off_t)done));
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
        ssize_t count =
            RETRY(pwrite(fd, (const char *)bytes + done, size - done, offset + (off_t)done));
        if (count < 0)
            return false;
        done += count;
    }
    return true;
}

bool scu_fd_copy(int from, int to, size_t size, int64_t offset)
{
    if (scu_fd_clone(from, to, size, offset))
        return true;
    g_autofree void *bytes = g_malloc(size);
    return scu_fd_read(from, bytes, size, offset) == (ssize_t)size &&
           write_all(to, bytes, size, offset);
}

static bool truncate_file(int fd, int64_t size)
{
    return RETRY(ftruncate(fd, size)) == 0;
}

static bool sync_file(int fd)
{
    return RETRY(fdatasync(fd)) == 0;
}

ScuDisk scu_disk = {write_all, truncate_file, sync_file};
