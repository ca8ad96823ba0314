#include "store/vfs.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdatomic.h>

enum { SECTOR_SIZE = 4096, EXCLUSIVE = -1 };

struct ScuVfs {
    sqlite3_vfs base;
    char name[32];
    ScuStorage database, log;
    atomic_int last_errno;

    GMutex lock;
    GPtrArray *index;              /* the regions of the log's index */
    int holders[SQLITE_SHM_NLOCK]; /* of each of its locks: how many share it, or EXCLUSIVE */
};

typedef struct {
    sqlite3_file base;
    ScuVfs *vfs;
    ScuStorage storage;
    unsigned held; /* a bit for each lock of the index */
} Handle;

static ScuStorage storage_of(sqlite3_file *file)
{
    return ((Handle *)file)->storage;
}

static int result_of(sqlite3_file *file, bool ok, int failure)
{
    if (ok)
        return SQLITE_OK;
    ((Handle *)file)->vfs->last_errno = errno;
    return errno == ENOSPC || errno == EDQUOT ? SQLITE_FULL : failure;
}

static int read_file(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    ScuStorage storage = storage_of(file);
    ssize_t count = storage.kind->read(storage.self, bytes, size, offset);
    if (count < 0 || count == size)
        return result_of(file, count == size, SQLITE_IOERR_READ);
    memset((char *)bytes + count, 0, size - count);
    return SQLITE_IOERR_SHORT_READ;
}

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    ScuStorage storage = storage_of(file);
    return result_of(file, storage.kind->write(storage.self, bytes, size, offset),
                     SQLITE_IOERR_WRITE);
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    ScuStorage storage = storage_of(file);
    return result_of(file, storage.kind->truncate(storage.self, size), SQLITE_IOERR_TRUNCATE);
}

static int sync_file(sqlite3_file *file, G_GNUC_UNUSED int flags)
{
    ScuStorage storage = storage_of(file);
    return result_of(file, storage.kind->sync(storage.self), SQLITE_IOERR_FSYNC);
}

static int measure_file(sqlite3_file *file, sqlite3_int64 *size)
{
    ScuStorage storage = storage_of(file);
    *size = storage.kind->size(storage.self);
    return SQLITE_OK;
}

static int close_file(G_GNUC_UNUSED sqlite3_file *file)
{
    return SQLITE_OK;
}

/* The storage keeps other programs out by itself. */
static int grant_lock(G_GNUC_UNUSED sqlite3_file *file, G_GNUC_UNUSED int level)
{
    return SQLITE_OK;
}

static int check_reserved(G_GNUC_UNUSED sqlite3_file *file, int *is_reserved)
{
    *is_reserved = false;
    return SQLITE_OK;
}

static int control_file(G_GNUC_UNUSED sqlite3_file *file, G_GNUC_UNUSED int request,
                        G_GNUC_UNUSED void *argument)
{
    return SQLITE_NOTFOUND;
}

static int sector_size(G_GNUC_UNUSED sqlite3_file *file)
{
    return SECTOR_SIZE;
}

static int device_traits(G_GNUC_UNUSED sqlite3_file *file)
{
    return SQLITE_IOCAP_POWERSAFE_OVERWRITE;
}

/* The log's index */

static int map_index(sqlite3_file *file, int region, int size, int extend, volatile void **memory)
{
    ScuVfs *vfs = ((Handle *)file)->vfs;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&vfs->lock);
    while (extend && (int)vfs->index->len <= region)
        g_ptr_array_add(vfs->index, g_malloc0(size));
    *memory = region < (int)vfs->index->len ? vfs->index->pdata[region] : NULL;
    return SQLITE_OK;
}

static int lock_index(sqlite3_file *file, int first, int count, int flags)
{
    Handle *handle = (Handle *)file;
    int *holders = handle->vfs->holders;
    bool takes = flags & SQLITE_SHM_LOCK;
    bool exclusive = flags & SQLITE_SHM_EXCLUSIVE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&handle->vfs->lock);
    for (int i = first; takes && i < first + count; i++) {
        if (exclusive ? holders[i] != 0 : holders[i] == EXCLUSIVE)
            return SQLITE_BUSY;
    }
    for (int i = first; i < first + count; i++) {
        if (takes == (bool)(handle->held & 1U << i))
            continue;
        handle->held ^= 1U << i;
        if (takes)
            holders[i] = exclusive ? EXCLUSIVE : holders[i] + 1;
        else
            holders[i] = holders[i] == EXCLUSIVE ? 0 : holders[i] - 1;
    }
    return SQLITE_OK;
}

static void order_index(G_GNUC_UNUSED sqlite3_file *file)
{
    atomic_thread_fence(memory_order_seq_cst);
}

/* The index itself stays for later connections, which thus see the log as the first one did. */
static int unmap_index(sqlite3_file *file, G_GNUC_UNUSED int remove)
{
    return lock_index(file, 0, SQLITE_SHM_NLOCK, SQLITE_SHM_UNLOCK);
}

/* The VFS */

static int open_file(sqlite3_vfs *base, G_GNUC_UNUSED const char *name, sqlite3_file *file,
                     int flags, int *granted_flags)
{
    static const sqlite3_io_methods methods = {
        .iVersion = 2,
        .xClose = close_file,
        .xRead = read_file,
        .xWrite = write_file,
        .xTruncate = truncate_file,
        .xSync = sync_file,
        .xFileSize = measure_file,
        .xLock = grant_lock,
        .xUnlock = grant_lock,
        .xCheckReservedLock = check_reserved,
        .xFileControl = control_file,
        .xSectorSize = sector_size,
        .xDeviceCharacteristics = device_traits,
        .xShmMap = map_index,
        .xShmLock = lock_index,
        .xShmBarrier = order_index,
        .xShmUnmap = unmap_index,
    };
    ScuVfs *vfs = (ScuVfs *)base;
    ScuStorage storage = flags & SQLITE_OPEN_MAIN_DB ? vfs->database
                         : flags & SQLITE_OPEN_WAL   ? vfs->log
                                                     : (ScuStorage){0};
    *(Handle *)file = (Handle){{storage.kind ? &methods : NULL}, vfs, storage};
    if (granted_flags)
        *granted_flags = flags;
    return storage.kind ? SQLITE_OK : SQLITE_CANTOPEN;
}

static int delete_file(G_GNUC_UNUSED sqlite3_vfs *base, G_GNUC_UNUSED const char *name,
                       G_GNUC_UNUSED int sync_folder)
{
    return SQLITE_OK;
}

static int find_file(sqlite3_vfs *base, const char *name, G_GNUC_UNUSED int flags, int *exists)
{
    *exists = ((ScuVfs *)base)->log.kind && g_str_has_suffix(name, "-wal");
    return SQLITE_OK;
}

static int complete_name(G_GNUC_UNUSED sqlite3_vfs *base, const char *name, int size, char *whole)
{
    g_strlcpy(whole, name, size);
    return SQLITE_OK;
}

static int last_error(sqlite3_vfs *base, G_GNUC_UNUSED int size, G_GNUC_UNUSED char *text)
{
    return ((ScuVfs *)base)->last_errno;
}

ScuVfs *scu_vfs_new(ScuStorage database, ScuStorage log)
{
    const sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    ScuVfs *vfs = g_new(ScuVfs, 1);
    *vfs = (ScuVfs){
        .base =
            {
                .iVersion = 1,
                .szOsFile = sizeof(Handle),
                .mxPathname = sizeof vfs->name,
                .zName = vfs->name,
                .xOpen = open_file,
                .xDelete = delete_file,
                .xAccess = find_file,
                .xFullPathname = complete_name,
                .xRandomness = system->xRandomness,
                .xSleep = system->xSleep,
                .xCurrentTime = system->xCurrentTime,
                .xGetLastError = last_error,
            },
        .database = database,
        .log = log,
        .index = g_ptr_array_new_with_free_func(g_free),
    };
    g_snprintf(vfs->name, sizeof vfs->name, "scumble-%p", (void *)vfs);
    g_mutex_init(&vfs->lock);
    sqlite3_vfs_register(&vfs->base, false);
    return vfs;
}

void scu_vfs_free(ScuVfs *vfs)
{
    sqlite3_vfs_unregister(&vfs->base);
    g_ptr_array_unref(vfs->index);
    g_mutex_clear(&vfs->lock);
    g_free(vfs);
}

const char *scu_vfs_name(const ScuVfs *vfs)
{
    return vfs->name;
}

ScuStorage scu_vfs_log(const ScuVfs *vfs)
{
    return vfs->log;
}
