/* Filters read their neighbourhood through a window: a rectangle of a picture, gathered from its
 * tiles into rows of interleaved floats. There a filter's taps are neighbours in memory, so that
 * four of them take one load and none takes a gather. */
#pragma once

#include "compose/float-map.h"
#include "tile/map.h"

static inline ScuQuad scu_quad_of_pixel(ScuPixel pixel)
{
    return (ScuQuad){pixel.channel[SCU_R], pixel.channel[SCU_G], pixel.channel[SCU_B],
                     pixel.channel[SCU_A]};
}

/* Rounds them and lays them over a tile, as a new reference. */
bool scu_quads_lay(const ScuQuads *quads, ScuTile *below, ScuTile **made, GError **error);
/* A new reference to a tile of one colour, which is `likely` if that will do. */
ScuTile *scu_tile_of_quad(ScuQuad quad, ScuTile *likely);

/* A picture to read, borrowed. */
typedef struct {
    const ScuTileMap *tiles;
    const ScuFloatMap *float_map; /* if not NULL, read in place of the tiles */
    ScuRect edge;                 /* unless it is empty, its outermost pixels repeat beyond it */
    bool is_coverage;             /* the tiles are a selection's, and read as white paint */
} ScuSource;

/* Whether a rectangle of pixels is known, without reading them, to be all one value. */
bool scu_source_is_uniform(const ScuSource *source, ScuRect rect, ScuQuad *value);

enum { SCU_WINDOW_CAPACITY = 22 * 1024 };

typedef struct {
    ScuRect rect;
    ScuQuad *first; /* the top left pixel */
    ptrdiff_t stride;
    alignas(64) ScuQuad storage[SCU_WINDOW_CAPACITY];
} ScuWindow;

bool scu_window_fits(ScuRect rect);
bool scu_window_read(ScuWindow *window, const ScuSource *source, ScuRect rect, GError **error);
/* The same from paint tiles made smaller: each pixel is the mean of 2^shift_x by 2^shift_y of
 * theirs. */
bool scu_window_read_reduced(ScuWindow *window, const ScuSource *source, ScuRect rect, int shift_x,
                             int shift_y, GError **error);

static inline const ScuQuad *scu_window_at(const ScuWindow *window, int x, int y)
{
    return window->first + (y - window->rect.y) * window->stride + (x - window->rect.x);
}
