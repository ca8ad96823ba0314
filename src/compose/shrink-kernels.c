#include "compose/shrink-kernels.h"

#include "compose/quads.h"

/* One of the two pictures is NULL. */
typedef struct {
    const ScuPixels *pixels;
    const ScuFloatPixels *floats;
    ScuQuad background;
} Source;

SCU_INLINE Rgba load(Source source, bool is_float, int x, int y)
{
    if (!is_float)
        return v_load_steps(source.pixels, y * SCU_TILE_SIDE + x);
    ScuQuad less = -source.background;
    return v_add_scaled((Rgba){v_splat(less[SCU_R]), v_splat(less[SCU_G]), v_splat(less[SCU_B]),
                               v_splat(less[SCU_A])},
                        v_load_floats(source.floats, y * SCU_TILE_SIDE + x),
                        v_splat(SCU_FIX15_ONE));
}

SCU_INLINE Rgba sum_down(Source source, bool is_float, int x, ScuSpan row)
{
    Rgba sum = v_scale_rgba(load(source, is_float, x, row.first), v_splat(row.first_weight));
    for (int y = row.first + 1; y < row.last; y++)
        sum = v_add_scaled(sum, load(source, is_float, x, y), v_splat(row.weight));
    return v_add_scaled(sum, load(source, is_float, x, row.last), v_splat(row.last_weight));
}

SCU_INLINE ScuQuad sum_across(const ScuQuad *line, const ScuSpan *column)
{
    ScuQuad sum =
        line[column->first] * column->first_weight + line[column->last] * column->last_weight;
    for (int x = column->first + 1; x < column->last; x++)
        sum += line[x] * column->weight;
    return sum;
}

SCU_INLINE void add_source(const ScuShrink *to, const ScuSpans *rows, const ScuSpans *columns,
                           Source source, bool is_float)
{
    const ScuSpan *end = columns->at + columns->count;
    for (const ScuSpan *row = rows->at; row < rows->at + rows->count; row++) {
        ScuQuad line[SCU_TILE_SIDE];
        for (int x = columns->at[0].first & -SCU_LANES; x <= end[-1].last; x += SCU_LANES)
            v_store_quads(line + x, sum_down(source, is_float, x, *row));
        ScuQuad *cells = to->cells + row->cell * to->stride;
        for (const ScuSpan *column = columns->at; column < end; column++)
            cells[column->cell] += sum_across(line, column);
    }
}

static void add(const ScuShrink *to, const ScuSpans *rows, const ScuSpans *columns,
                const ScuPixels *from)
{
    add_source(to, rows, columns, (Source){.pixels = from}, false);
}

static void add_difference(const ScuShrink *to, const ScuSpans *rows, const ScuSpans *columns,
                           const ScuFloatPixels *from, ScuQuad background)
{
    add_source(to, rows, columns, (Source){.floats = from, .background = background}, true);
}

static void store(ScuPixels *to, int index, const ScuQuad *cells, ptrdiff_t stride, int side)
{
    /* Other threads are writing the neighbouring squares, so rows go at their exact length. */
    ScuPixels rounded;
    for (int y = 0; y < side; y++, index += SCU_TILE_SIDE) {
        for (int x = 0; x < side; x += SCU_LANES)
            v_store_steps(&rounded, x, v_load_quads(cells + y * stride + x));
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            memcpy(&to->plane[channel][index], rounded.plane[channel], side * sizeof(uint16_t));
    }
}

const ScuShrinkKernels SCU_FOR_TIER(scu_shrink_kernels) = {add, add_difference, store};
