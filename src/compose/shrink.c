#include "compose/shrink.h"

#include "compose/shrink-kernels.h"
#include "tile/convert.h"

/* For the tile whose first pixel along the axis is `origin`. False if no cell reaches it. */
static bool find_spans(ScuSpans *spans, const ScuShrinkAxis *axis, int origin)
{
    const double rounding_error = 1e-6;
    double low = axis->low - origin, high = axis->high - origin, start = axis->start - origin;
    spans->count = 0;
    for (int cell = (int)MAX(-start / axis->step, 0);
         cell < axis->count && spans->count < (int)G_N_ELEMENTS(spans->at); cell++) {
        double edge = start + cell * axis->step;
        double from = CLAMP(edge, low, high - 1), to = MIN(edge + axis->step, high);
        if (from >= SCU_TILE_SIDE)
            break;
        double weight = 1 / (to - from);
        from = MAX(from, 0);
        to = MIN(to, SCU_TILE_SIDE);
        if (to - from < rounding_error)
            continue;
        int first = (int)from, last = (int)(to - rounding_error / 2);
        spans->at[spans->count++] = (ScuSpan){
            .cell = cell,
            .first = first,
            .last = last,
            .first_weight = (float)((MIN(to, first + 1) - from) * weight),
            .last_weight = first < last ? (float)((to - last) * weight) : 0,
            .weight = (float)weight,
        };
    }
    return spans->count > 0;
}

static bool find_tile_spans(ScuSpans *rows, ScuSpans *columns, const ScuShrink *shrink,
                            ScuTilePos pos)
{
    ScuRect tile = scu_tile_rect(pos);
    return find_spans(rows, &shrink->y, tile.y) && find_spans(columns, &shrink->x, tile.x);
}

void scu_shrink_add(const ScuShrink *shrink, ScuTilePos pos, const ScuPixels *pixels)
{
    ScuSpans rows, columns;
    if (find_tile_spans(&rows, &columns, shrink, pos))
        SCU_KERNELS(scu_shrink_kernels)->add(shrink, &rows, &columns, pixels);
}

void scu_shrink_add_difference(const ScuShrink *shrink, ScuTilePos pos,
                               const ScuFloatPixels *picture, ScuQuad background)
{
    ScuSpans rows, columns;
    if (find_tile_spans(&rows, &columns, shrink, pos))
        SCU_KERNELS(scu_shrink_kernels)
            ->add_difference(shrink, &rows, &columns, picture, background);
}

void scu_shrink_tile(ScuPixels *to, const ScuFloatPixels *picture, bool is_uniform, ScuTilePos pos,
                     ScuRect canvas, int shift)
{
    if (shift == 0 && scu_rect_area(scu_part_of_tile(pos, canvas)) == SCU_TILE_AREA) {
        scu_convert()->to_fix15(to, picture);
        return;
    }
    const int widest_vector = 16;
    int side = SCU_TILE_SIDE >> shift;
    ScuQuads cells;
    ScuShrink shrink = {
        cells.at, is_uniform ? 0 : MAX(side, widest_vector),
        scu_shrink_axis(pos.x * side, side, shift, canvas.x, scu_rect_right(canvas)),
        scu_shrink_axis(pos.y * side, side, shift, canvas.y, scu_rect_bottom(canvas))};
    if (is_uniform) {
        ScuQuad color = {picture->plane[SCU_R][0], picture->plane[SCU_G][0],
                         picture->plane[SCU_B][0], picture->plane[SCU_A][0]};
        for (int x = 0; x < SCU_TILE_SIDE; x++)
            cells.at[x] = color * SCU_FIX15_ONE;
    } else {
        memset(cells.at, 0, side * shrink.stride * sizeof(ScuQuad));
        scu_shrink_add_difference(&shrink, pos, picture, (ScuQuad){0});
    }
    SCU_KERNELS(scu_shrink_kernels)
        ->store(to, scu_index_in_tile(pos.x * side, pos.y * side), cells.at, shrink.stride, side);
}
