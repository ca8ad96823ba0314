#include "brush/grain.h"
#include "brush/texels.h"
#include "paper/patches.h"

SCU_INLINE void store_grain(uint16_t *to, ScuRamp contrast, vfloat value)
{
    v_store_u16(to, v_round(v_ramp(contrast, value) * SCU_FIX15_ONE));
}

static void lay_paper(const ScuCanvasGrain *grain, ScuTilePos pos, uint16_t *plane)
{
    ScuRamp contrast = grain->grain.contrast;
    scu_paper_heights(grain->paper, pos, plane);
    if (contrast.gain == 1 && contrast.bias == 0)
        return;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        store_grain(plane + i, contrast, v_load_plane(plane, i));
}

static void lay_pattern(const ScuGrain *grain, ScuRect tile, uint16_t *plane)
{
    for (int x = tile.x; x < scu_rect_right(tile); x += SCU_LANES) {
        Column column = {x, tile.y, SCU_TILE_SIDE, 1};
        vfloat values[COLUMN_CAPACITY];
        sample_picture(values, column, &grain->placement, SCU_A, 0, 0);
        for (int row = 0; row < column.rows; row++)
            store_grain(plane + column_index(column, row), grain->contrast, values[row]);
    }
}

typedef struct {
    const ScuCanvasGrain *grain;
    ScuRect tile;
    alignas(64) float sums[SCU_TILE_AREA];
} Blending;

/* Where there is room, a patch stays within the picture, whose opposite edges need not match. */
static float first_texel(uint32_t chance, int texels, float texels_a_patch)
{
    int room = texels - (int)ceilf(texels_a_patch);
    return (float)(chance % (uint32_t)(room > texels / 8 ? room : texels));
}

SCU_INLINE void add_patch(void *context, const Patch *patch)
{
    Blending *blending = context;
    const ScuCanvasGrain *grain = blending->grain;
    ScuTexelMap placement = grain->grain.placement;
    uint64_t chance = scu_mix(patch->chance, grain->shift);
    float side = (float)(grain->patchwork.cell + grain->patchwork.band), mean = grain->mean;
    placement.u0 += first_texel((uint32_t)chance, placement.level->width, side * placement.u_x);
    placement.v0 +=
        first_texel((uint32_t)(chance >> 32), placement.level->height, side * placement.v_y);

    ScuRect part = patch->part;
    for (int x = part.x; x < scu_rect_right(part); x += SCU_LANES) {
        Column column = {blending->tile.x + x, blending->tile.y + part.y, part.height, 1};
        vfloat values[COLUMN_CAPACITY], across = v_load(patch->across + x);
        sample_picture(values, column, &placement, SCU_A, (float)patch->x, (float)patch->y);
        for (int row = 0; row < column.rows; row++) {
            float *sum = blending->sums + column_index(column, row);
            v_store(sum, v_load(sum) + (values[row] - mean) * (across * patch->down[part.y + row]));
        }
    }
}

static void lay_patchwork(const ScuCanvasGrain *grain, ScuRect tile, uint16_t *plane)
{
    Blending blending = {grain, tile};
    for_each_patch(grain->patchwork, tile.x, tile.y, add_patch, &blending);
    ScuRamp contrast = grain->grain.contrast;
    contrast.bias += contrast.gain * grain->mean;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        store_grain(plane + i, contrast, v_load(blending.sums + i));
}

static void lay(const ScuCanvasGrain *grain, ScuTilePos pos, uint16_t *plane)
{
    if (grain->paper)
        lay_paper(grain, pos, plane);
    else if (grain->patchwork.cell > 0)
        lay_patchwork(grain, scu_tile_rect(pos), plane);
    else
        lay_pattern(&grain->grain, scu_tile_rect(pos), plane);
}

const ScuGrainKernels SCU_FOR_TIER(scu_grain_kernels) = {.lay = lay};
