#include "paper/paper.h"

#include "paper/surfaces.h"
#include "paper/swatch.h"

enum { LEAST_SWATCH = 128, LARGEST_SWATCH = 2048 };

struct ScuPaper {
    ScuSwatch swatch;
    double scale;
    uint8_t bytes[];
};

/* The inverse of the curve by which the kernel evens heights out. */
static float bell(float rank)
{
    return 2 * sinf(asinf(2 * rank - 1) / 3);
}

/* A photograph is seldom lit evenly, and patches from its light and dark parts would not match. */
static ScuHeightMap *surface_of_image(const ScuPaperRecipe *recipe)
{
    ScuHeightMap *map = scu_height_map_new(recipe->image.width, recipe->image.height);
    for (int i = 0; i < map->width * map->height; i++)
        map->values[i] = recipe->image.lightness[i];
    scu_height_map_level(map, scu_patchwork_for(MIN(map->width, map->height)).cell / 2);
    return map;
}

static int swatch_side(int side, double scale)
{
    return (int)CLAMP(side * scale, LEAST_SWATCH, LARGEST_SWATCH);
}

ScuPaper *scu_paper_new(const ScuPaperRecipe *recipe)
{
    static const double depths[] = {[SCU_PAPER_SMOOTH] = 0.4,
                                    [SCU_PAPER_COLD_PRESS] = 0.8,
                                    [SCU_PAPER_ROUGH] = 1,
                                    [SCU_PAPER_CANVAS] = 1,
                                    [SCU_PAPER_IMAGE] = 0.8};
    double scale = recipe->scale;
    g_autoptr(ScuHeightMap) map = recipe->kind == SCU_PAPER_IMAGE
                                      ? surface_of_image(recipe)
                                      : scu_surface_of_paper(recipe->kind);
    scu_height_map_rank(map, bell);
    double side = fmin(MIN(map->width, map->height) * scale, LARGEST_SWATCH);
    int width = swatch_side(map->width, scale), height = swatch_side(map->height, scale);
    if (scale != 1 || width != map->width || height != map->height) {
        g_autoptr(ScuHeightMap) unscaled = map;
        map = scu_height_map_scaled(unscaled, scale, width, height);
    }

    ScuPaper *paper =
        g_atomic_rc_box_alloc0(sizeof *paper + (size_t)width * height + 2 * SCU_SWATCH_MARGIN);
    paper->swatch =
        (ScuSwatch){width, height, paper->bytes + SCU_SWATCH_MARGIN, scu_patchwork_for(side),
                    (float)(depths[recipe->kind] * recipe->tooth)};
    paper->scale = scale;
    for (int i = 0; i < width * height; i++)
        paper->swatch.values[i] = (uint8_t)CLAMP(128.5F + 128 * map->values[i], 0, 255);
    return paper;
}

ScuPaper *scu_paper_ref(const ScuPaper *paper)
{
    return g_atomic_rc_box_acquire((ScuPaper *)paper);
}

void scu_paper_unref(ScuPaper *paper)
{
    if (paper)
        g_atomic_rc_box_release(paper);
}

void scu_paper_heights(const ScuPaper *paper, ScuTilePos pos, uint16_t heights[SCU_TILE_AREA])
{
    ScuRect tile = scu_tile_rect(pos);
    SCU_KERNELS(scu_paper_kernels)->heights(&paper->swatch, tile.x, tile.y, heights);
}

void scu_paper_light(const ScuPaper *paper, ScuTilePos pos, uint16_t light[SCU_TILE_AREA])
{
    /* A slope that faces the light rises away from it. Hollows are a little darker too. */
    const float level = 0.935F * SCU_FIX15_ONE, by_slope = 0.085F, by_height = 0.02F;
    int reach = (int)ceil(paper->scale);
    ScuRect tile = scu_tile_rect(pos);
    uint16_t nearer[SCU_TILE_AREA], further[SCU_TILE_AREA];
    const ScuPaperKernels *kernels = SCU_KERNELS(scu_paper_kernels);
    kernels->heights(&paper->swatch, tile.x - reach, tile.y - reach, nearer);
    kernels->heights(&paper->swatch, tile.x + reach, tile.y + reach, further);
#pragma omp simd
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        float lit = level + by_slope * (float)(further[i] - nearer[i]) +
                    by_height * (float)(further[i] + nearer[i] - SCU_FIX15_ONE);
        light[i] = (uint16_t)MIN(lit, SCU_FIX15_ONE);
    }
}
