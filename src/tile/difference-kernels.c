/* Packing and applying are one walk over the changed pixels, so that they cannot disagree. Each
 * pixel depends on the one before, so a vector holds the four channels of one. */
#include "tile/difference-kernels.h"

#include "base/simd.h"

/* The other channels' three digits share a byte. The largest digit means that more bits follow. */
enum { PIVOT_RADIX = 24, OTHERS_RADIX = 6, LENGTH_BITS = 4 };

static bool are_valid(const ScuPixels *pixels)
{
    vwords invalid = {0};
    for (int i = 0; i < SCU_TILE_AREA; i += 2 * SCU_LANES) {
        vwords alpha = V_LOAD(vwords, &pixels->plane[SCU_A][i]);
        invalid |= (vwords)(alpha > (uint16_t)SCU_FIX15_ONE);
#pragma GCC unroll 3
        for (int colour = SCU_R; colour <= SCU_B; colour++)
            invalid |= (vwords)(V_LOAD(vwords, &pixels->plane[colour][i]) > alpha);
    }
    return !v_any((vint)invalid != 0);
}

static int find_changed(ScuPixelSet *changed, const ScuPixels *base, const ScuPixels *pixels)
{
    int count = 0;
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        uint64_t row = 0;
        for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES) {
            vint differs = {0};
#pragma GCC unroll 4
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                differs |= v_load_u16(&base->plane[channel][y * SCU_TILE_SIDE + x]) ^
                           v_load_u16(&pixels->plane[channel][y * SCU_TILE_SIDE + x]);
            row |= (uint64_t)v_bits(differs != 0) << x;
        }
        changed->row[y] = row;
        count += __builtin_popcountll(row);
    }
    return count;
}

/* What is known of the pixels so far. */
typedef struct {
    ScuShares shares;
    uint16_t pivot_errors[SCU_TILE_SIDE + 2]; /* folded: the latest in each column */
    ScuChannels errors[2][SCU_TILE_SIDE + 1]; /* of the others, in this row and the one above */
} Context;

/* What changes with every pixel, and stays in registers. */
typedef struct {
    bool packs;
    uint8_t *bits;
    size_t position, end; /* in bits */
    uint64_t unfinished;  /* what has been written of the last byte */
    uint8_t *digits;
    ScuChannels recent; /* four times the running mean of the others' folded errors */
} Coder;

/* Writes a value of up to 56 bits, or else reads one. */
SCU_INLINE uint64_t code_bits(Coder *coder, uint64_t value, int count)
{
    size_t position = coder->position;
    coder->position += count;
    if (!coder->packs)
        return V_LOAD(uint64_t, coder->bits + MIN(position, coder->end) / 8) >> position % 8 &
               (((uint64_t)1 << count) - 1);
    uint64_t word = coder->unfinished | value << position % 8;
    V_STORE(coder->bits + position / 8, word);
    coder->unfinished = word >> ((position % 8 + count) & ~7U);
    return value;
}

/* For the high part of an error that is at least `least`. */
SCU_INLINE int code_overflow(Coder *coder, int high, int least)
{
    int rest = coder->packs ? high - least + 1 : 1;
    int length = (int)code_bits(coder, scu_bit_length(rest) - 1, LENGTH_BITS);
    return least - 1 + (1 << length) + (int)code_bits(coder, rest & ((1 << length) - 1), length);
}

/* 0, -1, 1, -2, ... become 0, 1, 2, 3, ..., all wrapping at 16 bits. For numbers and vectors. */
#define FOLD_SIGN(error) ((((error)&0x7fff) << 1 ^ -((error) >> 15 & 1)) & 0xffff)
#define UNFOLD_SIGN(folded) ((folded) >> 1 ^ -((folded)&1))

SCU_INLINE int predict_share(const int32_t *share, const int16_t *weights)
{
    int64_t sum = 1 << (SCU_WEIGHT_SHIFT - 1);
#pragma GCC unroll 6
    for (int tap = SCU_SHARE_TAPS - 1; tap >= 0; tap--)
        sum += (int64_t)weights[tap] * share[scu_share_taps[tap]];
    return (int)CLAMP(sum >> SCU_WEIGHT_SHIFT, 0, 1 << SCU_SHARE_SHIFT);
}

/* Packing is given the value. Both give it. */
SCU_INLINE int code_pivot(Coder *coder, uint8_t *digit, uint16_t *near, int guess, int value)
{
    int shift = scu_bit_length((near[-1] + near[0] + near[1]) >> 4);
    int folded = FOLD_SIGN(value - guess);
    int low = (int)code_bits(coder, folded & ((1 << shift) - 1), shift);
    int high = coder->packs ? folded >> shift : *digit;
    if (coder->packs)
        *digit = MIN(high, PIVOT_RADIX - 1);
    if (high >= PIVOT_RADIX - 1)
        high = code_overflow(coder, high, PIVOT_RADIX - 1);
    *near = coder->packs ? folded : high << shift | low;
    return coder->packs ? value : (guess + UNFOLD_SIGN(*near)) & 0xffff;
}

SCU_INLINE ScuChannels bit_lengths(ScuChannels values)
{
    typedef float Floats __attribute__((vector_size(sizeof(ScuChannels))));
    return ((ScuChannels) __builtin_convertvector(2 * values + 1, Floats) >> 23) - 127;
}

/* What each channel's digit is worth in their byte, by the pivot. */
static const ScuChannels place_values[SCU_CHANNELS] = {
    {0, 1, 6, 36}, {1, 0, 6, 36}, {1, 6, 0, 36}, {1, 6, 36, 0}};

SCU_INLINE ScuChannels split_digits(int byte, int pivot)
{
    /* 2^16 over those, and over the next ones up, rounded up. */
    static const ScuChannels inverses[2][SCU_CHANNELS] = {{{0, 65536, 10923, 1821},
                                                           {65536, 0, 10923, 1821},
                                                           {65536, 10923, 0, 1821},
                                                           {65536, 10923, 1821, 0}},
                                                          {{0, 10923, 1821, 304},
                                                           {10923, 0, 1821, 304},
                                                           {10923, 1821, 0, 304},
                                                           {10923, 1821, 304, 0}}};
    return (byte * inverses[0][pivot] >> 16) - OTHERS_RADIX * (byte * inverses[1][pivot] >> 16);
}

/* The same for the other channels. The pivot's lane means nothing. */
SCU_INLINE ScuChannels code_others(Coder *coder, uint8_t *byte, int pivot, ScuChannels guess,
                                   ScuChannels values)
{
    ScuChannels is_other = place_values[pivot] != 0;
    ScuChannels shift = bit_lengths(coder->recent >> 3) & is_other;
    ScuChannels low_mask = (1 << shift) - 1;
    ScuChannels folded = FOLD_SIGN(values - guess) & is_other;
    ScuChannels low = folded & low_mask;
    int green = shift[SCU_R];
    int blue = green + shift[SCU_G];
    int alpha = blue + shift[SCU_B];
    uint64_t bits = code_bits(coder,
                              (uint64_t)low[SCU_R] | (uint64_t)low[SCU_G] << green |
                                  (uint64_t)low[SCU_B] << blue | (uint64_t)low[SCU_A] << alpha,
                              alpha + shift[SCU_A]);

    ScuChannels high = coder->packs ? folded >> shift : split_digits(*byte, pivot);
    ScuChannels overflows = high >= OTHERS_RADIX - 1;
    if (coder->packs) {
        ScuChannels worth =
            scu_channels_pick(overflows, (ScuChannels){0} + (OTHERS_RADIX - 1), high) *
            place_values[pivot];
        *byte = worth[SCU_R] + worth[SCU_G] + worth[SCU_B] + worth[SCU_A];
    }
    typedef uint64_t Halves __attribute__((vector_size(sizeof(ScuChannels))));
    if (((Halves)overflows)[0] | ((Halves)overflows)[1]) {
#pragma GCC unroll 4
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            if (overflows[channel])
                high[channel] = code_overflow(coder, high[channel], OTHERS_RADIX - 1) & 0xffff;
        }
    }
    if (!coder->packs) {
        low = (ScuChannels){(int)bits, (int)(bits >> green), (int)(bits >> blue),
                            (int)(bits >> alpha)};
        folded = (high << shift | (low & low_mask)) & 0xffff;
    }
    coder->recent += (folded - ((coder->recent + 3) >> 2)) & is_other;
    return coder->packs ? values : (guess + UNFOLD_SIGN(folded)) & 0xffff;
}

/* A changed pixel. A row of them goes through one short loop after another, in each of which the
 * processor can work on several at once. */
typedef struct {
    ScuChannels from, spans, values;
    int x, pivot;
} Pixel;

SCU_INLINE void code_pivots(const ScuDifferenceCode *code, Context *context, Coder *coder, int y,
                            Pixel *pixels, int count)
{
    for (int i = 0; i < count; i++) {
        Pixel *pixel = &pixels[i];
        int from = pixel->from[pixel->pivot];
        int span = pixel->spans[pixel->pivot];
        int32_t *share = scu_share_at(&context->shares, pixel->x, y);
        int guess = from + SCU_CHANGE_FOR(predict_share(share, code->model.weights), span);
        int value = code_pivot(coder, coder->digits + i, &context->pivot_errors[pixel->x + 1],
                               guess, coder->packs ? pixel->values[pixel->pivot] : 0);
        *share = scu_share_of(value - from, span);
        if (!coder->packs)
            pixel->values = (ScuChannels){0} + value;
    }
}

SCU_INLINE void code_the_rest(const ScuDifferenceCode *code, Context *context, Coder *coder, int y,
                              Pixel *pixels, int count)
{
    if (code->model.colour_varies)
        memset(context->errors[y & 1], 0, sizeof context->errors[0]);
    for (int i = 0; i < count; i++) {
        Pixel *pixel = &pixels[i];
        ScuChannels is_other = place_values[pixel->pivot] != 0;
        ScuChannels *row = &context->errors[y & 1][pixel->x + 1];
        const ScuChannels *above = &context->errors[~y & 1][pixel->x + 1];
        ScuChannels modelled =
            pixel->from +
            SCU_CHANGE_FOR(*scu_share_at(&context->shares, pixel->x, y), pixel->spans);
        ScuChannels guess = modelled;
        if (code->model.colour_varies)
            guess += (3 * (row[-1] + above[0]) - 2 * above[-1]) >> 2;
        ScuChannels values =
            code_others(coder, coder->digits + code->count + i, pixel->pivot, guess, pixel->values);
        *row = (values - modelled) & is_other;
        if (!coder->packs)
            pixel->values = scu_channels_pick(is_other, values, pixel->values);
    }
}

SCU_INLINE void put_valid(ScuPixels *pixels, int index, ScuChannels values)
{
    int alpha = MIN(values[SCU_A], SCU_FIX15_ONE);
    values = scu_channels_pick(values < alpha, values, (ScuChannels){0} + alpha);
#pragma GCC unroll 4
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        pixels->plane[channel][index] = values[channel];
}

/* Reads `packed`, or else writes to `applied`, which is the base. */
SCU_INLINE size_t code_tile(const ScuDifferenceCode *shared, bool packs, const ScuPixels *base,
                            const ScuPixels *packed, ScuPixels *applied)
{
    const ScuDifferenceCode code = *shared;
    Context context = {0};
    Coder coder = {packs, code.bits, .end = 8 * code.bits_size, .digits = code.symbols->digits};
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        Pixel pixels[SCU_TILE_SIDE];
        int count = 0;
        for (uint64_t left = code.symbols->changed.row[y]; left; left &= left - 1) {
            Pixel *pixel = &pixels[count++];
            pixel->x = __builtin_ctzll(left);
            pixel->from = scu_channels_at(base, y * SCU_TILE_SIDE + pixel->x);
            pixel->spans = scu_channels_of(code.model.colour) - pixel->from;
            pixel->pivot = scu_find_pivot(pixel->spans);
            if (packs)
                pixel->values = scu_channels_at(packed, y * SCU_TILE_SIDE + pixel->x);
        }
        code_pivots(&code, &context, &coder, y, pixels, count);
        code_the_rest(&code, &context, &coder, y, pixels, count);
        coder.digits += count;
        for (int i = 0; !packs && i < count; i++)
            put_valid(applied, y * SCU_TILE_SIDE + pixels[i].x, pixels[i].values);
    }
    return (coder.position + 7) / 8;
}

static size_t pack(const ScuDifferenceCode *code, const ScuPixels *base, const ScuPixels *pixels)
{
    return code_tile(code, true, base, pixels, NULL);
}

static size_t apply(const ScuDifferenceCode *code, ScuPixels *pixels)
{
    return code_tile(code, false, pixels, NULL, pixels);
}

const ScuDifferenceKernels SCU_FOR_TIER(scu_difference_kernels) = {are_valid, find_changed, pack,
                                                                   apply};
