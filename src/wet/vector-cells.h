/* For kernel files: vectors of cells, and the noise of the paper. */
#pragma once

#include "base/vector-math.h"
#include "tile/vector.h"
#include "wet/cells.h"

enum { YELLOW = 3, PIGMENT_FIELDS = 4, FIELDS = 2 * PIGMENT_FIELDS };

/* At its fullest, the rim holds this much more than the rest of a wash. */
static const float rim_gain = 2;

typedef struct {
    vfloat depth, settled, salt;
    vfloat pigment[FIELDS]; /* the light pigment, then the sediment */
} Cells;

SCU_INLINE vfloat v_ease_between(vfloat value, float from, float to)
{
    return v_ease((value - from) * (1 / (to - from)));
}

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

SCU_INLINE vfloat total_density(const Cells *cells)
{
    const vfloat *light = cells->pigment, *heavy = light + PIGMENT_FIELDS;
    return light[SCU_R] + light[SCU_G] + light[SCU_B] + heavy[SCU_R] + heavy[SCU_G] + heavy[SCU_B];
}

SCU_INLINE Cells load_cells(const ScuPixels *const planes[SCU_CELL_PLANES], int index)
{
    Cells cells = {v_load_scaled(&planes[0]->plane[SCU_R][index], SCU_DEPTH_STEPS),
                   v_load_scaled(&planes[0]->plane[SCU_G][index], SCU_FIX15_ONE),
                   v_load_scaled(&planes[0]->plane[SCU_B][index], SCU_FIX15_ONE)};
#pragma GCC unroll 2
    for (int kind = 0; kind < 2; kind++) {
        Rgba stored =
            v_scale_rgba(v_load_steps(planes[1 + kind], index), v_splat(1.0F / SCU_DENSITY_STEPS));
        vfloat *pigment = cells.pigment + kind * PIGMENT_FIELDS;
        pigment[SCU_R] = stored.r, pigment[SCU_G] = stored.g, pigment[SCU_B] = stored.b;
        pigment[YELLOW] = stored.a - v_max3(stored.r, stored.g, stored.b);
    }
    return cells;
}

SCU_INLINE vint to_steps(vfloat value, float steps, float most, vfloat dither)
{
    return v_round(v_clamp(value * steps + dither, 0, most));
}

/* `dither` is within half a step, so that changes of less than one are not lost on the whole. */
SCU_INLINE void store_cells(ScuCellsOut out, int index, const Cells *cells, vint present,
                            vfloat dither)
{
    const float one = SCU_FIX15_ONE, half = one / 2;
    ScuPixels *water = out.planes[0];
    v_store_u16(&water->plane[SCU_R][index],
                to_steps(cells->depth, SCU_DEPTH_STEPS, one, dither) & present);
    v_store_u16(&water->plane[SCU_G][index], to_steps(cells->settled, one, one, dither) & present);
    v_store_u16(&water->plane[SCU_B][index], to_steps(cells->salt, one, one, dither) & present);
    v_store_u16(&water->plane[SCU_A][index], SCU_FIX15_ONE & present);
#pragma GCC unroll 2
    for (int kind = 0; kind < 2; kind++) {
        vint greatest = v_splat_int(0);
#pragma GCC unroll 4
        for (int field = 0; field < PIGMENT_FIELDS; field++) {
            vfloat value = cells->pigment[kind * PIGMENT_FIELDS + field];
            vint steps = to_steps(value, SCU_DENSITY_STEPS, half, dither) & present;
            v_store_u16(&out.planes[1 + kind]->plane[field][index],
                        field == YELLOW ? greatest + steps : steps);
            greatest = v_max_int(greatest, steps);
        }
    }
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
