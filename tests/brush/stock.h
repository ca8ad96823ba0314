/* libmypaint's own tiled surface: the tests' oracle, and the benchmarks' peer. */
#pragma once

#include "brush/brush.h"
#include "tile/map.h"

#include <mypaint-brush.h>
#include <mypaint-tiled-surface.h>

typedef struct {
    MyPaintTiledSurface2 tiled;
    ScuRect tiles;
    ScuPixel *pixels; /* a tile after another, then one for all that lies outside */
} StockSurface;

/* Starts with a copy of the map's paint. */
StockSurface *stock_surface_new(int width, int height, const ScuTileMap *paint);
/* One that does nothing, so that a stroke takes only the time of libmypaint's dynamics. */
StockSurface *stock_surface_new_idle(void);
void stock_surface_free(StockSurface *surface);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StockSurface, stock_surface_free)

ScuPixel stock_surface_pixel(const StockSurface *surface, int x, int y);

/* Paints the dabs that have been queued. */
void stock_surface_flush(StockSurface *surface);
/* Plays the samples as they are, with nothing but libmypaint, and gives the time in ms. It
 * flushes after each batch, unless that is 0. */
double stock_surface_stroke(StockSurface *surface, const ScuStrokeOptions *options,
                            const GArray *samples, size_t batch);
