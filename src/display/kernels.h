/* The display's vector loops. Pixels are screen pixels, and rows are a screen tile's apart. */
#pragma once

#include "base/tier.h"
#include "gpu/shared.h"

#include "display/uniforms.h"

/* The CPU's textures: screen pixels, or for the selection bytes, with more to spare after each row.
 */
typedef struct {
    void *pixels[SCU_TEXTURE_COUNT];
    int width[SCU_TEXTURE_COUNT];
} ScuCpuTextures;

enum { SCU_WIDEST_SHADED = 128 };

typedef struct {
    /* Copies a whole tile that this thread will not read again. Both are aligned. */
    void (*stream_out)(uint32_t *to, const uint32_t *from);
    /* Averages each 2 x 2 into a square of that side. It may work in place, and may read and write
     * the rest of the rows. */
    void (*halve)(uint32_t *to, const uint32_t *from, int side);
    /* Fills a tile by repeating each pixel 2^shift times each way. */
    void (*enlarge)(uint32_t *to, const uint32_t *from, int shift);
    /* Draws part of a window, whose rows are `stride` pixels apart, as 0xAARRGGBB. The part is
     * at most SCU_WIDEST_SHADED wide. */
    void (*shade)(uint32_t *window, int stride, ScuRect part, const ScuUniforms *uniforms,
                  const ScuCpuTextures *textures);
} ScuDisplayKernels;

SCU_DECLARE_KERNELS(ScuDisplayKernels, scu_display_kernel_tables);

static inline const ScuDisplayKernels *scu_display_kernels(void)
{
    return SCU_KERNELS(scu_display_kernel_tables);
}
