#include "tile/difference.h"

#include "base/error.h"
#include "tile/difference-kernels.h"
#include "tile/entropy.h"

/* Then come the bits, and zstd frames of the symbols, in which each row of the set of changed
 * pixels is XOR the one above. */
typedef struct {
    ScuDifferenceModel model;
    uint16_t count; /* of changed pixels */
    uint32_t bits_size;
} Heading;

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof(Heading) == 28);

bool scu_pixels_are_valid(const ScuPixels *pixels)
{
    return SCU_KERNELS(scu_difference_kernels)->are_valid(pixels);
}

int scu_difference_pack(GByteArray *bytes, const ScuPixels *base, const ScuPixels *pixels)
{
    enum { FRAME_ROOM = SCU_FRAME_ROOM(SCU_TILE_AREA) };
    const ScuDifferenceKernels *kernels = SCU_KERNELS(scu_difference_kernels);
    ScuDifferenceSymbols symbols;
    int count = kernels->find_changed(&symbols.changed, base, pixels);
    Heading heading = {scu_difference_fit(base, pixels, &symbols.changed, count), count};
    guint start = bytes->len;
    g_byte_array_set_size(bytes,
                          start + sizeof heading + count * SCU_MOST_BYTES_A_PIXEL + 3 * FRAME_ROOM);
    uint8_t *end = bytes->data + start + sizeof heading;
    heading.bits_size =
        kernels->pack(&(ScuDifferenceCode){heading.model, count, &symbols, end}, base, pixels);
    memcpy(bytes->data + start, &heading, sizeof heading);
    end += heading.bits_size;

    for (int y = SCU_TILE_SIDE - 1; y > 0; y--)
        symbols.changed.row[y] ^= symbols.changed.row[y - 1];
    /* A frame each, so that each has a Huffman code of its own. */
    end += scu_entropy_encode(end, FRAME_ROOM, &symbols.changed, sizeof symbols.changed);
    end += scu_entropy_encode(end, FRAME_ROOM, symbols.digits, count);
    end += scu_entropy_encode(end, FRAME_ROOM, symbols.digits + count, count);
    g_byte_array_set_size(bytes, end - bytes->data);
    return count;
}

static bool is_possible(const Heading *heading, size_t size)
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        if (heading->model.colour.channel[channel] > SCU_FIX15_ONE)
            return false;
    }
    return heading->count <= SCU_TILE_AREA && heading->bits_size <= size - sizeof(uint64_t);
}

static bool apply(const uint8_t *bytes, size_t size, ScuPixels *pixels)
{
    Heading heading;
    if (size < sizeof heading + sizeof(uint64_t))
        return false;
    memcpy(&heading, bytes, sizeof heading);
    bytes += sizeof heading;
    size -= sizeof heading;
    ScuDifferenceSymbols symbols;
    if (!is_possible(&heading, size) ||
        !scu_entropy_decode(&symbols, sizeof symbols.changed + 2 * heading.count,
                            bytes + heading.bits_size, size - heading.bits_size))
        return false;
    ScuDifferenceCode code = {heading.model, 0, &symbols, (uint8_t *)bytes, heading.bits_size};
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        symbols.changed.row[y] ^= y > 0 ? symbols.changed.row[y - 1] : 0;
        code.count += __builtin_popcountll(symbols.changed.row[y]);
    }
    return code.count == heading.count &&
           SCU_KERNELS(scu_difference_kernels)->apply(&code, pixels) == heading.bits_size;
}

bool scu_difference_apply(const void *bytes, size_t size, ScuPixels *pixels, GError **error)
{
    return apply(bytes, size, pixels) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "A piece of the paint is damaged");
}
