/* The system calls for files under /storage, which take the place of Emscripten's own. Each goes
 * through shared memory to the storage worker, web/src/storage/worker/, while the thread that made
 * it sleeps. Emscripten would run them all on the studio's thread, and so make the pen wait for the
 * disk. It keeps every other path and descriptor. */
#include "base/files.h"

#include <dirent.h>
#include <emscripten/emscripten.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/api.h>

#define ROOT "/storage"

/* What follows must agree with worker/system-calls.ts. */

enum { AT_POSITION = -1 };

typedef enum {
    OPEN,
    CLOSE,
    READ,
    WRITE,
    SEEK,
    TRUNCATE,
    SYNC,
    PATH_STATUS,
    FILE_STATUS,
    NEXT_NAME,
    MAKE_FOLDER,
    REMOVE,
    RENAME,
} Operation;

typedef struct {
    double inode, size, modified_microseconds, is_folder;
} Status;

static struct {
    atomic_int is_pending;
    int operation;
    double arguments[4];
    double result; /* an error's number is negated */
} mailbox;

void *web_storage_mailbox(void);

EMSCRIPTEN_KEEPALIVE void *web_storage_mailbox(void)
{
    return &mailbox;
}

static int64_t call(Operation operation, const double arguments[4])
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    mailbox.operation = operation;
    memcpy(mailbox.arguments, arguments, sizeof mailbox.arguments);
    mailbox.is_pending = true;
    __builtin_wasm_memory_atomic_notify((int *)&mailbox.is_pending, 1);
    while (mailbox.is_pending)
        __builtin_wasm_memory_atomic_wait32((int *)&mailbox.is_pending, true, -1);
    return (int64_t)mailbox.result;
}

#define CALL(operation, ...) call(operation, (double[4]){__VA_ARGS__})
#define ADDRESS(pointer) ((double)(uintptr_t)(pointer))

static bool is_our_path(const char *path)
{
    return g_str_has_prefix(path, ROOT "/") || g_str_equal(path, ROOT);
}

/* Starts the definition of a call, whose body can reach Emscripten's as builtin_NAME. */
#define REPLACE_FROM(module, type, symbol, name, ...)                                              \
    __attribute__((import_module(module), import_name(#name))) type builtin_##name(__VA_ARGS__);   \
    type symbol(__VA_ARGS__);                                                                      \
    type symbol(__VA_ARGS__)
#define REPLACE(name, ...) REPLACE_FROM("env", int, name, name, __VA_ARGS__)
#define REPLACE_WASI(name, ...)                                                                    \
    REPLACE_FROM("wasi_snapshot_preview1", __wasi_errno_t, __wasi_##name, name, __VA_ARGS__)

/* --- Names. There are no links, and all is permitted. --- */

static int read_status(Operation operation, double subject, struct stat *status)
{
    Status found = {0};
    int result = (int)CALL(operation, subject, ADDRESS(&found));
    if (result < 0)
        return result;
    int64_t modified = (int64_t)found.modified_microseconds;
    *status = (struct stat){
        .st_dev = SCU_FIRST_PRIVATE_FD,
        .st_ino = (ino_t)found.inode,
        .st_mode = found.is_folder != 0 ? S_IFDIR | 0700 : S_IFREG | 0600,
        .st_nlink = 1,
        .st_size = (off_t)found.size,
        .st_blksize = 4096,
        .st_mtim = {modified / G_USEC_PER_SEC, (long)(modified % G_USEC_PER_SEC * 1000)},
    };
    return 0;
}

static int check_exists(const char *path)
{
    return read_status(PATH_STATUS, ADDRESS(path), &(struct stat){0});
}

REPLACE(__syscall_stat64, const char *path, struct stat *status)
{
    return is_our_path(path) ? read_status(PATH_STATUS, ADDRESS(path), status)
                             : builtin___syscall_stat64(path, status);
}

REPLACE(__syscall_lstat64, const char *path, struct stat *status)
{
    return is_our_path(path) ? read_status(PATH_STATUS, ADDRESS(path), status)
                             : builtin___syscall_lstat64(path, status);
}

REPLACE(__syscall_faccessat, int folder, const char *path, int mode, int flags)
{
    return is_our_path(path) ? check_exists(path)
                             : builtin___syscall_faccessat(folder, path, mode, flags);
}

REPLACE(__syscall_readlinkat, int folder, const char *path, char *target, size_t size)
{
    if (!is_our_path(path))
        return builtin___syscall_readlinkat(folder, path, target, size);
    int result = check_exists(path);
    return result < 0 ? result : -EINVAL;
}

REPLACE(__syscall_mkdirat, int folder, const char *path, int mode)
{
    return is_our_path(path) ? (int)CALL(MAKE_FOLDER, ADDRESS(path))
                             : builtin___syscall_mkdirat(folder, path, mode);
}

REPLACE(__syscall_unlinkat, int folder, const char *path, int flags)
{
    return is_our_path(path) ? (int)CALL(REMOVE, ADDRESS(path), flags & AT_REMOVEDIR)
                             : builtin___syscall_unlinkat(folder, path, flags);
}

REPLACE(__syscall_rmdir, const char *path)
{
    return __syscall_unlinkat(AT_FDCWD, path, AT_REMOVEDIR);
}

REPLACE(__syscall_renameat, int from_folder, const char *from, int to_folder, const char *to)
{
    if (is_our_path(from) != is_our_path(to))
        return -EXDEV;
    return is_our_path(from) ? (int)CALL(RENAME, ADDRESS(from), ADDRESS(to))
                             : builtin___syscall_renameat(from_folder, from, to_folder, to);
}

/* A variadic function's last argument is the address of the rest. */
REPLACE(__syscall_openat, int folder, const char *path, int flags, void *rest)
{
    if (!is_our_path(path))
        return builtin___syscall_openat(folder, path, flags, rest);
    if ((flags & O_TMPFILE) == O_TMPFILE)
        return -EOPNOTSUPP;
    return (int)CALL(OPEN, ADDRESS(path), flags);
}

/* --- Open files --- */

REPLACE(__syscall_fstat64, int fd, struct stat *status)
{
    return scu_fd_is_private(fd) ? read_status(FILE_STATUS, fd, status)
                                 : builtin___syscall_fstat64(fd, status);
}

REPLACE(__syscall_fchmod, int fd, int mode)
{
    return scu_fd_is_private(fd) ? 0 : builtin___syscall_fchmod(fd, mode);
}

REPLACE(__syscall_ftruncate64, int fd, off_t size)
{
    return scu_fd_is_private(fd) ? (int)CALL(TRUNCATE, fd, (double)size)
                                 : builtin___syscall_ftruncate64(fd, size);
}

REPLACE(__syscall_fdatasync, int fd)
{
    return scu_fd_is_private(fd) ? (int)CALL(SYNC, fd) : builtin___syscall_fdatasync(fd);
}

/* One entry at a time. */
REPLACE(__syscall_getdents64, int fd, struct dirent *entry, size_t size)
{
    if (!scu_fd_is_private(fd))
        return builtin___syscall_getdents64(fd, entry, size);
    *entry = (struct dirent){.d_ino = 1, .d_reclen = sizeof *entry, .d_type = DT_UNKNOWN};
    int length = (int)CALL(NEXT_NAME, fd, ADDRESS(entry->d_name), sizeof entry->d_name - 1);
    return length > 0 ? (int)sizeof *entry : length;
}

static __wasi_errno_t error_of(int64_t result)
{
    return (__wasi_errno_t)MAX(-result, 0);
}

static __wasi_errno_t transfer(Operation operation, __wasi_fd_t fd, const __wasi_ciovec_t *parts,
                               size_t count, int64_t offset, __wasi_size_t *total)
{
    *total = 0;
    for (const __wasi_ciovec_t *part = parts; part < parts + count; part++) {
        int64_t done = CALL(operation, fd, ADDRESS(part->buf), part->buf_len,
                            (double)(offset == AT_POSITION ? offset : offset + *total));
        if (done < 0)
            return error_of(done);
        *total += done;
        if (done < part->buf_len)
            break;
    }
    return 0;
}

REPLACE_WASI(fd_read, __wasi_fd_t fd, const __wasi_iovec_t *parts, size_t count,
             __wasi_size_t *total)
{
    return scu_fd_is_private(fd)
               ? transfer(READ, fd, (const void *)parts, count, AT_POSITION, total)
               : builtin_fd_read(fd, parts, count, total);
}

REPLACE_WASI(fd_pread, __wasi_fd_t fd, const __wasi_iovec_t *parts, size_t count,
             __wasi_filesize_t offset, __wasi_size_t *total)
{
    return scu_fd_is_private(fd) ? transfer(READ, fd, (const void *)parts, count, offset, total)
                                 : builtin_fd_pread(fd, parts, count, offset, total);
}

REPLACE_WASI(fd_write, __wasi_fd_t fd, const __wasi_ciovec_t *parts, size_t count,
             __wasi_size_t *total)
{
    return scu_fd_is_private(fd) ? transfer(WRITE, fd, parts, count, AT_POSITION, total)
                                 : builtin_fd_write(fd, parts, count, total);
}

REPLACE_WASI(fd_pwrite, __wasi_fd_t fd, const __wasi_ciovec_t *parts, size_t count,
             __wasi_filesize_t offset, __wasi_size_t *total)
{
    return scu_fd_is_private(fd) ? transfer(WRITE, fd, parts, count, offset, total)
                                 : builtin_fd_pwrite(fd, parts, count, offset, total);
}

REPLACE_WASI(fd_seek, __wasi_fd_t fd, __wasi_filedelta_t offset, __wasi_whence_t whence,
             __wasi_filesize_t *position)
{
    if (!scu_fd_is_private(fd))
        return builtin_fd_seek(fd, offset, whence, position);
    int64_t result = CALL(SEEK, fd, (double)offset, whence);
    *position = result;
    return error_of(result);
}

REPLACE_WASI(fd_sync, __wasi_fd_t fd)
{
    return scu_fd_is_private(fd) ? error_of(CALL(SYNC, fd)) : builtin_fd_sync(fd);
}

REPLACE_WASI(fd_close, __wasi_fd_t fd)
{
    return scu_fd_is_private(fd) ? error_of(CALL(CLOSE, fd)) : builtin_fd_close(fd);
}

/* GLib reserves a file's room before it writes it, and takes this refusal in its stride. */
REPLACE(__syscall_fallocate, int fd, int mode, off_t offset, off_t size)
{
    return scu_fd_is_private(fd) ? -EOPNOTSUPP
                                 : builtin___syscall_fallocate(fd, mode, offset, size);
}
