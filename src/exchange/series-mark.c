#include "exchange/series-mark.h"

#include "io/deflate.h"
#include "io/file.h"
#include "io/packing.h"

enum { PNG_START = 0x89, JPEG_START = 0xff, JPEG_COMMENT = 0xfffe, JPEG_END = 0xffd9 };
enum { PNG_END_SIZE = 12, JPEG_END_SIZE = 2, READ_SIZE = 1 << 18 };

static void put_png_chunk(GByteArray *bytes, const char *type, const char *text)
{
    scu_put_u32(bytes, strlen(text));
    guint start = bytes->len;
    scu_put_text(bytes, type);
    scu_put_text(bytes, text);
    scu_put_u32(bytes, scu_crc32(0, bytes->data + start, bytes->len - start));
}

/* The mark, and then whatever ends a file that starts with that byte. */
static GByteArray *marked_ending(uint8_t first_byte, uint32_t checksum)
{
    g_autofree char *mark = g_strdup_printf("Scumble series %08x", checksum);
    GByteArray *ending = g_byte_array_new();
    if (first_byte == PNG_START) {
        put_png_chunk(ending, "scMK", mark); /* private, and not for editors to copy */
        put_png_chunk(ending, "IEND", "");
    } else if (first_byte == JPEG_START) {
        scu_put_u16(ending, JPEG_COMMENT);
        scu_put_u16(ending, 2 + strlen(mark));
        scu_put_text(ending, mark);
        scu_put_u16(ending, JPEG_END);
    } else {
        scu_put_text(ending, mark);
    }
    return ending;
}

bool scu_series_mark(ScuOutput *output, const char *key, GError **error)
{
    uint8_t first;
    if (!scu_output_read_at(output, 0, &first, 1, error))
        return false;
    uint64_t end = scu_output_size(output) - (first == PNG_START    ? PNG_END_SIZE
                                              : first == JPEG_START ? JPEG_END_SIZE
                                                                    : 0);
    uint32_t checksum = scu_crc32(0, key, strlen(key));
    g_autofree uint8_t *piece = g_malloc(READ_SIZE);
    for (uint64_t at = 0; at < end; at += READ_SIZE) {
        size_t size = MIN(end - at, READ_SIZE);
        if (!scu_output_read_at(output, at, piece, size, error))
            return false;
        checksum = scu_crc32(checksum, piece, size);
    }
    g_autoptr(GByteArray) ending = marked_ending(first, checksum);
    return scu_output_write_at(output, end, ending->data, ending->len, error);
}

bool scu_series_is_marked(const char *path, const char *key)
{
    g_autoptr(GBytes) file =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : scu_file_read(path, NULL);
    ScuReader bytes = file ? scu_reader_of(file) : (ScuReader){0};
    if (bytes.left == 0)
        return false;
    g_autoptr(GByteArray) any_ending = marked_ending(*bytes.at, 0);
    if (bytes.left <= any_ending->len)
        return false;
    size_t end = bytes.left - any_ending->len;
    g_autoptr(GByteArray) ending =
        marked_ending(*bytes.at, scu_crc32(scu_crc32(0, key, strlen(key)), bytes.at, end));
    return memcmp(bytes.at + end, ending->data, ending->len) == 0;
}
