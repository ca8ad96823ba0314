#include "disk.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* A write, or with no bytes, a truncation. */
typedef struct {
    int64_t offset;
    GBytes *bytes;
} Operation;

/* Goes by inode, since a new painting is written under another name. */
typedef struct {
    GByteArray *synced;
    GArray *unsynced;
    int pin; /* keeps the inode from becoming another file's */
} Image;

static struct {
    GMutex lock;
    GCond unstalled;
    ScuDisk real;
    GHashTable *images;
    int spared, to_fail, failures;
    bool stalls, is_stalling;
    uint64_t bytes_written;
    void (*watcher)(void *context);
    void *context;
} disk;

static void clear_operation(void *operation)
{
    g_bytes_unref(((Operation *)operation)->bytes);
}

static void free_image(void *data)
{
    Image *image = data;
    g_byte_array_unref(image->synced);
    g_array_unref(image->unsynced);
    close(image->pin);
    g_free(image);
}

static void apply(GByteArray *contents, Operation operation)
{
    size_t size = operation.bytes ? g_bytes_get_size(operation.bytes) : 0;
    guint old = contents->len;
    if (!operation.bytes || operation.offset + size > old)
        g_byte_array_set_size(contents, operation.offset + size);
    if (contents->len > old)
        memset(contents->data + old, 0, contents->len - old);
    if (size > 0)
        memcpy(contents->data + operation.offset, g_bytes_get_data(operation.bytes, NULL), size);
}

/* With the lock held. */
static bool may_operate(void)
{
    while (disk.stalls) {
        disk.is_stalling = true;
        g_cond_wait(&disk.unstalled, &disk.lock);
    }
    disk.is_stalling = false;
    if (disk.watcher)
        disk.watcher(disk.context);
    if (disk.to_fail == 0 || disk.spared-- > 0)
        return true;
    disk.to_fail--;
    disk.failures++;
    errno = ENOSPC;
    return false;
}

static Image *image_of(const char *path)
{
    int pin = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (pin < 0 || fstat(pin, &status) != 0)
        return NULL;
    Image *image = g_hash_table_lookup(disk.images, GSIZE_TO_POINTER(status.st_ino));
    if (image) {
        close(pin);
        return image;
    }
    g_autofree char *pinned = g_strdup_printf("/proc/self/fd/%d", pin);
    char *contents;
    size_t size;
    g_assert_true(g_file_get_contents(pinned, &contents, &size, NULL));
    image = g_new(Image, 1);
    *image = (Image){g_byte_array_new_take((guint8 *)contents, size),
                     g_array_new(false, false, sizeof(Operation)), pin};
    g_array_set_clear_func(image->unsynced, clear_operation);
    g_hash_table_insert(disk.images, GSIZE_TO_POINTER(status.st_ino), image);
    return image;
}

/* NULL for a nameless file, which no power cut would leave. */
static Image *image_of_open(int fd)
{
    struct stat status;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    return disk.images && fstat(fd, &status) == 0 && status.st_nlink > 0 ? image_of(path) : NULL;
}

static bool write_file(int fd, const void *bytes, size_t size, int64_t offset)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    Image *image = image_of_open(fd);
    if (image) {
        if (!may_operate())
            return false;
        disk.bytes_written += size;
        g_array_append_vals(image->unsynced, &(Operation){offset, g_bytes_new(bytes, size)}, 1);
    }
    return disk.real.write(fd, bytes, size, offset);
}

static bool truncate_file(int fd, int64_t size)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    Image *image = image_of_open(fd);
    if (image) {
        if (!may_operate())
            return false;
        g_array_append_vals(image->unsynced, &(Operation){size}, 1);
    }
    return disk.real.truncate(fd, size);
}

/* The real disk is spared the wait. */
static bool sync_file(int fd)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    Image *image = image_of_open(fd);
    if (!image || !may_operate())
        return !image;
    for (guint i = 0; i < image->unsynced->len; i++)
        apply(image->synced, g_array_index(image->unsynced, Operation, i));
    g_array_set_size(image->unsynced, 0);
    return true;
}

Disk disk_attach(void)
{
    disk.images = g_hash_table_new_full(NULL, NULL, NULL, free_image);
    disk.bytes_written = 0;
    disk_fail(0, 0);
    disk_watch(NULL, NULL);
    disk.real = scu_disk;
    scu_disk = (ScuDisk){write_file, truncate_file, sync_file};
    return 0;
}

void disk_detach(G_GNUC_UNUSED const Disk *attached)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    scu_disk = disk.real;
    g_clear_pointer(&disk.images, g_hash_table_unref);
}

void disk_fail(int spared, int count)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    disk.spared = spared;
    disk.to_fail = count;
    disk.failures = 0;
}

int disk_failures(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    return disk.failures;
}

uint64_t disk_bytes_written(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    return disk.bytes_written;
}

void disk_stall(bool stalls)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    disk.stalls = stalls;
    g_cond_broadcast(&disk.unstalled);
}

bool disk_is_stalling(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    return disk.is_stalling;
}

void disk_watch(void (*watcher)(void *context), void *context)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    disk.watcher = watcher;
    disk.context = context;
}

GBytes *disk_after_power_cut(const char *path, double share, GRand *rand)
{
    const Image *image = image_of(path);
    if (!image)
        return NULL;
    GByteArray *contents = g_byte_array_new();
    g_byte_array_append(contents, image->synced->data, image->synced->len);
    for (guint i = 0; i < image->unsynced->len; i++) {
        if (g_rand_double(rand) < share)
            apply(contents, g_array_index(image->unsynced, Operation, i));
    }
    return g_byte_array_free_to_bytes(contents);
}
