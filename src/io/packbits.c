#include "io/packbits.h"

#include <string.h>

enum { LONGEST_PACKET = 128, NO_PACKET = 128, LOOK_AHEAD = 4096 };

bool scu_packbits_unpack(ScuReader packed, uint8_t *to, size_t size)
{
    /* Away from the ends, each packet is copied as if it were the longest: a fixed size needs no
     * branches, and the next packet overwrites the excess. */
    while (size >= LONGEST_PACKET && packed.left > LONGEST_PACKET && *packed.at != NO_PACKET) {
        /* Each packet's place depends on the one before, which the processor cannot see past. */
        __builtin_prefetch((const void *)((uintptr_t)packed.at + LOOK_AHEAD));
        __builtin_prefetch((const void *)((uintptr_t)packed.at + LOOK_AHEAD + 64));
        size_t header = *packed.at, count, used;
        if (header < NO_PACKET) {
            memcpy(to, packed.at + 1, LONGEST_PACKET);
            count = header + 1;
            used = 1 + count;
        } else {
            uint64_t repeated = packed.at[1] * UINT64_C(0x0101010101010101);
            for (size_t i = 0; i < LONGEST_PACKET; i += sizeof repeated)
                memcpy(to + i, &repeated, sizeof repeated);
            count = 257 - header;
            used = 2;
        }
        packed.at += used;
        packed.left -= used;
        to += count;
        size -= count;
    }
    while (size > 0 && packed.left > 0) {
        int header = scu_read_u8(&packed);
        if (header == NO_PACKET)
            continue;
        size_t count = MIN((size_t)(header < NO_PACKET ? header + 1 : 257 - header), size);
        const uint8_t *from = scu_read_bytes(&packed, header < NO_PACKET ? count : 1);
        if (!from)
            return false;
        if (header < NO_PACKET)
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
