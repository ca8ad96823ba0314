#include "formats/layered/packbits.h"

#include <string.h>

bool scu_packbits_unpack(ScuReader packed, uint8_t *to, size_t size)
{
    while (size > 0 && packed.left > 0) {
        int header = scu_read_u8(&packed);
        if (header == 128)
            continue;
        size_t count = MIN((size_t)(header < 128 ? header + 1 : 257 - header), size);
        const uint8_t *from = scu_read_bytes(&packed, header < 128 ? count : 1);
        if (!from)
            return false;
        if (header < 128)
            memcpy(to, from, count);
        else
            memset(to, *from, count);
        to += count;
        size -= count;
    }
    return size == 0;
}

bool scu_packbits_read_rows(ScuReader *reader, uint8_t *to, size_t row_size, size_t rows)
{
    ScuReader lengths = scu_read_part(reader, (uint64_t)rows * 2);
    for (size_t row = 0; row < rows; row++) {
        ScuReader packed = scu_read_part(reader, scu_read_u16(&lengths));
        if (!scu_packbits_unpack(packed, to + row * row_size, row_size))
            return false;
    }
    return true;
}
