#include "formats/tiff-directory.h"

enum { BIGTIFF_VERSION = 43 };

static uint64_t read_ordered(ScuReader *reader, unsigned size, bool little_endian)
{
    uint64_t value = scu_read_unsigned(reader, size);
    return little_endian ? GUINT64_SWAP_LE_BE(value) >> (64 - 8 * size) : value;
}

/* An entry is a tag, a type, a count and a value. BigTIFF doubles the last two, and offsets. */
int scu_tiff_tag(ScuReader file, unsigned tag)
{
    ScuReader directory = file;
    bool little_endian = scu_read_u16(&file) == ('I' << 8 | 'I');
    bool big = read_ordered(&file, 2, little_endian) == BIGTIFF_VERSION;
    unsigned word = big ? 8 : 4;
    scu_read_bytes(&file, big ? 4 : 0);
    scu_read_bytes(&directory, read_ordered(&file, word, little_endian));
    for (uint64_t left = read_ordered(&directory, big ? 8 : 2, little_endian); left > 0; left--) {
        ScuReader entry = scu_read_part(&directory, 4 + 2 * word);
        if (entry.failed)
            break;
        if (read_ordered(&entry, 2, little_endian) == tag && scu_read_bytes(&entry, 2 + word))
            return (int)read_ordered(&entry, 2, little_endian);
    }
    return -1;
}
