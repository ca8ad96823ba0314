/* For kernel files: bilinear sampling of a picture at any angle, with no gathers.
 *
 * Pixels go in squares of 2 x 2, a square to each 16-byte block of a vector. One load brings the
 * patch of 4 x 4 texels under a square, one shuffle deals out the four taps of its four pixels, and
 * two dot products weigh them. Places are whole numbers throughout, so every vector width gives the
 * same values. */
#pragma once

#include "brush/column.h"

enum { FIXED_ONE = 1 << 16 };

/* One of a picture's two coordinates down a column, in 65536ths of a texel. */
typedef struct {
    vint corners;    /* the least in each square; a block has the four squares of 4 x 4 pixels */
    vint spread;     /* from the least of a square to each of its pixels */
    int32_t advance; /* to the next four rows */
    int size;
} Coordinate;

SCU_INLINE Coordinate coordinate_of(double at_tile, float per_x, float per_y, int size,
                                    bool repeats, Column column)
{
    if (repeats)
        at_tile -= size * floor(at_tile / size);
    int32_t step_x = (int32_t)lrintf(per_x * FIXED_ONE),
            step_y = (int32_t)lrintf(per_y * FIXED_ONE);
    int32_t least = MIN(step_x, 0) + MIN(step_y, 0);
    int32_t start = (int32_t)lrint(at_tile * FIXED_ONE) + least +
                    step_x * (column.x & (SCU_TILE_SIDE - 1)) +
                    step_y * (column.y & (SCU_TILE_SIDE - 1));
    vint lane = v_lane_numbers();
    vint spread = (step_x & -(lane & 1)) + (step_y & -(lane >> 1 & 1));
    return (Coordinate){start + 2 * spread + (lane & ~3) * step_x, spread - least, 4 * step_y,
                        size};
}

/* The first texel of each square's patch, counted from the level's margin. */
SCU_INLINE vint patch_starts(Coordinate coordinate, bool repeats)
{
    vint texel = coordinate.corners >> 16;
    if (repeats) {
        float size = (float)coordinate.size;
        texel -= v_truncate(v_floor((v_to_float(texel) + 0.5F) * (1 / size)) * size);
        return texel + SCU_PATCH_SIDE;
    }
    texel = v_max_int(texel, v_splat_int(-SCU_PATCH_SIDE));
    return v_min_int(texel, v_splat_int(coordinate.size)) + SCU_PATCH_SIDE;
}

/* Two coordinates of 8.8 bits in a lane, u below v. */
SCU_INLINE vuint pair_of(vint u, vint v)
{
    return (vuint)(u >> 8) | (vuint)(v >> 8) << 16;
}

/* Picks bytes within each lane. The pattern's bytes are from 0 to 3. */
SCU_INLINE vbytes within_lanes(vuint lanes, uint32_t pattern)
{
    vuint first_bytes = (vuint)(v_lane_numbers() & 3) * 0x04040404U;
    return v_shuffle_bytes((vbytes)lanes, (vbytes)(first_bytes + pattern));
}

/* `places` are the pixels' own within their patches, as from pair_of(). */
SCU_INLINE vfloat filter_patches(vbytes patches, vuint places)
{
    const float full = 255 * 255 * 255;
    vwords rows_then_columns = (vwords)((vuint){0} + (1U << 16 | SCU_PATCH_SIDE));
    vuint first_tap = (vuint)v_dot_words((vwords)places >> 8, rows_then_columns);
    vbytes taps =
        v_shuffle_bytes(patches, (vbytes)((vuint)within_lanes(first_tap, 0) + 0x05040100));
    vbytes down = (vbytes)((vuint)within_lanes(places, 0x02020202) ^ 0x00ff00ff);
    vwords across = (vwords)(((vuint)within_lanes(places, 0) & 0x00ff00ff) ^ 0xff);
    vint sum = v_dot_words(v_dot_bytes(down, taps), across) + 128 * 255 * 255;
    return v_to_float(sum) * (1 / full);
}

#define TOP_ROW(lane) ((lane) / 4 * 4 + (lane) % 2 + (lane) / 2 % 2 * SCU_LANES)
#define BOTTOM_ROW(lane) (TOP_ROW(lane) + 2)
#define SQUARE_0(lane) ((lane) / 4 * 4)
#define SQUARE_1(lane) (SQUARE_0(lane) + 1)
#define SQUARE_2(lane) (SQUARE_0(lane) + 2)
#define SQUARE_3(lane) (SQUARE_0(lane) + 3)
#define SQUARE(n)                                                                                  \
    filter_patches(                                                                                \
        v_load_blocks(entries, starts[group] + (n)),                                               \
        __builtin_shufflevector(fractions[group], fractions[group], EACH_LANE(SQUARE_##n)) +       \
            spread)

/* One channel, from 0 to 1, for a column that starts on an even row and skips none. It writes up to
 * three rows more. The placement's origin is at `x`, `y`. */
static void sample_picture(vfloat *values, Column column, const ScuTexelMap *placement, int channel,
                           float x, float y)
{
    const ScuLevel *level = placement->level;
    double dx = (column.x & -SCU_TILE_SIDE) + 0.5 - x, dy = (column.y & -SCU_TILE_SIDE) + 0.5 - y;
    Coordinate u =
        coordinate_of(placement->u0 + placement->u_x * dx + placement->u_y * dy, placement->u_x,
                      placement->u_y, level->width, level->repeats, column);
    Coordinate v =
        coordinate_of(placement->v0 + placement->v_x * dx + placement->v_y * dy, placement->v_x,
                      placement->v_y, level->height, level->repeats, column);

    enum { MOST_GROUPS = SCU_TILE_SIDE / 4 };
    alignas(64) uint32_t starts[MOST_GROUPS][SCU_LANES];
    vuint fractions[MOST_GROUPS];
    int groups = (column.rows + 3) / 4;
    for (int group = 0; group < groups; group++) {
        vint rows = v_dot_words((vwords)patch_starts(v, level->repeats),
                                (vwords)v_splat_int(level->stride));
        V_STORE(starts[group], rows + patch_starts(u, level->repeats));
        fractions[group] = pair_of(u.corners & 0xffff, v.corners & 0xffff);
        u.corners += u.advance;
        v.corners += v.advance;
    }

    const uint32_t *entries = level->entries[channel];
    vuint spread = pair_of(u.spread + 128, v.spread + 128);
    for (int group = 0; group < groups; group++, values += 4) {
        vfloat left = SQUARE(0), right = SQUARE(1);
        values[0] = __builtin_shufflevector(left, right, EACH_LANE(TOP_ROW));
        values[1] = __builtin_shufflevector(left, right, EACH_LANE(BOTTOM_ROW));
        left = SQUARE(2), right = SQUARE(3);
        values[2] = __builtin_shufflevector(left, right, EACH_LANE(TOP_ROW));
        values[3] = __builtin_shufflevector(left, right, EACH_LANE(BOTTOM_ROW));
    }
}
