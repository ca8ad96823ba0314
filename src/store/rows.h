/* One connection to a native file, and the only code that speaks SQL. Every table has the same
 * three columns, and every row is checked as it is read. One thread at a time may use one. */
#pragma once

#include "store/schema.h"
#include "store/vfs.h"

typedef struct ScuRows ScuRows;

/* Checks the version, and that the schema is exactly ours. The VFS is borrowed, and `name` stands
 * for the file in messages. Writes go to the log, so no reader ever waits. */
ScuRows *scu_rows_connect(ScuVfs *vfs, const char *name, bool writes, GError **error);
/* Fills an empty file, which is of no use until the commit. */
ScuRows *scu_rows_create(const char *path, const char *name, GError **error);
void scu_rows_close(ScuRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuRows, scu_rows_close)

/* Within a transaction, marks an older file as one of the present version. */
bool scu_rows_raise_version(ScuRows *rows, GError **error);
const char *scu_rows_name(const ScuRows *rows);
/* SQLite's own check of every page and index. */
bool scu_rows_check_structure(ScuRows *rows, GError **error);
/* Sets an error that says the file is damaged and how, and is false. */
bool scu_rows_damaged(const ScuRows *rows, const char *how, GError **error);

/* Between these, reads see one state, and writes take effect together or not at all. A commit that
 * need not be durable may be lost, whole, with the power. */
bool scu_rows_begin(ScuRows *rows, bool durable, GError **error);
bool scu_rows_commit(ScuRows *rows, GError **error);
void scu_rows_roll_back(ScuRows *rows);
/* Whether SQLite has failed on this connection since the transaction began. */
bool scu_rows_have_failed(const ScuRows *rows);

/* The row's data is borrowed. */
typedef bool (*ScuRowVisitor)(void *context, const ScuRow *row, GError **error);

GBytes *scu_rows_get(ScuRows *rows, ScuTable table, int64_t id, GError **error);
/* Visits those from `first` to `last` in order. Where `sum` is not NULL, this and the two that
 * follow keep in it the sum of the rows' checksums. */
bool scu_rows_each(ScuRows *rows, ScuTable table, int64_t first, int64_t last, uint64_t *sum,
                   ScuRowVisitor visit, void *context, GError **error);
bool scu_rows_put(ScuRows *rows, ScuTable table, int64_t id, const void *data, size_t size,
                  uint64_t *sum, GError **error);
bool scu_rows_delete(ScuRows *rows, ScuTable table, int64_t first, int64_t last, uint64_t *sum,
                     GError **error);

/* Leaves `id` alone if the table is empty. */
bool scu_rows_last_id(ScuRows *rows, ScuTable table, int64_t *id, GError **error);

/* A blob is a packed tile. Whoever refers to one also holds its checksum, so that no other can
 * pass for it. */
typedef struct {
    int64_t id;
    uint64_t checksum;
    uint32_t size;
} ScuBlob;

/* With no id yet. Thread-safe. */
ScuBlob scu_blob_describe(GBytes *bytes);
GBytes *scu_rows_get_blob(ScuRows *rows, ScuBlob blob, GError **error);
/* Sets the id to that of a blob with the same bytes, which is added if there is none. */
bool scu_rows_share_blob(ScuRows *rows, GBytes *bytes, ScuBlob *blob, GError **error);
/* The int64_t id of every blob. */
GArray *scu_rows_list_blobs(ScuRows *rows, GError **error);

/* Within a transaction, gives some unused space back to the disk. */
bool scu_rows_shrink(ScuRows *rows, bool *more, GError **error);
/* Copies the log into the file itself, and empties it. It fails with SCU_ERROR_BUSY if another
 * connection is in the way for that long. */
bool scu_rows_merge_log(ScuRows *rows, int patience_ms, GError **error);
