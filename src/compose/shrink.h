/* Box filtering: each cell of a smaller picture is the mean of the area of paint that it covers.
 * The source is added a tile at a time, in any order, so absent tiles cost nothing. Pictures of 8
 * bits are halved by halving.h instead. */
#pragma once

#include "compose/window.h"

/* Cell n covers the source from start + n * step, for a length of step, which is at least 1. Only
 * the part from `low` to `high` counts, and a cell that lies past `high` repeats the last pixel. */
typedef struct {
    double start, step;
    int count;
    double low, high;
} ScuShrinkAxis;

typedef struct {
    ScuQuad *cells; /* the top left one */
    ptrdiff_t stride;
    ScuShrinkAxis x, y;
} ScuShrink;

/* Cells of 2^shift pixels from the numbered one on, within the pixels from `low` to `high`. */
static inline ScuShrinkAxis scu_shrink_axis(int first_cell, int count, int shift, int low, int high)
{
    double step = 1 << shift;
    return (ScuShrinkAxis){first_cell * step, step, count, low, high};
}

/* Adds a tile's share to each cell that it reaches. */
void scu_shrink_add(const ScuShrink *shrink, ScuTilePos pos, const ScuPixels *pixels);
/* The same for how a composed tile differs from a background, which the cells start out as. */
void scu_shrink_add_difference(const ScuShrink *shrink, ScuTilePos pos,
                               const ScuFloatPixels *picture, ScuQuad background);

/* Writes a composed tile of a canvas to its square in a tile of a picture 2^shift times smaller,
 * and touches nothing else of that. `is_uniform` says that it is all one colour. */
void scu_shrink_tile(ScuPixels *to, const ScuFloatPixels *picture, bool is_uniform, ScuTilePos pos,
                     ScuRect canvas, int shift);
