#include "paper/patches.h"
#include "paper/swatch.h"

typedef struct {
    const ScuSwatch *swatch;
    int left, top;
    alignas(64) float sums[SCU_TILE_AREA];
} Blending;

SCU_INLINE void add_patch(void *context, const Patch *patch)
{
    Blending *blending = context;
    const ScuSwatch *swatch = blending->swatch;
    int side = swatch->patchwork.cell + swatch->patchwork.band;
    int u = (int)((uint32_t)patch->chance % (swatch->width - side + 1));
    int v = (int)((uint32_t)(patch->chance >> 32) % (swatch->height - side + 1));
    ptrdiff_t stride = swatch->width;
    ptrdiff_t corner = (v + blending->top - patch->y) * stride + u + blending->left - patch->x;
    const uint8_t *values = swatch->values;
    ScuRect part = patch->part;
    for (int x = part.x & -SCU_LANES; x < scu_rect_right(part); x += SCU_LANES) {
        vfloat across = v_load(patch->across + x);
        for (int y = part.y; y < scu_rect_bottom(part); y++) {
            float *sum = blending->sums + y * SCU_TILE_SIDE + x;
            vfloat value = v_to_float(v_load_u8(values + (corner + y * stride + x)) - 128);
            v_store(sum, v_load(sum) + value * (across * patch->down[y]));
        }
    }
}

/* The curve 3t - t^3 is the integral of the swatch's bell. It is taken of whole numbers, so that a
 * fused multiply and add changes nothing. */
static void find_heights(const ScuSwatch *swatch, int left, int top, uint16_t *heights)
{
    Blending blending = {swatch, left, top};
    for_each_patch(swatch->patchwork, left, top, add_patch, &blending);
    const float reach = 128, half = SCU_FIX15_ONE / 2.0F;
    float gain = swatch->depth * half / (2 * reach * reach * reach);
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        vfloat t = v_to_float(v_round(v_clamp(v_load(blending.sums + i), -reach, reach)));
        vfloat height = v_clamp(t * (3 * reach * reach - t * t) * gain, -half, half);
        v_store_u16(heights + i, v_round(height) + SCU_FIX15_ONE / 2);
    }
}

const ScuPaperKernels SCU_FOR_TIER(scu_paper_kernels) = {.heights = find_heights};
