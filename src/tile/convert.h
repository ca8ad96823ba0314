/* Whole tiles from one pixel format to another: scu_convert()->to_fix15(...).
 *
 * Interleaved pixels are R, G, B, A in the machine's byte order, 64 rows of 64, `stride` bytes
 * apart. A buffer for an image is therefore padded to whole tiles. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

typedef struct {
    void (*fill)(ScuPixels *to, ScuPixel pixel);
    void (*to_floats)(ScuFloatPixels *to, const ScuPixels *from);
    void (*to_fix15)(ScuPixels *to, const ScuFloatPixels *from);

    /* Straight alpha, as files have it. */
    void (*from_straight8)(ScuPixels *to, const void *from, size_t stride);
    void (*from_straight16)(ScuPixels *to, const void *from, size_t stride);
    void (*to_straight8)(void *to, size_t stride, const ScuFloatPixels *from);
    void (*to_straight16)(void *to, size_t stride, const ScuFloatPixels *from);

    /* Premultiplied 8-bit, for the screen only. */
    void (*to_screen)(void *to, size_t stride, const ScuFloatPixels *from);
} ScuConvertKernels;

SCU_DECLARE_KERNELS(ScuConvertKernels, scu_convert_kernels);

static inline const ScuConvertKernels *scu_convert(void)
{
    return SCU_KERNELS(scu_convert_kernels);
}
