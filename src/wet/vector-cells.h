/* For kernel files: vectors of whole cells. */
#pragma once

#include "glaze/vector-fields.h"
#include "wet/kernels.h"

typedef struct {
    vfloat depth, settled, salt;
    vfloat pigment[FIELDS]; /* the light pigment, then the sediment */
} Cells;

SCU_INLINE vfloat v_ease_between(vfloat value, float from, float to)
{
    return v_ease((value - from) * (1 / (to - from)));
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
