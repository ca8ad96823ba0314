/* For kernel files. A tile is worked in columns one vector wide, each cut to the rows that a dab
 * reaches. A column's coverage is found first and kept in the cache, so that every shape goes with
 * every mode, and each is a long, straight loop. */
#pragma once

#include "brush/dab.h"
#include "tile/vector.h"

enum { COLUMN_CAPACITY = SCU_TILE_SIDE + SCU_PATCH_SIDE };

typedef struct {
    int x, y; /* of its first pixel, on the canvas */
    int rows;
    int step; /* from one row to the next: more than 1 where only some are sampled */
} Column;

SCU_INLINE int column_index(Column column, int row)
{
    return scu_index_in_tile(column.x, column.y) + row * column.step * SCU_TILE_SIDE;
}

/* From a dab's centre to those of the column's pixels. */
SCU_INLINE vfloat column_dx(Column column, const ScuFootprint *footprint)
{
    return v_to_float(v_lane_numbers() + column.x) - footprint->x + 0.5F;
}

SCU_INLINE float column_dy(Column column, const ScuFootprint *footprint)
{
    return (float)column.y - footprint->y + 0.5F;
}

/* Coverage against q, the squared distance from the centre in radii, is two straight lines that
 * meet at the hardness h:
 *
 *     1 +--...___
 *     h |        *
 *       |         \
 *     0 +--------+-+-- q
 *       0        h 1
 */
typedef struct {
    float inner_slope, outer_slope;
} Falloff;

SCU_INLINE Falloff falloff_of(float hardness)
{
    const float vertical = 1e9F;
    return (Falloff){1 / hardness - 1, hardness < 1 ? hardness / (1 - hardness) : vertical};
}

/* From a hardness of one half up, the two lines bulge outwards, and the lower of them counts. */
SCU_INLINE bool bulges(Falloff falloff)
{
    return falloff.inner_slope < falloff.outer_slope;
}

SCU_INLINE vfloat fall_off(Falloff falloff, vfloat q, bool bulging)
{
    vfloat inner = 1 - q * falloff.inner_slope, outer = (1 - q) * falloff.outer_slope;
    return v_max(bulging ? v_min(inner, outer) : v_max(inner, outer), v_splat(0));
}

/* Down a column, q is the square of the distance from the column's middle, plus a constant. */
typedef struct {
    vfloat least_q, at_centre_row;
    float per_row;
} Chords;

SCU_INLINE Chords chords_at(ScuOutline edge, vfloat dx)
{
    vfloat across = dx * (1 / edge.half_width);
    float per_row = 1 / edge.half_thickness;
    return (Chords){across * across, dx * (-edge.slope * per_row), per_row};
}

SCU_INLINE vfloat down_at(Chords chords, vfloat dy)
{
    return chords.at_centre_row + dy * chords.per_row;
}

SCU_INLINE vfloat q_at(Chords chords, vfloat dy)
{
    vfloat down = down_at(chords, dy);
    return chords.least_q + down * down;
}

SCU_INLINE void cover_round(vfloat *coverage, Column column, const ScuFootprint *footprint,
                            Falloff falloff, bool bulging)
{
    Chords chords = chords_at(footprint->outline, column_dx(column, footprint));
    vfloat dy = v_splat(column_dy(column, footprint));
    for (int row = 0; row < column.rows; row++, dy += (float)column.step)
        coverage[row] = fall_off(falloff, q_at(chords, dy), bulging);
}

/* The squared distance in radii. */
SCU_INLINE vfloat distance_in(ScuEllipse ellipse, vfloat dx, vfloat dy)
{
    vfloat u = (dx * ellipse.cos + dy * ellipse.sin) * (1 / ellipse.along);
    vfloat v = (dy * ellipse.cos - dx * ellipse.sin) * (1 / ellipse.across);
    return u * u + v * v;
}

/* libmypaint's antialiasing, which its brushes were tuned to. It takes q at the point of the pixel
 * that is nearest to the dab's long axis, and weakens that by how much q has grown a pixel's radius
 * further out. */
SCU_INLINE void cover_fine(vfloat *coverage, Column column, const ScuFootprint *footprint,
                           Falloff falloff)
{
    const float pixel_radius = 0.56418958F; /* of a disc with a pixel's area */
    ScuEllipse ellipse = footprint->ellipse;
    float core = MAX(ellipse.along - 1, 0) / ellipse.along;
    float core_q = core * core * ellipse.across / ellipse.along;
    vfloat dx = -column_dx(column, footprint), dy = v_splat(-column_dy(column, footprint));
    for (int row = 0; row < column.rows; row++, dy -= (float)column.step) {
        vfloat along = dx * ellipse.cos + dy * ellipse.sin;
        along = v_pick(v_max(v_abs(dx), v_abs(dy)) < 0.5F, v_splat(0), along);
        vfloat near_x = v_min(v_max(along * ellipse.cos, dx - 0.5F), dx + 0.5F);
        vfloat near_y = v_min(v_max(along * ellipse.sin, dy - 0.5F), dy + 0.5F);
        vfloat side = (dx - ellipse.cos) * ellipse.sin - (dy + ellipse.sin) * ellipse.cos;
        vfloat out = v_pick(side < 0, v_splat(pixel_radius), v_splat(-pixel_radius));
        vfloat near = distance_in(ellipse, near_x, near_y);
        vfloat far = distance_in(ellipse, near_x - out * ellipse.sin, near_y + out * ellipse.cos);
        vfloat q = v_pick(far < core_q, (near + far) * 0.5F, 1 - (1 - near) / (1 + far - near));
        coverage[row] =
            v_pick(near > 1, v_splat(0), v_min(fall_off(falloff, q, bulges(falloff)), v_splat(1)));
    }
}

SCU_INLINE void cover_ellipse(vfloat *coverage, Column column, const ScuFootprint *footprint)
{
    Falloff falloff = falloff_of(footprint->hardness);
    if (footprint->kind == SCU_DAB_FINE)
        cover_fine(coverage, column, footprint, falloff);
    else if (bulges(falloff))
        cover_round(coverage, column, footprint, falloff, true);
    else
        cover_round(coverage, column, footprint, falloff, false);
}

/* A strip is two columns wide. These are the x of the pixels that v_pack_words() takes from its
 * first vector, 0, or its second. */
SCU_INLINE vint strip_columns(Column strip, int vector)
{
    vint lanes = v_lane_numbers();
    return lanes + (lanes & ~3) + (strip.x + 4 * vector);
}

SCU_INLINE vfloat strip_dx(Column strip, const ScuFootprint *footprint, int vector)
{
    return v_to_float(strip_columns(strip, vector)) - footprint->x + 0.5F;
}

SCU_INLINE vfloat v_ramp(ScuRamp ramp, vfloat value)
{
    return v_clamp(value * ramp.gain + ramp.bias, 0, 1);
}

SCU_INLINE vfloat textured(vfloat coverage, vfloat texture, bool subtracts)
{
    return subtracts ? v_max(coverage + texture - 1, v_splat(0)) : coverage * texture;
}

SCU_INLINE vfloat v_load_plane(const uint16_t *plane, int index)
{
    return v_to_float(v_load_u16(plane + index)) * (1.0F / SCU_FIX15_ONE);
}

/* Alpha stays as it was. */
SCU_INLINE Rgba lerp_color(Rgba from, Rgba to, vfloat share)
{
    return (Rgba){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                  from.b + (to.b - from.b) * share, from.a};
}

SCU_INLINE Rgba opaque_color(const float color[3])
{
    return (Rgba){v_splat(color[SCU_R]), v_splat(color[SCU_G]), v_splat(color[SCU_B]), v_splat(1)};
}
