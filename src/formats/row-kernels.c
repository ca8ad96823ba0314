#include "formats/row-kernels.h"

#include "base/simd.h"

#include <stdlib.h>

SCU_INLINE uint64_t swap_bytes_of_samples(uint64_t pixel)
{
    const uint64_t low_bytes = 0x00ff00ff00ff00ffU;
    return (pixel & low_bytes) << 8 | (pixel >> 8 & low_bytes);
}

static void pack_bits(uint8_t *bits, const uint8_t *rgba, int width)
{
    for (int x = 0; x < width; x += 8) {
        unsigned byte = 0;
        for (int i = 0; i < MIN(width - x, 8); i++)
            byte |= (rgba[4 * (x + i)] & 0x80U) >> i;
        bits[x / 8] = (uint8_t)byte;
    }
}

/* Each pixel is stored whole, and the next overwrites what is not wanted of it. */
static void pack(uint8_t *samples, const uint8_t *rgba, int width, int depth, ScuSamples which)
{
    int count = scu_sample_count(which);
    bool ends_in_alpha = which == SCU_SAMPLES_ALPHA || which == SCU_SAMPLES_GRAY_ALPHA;
    int skipped_bits = ends_in_alpha ? (4 - count) * depth : 0;
    if (depth == 1) {
        pack_bits(samples, rgba, width);
    } else if (depth == 16) {
        for (int x = 0; x < width; x++) {
            V_STORE(samples + 2 * count * x,
                    swap_bytes_of_samples(V_LOAD(uint64_t, rgba + 8 * x) >> skipped_bits));
        }
    } else if (count == 4) {
        memcpy(samples, rgba, (size_t)width * 4);
    } else {
        for (int x = 0; x < width; x++)
            V_STORE(samples + count * x, V_LOAD(uint32_t, rgba + 4 * x) >> skipped_bits);
    }
}

static void unpack(uint8_t *rgba, const uint8_t *samples, int width, int depth, ScuSamples which)
{
    if (depth == 16) {
        uint64_t alpha = which == SCU_SAMPLES_RGB ? 0xffff000000000000U : 0;
        for (int x = 0; x < width; x++) {
            V_STORE(rgba + 8 * x,
                    swap_bytes_of_samples(V_LOAD(uint64_t, samples + 2 * which * x)) | alpha);
        }
    } else if (which == SCU_SAMPLES_RGBA) {
        memcpy(rgba, samples, (size_t)width * 4);
    } else {
        for (int x = 0; x < width; x++)
            V_STORE(rgba + 4 * x, V_LOAD(uint32_t, samples + 3 * x) | 0xff000000U);
    }
}

SCU_INLINE uint32_t on_white(uint32_t pixel, int shift)
{
    uint32_t ink = (~pixel >> shift & 0xff) * (pixel >> 24) + 128;
    return (0xff - ((ink + (ink >> 8)) >> 8)) << shift;
}

static void lay_on_white(uint8_t *opaque, const uint8_t *rgba, int width)
{
#pragma omp simd
    for (ptrdiff_t x = 0; x < width; x++) {
        uint32_t pixel = V_LOAD(uint32_t, rgba + 4 * x);
        V_STORE(opaque + 4 * x,
                on_white(pixel, 0) | on_white(pixel, 8) | on_white(pixel, 16) | 0xff000000U);
    }
}

/* Paeth's predictor is the neighbour nearest to left + up - corner. With the first two sorted, that
 * needs no more than bytes: a corner outside their range picks the far one; one inside picks the
 * far one if it is at most half as far from the near one, and otherwise itself. */
SCU_INLINE uint8_t paeth(uint8_t left, uint8_t up, uint8_t corner)
{
    uint8_t low = MIN(left, up), high = MAX(left, up);
    uint8_t inside = MIN(MAX(corner, low), high);
    uint8_t over_low = inside - low, under_high = high - inside;
    uint8_t low_or_corner = under_high <= (uint8_t)(over_low >> 1) ? low : corner;
    return over_low <= (uint8_t)(under_high >> 1) ? high : low_or_corner;
}

SCU_INLINE uint8_t residual(ScuRowFilter filter, const uint8_t *row, const uint8_t *above,
                            ptrdiff_t i, ptrdiff_t pixel_size)
{
    switch (filter) {
    case SCU_ROW_FILTER_SUB:
        return row[i] - row[i - pixel_size];
    case SCU_ROW_FILTER_UP:
        return row[i] - above[i];
    case SCU_ROW_FILTER_AVERAGE:
        return row[i] - (row[i - pixel_size] + above[i]) / 2;
    case SCU_ROW_FILTER_PAETH:
        return row[i] - paeth(row[i - pixel_size], above[i], above[i - pixel_size]);
    default:
        return row[i];
    }
}

/* Inlined with a constant filter, these two loops become vector code. */
SCU_INLINE int cost_of(ScuRowFilter filter, const uint8_t *row, const uint8_t *above, int size,
                       int pixel_size)
{
    int cost = 0;
#pragma omp simd reduction(+ : cost)
    for (ptrdiff_t i = 0; i < size; i++)
        cost += abs((uint8_t)(residual(filter, row, above, i, pixel_size) ^ 0x80) - 0x80);
    return cost;
}

SCU_INLINE void apply(ScuRowFilter filter, uint8_t *filtered, const uint8_t *row,
                      const uint8_t *above, int size, int pixel_size)
{
#pragma omp simd
    for (ptrdiff_t i = 0; i < size; i++)
        filtered[i] = residual(filter, row, above, i, pixel_size);
}

static ScuRowFilter choose_filter(const uint8_t *row, const uint8_t *above, int size,
                                  int pixel_size)
{
    const int costs[SCU_ROW_FILTER_COUNT] = {
        cost_of(SCU_ROW_FILTER_NONE, row, above, size, pixel_size),
        cost_of(SCU_ROW_FILTER_SUB, row, above, size, pixel_size),
        cost_of(SCU_ROW_FILTER_UP, row, above, size, pixel_size),
        cost_of(SCU_ROW_FILTER_AVERAGE, row, above, size, pixel_size),
        cost_of(SCU_ROW_FILTER_PAETH, row, above, size, pixel_size),
    };
    ScuRowFilter best = SCU_ROW_FILTER_NONE;
    for (ScuRowFilter filter = SCU_ROW_FILTER_SUB; filter < SCU_ROW_FILTER_COUNT; filter++)
        best = costs[filter] < costs[best] ? filter : best;
    return best;
}

static void filter_row(ScuRowFilter filter, uint8_t *filtered, const uint8_t *row,
                       const uint8_t *above, int size, int pixel_size)
{
    switch (filter) {
    case SCU_ROW_FILTER_SUB:
        apply(SCU_ROW_FILTER_SUB, filtered, row, above, size, pixel_size);
        break;
    case SCU_ROW_FILTER_UP:
        apply(SCU_ROW_FILTER_UP, filtered, row, above, size, pixel_size);
        break;
    case SCU_ROW_FILTER_AVERAGE:
        apply(SCU_ROW_FILTER_AVERAGE, filtered, row, above, size, pixel_size);
        break;
    case SCU_ROW_FILTER_PAETH:
        apply(SCU_ROW_FILTER_PAETH, filtered, row, above, size, pixel_size);
        break;
    default:
        memcpy(filtered, row, size);
    }
}

/* Undoing a filter needs the pixel to the left first, so a vector holds just one pixel's bytes, and
 * what counts is how few steps lie between one pixel and the next. */
typedef uint8_t PixelBytes __attribute__((vector_size(8)));
typedef int16_t Pixel __attribute__((vector_size(16)));

SCU_INLINE Pixel load_pixel(const uint8_t *from)
{
    typedef uint64_t Halves __attribute__((vector_size(16)));
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    Bytes bytes = (Bytes)(Halves){V_LOAD(uint64_t, from)};
    return (Pixel)__builtin_shufflevector(bytes, (Bytes){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5,
                                          21, 6, 22, 7, 23);
}

SCU_INLINE Pixel pick(Pixel condition, Pixel yes, Pixel no)
{
    return (yes & condition) | (no & ~condition);
}

/* The same choice as paeth() makes, arranged so that the pixel to the left is compared once. */
SCU_INLINE Pixel paeth_of_pixel(Pixel left, Pixel up, Pixel corner)
{
    Pixel mirrored = corner * 3 - up * 2;
    Pixel rising = up > corner;
    Pixel left_wins = (left <= pick(rising, mirrored, up)) | (left >= pick(rising, up, mirrored));
    Pixel middle = corner * 3 - up;
    Pixel corner_wins = pick(rising, left < (middle + 1) >> 1, left > middle >> 1);
    return pick(left_wins, left, pick(corner_wins, corner, up));
}

SCU_INLINE void undo(ScuRowFilter filter, uint8_t *row, const uint8_t *filtered,
                     const uint8_t *above, int size, int pixel_size)
{
    Pixel left = {0}, corner = {0};
    for (ptrdiff_t i = 0; i < size; i += pixel_size) {
        Pixel up = load_pixel(above + i);
        Pixel guess = filter == SCU_ROW_FILTER_SUB       ? left
                      : filter == SCU_ROW_FILTER_AVERAGE ? (left + up) >> 1
                                                         : paeth_of_pixel(left, up, corner);
        left = (load_pixel(filtered + i) + guess) & 0xff;
        corner = up;
        V_STORE(row + i, __builtin_convertvector(left, PixelBytes));
    }
}

static void unfilter_row(ScuRowFilter filter, uint8_t *row, const uint8_t *filtered,
                         const uint8_t *above, int size, int pixel_size)
{
    switch (filter) {
    case SCU_ROW_FILTER_SUB:
        undo(SCU_ROW_FILTER_SUB, row, filtered, above, size, pixel_size);
        break;
    case SCU_ROW_FILTER_UP:
        for (size_t i = 0; i < (size_t)size; i += sizeof(vbytes))
            V_STORE(row + i, V_LOAD(vbytes, filtered + i) + V_LOAD(vbytes, above + i));
        break;
    case SCU_ROW_FILTER_AVERAGE:
        undo(SCU_ROW_FILTER_AVERAGE, row, filtered, above, size, pixel_size);
        break;
    case SCU_ROW_FILTER_PAETH:
        undo(SCU_ROW_FILTER_PAETH, row, filtered, above, size, pixel_size);
        break;
    default:
        memcpy(row, filtered, size);
    }
}

const ScuRowKernels SCU_FOR_TIER(scu_row_kernels) = {
    .pack = pack,
    .unpack = unpack,
    .lay_on_white = lay_on_white,
    .choose_filter = choose_filter,
    .filter = filter_row,
    .unfilter = unfilter_row,
};
