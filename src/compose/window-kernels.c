#include "compose/window-kernels.h"

#include "compose/quads.h"

static void unpack(ScuQuad *to, ptrdiff_t stride, const ScuPixels *from, ScuRect part)
{
    for (int y = part.y; y < scu_rect_bottom(part); y++, to += stride) {
        for (int x = part.x & -SCU_LANES; x < scu_rect_right(part); x += SCU_LANES)
            v_store_quads(to + (x - part.x), v_load_steps(from, y * SCU_TILE_SIDE + x));
    }
}

static void pack(ScuPixels *to, const ScuQuads *from, const ScuPixels *below)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba pixel = v_load_quads(&from->at[i]);
        if (below)
            pixel = v_add_scaled(pixel, v_load_steps(below, i), 1 - pixel.a / SCU_FIX15_ONE);
        v_store_steps(to, i, pixel);
    }
}

const ScuWindowKernels SCU_FOR_TIER(scu_window_kernels) = {
    .unpack = unpack,
    .pack = pack,
};
