/* The inner loops of layered files, most of which keep each channel in a plane of its own. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

/* Every row that these read or write needs this many spare bytes after it. */
enum { SCU_PLANE_SLACK = 256 };

typedef struct {
    alignas(64) uint8_t plane[SCU_CHANNELS][SCU_TILE_AREA * sizeof(uint16_t) + SCU_PLANE_SLACK];
} ScuSamplePlanes;

typedef struct {
    /* Four rows of 8-bit samples to one of RGBA. */
    void (*interleave)(uint8_t *rgba, const uint8_t *const planes[4], int width);
    /* One channel of a row of 8- or 16-bit RGBA, as big-endian samples. It reads no spare bytes. */
    void (*extract)(uint8_t *samples, const uint8_t *rgba, int width, int depth, int channel);
    /* A tile as straight, big-endian samples of 8 or 16 bits. */
    void (*split)(ScuSamplePlanes *to, const ScuPixels *tile, int depth);
    /* PackBits. Gives the packed size, which is at most scu_packed_row_limit(). */
    size_t (*pack)(uint8_t *packed, const uint8_t *row, size_t size);
    /* A tile from premultiplied 8-bit RGBA that may be mirrored or turned: the pixels to the right
     * of the first and below it are those many further on. */
    void (*from_premultiplied)(ScuPixels *to, const uint32_t *first, int right, int down);
    /* How many pixels look different by more than the tolerance. A stored picture that is `matted`
     * lies on some unknown colour. */
    int (*count_differences)(const ScuFloatPixels *composed, const ScuFloatPixels *stored,
                             bool matted, float tolerance);
} ScuPlaneKernels;

SCU_DECLARE_KERNELS(ScuPlaneKernels, scu_plane_kernels);

static inline size_t scu_packed_row_limit(size_t size)
{
    return size + size / 128 + 1;
}
