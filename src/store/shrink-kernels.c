#include "store/shrink-kernels.h"

#include "tile/vector.h"

/* Over whatever paint lies off the canvas. */
static void repeat_edges(float *plane, int width, int height)
{
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        float *row = plane + y * SCU_TILE_SIDE;
        if (y >= height)
            memcpy(row, row - SCU_TILE_SIDE, SCU_TILE_SIDE * sizeof *row);
        for (int x = width; x < SCU_TILE_SIDE; x++)
            row[x] = row[width - 1];
    }
}

/* In place. A vector may run past the end of a short row, into values that nothing uses. */
static void halve(float *plane, int side)
{
    for (int y = 0; y < side / 2; y++) {
        const float *upper = plane + 2 * y * SCU_TILE_SIDE;
        const float *lower = upper + SCU_TILE_SIDE;
        for (int x = 0; x < side; x += 2 * SCU_LANES) {
            vfloat left = v_load(upper + x) + v_load(lower + x);
            vfloat right = v_load(upper + x + SCU_LANES) + v_load(lower + x + SCU_LANES);
            v_store(plane + y * SCU_TILE_SIDE + x / 2,
                    (v_evens(left, right) + v_odds(left, right)) * 0.25F);
        }
    }
}

static void shrink(ScuPixels *to, int index, ScuFloatPixels *picture, int width, int height,
                   int coarseness, bool is_flat)
{
    int side = SCU_TILE_SIDE >> coarseness;
    for (int channel = 0; !is_flat && channel < SCU_CHANNELS; channel++) {
        if (width < SCU_TILE_SIDE || height < SCU_TILE_SIDE)
            repeat_edges(picture->plane[channel], width, height);
        for (int larger = SCU_TILE_SIDE; larger > side; larger /= 2)
            halve(picture->plane[channel], larger);
    }

    /* Other threads are writing the neighbouring squares, so rows go there at their exact length.
     */
    ScuPixels rounded;
    for (int row = 0; row < side * SCU_TILE_SIDE; row += SCU_TILE_SIDE) {
        for (int x = 0; x < side; x += SCU_LANES)
            v_store_fix15(&rounded, x, v_load_floats(picture, row + x));
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            memcpy(&to->plane[channel][index + row], rounded.plane[channel],
                   side * sizeof(uint16_t));
    }
}

const ScuShrinkKernels SCU_FOR_TIER(scu_shrink_kernels) = {shrink};
