/* For kernel files: vectors of one number of the cells, and the noise of the paper. */
#pragma once

#include "base/vector-math.h"
#include "glaze/cells.h"
#include "tile/vector.h"

enum { YELLOW = 3, PIGMENT_FIELDS = 4, FIELDS = 2 * PIGMENT_FIELDS };

/* At its fullest, the rim holds this much more than the rest of a wash. */
static const float rim_gain = 2;

SCU_INLINE vfloat v_load_scaled(const uint16_t *from, float steps)
{
    return v_to_float(v_load_u16(from)) * (1 / steps);
}

SCU_INLINE vfloat v_max3(vfloat a, vfloat b, vfloat c)
{
    return v_max(v_max(a, b), c);
}

/* How much of a paint of these densities is yellow. */
SCU_INLINE vfloat yellow_in(const vfloat density[3])
{
    return v_max(density[SCU_B] - v_max(density[SCU_R], density[SCU_G]), v_splat(0));
}

/* Rows `first` to before `end` of one channel of a tile, with a vector more on either side. They
 * may reach past the tile, and `to` points at where its pixel 0, 0 goes. */
static inline void load_padded_channel(float *to, const ScuPixels *const around[SCU_AROUND],
                                       int channel, float steps, int first, int end)
{
    for (int y = first; y < end; y++) {
        const ScuPixels *const *own = around + SCU_MIDDLE + 3 * (y >> SCU_TILE_SHIFT);
        float *row = to + y * SCU_PAD_STRIDE;
        int i = scu_index_in_tile(0, y);
        v_store(row - SCU_LANES,
                v_load_scaled(&own[-1]->plane[channel][i + SCU_TILE_SIDE - SCU_LANES], steps));
        for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES)
            v_store(row + x, v_load_scaled(&own[0]->plane[channel][i + x], steps));
        v_store(row + SCU_TILE_SIDE, v_load_scaled(&own[1]->plane[channel][i], steps));
    }
}

/* The rows of cells that some tiles of a block take up. There must be some. */
static inline void rows_of_tiles(ScuTileBits tiles, int *first, int *end)
{
    *first = g_bit_nth_lsf(tiles, -1) / SCU_BLOCK_TILES * SCU_TILE_CELLS;
    *end = (g_bit_nth_msf(tiles, -1) / SCU_BLOCK_TILES + 1) * SCU_TILE_CELLS;
}

/* From -0.5 to 0.5, with no pattern. */
SCU_INLINE vfloat white_noise(vint x, vint y)
{
    vuint bits = (vuint)x * 0x9e3779b1U ^ (vuint)y * 0x85ebca77U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 13) * 0x297a2d39U;
    return v_to_float((vint)(bits >> 8)) * 0x1p-24F - 0.5F;
}

/* Within the same range, with features about `size` across. Each seed turns the lattice another
 * way, so that no sum of them shows one. */
static inline vfloat smooth_noise(vfloat x, vfloat y, float size, int seed)
{
    static const float turns[][2] = {
        {0.94F, 0.342F}, {0.6F, 0.8F}, {0.259F, 0.966F}, {0.848F, -0.53F}, {0.469F, -0.883F}};
    const float *turn = turns[seed % G_N_ELEMENTS(turns)];
    vfloat u = (x * turn[0] + y * turn[1]) / size, v = (y * turn[0] - x * turn[1]) / size;
    vfloat left = v_floor(u), top = v_floor(v), across = v_ease(u - left);
    vint i = v_truncate(left) + 7919 * seed, j = v_truncate(top);
    return v_mix(v_mix(white_noise(i, j), white_noise(i + 1, j), across),
                 v_mix(white_noise(i, j + 1), white_noise(i + 1, j + 1), across), v_ease(v - top));
}
