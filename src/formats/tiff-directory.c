#include "formats/tiff-directory.h"

enum { BIGTIFF_VERSION = 43 };

static uint64_t read_ordered(ScuReader *reader, unsigned size, bool little_endian)
{
    uint64_t value = scu_read_unsigned(reader, size);
    return little_endian ? GUINT64_SWAP_LE_BE(value) >> (64 - 8 * size) : value;
}

typedef struct {
    ScuReader value; /* failed if the tag is not there */
    bool little_endian, big;
} Entry;

/* An entry is a tag, a type, a count and a value. BigTIFF doubles the last two, and offsets. */
static Entry find_entry(ScuReader file, unsigned tag)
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
            return (Entry){entry, little_endian, big};
    }
    return (Entry){{.failed = true}};
}

int scu_tiff_tag(ScuReader file, unsigned tag)
{
    Entry entry = find_entry(file, tag);
    return entry.value.failed ? -1 : (int)read_ordered(&entry.value, 2, entry.little_endian);
}

double scu_tiff_fraction(ScuReader file, unsigned tag)
{
    Entry entry = find_entry(file, tag);
    if (entry.value.failed)
        return 0;
    /* Only BigTIFF has room for it in the entry. */
    if (entry.big)
        file = entry.value;
    else
        scu_read_bytes(&file, read_ordered(&entry.value, 4, entry.little_endian));
    double above = (double)read_ordered(&file, 4, entry.little_endian);
    double below = (double)read_ordered(&file, 4, entry.little_endian);
    return below > 0 ? above / below : 0;
}
