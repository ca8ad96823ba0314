#include "store/rows.h"

#include "base/error.h"
#include "store/bulk.h"

#include <errno.h>
#include <sqlite3.h>

enum { PATIENCE_MS = 5000 };

typedef enum { SELECT, INSERT, DELETE, FIND, LIST, QUERY_COUNT } Query;
static const char *const queries[QUERY_COUNT] = {
    "SELECT id, checksum, data FROM %s WHERE id BETWEEN ?1 AND ?2 ORDER BY id",
    "INSERT INTO %s VALUES (?1, ?2, ?3)",
    "DELETE FROM %s WHERE id BETWEEN ?1 AND ?2 RETURNING checksum",
    "SELECT id FROM %s WHERE checksum = ?2 AND data = ?3",
    "SELECT id FROM %s INDEXED BY blobs_by_checksum ORDER BY checksum",
};

struct ScuRows {
    sqlite3 *db;
    char *name;
    bool writes;
    bool failed;
    ScuVfs *vfs;
    ScuBulk *bulk;          /* of a file that is being made, whose VFS is this connection's own */
    bool log_has_proof;     /* of which file it belongs to */
    int64_t committed_size; /* of the log when the open transaction began, or -1 */
    sqlite3_stmt *statements[SCU_TABLE_COUNT][QUERY_COUNT];
};

/* A kept statement, which is reset when it goes out of scope. */
typedef sqlite3_stmt Running;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Running, sqlite3_reset)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

bool scu_rows_damaged(const ScuRows *rows, const char *how, GError **error)
{
    return scu_fail(error, SCU_ERROR_DAMAGED, "\"%s\" is damaged: %s", rows->name, _(how));
}

static bool not_ours(const ScuRows *rows, GError **error)
{
    return scu_fail(error, SCU_ERROR_DAMAGED, "\"%s\" is damaged, or is not a Scumble painting",
                    rows->name);
}

static bool fail(ScuRows *rows, GError **error)
{
    rows->failed = true;
    const char *reason = sqlite3_errmsg(rows->db);
    int code = sqlite3_errcode(rows->db) & 0xff;
    switch (code) {
    case SQLITE_NOTADB:
        return not_ours(rows, error);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:
    case SQLITE_TOOBIG:
    case SQLITE_CONSTRAINT:
        return scu_rows_damaged(rows, "its structure is broken", error);
    case SQLITE_BUSY:
        return scu_fail(error, SCU_ERROR_BUSY, "\"%s\" is in use by another program", rows->name);
    case SQLITE_FULL:
        reason = _("the disk is full");
        break;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        if (sqlite3_system_errno(rows->db) != 0)
            reason = g_strerror(sqlite3_system_errno(rows->db));
        break;
    default:
        break;
    }
    return rows->writes
               ? scu_fail(error, SCU_ERROR_IO, "Could not write \"%s\": %s", rows->name, reason)
               : scu_fail(error, SCU_ERROR_IO, "Could not read \"%s\": %s", rows->name, reason);
}

static bool run(ScuRows *rows, const char *sql, GError **error)
{
    return sqlite3_exec(rows->db, sql, NULL, NULL, NULL) == SQLITE_OK || fail(rows, error);
}

/* A statement that has stepped to its first row. */
static sqlite3_stmt *ask(ScuRows *rows, const char *sql, GError **error)
{
    g_autoptr(sqlite3_stmt) statement = NULL;
    if (sqlite3_prepare_v2(rows->db, sql, -1, &statement, NULL) == SQLITE_OK &&
        sqlite3_step(statement) == SQLITE_ROW)
        return g_steal_pointer(&statement);
    fail(rows, error);
    return NULL;
}

static bool ask_number(ScuRows *rows, const char *sql, int64_t *number, GError **error)
{
    g_autoptr(sqlite3_stmt) statement = ask(rows, sql, error);
    *number = statement ? sqlite3_column_int64(statement, 0) : 0;
    return statement;
}

static bool create_schema(ScuRows *rows, GError **error)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql,
                    "PRAGMA page_size = %d; PRAGMA journal_mode = MEMORY;"
                    "PRAGMA synchronous = OFF; PRAGMA auto_vacuum = INCREMENTAL; BEGIN;"
                    "PRAGMA application_id = %d; PRAGMA user_version = %d;",
                    SCU_PAGE_SIZE, SCU_APPLICATION_ID, SCU_FILE_VERSION);
    g_autofree char *schema = scu_schema_sql();
    g_string_append_printf(sql, "%s; COMMIT", schema);
    return run(rows, sql->str, error);
}

static void distrust(sqlite3 *db)
{
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, true, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, false, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_TRIGGER, false, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, false, NULL);
    sqlite3_drop_modules(db, NULL);
    sqlite3_limit(db, SQLITE_LIMIT_LENGTH, SCU_LONGEST_ROW);
    sqlite3_limit(db, SQLITE_LIMIT_SQL_LENGTH, 4096);
    sqlite3_limit(db, SQLITE_LIMIT_EXPR_DEPTH, 16);
}

static bool open_connection(ScuRows *rows, GError **error)
{
    int access = rows->writes ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    if (sqlite3_open_v2("painting", &rows->db, access | SQLITE_OPEN_NOMUTEX,
                        scu_vfs_name(rows->vfs)) != SQLITE_OK)
        return fail(rows, error);
    distrust(rows->db);
    sqlite3_busy_timeout(rows->db, PATIENCE_MS);
    /* Only scu_rows_merge_log() merges. */
    sqlite3_wal_autocheckpoint(rows->db, 0);
    sqlite3_db_config(rows->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true, NULL);
    return run(rows, "PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY", error) &&
           (!rows->writes || run(rows, "PRAGMA secure_delete = FAST", error));
}

void scu_rows_close(ScuRows *rows)
{
    for (int table = 0; table < SCU_TABLE_COUNT; table++) {
        for (int query = 0; query < QUERY_COUNT; query++)
            sqlite3_finalize(rows->statements[table][query]);
    }
    sqlite3_close(rows->db);
    if (rows->bulk) {
        scu_vfs_free(rows->vfs);
        scu_bulk_close(rows->bulk);
    }
    g_free(rows->name);
    g_free(rows);
}

static bool check_schema(ScuRows *rows, GError **error)
{
    int64_t application, version, page_size;
    if (!ask_number(rows, "PRAGMA application_id", &application, error) ||
        !ask_number(rows, "PRAGMA user_version", &version, error) ||
        !ask_number(rows, "PRAGMA page_size", &page_size, error))
        return false;
    if (application != SCU_APPLICATION_ID || version < 1)
        return not_ours(rows, error);
    if (version > SCU_FILE_VERSION)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "\"%s\" needs a newer Scumble: it has format version %d, and this one "
                        "reads up to %d",
                        rows->name, (int)version, SCU_FILE_VERSION);
    if (page_size != SCU_PAGE_SIZE)
        return not_ours(rows, error);

    g_autoptr(sqlite3_stmt) found =
        ask(rows, "SELECT sql FROM sqlite_schema ORDER BY rowid", error);
    if (!found)
        return false;
    enum { MOST_STATEMENTS = 256 };
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    int result = SQLITE_ROW;
    for (; result == SQLITE_ROW && statements->len < MOST_STATEMENTS; result = sqlite3_step(found))
        g_ptr_array_add(statements, g_strdup((const char *)sqlite3_column_text(found, 0)));
    return (result == SQLITE_DONE && scu_schema_matches(statements)) ||
           scu_rows_damaged(rows, "its tables are not those of a painting", error);
}

static ScuRows *rows_new(const char *name, bool writes)
{
    ScuRows rows = {.name = g_strdup(name), .writes = writes, .committed_size = -1};
    return g_memdup2(&rows, sizeof rows);
}

ScuRows *scu_rows_connect(ScuVfs *vfs, const char *name, bool writes, GError **error)
{
    g_autoptr(ScuRows) rows = rows_new(name, writes);
    rows->vfs = vfs;
    return open_connection(rows, error) && check_schema(rows, error) ? g_steal_pointer(&rows)
                                                                     : NULL;
}

ScuRows *scu_rows_create(const char *path, const char *name, GError **error)
{
    g_autoptr(ScuRows) rows = rows_new(name, true);
    rows->bulk = scu_bulk_open(path);
    if (!rows->bulk) {
        scu_set_error(error, SCU_ERROR_IO, "Could not write \"%s\": %s", name, g_strerror(errno));
        return NULL;
    }
    rows->vfs = scu_vfs_new(scu_bulk_storage(rows->bulk), (ScuStorage){0});
    return open_connection(rows, error) && create_schema(rows, error) ? g_steal_pointer(&rows)
                                                                      : NULL;
}

bool scu_rows_raise_version(ScuRows *rows, GError **error)
{
    int64_t version;
    char sql[64];
    sqlite3_snprintf(sizeof sql, sql, "PRAGMA user_version = %d", SCU_FILE_VERSION);
    return ask_number(rows, "PRAGMA user_version", &version, error) &&
           (version >= SCU_FILE_VERSION || run(rows, sql, error));
}

const char *scu_rows_name(const ScuRows *rows)
{
    return rows->name;
}

bool scu_rows_check_structure(ScuRows *rows, GError **error)
{
    g_autoptr(sqlite3_stmt) verdict = ask(rows, "PRAGMA integrity_check(1)", error);
    return verdict && (g_strcmp0((const char *)sqlite3_column_text(verdict, 0), "ok") == 0 ||
                       scu_rows_damaged(rows, "its structure is broken", error));
}

static bool begin_writing(ScuRows *rows, bool durable, GError **error)
{
    ScuStorage log = scu_vfs_log(rows->vfs);
    rows->committed_size = log.kind ? log.kind->size(log.self) : -1;
    return run(rows, durable ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL",
               error) &&
           run(rows, "BEGIN IMMEDIATE", error);
}

/* Logs the header page just as it is, which proves what file the log belongs to: see log.h. SQLite
 * changes a number of the same size in place, and logs a page that was changed and changed back. */
static bool log_header_page(ScuRows *rows, GError **error)
{
    static const char flip[] = "UPDATE header SET checksum = ~checksum";
    rows->log_has_proof = begin_writing(rows, false, error) && run(rows, flip, error) &&
                          run(rows, flip, error) && scu_rows_commit(rows, error);
    return rows->log_has_proof;
}

bool scu_rows_begin(ScuRows *rows, bool durable, GError **error)
{
    rows->failed = false;
    if (!rows->writes)
        return run(rows, "BEGIN", error);
    return (rows->bulk || rows->log_has_proof || log_header_page(rows, error)) &&
           begin_writing(rows, durable, error);
}

bool scu_rows_commit(ScuRows *rows, GError **error)
{
    if (!run(rows, "COMMIT", error))
        return false;
    rows->committed_size = -1;
    return true;
}

void scu_rows_roll_back(ScuRows *rows)
{
    if (!sqlite3_get_autocommit(rows->db))
        run(rows, "ROLLBACK", NULL);
    /* What the transaction left in the log may have filled the disk, and then the commits before it
     * could never be merged. */
    ScuStorage log = scu_vfs_log(rows->vfs);
    if (rows->committed_size >= 0 && log.kind->size(log.self) > rows->committed_size)
        log.kind->truncate(log.self, rows->committed_size);
    rows->committed_size = -1;
}

bool scu_rows_have_failed(const ScuRows *rows)
{
    return rows->failed;
}

static Running *start(ScuRows *rows, ScuTable table, Query query, int64_t first, int64_t second,
                      GError **error)
{
    sqlite3_stmt **statement = &rows->statements[table][query];
    if (!*statement) {
        char sql[128];
        sqlite3_snprintf(sizeof sql, sql, queries[query], scu_table_name(table));
        if (sqlite3_prepare_v2(rows->db, sql, -1, statement, NULL) != SQLITE_OK) {
            fail(rows, error);
            return NULL;
        }
    }
    if (query != LIST) {
        sqlite3_bind_int64(*statement, 1, first);
        sqlite3_bind_int64(*statement, 2, second);
    }
    return *statement;
}

static bool read_row(sqlite3_stmt *select, ScuTable table, ScuRow *row)
{
    row->id = sqlite3_column_int64(select, 0);
    row->checksum = (uint64_t)sqlite3_column_int64(select, 1);
    row->data = sqlite3_column_blob(select, 2);
    row->size = (size_t)sqlite3_column_bytes(select, 2);
    return row->data && row->checksum == scu_row_checksum(table, row->id, row->data, row->size);
}

bool scu_rows_each(ScuRows *rows, ScuTable table, int64_t first, int64_t last, uint64_t *sum,
                   ScuRowVisitor visit, void *context, GError **error)
{
    g_autoptr(Running) select = start(rows, table, SELECT, first, last, error);
    if (!select)
        return false;
    int result;
    while ((result = sqlite3_step(select)) == SQLITE_ROW) {
        ScuRow row;
        /* Ids that must rise also end any loop in a damaged tree. */
        if (!read_row(select, table, &row) || row.id < first || row.id > last)
            return scu_rows_damaged(rows, "a part of it fails its checksum", error);
        if (sum)
            *sum += row.checksum;
        if (visit && !visit(context, &row, error))
            return false;
        if (row.id == last)
            return true;
        first = row.id + 1;
    }
    return result == SQLITE_DONE || fail(rows, error);
}

typedef struct {
    GBytes *bytes;
    uint64_t checksum;
} Found;

static bool keep_row(void *context, const ScuRow *row, G_GNUC_UNUSED GError **error)
{
    *(Found *)context = (Found){g_bytes_new(row->data, row->size), row->checksum};
    return true;
}

static Found find_row(ScuRows *rows, ScuTable table, int64_t id, GError **error)
{
    Found found = {0};
    if (scu_rows_each(rows, table, id, id, NULL, keep_row, &found, error) && !found.bytes)
        scu_rows_damaged(rows, "a part of it is missing", error);
    return found;
}

GBytes *scu_rows_get(ScuRows *rows, ScuTable table, int64_t id, GError **error)
{
    return find_row(rows, table, id, error).bytes;
}

GBytes *scu_rows_get_blob(ScuRows *rows, ScuBlob blob, GError **error)
{
    Found found = find_row(rows, SCU_TABLE_BLOBS, blob.id, error);
    if (!found.bytes || found.checksum == blob.checksum)
        return found.bytes;
    g_bytes_unref(found.bytes);
    scu_rows_damaged(rows, "a piece of its paint is not the right one", error);
    return NULL;
}

bool scu_rows_delete(ScuRows *rows, ScuTable table, int64_t first, int64_t last, uint64_t *sum,
                     GError **error)
{
    g_autoptr(Running) deletion = start(rows, table, DELETE, first, last, error);
    if (!deletion)
        return false;
    int result;
    while ((result = sqlite3_step(deletion)) == SQLITE_ROW) {
        if (sum)
            *sum -= (uint64_t)sqlite3_column_int64(deletion, 0);
    }
    return result == SQLITE_DONE || fail(rows, error);
}

bool scu_rows_put(ScuRows *rows, ScuTable table, int64_t id, const void *data, size_t size,
                  uint64_t *sum, GError **error)
{
    uint64_t checksum = scu_row_checksum(table, id, data, size);
    if (!scu_rows_delete(rows, table, id, id, sum, error))
        return false;
    g_autoptr(Running) insert = start(rows, table, INSERT, id, (int64_t)checksum, error);
    if (!insert)
        return false;
    /* As text, JSON can be read with any SQLite tool. */
    int bound = table == SCU_TABLE_HEADER || table == SCU_TABLE_RECORDS
                    ? sqlite3_bind_text64(insert, 3, data, size, SQLITE_STATIC, SQLITE_UTF8)
                    : sqlite3_bind_blob64(insert, 3, data, size, SQLITE_STATIC);
    if (sum)
        *sum += checksum;
    return (bound == SQLITE_OK && sqlite3_step(insert) == SQLITE_DONE) || fail(rows, error);
}

bool scu_rows_last_id(ScuRows *rows, ScuTable table, int64_t *id, GError **error)
{
    char sql[128];
    sqlite3_snprintf(sizeof sql, sql, "SELECT ifnull(max(id), %lld) FROM %s", (sqlite3_int64)*id,
                     scu_table_name(table));
    return ask_number(rows, sql, id, error);
}

ScuBlob scu_blob_describe(GBytes *bytes)
{
    size_t size;
    const void *data = g_bytes_get_data(bytes, &size);
    return (ScuBlob){0, scu_row_checksum(SCU_TABLE_BLOBS, 0, data, size), (uint32_t)size};
}

bool scu_rows_share_blob(ScuRows *rows, GBytes *bytes, ScuBlob *blob, GError **error)
{
    const void *data = g_bytes_get_data(bytes, NULL);
    g_autoptr(Running) find = start(rows, SCU_TABLE_BLOBS, FIND, 0, (int64_t)blob->checksum, error);
    if (!find)
        return false;
    sqlite3_bind_blob64(find, 3, data, blob->size, SQLITE_STATIC);
    int result = sqlite3_step(find);
    if (result != SQLITE_DONE) {
        blob->id = sqlite3_column_int64(find, 0);
        return result == SQLITE_ROW || fail(rows, error);
    }

    g_autoptr(Running) insert =
        start(rows, SCU_TABLE_BLOBS, INSERT, 0, (int64_t)blob->checksum, error);
    if (!insert)
        return false;
    sqlite3_bind_null(insert, 1);
    sqlite3_bind_blob64(insert, 3, data, blob->size, SQLITE_STATIC);
    if (sqlite3_step(insert) != SQLITE_DONE)
        return fail(rows, error);
    blob->id = sqlite3_last_insert_rowid(rows->db);
    return true;
}

GArray *scu_rows_list_blobs(ScuRows *rows, GError **error)
{
    int64_t pages;
    g_autoptr(Running) list = ask_number(rows, "PRAGMA page_count", &pages, error)
                                  ? start(rows, SCU_TABLE_BLOBS, LIST, 0, 0, error)
                                  : NULL;
    if (!list)
        return NULL;
    /* A loop in a damaged tree would give more than the file can hold. */
    enum { MOST_ON_A_PAGE = 1024 };
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(int64_t));
    int result;
    while ((result = sqlite3_step(list)) == SQLITE_ROW && ids->len / MOST_ON_A_PAGE <= pages)
        g_array_append_vals(ids, &(int64_t){sqlite3_column_int64(list, 0)}, 1);
    return result == SQLITE_DONE || fail(rows, error) ? g_steal_pointer(&ids) : NULL;
}

bool scu_rows_shrink(ScuRows *rows, bool *more, GError **error)
{
    int64_t before, after;
    if (!ask_number(rows, "PRAGMA freelist_count", &before, error) ||
        !run(rows, "PRAGMA incremental_vacuum(1024)", error) ||
        !ask_number(rows, "PRAGMA freelist_count", &after, error))
        return false;
    *more = after > 0 && after < before;
    return true;
}

bool scu_rows_merge_log(ScuRows *rows, int patience_ms, GError **error)
{
    /* Even after a merge that fails, the next commit may start a new log. */
    rows->log_has_proof = false;
    sqlite3_busy_timeout(rows->db, patience_ms);
    bool ok = sqlite3_wal_checkpoint_v2(rows->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) ==
                  SQLITE_OK ||
              fail(rows, error);
    sqlite3_busy_timeout(rows->db, PATIENCE_MS);
    return ok;
}
