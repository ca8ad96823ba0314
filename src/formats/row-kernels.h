/* Rows of samples as files store them, and PNG's filters, which predict a byte from those to its
 * left and above. */
#pragma once

#include "base/tier.h"

typedef enum {
    SCU_ROW_FILTER_NONE,
    SCU_ROW_FILTER_SUB,
    SCU_ROW_FILTER_UP,
    SCU_ROW_FILTER_AVERAGE,
    SCU_ROW_FILTER_PAETH,
    SCU_ROW_FILTER_COUNT,
} ScuRowFilter;

/* Which of a pixel's four samples a file holds. The low three bits count them. */
typedef enum {
    SCU_SAMPLES_GRAY = 1,
    SCU_SAMPLES_GRAY_ALPHA = 2,
    SCU_SAMPLES_RGB = 3,
    SCU_SAMPLES_RGBA = 4,
    SCU_SAMPLES_ALPHA = 8 | 1,
    SCU_SAMPLES_CMYK = 8 | 4,
} ScuSamples;

static inline int scu_sample_count(ScuSamples which)
{
    return (int)which & 7;
}

/* In bytes, with 1, 8 or 16 bits a sample. */
static inline int scu_row_size(int width, int depth, ScuSamples which)
{
    return (width * scu_sample_count(which) * depth + 7) / 8;
}

/* Every row of samples needs this many zeros before it, and as much room after. */
enum { SCU_ROW_MARGIN = 64 };

typedef struct {
    /* From RGBA to big-endian samples. One bit of grey is taken from 8-bit RGBA. */
    void (*pack)(uint8_t *samples, const uint8_t *rgba, int width, int depth, ScuSamples which);
    /* From samples, which must be RGB or RGBA, to RGBA. */
    void (*unpack)(uint8_t *rgba, const uint8_t *samples, int width, int depth, ScuSamples which);
    /* 8-bit RGBA as it looks on white. It may be done in place. */
    void (*lay_on_white)(uint8_t *opaque, const uint8_t *rgba, int width);

    /* The filter that leaves the least. */
    ScuRowFilter (*choose_filter)(const uint8_t *row, const uint8_t *above, int size,
                                  int pixel_size);
    void (*filter)(ScuRowFilter filter, uint8_t *filtered, const uint8_t *row, const uint8_t *above,
                   int size, int pixel_size);
    void (*unfilter)(ScuRowFilter filter, uint8_t *row, const uint8_t *filtered,
                     const uint8_t *above, int size, int pixel_size);
} ScuRowKernels;

SCU_DECLARE_KERNELS(ScuRowKernels, scu_row_kernels);
