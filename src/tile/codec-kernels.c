/* Prediction runs down the columns, so a vector never needs its neighbours. All arithmetic is on
 * 16 bits and wraps, which keeps it reversible whatever the values. */
#include "tile/codec-kernels.h"

#include "base/simd.h"

typedef int16_t vshort __attribute__((vector_size(sizeof(vwords))));

enum { WORDS = 2 * SCU_LANES, SAMPLE_SPACING = 8, SAMPLES = SCU_TILE_AREA / SAMPLE_SPACING };

/* The nearest of 256 levels: value * 255 / 32768. */
SCU_INLINE vwords to_level(vwords value)
{
    return (value - (value >> 8) + 63) >> 7;
}

/* level * 32768 / 255, rounded. */
SCU_INLINE vwords from_level(vwords level)
{
    return (level << 7) + ((level + 1) >> 1);
}

SCU_INLINE vwords min_words(vwords a, vwords b)
{
    return b ^ ((a ^ b) & (vwords)(a < b));
}

/* The even and the odd words are multiplied apart, as 32-bit lanes. */
SCU_INLINE vwords echo(vwords error, int factor)
{
    const int half = 1 << (SCU_ECHO_SHIFT - 1);
    vint even = (((vint)((vuint)error << 16) >> 16) * factor + half) >> SCU_ECHO_SHIFT;
    vint odd = (((vint)error >> 16) * factor + half) >> SCU_ECHO_SHIFT;
    return (vwords)(((vuint)even & 0xffff) | (vuint)odd << 16);
}

/* 0, -1, 1, -2, ... become 0, 1, 2, 3, ... */
SCU_INLINE vwords fold_sign(vwords error)
{
    return error << 1 ^ (vwords)((vshort)error >> 15);
}

SCU_INLINE vwords unfold_sign(vwords folded)
{
    return folded >> 1 ^ -(folded & 1);
}

/* Rounded down, for all but the highest word. */
SCU_INLINE vwords over_255(vwords value)
{
    return (value + 1 + (value >> 8)) >> 8;
}

/* level * alpha / 255, rounded, in two parts that each fit a word. */
SCU_INLINE vwords premultiply_level(vwords level, vwords alpha)
{
    vwords whole = over_255(alpha);
    return level * whole + over_255(level * (alpha - 255 * whole) + 127);
}

SCU_INLINE vwords straighten_level(vwords value, vwords alpha)
{
    vuint halves[2];
    for (int odd = 0; odd < 2; odd++) {
        vfloat share = v_to_float((vint)((vuint)value >> 16 * odd & 0xffff));
        vfloat whole = v_to_float((vint)((vuint)alpha >> 16 * odd & 0xffff));
        halves[odd] = (vuint)v_round(255 * share / v_max(whole, v_splat(1)));
    }
    return (vwords)(halves[0] | halves[1] << 16);
}

/* False, and most often at once, if the levels would not give the same pixels back. */
SCU_INLINE bool find_levels(ScuPixels *levels, const ScuPixels *pixels, ScuCoded coded)
{
    for (int i = 0; i < SCU_TILE_AREA; i += WORDS) {
        vwords alpha = V_LOAD(vwords, &pixels->plane[SCU_A][i]);
        vwords lost = {0};
#pragma GCC unroll 4
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            bool is_straight = coded == SCU_CODE_STRAIGHT_LEVELS && channel != SCU_A;
            vwords value = V_LOAD(vwords, &pixels->plane[channel][i]);
            vwords level = is_straight ? straighten_level(value, alpha) : to_level(value);
            lost |= value ^ (is_straight ? premultiply_level(level, alpha) : from_level(level));
            V_STORE(&levels->plane[channel][i], level);
        }
        if (v_any((vint)lost != 0))
            return false;
    }
    return true;
}

static void round_to_8_bits(ScuPixels *pixels)
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i += WORDS) {
            uint16_t *values = &pixels->plane[channel][i];
            V_STORE(values, from_level(to_level(V_LOAD(vwords, values))));
        }
    }
}

/* The predictor is chosen from the errors that it would make on every eighth row. */
typedef struct {
    float error[SCU_CHANNELS][SAMPLES];
} Samples;

/* Gives roughly how many bits the errors take. */
static float take_samples(Samples *samples, const ScuPixels *pixels, bool sloped)
{
    vfloat bits = v_splat(0);
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SAMPLES; i += SCU_LANES) {
            int row = i / SCU_TILE_SIDE * SAMPLE_SPACING + SAMPLE_SPACING / 2;
            const uint16_t *at = &pixels->plane[channel][row * SCU_TILE_SIDE + i % SCU_TILE_SIDE];
            vint above = v_load_u16(at - SCU_TILE_SIDE);
            vint error = v_load_u16(at) - above;
            if (sloped)
                error -= above - v_load_u16(at - 2 * SCU_TILE_SIDE);
            v_store(&samples->error[channel][i], v_to_float(error));
            vfloat exponent;
            v_split_exponent(2 * v_abs(v_to_float(error)) + 1, &exponent);
            bits += exponent;
        }
    }
    return v_sum(bits);
}

static float dot(const float *a, const float *b)
{
    vfloat sum = v_splat(0);
    for (int i = 0; i < SAMPLES; i += SCU_LANES)
        sum += v_load(a + i) * v_load(b + i);
    return v_sum(sum);
}

static ScuPredictor choose_predictor(const ScuPixels *pixels, ScuCoded coded)
{
    Samples level, sloped;
    ScuPredictor predictor = {.coded = coded,
                              .sloped = take_samples(&sloped, pixels, true) <
                                        take_samples(&level, pixels, false),
                              .source = {SCU_A, SCU_A, SCU_A}};
    const Samples *samples = predictor.sloped ? &sloped : &level;
    float energy[SCU_CHANNELS];
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        energy[channel] = dot(samples->error[channel], samples->error[channel]) + 1;

    /* By least squares, the source that explains the most. */
    for (int colour = SCU_R; colour <= SCU_B; colour++) {
        float most = 0;
        for (int source = 0; source < SCU_CHANNELS; source++) {
            if (!scu_channel_precedes(source, colour))
                continue;
            float shared = dot(samples->error[source], samples->error[colour]);
            float factor = shared / energy[source];
            if (factor * shared > most && fabsf(factor) < INT16_MAX >> SCU_ECHO_SHIFT) {
                most = factor * shared;
                predictor.source[colour] = source;
                predictor.factor[colour] = (int16_t)lrintf(factor * (1 << SCU_ECHO_SHIFT));
            }
        }
    }
    return predictor;
}

/* One vector's width of a channel, on the way down. */
typedef struct {
    vwords above, slope;
} Column;

SCU_INLINE void step_down(Column *column, vwords value, int row, const ScuPredictor *predictor)
{
    if (predictor->sloped && row > 0)
        column->slope = value - column->above;
    column->above = value;
}

SCU_INLINE void predict_row(vwords *folded, Column *columns, const ScuPixels *from, int row, int x,
                            const ScuPredictor *predictor)
{
    vwords errors[SCU_CHANNELS];
#pragma GCC unroll 4
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        vwords value = V_LOAD(vwords, &from->plane[channel][row * SCU_TILE_SIDE + x]);
        errors[channel] = value - columns[channel].above - columns[channel].slope;
        step_down(&columns[channel], value, row, predictor);
    }
    folded[SCU_A * SCU_NIBBLES] = fold_sign(errors[SCU_A]);
#pragma GCC unroll 3
    for (int colour = SCU_R; colour <= SCU_B; colour++) {
        folded[colour * SCU_NIBBLES] = fold_sign(
            errors[colour] - echo(errors[predictor->source[colour]], predictor->factor[colour]));
    }
}

SCU_INLINE void swap_bits(vwords *a, vwords *b, int shift, uint16_t mask)
{
    vwords difference = (*a >> shift ^ *b) & mask;
    *a ^= difference << shift;
    *b ^= difference;
}

/* From four rows to four nibbles, or back. */
SCU_INLINE void transpose(vwords words[SCU_NIBBLES])
{
    swap_bits(&words[0], &words[1], 4, 0x0f0f);
    swap_bits(&words[2], &words[3], 4, 0x0f0f);
    swap_bits(&words[0], &words[2], 8, 0x00ff);
    swap_bits(&words[1], &words[3], 8, 0x00ff);
}

static ScuPredictor predict(ScuSlice to[SCU_SLICES], const ScuPixels *pixels)
{
    ScuPixels levels;
    ScuCoded coded = find_levels(&levels, pixels, SCU_CODE_LEVELS) ? SCU_CODE_LEVELS
                     : find_levels(&levels, pixels, SCU_CODE_STRAIGHT_LEVELS)
                         ? SCU_CODE_STRAIGHT_LEVELS
                         : SCU_CODE_VALUES;
    const ScuPixels *from = coded == SCU_CODE_VALUES ? pixels : &levels;
    ScuPredictor predictor = choose_predictor(from, coded);
    for (int x = 0; x < SCU_TILE_SIDE; x += WORDS) {
        Column columns[SCU_CHANNELS] = {0};
        for (int band = 0; band < SCU_TILE_SIDE / SCU_NIBBLES; band++) {
            vwords folded[SCU_SLICES];
            for (int i = 0; i < SCU_NIBBLES; i++)
                predict_row(folded + i, columns, from, band * SCU_NIBBLES + i, x, &predictor);
            for (int i = 0; i < SCU_SLICES; i += SCU_NIBBLES)
                transpose(folded + i);
            for (int i = 0; i < SCU_SLICES; i++)
                V_STORE(&to[i].word[band * SCU_TILE_SIDE + x], folded[i]);
        }
    }
    return predictor;
}

/* In noise, one byte in 256 equals the one in the next column. */
static ScuSliceKind classify(const ScuSlice *slice)
{
    enum { SLICE_WORDS = G_N_ELEMENTS(slice->word), MOST_IN_NOISE = 32 };
    vwords any = {0};
    vbytes repeats = {0};
    for (int i = 0; i < SLICE_WORDS - SCU_TILE_SIDE / 2; i += WORDS) {
        any |= V_LOAD(vwords, slice->word + i);
        repeats -= (vbytes)(V_LOAD(vbytes, slice->word + i) == V_LOAD(vbytes, slice->word + i + 1));
    }
    for (int i = SLICE_WORDS - SCU_TILE_SIDE / 2; i < SLICE_WORDS; i += WORDS)
        any |= V_LOAD(vwords, slice->word + i);
    vuint pairs = ((vuint)repeats & 0x00ff00ff) + ((vuint)repeats >> 8 & 0x00ff00ff);
    float count = v_sum(v_to_float((vint)((pairs & 0xffff) + (pairs >> 16))));
    return !v_any((vint)any != 0)   ? SCU_SLICE_ZERO
           : count <= MOST_IN_NOISE ? SCU_SLICE_NOISE
                                    : SCU_SLICE_OTHER;
}

SCU_INLINE void restore_row(ScuPixels *to, Column *columns, const vwords *folded, int row, int x,
                            const ScuPredictor *predictor)
{
    vwords errors[SCU_CHANNELS];
    errors[SCU_A] = unfold_sign(folded[SCU_A * SCU_NIBBLES]);
#pragma GCC unroll 3
    for (int colour = SCU_R; colour <= SCU_B; colour++) {
        errors[colour] = unfold_sign(folded[colour * SCU_NIBBLES]) +
                         echo(errors[predictor->source[colour]], predictor->factor[colour]);
    }
    vwords most = (uint16_t)SCU_FIX15_ONE + (vwords){0};
#pragma GCC unroll 4
    for (int channel = SCU_A; channel >= 0; channel--) {
        vwords value = errors[channel] + columns[channel].above + columns[channel].slope;
        step_down(&columns[channel], value, row, predictor);
        if (predictor->coded == SCU_CODE_STRAIGHT_LEVELS && channel != SCU_A)
            value = premultiply_level(value, most);
        else if (predictor->coded != SCU_CODE_VALUES)
            value = from_level(value);
        value = min_words(value, most);
        if (channel == SCU_A)
            most = value;
        V_STORE(&to->plane[channel][row * SCU_TILE_SIDE + x], value);
    }
}

static void restore(ScuPixels *to, const uint8_t *const from[SCU_SLICES],
                    const ScuPredictor *stored)
{
    const ScuPredictor predictor = *stored;
    for (int x = 0; x < SCU_TILE_SIDE; x += WORDS) {
        Column columns[SCU_CHANNELS] = {0};
        for (int band = 0; band < SCU_TILE_SIDE / SCU_NIBBLES; band++) {
            vwords folded[SCU_SLICES];
#pragma GCC unroll 16
            for (int i = 0; i < SCU_SLICES; i++)
                folded[i] = V_LOAD(vwords, from[i] + (band * SCU_TILE_SIDE + x) * sizeof(uint16_t));
#pragma GCC unroll 4
            for (int i = 0; i < SCU_SLICES; i += SCU_NIBBLES)
                transpose(folded + i);
            for (int i = 0; i < SCU_NIBBLES; i++)
                restore_row(to, columns, folded + i, band * SCU_NIBBLES + i, x, &predictor);
        }
    }
}

const ScuCodecKernels SCU_FOR_TIER(scu_codec_kernels) = {predict, classify, restore,
                                                         round_to_8_bits};
