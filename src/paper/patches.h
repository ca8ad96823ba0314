/* For kernel files: the patches of a patchwork that lie on a square the size of a tile. */
#pragma once

#include "base/mix.h"
#include "base/simd.h"
#include "paper/patchwork.h"

typedef struct {
    int x, y;        /* of its corner, on the canvas */
    uint64_t chance; /* the same wherever it is asked for */
    ScuRect part;    /* of the square, from the square's corner */
    /* Their product is a pixel's weight. They are 128ths, so that sums of weighted bytes are exact
     * in floats. */
    float across[SCU_TILE_SIDE], down[SCU_TILE_SIDE];
} Patch;

/* For the pixels from `first` on, counted from the patch's edge. */
SCU_INLINE void weigh(float *weights, ScuPatchwork patchwork, int first)
{
    int last = patchwork.cell + patchwork.band - 1;
    for (int i = 0; i < SCU_TILE_SIDE; i += SCU_LANES) {
        vint place = v_lane_numbers() + first + i;
        vfloat inside = v_to_float(v_min_int(place, last - place)) + 0.5F;
        vfloat share = v_clamp(inside * (1 / (float)patchwork.band), 0, 1);
        vfloat weight = v_sqrt(share * share * (3 - 2 * share));
        v_store(weights + i, v_to_float(v_round(weight * 128)) * (1.0F / 128));
    }
}

SCU_INLINE void for_each_patch(ScuPatchwork patchwork, int left, int top,
                               void (*add)(void *context, const Patch *patch), void *context)
{
    int cell = patchwork.cell, side = cell + patchwork.band;
    Patch patch;
    for (patch.y = (top - patchwork.band) & -cell; patch.y < top + SCU_TILE_SIDE; patch.y += cell) {
        uint64_t row = scu_mix(1, (uint32_t)patch.y);
        int stagger = (int)(row >> 40) & (cell - SCU_LEAST_CELL);
        weigh(patch.down, patchwork, top - patch.y);
        for (patch.x = ((left - patchwork.band - stagger) & -cell) + stagger;
             patch.x < left + SCU_TILE_SIDE; patch.x += cell) {
            patch.chance = scu_mix(row, (uint32_t)patch.x);
            patch.part = scu_part_of_tile((ScuTilePos){0},
                                          (ScuRect){patch.x - left, patch.y - top, side, side});
            weigh(patch.across, patchwork, left - patch.x);
            add(context, &patch);
        }
    }
}
