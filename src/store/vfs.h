/* The file layer that SQLite works through. It gives every connection one database and one log, and
 * nothing else: no paths, no file locks and no shared memory. The log's index and its locks are in
 * the heap, for the connections of this one VFS, so a read costs no system call but the read
 * itself. Thread-safe. */
#pragma once

#include <scumble/core.h>

/* Bytes that behave like a file. A call that fails leaves the reason in errno. */
typedef struct {
    ssize_t (*read)(void *self, void *bytes, size_t size, int64_t offset);
    bool (*write)(void *self, const void *bytes, size_t size, int64_t offset);
    bool (*truncate)(void *self, int64_t size);
    bool (*sync)(void *self);
    int64_t (*size)(void *self);
} ScuStorageKind;

typedef struct {
    const ScuStorageKind *kind;
    void *self;
} ScuStorage;

typedef struct ScuVfs ScuVfs;

/* With a log, SQLite always works through it, whatever mode the database's header names. Both are
 * borrowed, and the VFS must outlive its connections. */
ScuVfs *scu_vfs_new(ScuStorage database, ScuStorage log);
void scu_vfs_free(ScuVfs *vfs);

/* The name that it is registered under. */
const char *scu_vfs_name(const ScuVfs *vfs);
/* Its kind is NULL if there is none. */
ScuStorage scu_vfs_log(const ScuVfs *vfs);
