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

static bool is_narrow(const ScuPixels *pixels)
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i += WORDS) {
            vwords value = V_LOAD(vwords, &pixels->plane[channel][i]);
            if (v_any((vint)(from_level(to_level(value)) ^ value) != 0))
                return false;
        }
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

static ScuPredictor choose_predictor(const ScuPixels *pixels)
{
    Samples level, sloped;
    ScuPredictor predictor = {.narrow = is_narrow(pixels),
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
        if (predictor->narrow)
            value = to_level(value);
        errors[channel] = value - columns[channel].above - columns[channel].slope;
        step_down(&columns[channel], value, row, predictor);
    }
    folded[SCU_A] = fold_sign(errors[SCU_A]);
#pragma GCC unroll 3
    for (int colour = SCU_R; colour <= SCU_B; colour++) {
        folded[colour] = fold_sign(
            errors[colour] - echo(errors[predictor->source[colour]], predictor->factor[colour]));
    }
}

/* Two rows share their words of bytes, which spares packing and unpacking. */
static ScuPredictor predict(ScuResiduals *to, const ScuPixels *from)
{
    ScuPredictor predictor = choose_predictor(from);
    for (int x = 0; x < SCU_TILE_SIDE; x += WORDS) {
        Column columns[SCU_CHANNELS] = {0};
        for (int row = 0; row < SCU_TILE_SIDE; row += 2) {
            vwords upper[SCU_CHANNELS], lower[SCU_CHANNELS];
            predict_row(upper, columns, from, row, x, &predictor);
            predict_row(lower, columns, from, row + 1, x, &predictor);
            int at = row * SCU_TILE_SIDE + 2 * x;
            for (int channel = 0; channel < SCU_CHANNELS; channel++) {
                V_STORE(&to->low[channel][at], (upper[channel] & 0xff) | lower[channel] << 8);
                V_STORE(&to->high[channel][at], upper[channel] >> 8 | (lower[channel] & 0xff00));
            }
        }
    }
    return predictor;
}

SCU_INLINE void restore_row(ScuPixels *to, Column *columns, const vwords *folded, int row, int x,
                            const ScuPredictor *predictor)
{
    vwords errors[SCU_CHANNELS];
    errors[SCU_A] = unfold_sign(folded[SCU_A]);
#pragma GCC unroll 3
    for (int colour = SCU_R; colour <= SCU_B; colour++) {
        errors[colour] = unfold_sign(folded[colour]) +
                         echo(errors[predictor->source[colour]], predictor->factor[colour]);
    }
    vwords most = (uint16_t)SCU_FIX15_ONE + (vwords){0};
#pragma GCC unroll 4
    for (int channel = SCU_A; channel >= 0; channel--) {
        vwords value = errors[channel] + columns[channel].above + columns[channel].slope;
        step_down(&columns[channel], value, row, predictor);
        value = min_words(predictor->narrow ? from_level(value) : value, most);
        if (channel == SCU_A)
            most = value;
        V_STORE(&to->plane[channel][row * SCU_TILE_SIDE + x], value);
    }
}

static void restore(ScuPixels *to, const ScuResiduals *from, const ScuPredictor *stored)
{
    const ScuPredictor predictor = *stored;
    for (int x = 0; x < SCU_TILE_SIDE; x += WORDS) {
        Column columns[SCU_CHANNELS] = {0};
        for (int row = 0; row < SCU_TILE_SIDE; row += 2) {
            vwords upper[SCU_CHANNELS], lower[SCU_CHANNELS];
            int at = row * SCU_TILE_SIDE + 2 * x;
            for (int channel = 0; channel < SCU_CHANNELS; channel++) {
                vwords low = V_LOAD(vwords, &from->low[channel][at]);
                vwords high = V_LOAD(vwords, &from->high[channel][at]);
                upper[channel] = (low & 0xff) | high << 8;
                lower[channel] = low >> 8 | (high & 0xff00);
            }
            restore_row(to, columns, upper, row, x, &predictor);
            restore_row(to, columns, lower, row + 1, x, &predictor);
        }
    }
}

const ScuCodecKernels SCU_FOR_TIER(scu_codec_kernels) = {predict, restore, round_to_8_bits};
