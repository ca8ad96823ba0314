/* From the pixels that files hold to tiles. picture.h goes the other way. */
#pragma once

#include "tile/map.h"

typedef struct {
    ScuRect rect;
    ScuTileMap *tiles;
    GBytes *profile; /* as a painting has it: RGB, or NULL for sRGB */
    double dpi;      /* 0 if the file does not say */
} ScuImage;

void scu_image_free(ScuImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuImage, scu_image_free)

/* Builds a map from rows of straight RGBA with 8 or 16 bits a channel, given from the top down. It
 * holds one row of tiles at a time, and makes them on all cores. One thread at a time may use it.
 */
typedef struct ScuTiler ScuTiler;

/* Fails if the rectangle of pixels is past the limits. */
ScuTiler *scu_tiler_new(ScuRect rect, int depth, GError **error);
void scu_tiler_free(ScuTiler *tiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTiler, scu_tiler_free)

/* Where to write the next row. */
void *scu_tiler_next_row(ScuTiler *tiler);
/* After the last row: gives the caller the map. */
ScuTileMap *scu_tiler_finish(ScuTiler *tiler);

/* The same for pixels that are all at hand. */
bool scu_tiles_from_pixels(const void *pixels, size_t stride, ScuRect rect, int depth,
                           ScuTileMap **made, GError **error);
