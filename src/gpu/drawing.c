#include "gpu/drawing.h"

#include "compose/resample-kernels.h"

/* The side of the core along each axis at a pixel, or 0 if that cannot be drawn. */
static void cores_at(const ScuMatrix *matrix, const double pixel[2], int cores[2])
{
    const double *m = matrix->m;
    double place[] = {pixel[0], pixel[1]};
    double w = scu_matrix_apply(matrix, place);
    for (int axis = 0; axis < 2; axis++) {
        double footprint =
            hypot(m[3 * axis] - place[axis] * m[6], m[3 * axis + 1] - place[axis] * m[7]) / w;
        if (w <= SCU_HORIZON || footprint > SCU_MAX_FOOTPRINT)
            cores[axis] = 0;
        else
            cores[axis] = footprint > SCU_UNIT_FOOTPRINT ? (int)ceil(2 * footprint - 1e-3) : 2;
    }
}

/* A core that differs across a tile depends, on the CPU, on how the tile happens to be cut up. */
static bool find_cores(ScuGpuDrawing *drawing, const ScuMatrix *matrix)
{
    double corners[8];
    scu_box_corners((ScuBox){0.5, 0.5, SCU_TILE_SIDE - 0.5, SCU_TILE_SIDE - 0.5}, corners);
    for (int i = 0; i < 8; i += 2) {
        int cores[2];
        cores_at(matrix, &corners[i], cores);
        bool differs = i > 0 && (cores[0] != drawing->core_x || cores[1] != drawing->core_y);
        if (cores[0] == 0 || cores[1] == 0 || (differs && drawing->kind > SCU_FILTER_BILINEAR))
            return false;
        drawing->core_x = cores[0];
        drawing->core_y = cores[1];
    }
    return true;
}

/* Otherwise whole rows of centers can fall on the edges of pixels, where only the CPU's rounding
 * would show the pixels that a commit takes. */
static bool has_no_ties(const ScuFloating *floating)
{
    const double *m = floating->to_source.m;
    bool whole = m[6] == 0 && m[7] == 0 && m[8] == 1 && m[0] * m[1] == 0 && m[3] * m[4] == 0 &&
                 fabs(m[0] + m[1]) == 1 && fabs(m[3] + m[4]) == 1 && m[2] == rint(m[2]) &&
                 m[5] == rint(m[5]);
    return whole || floating->filter != SCU_FILTER_NEAREST;
}

bool scu_gpu_can_draw(const ScuFloating *floating, ScuTilePos pos, ScuGpuDrawing *drawing,
                      ScuRect *sources)
{
    *sources = scu_tiles_touching(scu_floating_reads(floating, (ScuRect){pos.x, pos.y, 1, 1}));
    if (scu_rect_area(*sources) > SCU_MOST_SOURCE_TILES ||
        !scu_rect_is_empty(floating->source.edge) || !has_no_ties(floating))
        return false;
    ScuRect tile = scu_tile_rect(pos);
    ScuRect grid = scu_tiles_rect(*sources);
    ScuMatrix local =
        scu_matrix_then(scu_matrix_then(scu_matrix_move(tile.x, tile.y), floating->to_source),
                        scu_matrix_move(-grid.x, -grid.y));
    *drawing = (ScuGpuDrawing){
        .columns = sources->width,
        .rows = sources->height,
        .kind = floating->filter,
        .left = (float)(floating->limit.left - grid.x),
        .top = (float)(floating->limit.top - grid.y),
        .right = (float)(floating->limit.right - grid.x),
        .bottom = (float)(floating->limit.bottom - grid.y),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(local.m); i++)
        drawing->m[i] = (float)local.m[i];
    return find_cores(drawing, &local);
}
