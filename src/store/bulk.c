#include "store/bulk.h"

#include <glib.h>
#include <string.h>

/* SQLite's own file layer takes less than 128 KiB in one call. */
enum { MOST_GATHERED = 1 << 20, PIECE = 1 << 16 };

/* Stands in for a file's methods. */
typedef struct {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real;
    sqlite3_int64 end; /* of the file itself, where the gathered bytes belong */
    GByteArray *gathered;
} Bulk;

static Bulk *bulk_of(sqlite3_file *file)
{
    return (Bulk *)file->pMethods;
}

static int flush(sqlite3_file *file)
{
    Bulk *bulk = bulk_of(file);
    for (guint at = 0; at < bulk->gathered->len; at += PIECE) {
        int result = bulk->real->xWrite(file, bulk->gathered->data + at,
                                        (int)MIN(PIECE, bulk->gathered->len - at), bulk->end + at);
        if (result != SQLITE_OK)
            return result;
    }
    bulk->end += bulk->gathered->len;
    g_byte_array_set_size(bulk->gathered, 0);
    return SQLITE_OK;
}

/* Pages come only roughly in order. A gap is filled when its page comes, here or in the file. */
static int write_page(sqlite3_file *file, const void *page, int size, sqlite3_int64 offset)
{
    Bulk *bulk = bulk_of(file);
    if (offset < bulk->end)
        return bulk->real->xWrite(file, page, size, offset);
    guint at = (guint)(offset - bulk->end), length = bulk->gathered->len;
    g_byte_array_set_size(bulk->gathered, MAX(length, at + size));
    if (at > length)
        memset(bulk->gathered->data + length, 0, at - length);
    memcpy(bulk->gathered->data + at, page, size);
    return bulk->gathered->len >= MOST_GATHERED ? flush(file) : SQLITE_OK;
}

static int read_bytes(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    int result = offset + size > bulk_of(file)->end ? flush(file) : SQLITE_OK;
    return result == SQLITE_OK ? bulk_of(file)->real->xRead(file, bytes, size, offset) : result;
}

/* Every commit announces itself so, whether or not it then syncs. */
static int control(sqlite3_file *file, int request, void *argument)
{
    int result = request == SQLITE_FCNTL_SYNC ? flush(file) : SQLITE_OK;
    return result == SQLITE_OK ? bulk_of(file)->real->xFileControl(file, request, argument)
                               : result;
}

static int measure(sqlite3_file *file, sqlite3_int64 *size)
{
    *size = bulk_of(file)->end + bulk_of(file)->gathered->len;
    return SQLITE_OK;
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    Bulk *bulk = bulk_of(file);
    bulk->end = MIN(bulk->end, size);
    g_byte_array_set_size(bulk->gathered, (guint)MIN(bulk->gathered->len, size - bulk->end));
    return bulk->real->xTruncate(file, bulk->end);
}

static int close_file(sqlite3_file *file)
{
    g_autofree Bulk *bulk = bulk_of(file);
    g_byte_array_unref(bulk->gathered);
    file->pMethods = bulk->real;
    return bulk->real->xClose(file);
}

void scu_write_in_bulk(sqlite3 *db)
{
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    sqlite3_file_control(db, NULL, SQLITE_FCNTL_FILE_POINTER, &file);
    if (file->pMethods->xFileSize(file, &size) != SQLITE_OK)
        return;
    Bulk *bulk = g_new(Bulk, 1);
    *bulk = (Bulk){*file->pMethods, file->pMethods, size, g_byte_array_new()};
    bulk->methods.xWrite = write_page;
    bulk->methods.xRead = read_bytes;
    bulk->methods.xFileControl = control;
    bulk->methods.xFileSize = measure;
    bulk->methods.xTruncate = truncate_file;
    bulk->methods.xClose = close_file;
    file->pMethods = &bulk->methods;
}
