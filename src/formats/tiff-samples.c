#include "formats/tiff-samples.h"

#include "formats/image.h"
#include "formats/tones.h"

enum { BATCH = 256, MAX_PACKED_BITS = 32 };

bool scu_tiff_samples_are_known(const ScuTiffSamples *samples)
{
    int bits = samples->bits;
    if (samples->number == SCU_TIFF_FLOAT)
        return bits == 16 || bits == 24 || bits == 32 || bits == 64;
    return bits == 64 || (bits >= 1 && bits <= MAX_PACKED_BITS);
}

/* libtiff puts whole bytes in the machine's order. Other sizes run on from the highest bit. */
static uint64_t read_bits(const uint8_t *row, size_t index, int bits)
{
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
    size_t start = index * bits, end = start + bits;
    uint64_t value = 0;
    if (bits % 8 == 0) {
        for (size_t byte = end / 8; byte-- > start / 8;)
            value = value << 8 | row[byte];
        return value;
    }
    for (size_t byte = start / 8; byte * 8 < end; byte++)
        value = value << 8 | row[byte];
    return value >> (-end % 8) & ((UINT64_C(1) << bits) - 1);
}

static float float_of(uint64_t stored, int bits)
{
    union {
        uint64_t bits;
        float single;
        double twice;
    } number = {stored};
    return bits == 64   ? (float)CLAMP(number.twice, -FLT_MAX, FLT_MAX)
           : bits == 32 ? number.single
                        : scu_widen_float((uint32_t)stored, bits);
}

/* A whole number's range becomes 0 to 1. Flipping the highest bit of a signed one puts it in order.
 */
static void read_channel(const ScuTiffSamples *samples, ScuTiffChannel channel, bool is_signed,
                         int count, float *values)
{
    int bits = samples->bits;
    uint64_t highest = UINT64_C(1) << (bits - 1), flip = is_signed ? highest : 0;
    float scale = 1 / (float)(highest - 1 + highest);
    size_t index = channel.first;
    if (samples->number == SCU_TIFF_FLOAT) {
        for (int x = 0; x < count; x++, index += channel.step)
            values[x] = float_of(read_bits(channel.row, index, bits), bits);
    } else if (bits == 8) {
        for (int x = 0; x < count; x++, index += channel.step)
            values[x] = (float)(channel.row[index] ^ (int)flip) * scale;
    } else if (bits == 16) {
        for (int x = 0; x < count; x++, index += channel.step)
            values[x] = (float)(((const uint16_t *)channel.row)[index] ^ (int)flip) * scale;
    } else {
        for (int x = 0; x < count; x++, index += channel.step)
            values[x] = (float)(read_bits(channel.row, index, bits) ^ flip) * scale;
    }
}

typedef struct {
    float scale, offset;
} Mapping;

/* What makes lightness run from 0 to 1, and a and b be 0 for gray and count in 255ths. */
static Mapping lab_mapping(const ScuTiffSamples *samples, bool is_chroma)
{
    if (samples->number == SCU_TIFF_FLOAT)
        return (Mapping){is_chroma ? 1.0F / 255 : 1.0F / 100};
    /* Further bits only add fractions to the 8-bit values, except in TIFF's own lightness. */
    float stretch = (256 - ldexpf(1, 8 - samples->bits)) / 255;
    if (is_chroma)
        return (Mapping){stretch, -128.0F / 255};
    return (Mapping){samples->offset_chroma ? stretch : 1};
}

static void map(float *values, int count, Mapping mapping)
{
    for (int x = 0; x < count; x++)
        values[x] = values[x] * mapping.scale + mapping.offset;
}

/* Leaves it straight, and from 0 to 1 if it is in range. A channel that the file lacks is no ink,
 * or no chroma. */
static void read_color(const ScuTiffSamples *samples, ScuTiffChannel channel, int which,
                       const float *alpha, int count, float *values)
{
    bool is_lab = samples->model == SCU_MODEL_LAB, is_chroma = is_lab && which > 0;
    bool is_signed =
        is_lab ? is_chroma && !samples->offset_chroma : samples->number == SCU_TIFF_SIGNED;
    if (!channel.row) {
        memset(values, 0, count * sizeof *values);
    } else {
        read_channel(samples, channel, is_signed, count, values);
        if (is_lab)
            map(values, count, lab_mapping(samples, is_chroma));
    }
    for (int x = 0; samples->premultiplied && x < count; x++)
        values[x] = alpha[x] > 0 ? values[x] / MIN(alpha[x], 1) : 0;
    if (is_chroma)
        map(values, count, (Mapping){1, 128.0F / 255});
    if (samples->white_is_zero)
        map(values, count, (Mapping){-1, 1});
}

static void put_channel(uint16_t *to, int step, const float *values, int count, bool linear)
{
    for (int x = 0; x < count; x++)
        to[x * step] = scu_sample_from_float(values[x]);
    for (int x = 0; linear && x < count; x++)
        to[x * step] = scu_encode_linear(to[x * step]);
}

static ScuTiffChannel channel_from(ScuTiffChannel channel, int x)
{
    channel.first += x * channel.step;
    return channel;
}

/* Most samples need only be put in their places. */
static bool is_ready(const ScuTiffSamples *samples)
{
    return samples->number == SCU_TIFF_UNSIGNED && (samples->bits == 8 || samples->bits == 16) &&
           !samples->converter && !samples->premultiplied && !samples->white_is_zero;
}

static void copy_channel(uint16_t *to, ScuTiffChannel channel, int bits, int width)
{
    const uint8_t *bytes = channel.row + channel.first * bits / 8;
    for (int x = 0; bits == 8 && x < width; x++)
        to[x * SCU_CHANNELS] = bytes[x * channel.step] * 257;
    for (int x = 0; bits == 16 && x < width; x++)
        to[x * SCU_CHANNELS] = ((const uint16_t *)bytes)[x * channel.step];
}

static void copy_channels(const ScuTiffSamples *samples, const ScuTiffChannel *channels, int width,
                          uint16_t *rgba)
{
    if (samples->has_alpha)
        copy_channel(rgba + SCU_A, channels[samples->color_count], samples->bits, width);
    else
        memset(rgba, UINT8_MAX, width * scu_rgba_size(16));
    for (int which = SCU_R; which <= SCU_B; which++)
        copy_channel(rgba + which, channels[which % samples->color_count], samples->bits, width);
}

void scu_tiff_samples_convert(const ScuTiffSamples *samples, const ScuTiffChannel *channels,
                              int width, uint16_t *rgba)
{
    if (is_ready(samples)) {
        copy_channels(samples, channels, width, rgba);
        return;
    }
    int colors = samples->model == SCU_MODEL_CMYK ? 4 : 3;
    float alpha[BATCH], values[BATCH];
    uint16_t unconverted[BATCH * SCU_TIFF_MAX_CHANNELS];
    for (int x = 0; x < BATCH; x++)
        alpha[x] = 1;
    for (int x = 0; x < width; x += BATCH, rgba += BATCH * SCU_CHANNELS) {
        int count = MIN(width - x, BATCH);
        uint16_t *to = samples->converter ? unconverted : rgba;
        if (samples->has_alpha) {
            read_channel(samples, channel_from(channels[samples->color_count], x),
                         samples->number == SCU_TIFF_SIGNED && samples->model != SCU_MODEL_LAB,
                         count, alpha);
        }
        put_channel(to + colors, colors + 1, alpha, count, false);
        for (int which = 0; which < colors; which++) {
            ScuTiffChannel channel = which < samples->color_count ? channel_from(channels[which], x)
                                                                  : (ScuTiffChannel){0};
            if (which == 0 || samples->model != SCU_MODEL_GRAY)
                read_color(samples, channel, which, alpha, count, values);
            put_channel(to + which, colors + 1, values, count, samples->linear);
        }
        if (samples->converter)
            scu_converter_run(samples->converter, unconverted, rgba, count);
    }
}
