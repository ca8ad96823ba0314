/* The layout is that of https://www.sqlite.org/fileformat.html, with our one page size. */
#include "store/carve.h"

#include "base/progress.h"
#include "io/reader.h"

enum {
    TABLE_LEAF = 13,
    LEAF_HEADER_SIZE = 8,
    LINK_SIZE = 4,
    /* A row up to this long lies wholly on its leaf. A longer one has at least the least there. */
    MOST_LOCAL = SCU_PAGE_SIZE - 35,
    LEAST_LOCAL = (SCU_PAGE_SIZE - 12) * 32 / 255 - 23,

    /* A pointer map tells what each of the pages that follow it is used for. */
    MAP_ENTRY_SIZE = 5,
    MAP_SPAN = SCU_PAGE_SIZE / MAP_ENTRY_SIZE + 1,
    FIRST_MAP = 2,
    MAP_SAYS_FREE = 2,
    LOCK_PAGE = (1 << 30) / SCU_PAGE_SIZE + 1, /* never used, and a map steps aside for it */
};

typedef struct {
    const uint8_t *bytes;
    size_t page_count;
    /* Each byte is part of one row at most, so a file that yields more is going in circles. */
    size_t allowance;
    GByteArray *payload;
} Pages;

/* They count from 1. NULL if there is none such. */
static const uint8_t *page_at(const Pages *pages, size_t number)
{
    bool exists = number >= 1 && number <= pages->page_count;
    return exists ? pages->bytes + (number - 1) * SCU_PAGE_SIZE : NULL;
}

/* A free page may still hold rows that have since been changed or deleted. */
static bool is_free(const Pages *pages, size_t number)
{
    size_t map = (number - FIRST_MAP) / MAP_SPAN * MAP_SPAN + FIRST_MAP;
    map += map == LOCK_PAGE;
    return number > map &&
           page_at(pages, map)[(number - map - 1) * MAP_ENTRY_SIZE] == MAP_SAYS_FREE;
}

static uint64_t read_varint(ScuReader *reader)
{
    uint64_t value = 0;
    for (int i = 0; i < 8; i++) {
        uint8_t byte = scu_read_u8(reader);
        value = value << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return value;
    }
    return value << 8 | scu_read_u8(reader);
}

/* From the rest of a cell and its chain of overflow pages. */
static bool gather_payload(Pages *pages, ScuReader *cell, uint64_t size)
{
    size_t local = LEAST_LOCAL + (size - LEAST_LOCAL) % (SCU_PAGE_SIZE - LINK_SIZE);
    local = size <= MOST_LOCAL ? size : local <= MOST_LOCAL ? local : LEAST_LOCAL;
    const uint8_t *piece = size <= SCU_LONGEST_ROW ? scu_read_bytes(cell, local) : NULL;
    g_byte_array_set_size(pages->payload, 0);
    for (size_t length = local; piece && length <= pages->allowance;) {
        pages->allowance -= length;
        g_byte_array_append(pages->payload, piece, length);
        if (pages->payload->len == size)
            return true;
        const uint8_t *next = page_at(pages, scu_read_u32(cell));
        *cell = (ScuReader){next, next ? LINK_SIZE : 0};
        piece = next ? next + LINK_SIZE : NULL;
        length = MIN(size - pages->payload->len, SCU_PAGE_SIZE - LINK_SIZE);
    }
    return false;
}

/* A record is its header's length, the types of the id (none), checksum and data, and the values.
 */
static bool read_record(const GByteArray *payload, ScuRow *row)
{
    static const int integer_sizes[] = {0, 1, 2, 3, 4, 6, 8};
    ScuReader record = {payload->data, payload->len};
    uint64_t header_size = read_varint(&record);
    uint64_t id_type = read_varint(&record);
    uint64_t checksum_type = read_varint(&record);
    if (id_type != 0 || checksum_type >= G_N_ELEMENTS(integer_sizes) ||
        header_size + integer_sizes[checksum_type] >= payload->len || header_size >= payload->len)
        return false;
    const uint8_t *value = payload->data + header_size;
    row->checksum = value[0] < 0x80 ? 0 : UINT64_MAX;
    for (int i = 0; i < integer_sizes[checksum_type]; i++)
        row->checksum = row->checksum << 8 | *value++;
    row->data = value;
    row->size = payload->data + payload->len - value;
    return true;
}

static bool carve_leaf(Pages *pages, const uint8_t *page, ScuRows *into, GError **error)
{
    ScuReader offsets = {page + LEAF_HEADER_SIZE, SCU_PAGE_SIZE - LEAF_HEADER_SIZE};
    for (int left = page[3] << 8 | page[4]; left > 0 && offsets.left > 0; left--) {
        size_t offset = scu_read_u16(&offsets) % SCU_PAGE_SIZE;
        ScuReader cell = {page + offset, SCU_PAGE_SIZE - offset};
        uint64_t size = read_varint(&cell);
        ScuRow row = {(int64_t)read_varint(&cell)};
        if (!gather_payload(pages, &cell, size) || !read_record(pages->payload, &row))
            continue;
        ScuTable table = scu_row_table(&row);
        if (table < SCU_TABLE_COUNT &&
            !scu_rows_put(into, table, row.id, row.data, row.size, NULL, error))
            return false;
    }
    return true;
}

bool scu_carve(GBytes *file, ScuRows *into, ScuProgress *progress, GError **error)
{
    g_autoptr(GByteArray) payload = g_byte_array_new();
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    Pages pages = {bytes, size / SCU_PAGE_SIZE, 2 * size, payload};
    for (size_t number = FIRST_MAP + 1; number <= pages.page_count; number++) {
        const uint8_t *page = page_at(&pages, number);
        if (page[0] == TABLE_LEAF && !is_free(&pages, number) &&
            !(carve_leaf(&pages, page, into, error) &&
              scu_progress_report(progress, (double)number / pages.page_count, error)))
            return false;
    }
    return true;
}
