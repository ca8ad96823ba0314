#include "store/bulk.h"

#include "base/files.h"
#include "io/write-behind.h"

enum { MOST_GATHERED = 1 << 20 };

struct ScuBulk {
    int fd;
    int64_t end; /* of the file itself, where the gathered bytes belong */
    GByteArray *gathered;
    ScuWriteBehind behind;
};

static bool flush(ScuBulk *bulk)
{
    if (bulk->gathered->len > 0 &&
        !scu_disk.write(bulk->fd, bulk->gathered->data, bulk->gathered->len, bulk->end))
        return false;
    scu_write_behind_note(&bulk->behind, bulk->fd, bulk->end, bulk->gathered->len);
    bulk->end += bulk->gathered->len;
    g_byte_array_set_size(bulk->gathered, 0);
    return true;
}

/* Pages come only roughly in order. A gap is filled when its page comes, here or in the file. */
static bool write_page(void *self, const void *page, size_t size, int64_t offset)
{
    ScuBulk *bulk = self;
    if (offset < bulk->end)
        return scu_disk.write(bulk->fd, page, size, offset);
    guint at = (guint)(offset - bulk->end), length = bulk->gathered->len;
    g_byte_array_set_size(bulk->gathered, MAX(length, at + size));
    if (at > length)
        memset(bulk->gathered->data + length, 0, at - length);
    memcpy(bulk->gathered->data + at, page, size);
    return bulk->gathered->len < MOST_GATHERED || flush(bulk);
}

static ssize_t read_bytes(void *self, void *bytes, size_t size, int64_t offset)
{
    ScuBulk *bulk = self;
    bool is_in_file = offset + (int64_t)size <= bulk->end || flush(bulk);
    return is_in_file ? scu_fd_read(bulk->fd, bytes, size, offset) : -1;
}

static bool truncate_file(void *self, int64_t size)
{
    ScuBulk *bulk = self;
    bulk->end = MIN(bulk->end, size);
    g_byte_array_set_size(bulk->gathered, (guint)MIN(bulk->gathered->len, size - bulk->end));
    return scu_disk.truncate(bulk->fd, bulk->end);
}

static bool sync_file(void *self)
{
    ScuBulk *bulk = self;
    return flush(bulk) && scu_disk.sync(bulk->fd);
}

static int64_t measure(void *self)
{
    const ScuBulk *bulk = self;
    return bulk->end + bulk->gathered->len;
}

ScuBulk *scu_bulk_open(const char *path)
{
    int fd = scu_fd_open(path, true);
    return fd < 0 ? NULL : g_memdup2(&(ScuBulk){fd, 0, g_byte_array_new()}, sizeof(ScuBulk));
}

void scu_bulk_close(ScuBulk *bulk)
{
    flush(bulk);
    scu_fd_close(&bulk->fd);
    g_byte_array_unref(bulk->gathered);
    scu_write_behind_clear(&bulk->behind);
    g_free(bulk);
}

ScuStorage scu_bulk_storage(ScuBulk *bulk)
{
    static const ScuStorageKind kind = {read_bytes, write_page, truncate_file, sync_file, measure};
    return (ScuStorage){&kind, bulk};
}
