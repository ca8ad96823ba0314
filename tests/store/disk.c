#include "disk.h"

#include <sqlite3.h>
#include <sys/stat.h>

/* A write, or with no bytes, a truncation. */
typedef struct {
    sqlite3_int64 offset;
    GBytes *bytes;
} Operation;

/* Goes by inode, since a new painting is written under another name. */
typedef struct {
    GByteArray *synced;
    GArray *unsynced;
} Image;

typedef struct {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real;
    Image *image;
} Wrapping;

static struct {
    GMutex lock;
    GCond unstalled;
    sqlite3_vfs vfs;
    sqlite3_vfs *real;
    GHashTable *images;
    GPtrArray *all_images;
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

/* Not found through the file's methods, since the store may put its own in front of them. */
static const Wrapping *wrapping_of(sqlite3_file *file)
{
    return g_dataset_get_data(file, "wrapping");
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
    return false;
}

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    if (!may_operate())
        return SQLITE_FULL;
    disk.bytes_written += size;
    g_array_append_vals(wrapping_of(file)->image->unsynced,
                        &(Operation){offset, g_bytes_new(bytes, size)}, 1);
    return wrapping_of(file)->real->xWrite(file, bytes, size, offset);
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    if (!may_operate())
        return SQLITE_FULL;
    g_array_append_vals(wrapping_of(file)->image->unsynced, &(Operation){size}, 1);
    return wrapping_of(file)->real->xTruncate(file, size);
}

/* The real disk is spared the wait. */
static int sync_file(sqlite3_file *file, G_GNUC_UNUSED int flags)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    if (!may_operate())
        return SQLITE_FULL;
    Image *image = wrapping_of(file)->image;
    for (guint i = 0; i < image->unsynced->len; i++)
        apply(image->synced, g_array_index(image->unsynced, Operation, i));
    g_array_set_size(image->unsynced, 0);
    return SQLITE_OK;
}

static int close_file(sqlite3_file *file)
{
    g_autofree Wrapping *wrapping = (Wrapping *)wrapping_of(file);
    g_dataset_destroy(file);
    file->pMethods = wrapping->real;
    return wrapping->real->xClose(file);
}

static Image *image_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    Image *image = g_hash_table_lookup(disk.images, GSIZE_TO_POINTER(status.st_ino));
    if (image)
        return image;
    char *contents;
    size_t size;
    if (!g_file_get_contents(path, &contents, &size, NULL))
        return NULL;
    image = g_new(Image, 1);
    *image = (Image){g_byte_array_new_take((guint8 *)contents, size),
                     g_array_new(false, false, sizeof(Operation))};
    g_array_set_clear_func(image->unsynced, clear_operation);
    g_ptr_array_add(disk.all_images, image);
    g_hash_table_insert(disk.images, GSIZE_TO_POINTER(status.st_ino), image);
    return image;
}

static int open_file(G_GNUC_UNUSED sqlite3_vfs *vfs, const char *path, sqlite3_file *file,
                     int flags, int *out_flags)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&disk.lock);
    struct stat status;
    bool is_new =
        !path || stat(path, &status) != 0 || (status.st_size == 0 && flags & SQLITE_OPEN_MAIN_DB);
    int result = disk.real->xOpen(disk.real, path, file, flags, out_flags);
    if (result != SQLITE_OK || !path || stat(path, &status) != 0)
        return result;
    /* Its inode may have been another file's. */
    if (is_new)
        g_hash_table_remove(disk.images, GSIZE_TO_POINTER(status.st_ino));
    Wrapping *wrapping = g_new(Wrapping, 1);
    *wrapping = (Wrapping){*file->pMethods, file->pMethods, image_of(path)};
    wrapping->methods.xWrite = write_file;
    wrapping->methods.xTruncate = truncate_file;
    wrapping->methods.xSync = sync_file;
    wrapping->methods.xClose = close_file;
    file->pMethods = &wrapping->methods;
    g_dataset_set_data(file, "wrapping", wrapping);
    return result;
}

Disk disk_attach(void)
{
    disk.real = sqlite3_vfs_find(NULL);
    disk.vfs = *disk.real;
    disk.vfs.zName = "test disk";
    disk.vfs.xOpen = open_file;
    disk.images = g_hash_table_new(NULL, NULL);
    disk.all_images = g_ptr_array_new_with_free_func(free_image);
    disk.bytes_written = 0;
    disk_fail(0, 0);
    disk_watch(NULL, NULL);
    return sqlite3_vfs_register(&disk.vfs, true);
}

void disk_detach(const Disk *attached)
{
    g_assert_cmpint(*attached, ==, SQLITE_OK);
    sqlite3_vfs_unregister(&disk.vfs);
    g_hash_table_unref(disk.images);
    g_ptr_array_unref(disk.all_images);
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
