/* LZO is decoded here because liblzo2 is GPL, and libavutil would load X11, OpenCL and the video
 * drivers' libraries into every run of the program. */
#include "formats/layered/procreate-chunks.h"

#include <lz4.h>
#include <string.h>

typedef struct {
    ScuReader packed;
    uint8_t *to;
    size_t size, capacity;
} Unpacker;

static bool copy_literals(Unpacker *unpacker, size_t count)
{
    const uint8_t *from = scu_read_bytes(&unpacker->packed, count);
    if (!from || count > unpacker->capacity - unpacker->size)
        return false;
    memcpy(unpacker->to + unpacker->size, from, count);
    unpacker->size += count;
    return true;
}

/* A match may overlap what it writes. What repeats then doubles with each copy. */
static bool copy_match(Unpacker *unpacker, size_t distance, size_t count)
{
    if (distance > unpacker->size || count > unpacker->capacity - unpacker->size)
        return false;
    const uint8_t *from = unpacker->to + unpacker->size - distance;
    for (; count > 0; distance *= 2) {
        size_t part = MIN(count, distance);
        memcpy(unpacker->to + unpacker->size, from, part);
        unpacker->size += part;
        count -= part;
    }
    return true;
}

/* A length in an instruction's low bits, or if those are 0, in the bytes after it. */
static size_t read_length(ScuReader *packed, unsigned instruction, unsigned mask)
{
    if (instruction & mask)
        return instruction & mask;
    size_t length = mask;
    unsigned next;
    while ((next = scu_read_u8(packed)) == 0 && !packed->failed)
        length += 255;
    return length + next;
}

size_t scu_unpack_lzo(ScuReader packed, uint8_t *to, size_t capacity)
{
    enum { FAR = 16384, MANY = 4, FIRST_LITERALS = 17 };
    Unpacker unpacker = {packed, to, 0, capacity};
    ScuReader *in = &unpacker.packed;
    size_t literals = 0; /* just copied, which decides what an instruction below 16 means */
    if (in->left > 0 && *in->at > FIRST_LITERALS)
        literals = scu_read_u8(in) - FIRST_LITERALS;
    while (copy_literals(&unpacker, literals)) {
        unsigned code = scu_read_u8(in), last = code;
        size_t count, distance;
        if (code < 16 && literals == 0) {
            literals = 3 + read_length(in, code, 15);
            continue;
        }
        if (code < 16) {
            count = literals < MANY ? 2 : 3;
            distance = (literals < MANY ? 1 : 2049) + (code >> 2) + 4 * scu_read_u8(in);
        } else if (code < 64) {
            count = 2 + read_length(in, code, code < 32 ? 7 : 31);
            last = scu_read_u8(in);
            last |= (unsigned)scu_read_u8(in) << 8;
            distance = (last >> 2) + (code >= 32 ? 1 : code & 8 ? 2 * FAR : FAR);
            if (code < 32 && distance == FAR)
                return in->failed ? 0 : unpacker.size;
        } else {
            count = 1 + (code >> 5);
            distance = 1 + (code >> 2 & 7) + 8 * scu_read_u8(in);
        }
        if (!copy_match(&unpacker, distance, count))
            break;
        literals = last & 3;
    }
    return 0;
}

static uint32_t read_little_u32(ScuReader *reader)
{
    uint32_t swapped = scu_read_u32(reader);
    return GUINT32_SWAP_LE_BE(swapped);
}

size_t scu_unpack_apple_lz4(ScuReader packed, uint8_t *to, size_t capacity)
{
    Unpacker unpacker = {packed, to, 0, MIN(capacity, INT_MAX)};
    ScuReader *in = &unpacker.packed;
    while (!scu_read_tag(in, "bv4$")) {
        if (scu_read_tag(in, "bv4-") && copy_literals(&unpacker, read_little_u32(in)))
            continue;
        if (!scu_read_tag(in, "bv41"))
            return 0;
        size_t size = read_little_u32(in);
        ScuReader block = scu_read_part(in, read_little_u32(in));
        /* A block may refer to those before it. */
        if (block.failed || block.left > INT_MAX || size > unpacker.capacity - unpacker.size ||
            LZ4_decompress_safe_usingDict((const char *)block.at, (char *)to + unpacker.size,
                                          (int)block.left, (int)size, (const char *)to,
                                          (int)unpacker.size) != (int)size)
            return 0;
        unpacker.size += size;
    }
    return unpacker.size;
}
