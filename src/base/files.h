/* The system calls that keep a painting in its file. A platform with no locks, leases or scratch
 * space, such as a browser, may decline those: the store only loses what they guard against. A call
 * that fails leaves the reason in errno. Thread-safe.
 *
 * files.c has what POSIX offers; files-linux.c and files-web.c have the rest. */
#pragma once

#include <scumble/core.h>

typedef struct {
    uint64_t device, inode;
    int64_t size;
    int64_t modified; /* in nanoseconds */
    unsigned permissions;
    bool is_regular;
} ScuFileStatus;

/* Follows links. */
bool scu_path_status(const char *path, ScuFileStatus *status);
bool scu_fd_status(int fd, ScuFileStatus *status);

static inline bool scu_is_same_file(const ScuFileStatus *a, const ScuFileStatus *b)
{
    return a->device == b->device && a->inode == b->inode;
}

static inline bool scu_is_unchanged_file(const ScuFileStatus *a, const ScuFileStatus *b)
{
    return scu_is_same_file(a, b) && a->size == b->size && a->modified == b->modified;
}

/* Whether the path leads to an open file. */
bool scu_fd_is_at(int fd, const char *path);
bool scu_path_is_writable(const char *path);
/* Makes a new name durable, as far as its folder allows. */
void scu_path_sync_folder(const char *path);
/* All of a file, which is read into memory only where it cannot be mapped. */
GBytes *scu_path_map(const char *path, GError **error);

/* These give a descriptor or -1, and never wait, be it for a pipe or for a lease. */
int scu_fd_open(const char *path, bool for_writing);
int scu_fd_create(const char *path, unsigned permissions);
/* A nameless file in the user's cache folder, unless that many bytes would crowd its disk. */
int scu_fd_create_scratch(int64_t size);
/* Ends its locks and its lease, and sets it to -1, which it may already be. */
void scu_fd_close(int *fd);

/* Gives the number of bytes, which is less than `size` only at the end of the file, or -1. */
ssize_t scu_fd_read(int fd, void *bytes, size_t size, int64_t offset);
/* To the same offset. Where the file system can, the two files share the blocks. */
bool scu_fd_copy(int from, int to, size_t size, int64_t offset);
/* The same, if the system can do it by itself, which it cannot between two file systems. */
bool scu_fd_clone(int from, int to, size_t size, int64_t offset);
/* Starts writing a file to the disk, and does not wait for that. */
void scu_fd_write_back(int fd);

/* Every change to a file goes through these, so that a test can make them fail. */
typedef struct {
    bool (*write)(int fd, const void *bytes, size_t size, int64_t offset);
    bool (*truncate)(int fd, int64_t size);
    bool (*sync)(int fd);
} ScuDisk;

extern ScuDisk scu_disk;

/* Locks are advisory. They belong to a descriptor, not to the process, so they also work between
 * the paintings of one program. Where the file system has none, every lock is granted. */
typedef enum { SCU_LOCK_NONE, SCU_LOCK_SHARED, SCU_LOCK_EXCLUSIVE } ScuLockKind;

typedef struct {
    int64_t start, length;
} ScuByteRange;

bool scu_fd_lock(int fd, ScuByteRange range, ScuLockKind kind);
bool scu_fd_is_locked_elsewhere(int fd, ScuByteRange range);

/* While a descriptor for reading holds a lease, any program that opens the file to write or
 * truncate it has to wait, for up to the system's limit, which is usually 45 seconds. */
typedef enum {
    SCU_LEASE_NONE,
    SCU_LEASE_HELD,
    SCU_LEASE_WANTED, /* a program is waiting */
} ScuLease;

/* There is none to be had on another user's file, or one that is open for writing. */
void scu_fd_take_lease(int fd);
void scu_fd_end_lease(int fd);
ScuLease scu_fd_lease(int fd);
/* Whether it is in a folder whose other side, such as a virtual machine's host, heeds no lease. */
bool scu_fd_is_shared(int fd);
/* Whether no other program can ever reach it, as in a browser's storage. */
bool scu_fd_is_private(int fd);
/* In a browser, where web/engine/storage.c gives those out. */
enum { SCU_FIRST_PRIVATE_FD = 1 << 16 };
