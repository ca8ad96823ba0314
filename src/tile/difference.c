/* Packing and applying are one walk over the changed pixels, so that they cannot disagree. Each
 * error of prediction is cut in two: low bits, as many as its neighbours suggest are noise, which
 * are stored as they are, and a small digit, which zstd codes. */
#include "tile/difference.h"

#include "base/error.h"
#include "tile/difference-model.h"
#include "tile/entropy.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The three other channels' digits share a byte. The largest digit means that more bits follow. */
enum { PIVOT_RADIX = 24, OTHERS_RADIX = 6, LENGTH_BITS = 4, MOST_BITS_AN_ERROR = 36 };

/* Then come the loose bits, and zstd frames of the Symbols. */
typedef struct {
    ScuDifferenceModel model;
    uint16_t count; /* of changed pixels */
    uint32_t bits_size;
} Heading;

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof(Heading) == 28);

typedef struct {
    ScuPixelSet changed;               /* in the file, each row XOR the one above */
    uint8_t digits[2 * SCU_TILE_AREA]; /* the pivots', and straight after them the others' */
} Symbols;

/* Eight bytes may be touched from any position up to the end. */
typedef struct {
    uint8_t *bytes;
    size_t position, end; /* in bits */
    uint64_t unfinished;  /* what has been written of the last byte */
} Bits;

/* What is known of the pixels so far. */
typedef struct {
    ScuShares shares;
    uint16_t pivot_errors[SCU_TILE_SIDE + 2];           /* folded: the latest in each column */
    int16_t errors[2][SCU_TILE_SIDE + 1][SCU_CHANNELS]; /* of this row and the one above */
    uint32_t recent[SCU_CHANNELS]; /* four times the running mean of the folded errors */
} Context;

/* Writes the low bits of a value, or else reads as many. */
ALWAYS_INLINE unsigned code_bits(Bits *bits, bool packs, unsigned value, int count)
{
    unsigned mask = (1U << count) - 1;
    uint8_t *at = bits->bytes + (packs ? bits->position : MIN(bits->position, bits->end)) / 8;
    unsigned offset = bits->position % 8;
    uint64_t word;
    bits->position += count;
    if (!packs) {
        memcpy(&word, at, sizeof word);
        return word >> offset & mask;
    }
    word = bits->unfinished | (uint64_t)(value & mask) << offset;
    memcpy(at, &word, sizeof word);
    bits->unfinished = word >> ((offset + count) & ~7U);
    return value & mask;
}

/* Packing sets the digit, and applying is given it. Both give the folded error. */
ALWAYS_INLINE uint16_t code_error(Bits *bits, bool packs, unsigned *digit, unsigned radix,
                                  int shift, int16_t error)
{
    unsigned folded = (uint16_t)(2 * error ^ error >> 15);
    unsigned low = code_bits(bits, packs, folded, shift);
    if (packs)
        *digit = MIN(folded >> shift, radix - 1);
    unsigned high = *digit;
    if (high >= radix - 1) {
        unsigned rest = packs ? (folded >> shift) - (radix - 2) : 1;
        int length = (int)code_bits(bits, packs, scu_bit_length(rest) - 1, LENGTH_BITS);
        high = radix - 2 + (1U << length | code_bits(bits, packs, rest, length));
    }
    return packs ? folded : high << shift | low;
}

/* 0, 1, 2, 3, ... stand for 0, -1, 1, -2, ... */
ALWAYS_INLINE int unfold_sign(uint16_t folded)
{
    return (folded >> 1) ^ -(folded & 1);
}

ALWAYS_INLINE int predict_share(const int32_t *share, const int16_t *weights)
{
    int64_t sum = 1 << (SCU_WEIGHT_SHIFT - 1);
#pragma GCC unroll 6
    for (int tap = 0; tap < SCU_SHARE_TAPS; tap++)
        sum += (int64_t)weights[tap] * share[scu_share_taps[tap]];
    return (int)CLAMP(sum >> SCU_WEIGHT_SHIFT, 0, 1 << SCU_SHARE_SHIFT);
}

/* Packing reads `values`, and applying sets them. */
ALWAYS_INLINE void code_pixel(const Heading *heading, Context *context, Bits *bits, bool packs,
                              uint8_t *digits, const ScuPixels *base, int x, int y,
                              uint16_t values[SCU_CHANNELS])
{
    const ScuDifferenceModel *model = &heading->model;
    int index = y * SCU_TILE_SIDE + x;
    int spans[SCU_CHANNELS];
    int pivot = scu_find_pivot(spans, model->colour, base, index);
    int32_t *share = scu_share_at(&context->shares, x, y);
    uint16_t *near = &context->pivot_errors[x + 1];

    int from = base->plane[pivot][index];
    int guess = from + scu_change_for(predict_share(share, model->weights), spans[pivot]);
    unsigned digit = packs ? 0 : digits[0];
    *near = code_error(bits, packs, &digit, PIVOT_RADIX,
                       scu_bit_length((near[-1] + near[0] + near[1]) >> 4),
                       (int16_t)(values[pivot] - guess));
    if (packs)
        digits[0] = digit;
    else
        values[pivot] = guess + unfold_sign(*near);
    *share = scu_share_of(values[pivot] - from, spans[pivot]);

    int16_t(*row)[SCU_CHANNELS] = &context->errors[y & 1][x + 1];
    int16_t(*above)[SCU_CHANNELS] = &context->errors[~y & 1][x + 1];
    unsigned others = packs ? 0 : digits[heading->count];
    unsigned place = 1;
#pragma GCC unroll 3
    for (int i = 0; i < SCU_CHANNELS - 1; i++, place *= OTHERS_RADIX) {
        int channel = i + (i >= pivot);
        int modelled = base->plane[channel][index] + scu_change_for(*share, spans[channel]);
        guess = modelled;
        if (model->colour_varies)
            guess += (3 * (row[-1][channel] + above[0][channel]) - 2 * above[-1][channel]) >> 2;
        uint32_t *recent = &context->recent[channel];
        digit = others / place % OTHERS_RADIX;
        uint16_t folded =
            code_error(bits, packs, &digit, OTHERS_RADIX, scu_bit_length(*recent >> 3),
                       (int16_t)(values[channel] - guess));
        if (packs)
            others += digit * place;
        else
            values[channel] = guess + unfold_sign(folded);
        *recent += folded - (*recent + 3) / 4;
        row[0][channel] = (int16_t)(values[channel] - modelled);
    }
    if (packs)
        digits[heading->count] = others;
}

ALWAYS_INLINE void put_valid(ScuPixels *pixels, int index, const uint16_t values[SCU_CHANNELS])
{
    uint16_t alpha = MIN(values[SCU_A], SCU_FIX15_ONE);
#pragma GCC unroll 4
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        pixels->plane[channel][index] = MIN(values[channel], alpha);
}

/* Reads `packed`, or else writes to `applied`, which is the base. Gives the size of the bits. */
ALWAYS_INLINE size_t code_tile(Heading heading, Symbols *symbols, Bits bits, bool packs,
                               const ScuPixels *base, const ScuPixels *packed, ScuPixels *applied)
{
    Context context = {0};
    uint8_t *digits = symbols->digits;
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        if (heading.model.colour_varies)
            memset(context.errors[y & 1], 0, sizeof context.errors[0]);
        for (uint64_t left = symbols->changed.row[y]; left; left &= left - 1) {
            int x = __builtin_ctzll(left);
            ScuPixel pixel = packs ? scu_pixels_get(packed, y * SCU_TILE_SIDE + x) : (ScuPixel){0};
            code_pixel(&heading, &context, &bits, packs, digits++, base, x, y, pixel.channel);
            if (!packs)
                put_valid(applied, y * SCU_TILE_SIDE + x, pixel.channel);
        }
    }
    return (bits.position + 7) / 8;
}

static int find_changed(uint64_t *changed, const ScuPixels *base, const ScuPixels *pixels)
{
    int count = 0;
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        uint8_t differs[SCU_TILE_SIDE];
#pragma omp simd
        for (int x = 0; x < SCU_TILE_SIDE; x++) {
            int i = y * SCU_TILE_SIDE + x;
            differs[x] = ((base->plane[0][i] ^ pixels->plane[0][i]) |
                          (base->plane[1][i] ^ pixels->plane[1][i]) |
                          (base->plane[2][i] ^ pixels->plane[2][i]) |
                          (base->plane[3][i] ^ pixels->plane[3][i])) != 0;
        }
        changed[y] = 0;
        for (int x = 0; x < SCU_TILE_SIDE; x += 8) {
            uint64_t eight;
            memcpy(&eight, differs + x, sizeof eight);
            /* The product gathers the lowest bit of each byte in the highest byte. */
            changed[y] |= eight * 0x0102040810204080U >> 56 << x;
        }
        count += __builtin_popcountll(changed[y]);
    }
    return count;
}

bool scu_pixels_are_valid(const ScuPixels *pixels)
{
    uint16_t invalid = 0;
#pragma omp simd reduction(| : invalid)
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        uint16_t alpha = pixels->plane[SCU_A][i];
        invalid |= (alpha > SCU_FIX15_ONE) | (pixels->plane[SCU_R][i] > alpha) |
                   (pixels->plane[SCU_G][i] > alpha) | (pixels->plane[SCU_B][i] > alpha);
    }
    return !invalid;
}

int scu_difference_pack(GByteArray *bytes, const ScuPixels *base, const ScuPixels *pixels)
{
    enum { FRAME_ROOM = SCU_FRAME_ROOM(SCU_TILE_AREA) };
    Symbols symbols;
    int count = find_changed(symbols.changed.row, base, pixels);
    Heading heading = {scu_difference_fit(base, pixels, &symbols.changed, count), count};
    guint start = bytes->len;
    g_byte_array_set_size(bytes, start + sizeof heading + 3 * FRAME_ROOM +
                                     count * SCU_CHANNELS * MOST_BITS_AN_ERROR / 8);
    uint8_t *end = bytes->data + start + sizeof heading;
    heading.bits_size = code_tile(heading, &symbols, (Bits){end}, true, base, pixels, NULL);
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

static bool apply(const uint8_t *bytes, size_t size, ScuPixels *pixels)
{
    Heading heading;
    if (size < sizeof heading + sizeof(uint64_t))
        return false;
    memcpy(&heading, bytes, sizeof heading);
    bytes += sizeof heading;
    size -= sizeof heading;
    Symbols symbols;
    if (heading.count > SCU_TILE_AREA || heading.bits_size > size - sizeof(uint64_t) ||
        !scu_entropy_decode(&symbols, sizeof symbols.changed + 2 * heading.count,
                            bytes + heading.bits_size, size - heading.bits_size))
        return false;
    int count = 0;
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        symbols.changed.row[y] ^= y > 0 ? symbols.changed.row[y - 1] : 0;
        count += __builtin_popcountll(symbols.changed.row[y]);
    }
    Bits bits = {(uint8_t *)bytes, .end = 8 * (size_t)heading.bits_size};
    return count == heading.count &&
           code_tile(heading, &symbols, bits, false, pixels, NULL, pixels) == heading.bits_size;
}

bool scu_difference_apply(const void *bytes, size_t size, ScuPixels *pixels, GError **error)
{
    return apply(bytes, size, pixels) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "A piece of the paint is damaged");
}
