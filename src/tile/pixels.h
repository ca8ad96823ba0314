/* The pixel formats, and the grid of tiles.
 *
 * Paint is premultiplied RGBA in fix15: 1.0 is 32768, and no colour exceeds its alpha. A tile keeps
 * each channel in a plane of its own, row after row, so that no vector width needs a shuffle. */
#pragma once

#include "base/geometry.h"

#include <math.h>
#include <stdalign.h>

enum {
    SCU_TILE_SHIFT = 6,
    SCU_TILE_SIDE = 1 << SCU_TILE_SHIFT,
    SCU_TILE_AREA = SCU_TILE_SIDE * SCU_TILE_SIDE,
    SCU_FIX15_ONE = 1 << 15,
};

enum { SCU_R, SCU_G, SCU_B, SCU_A, SCU_CHANNELS };

typedef struct {
    uint16_t channel[SCU_CHANNELS];
} ScuPixel;

typedef struct {
    alignas(64) uint16_t plane[SCU_CHANNELS][SCU_TILE_AREA];
} ScuPixels;

/* Premultiplied too, with 1.0 for one: what is computed before it is rounded. */
typedef struct {
    alignas(64) float plane[SCU_CHANNELS][SCU_TILE_AREA];
} ScuFloatPixels;

/* How much of each pixel is selected, from 0 to 255. */
typedef struct {
    alignas(64) uint8_t value[SCU_TILE_AREA];
} ScuCoverage;

/* Alpha is rounded first, so that the colour of faint paint suffers one rounding, not two. */
static inline ScuPixel scu_pixel_from_color(ScuColor color)
{
    double alpha = rint(color.a * SCU_FIX15_ONE);
    return (ScuPixel){{(uint16_t)rint(color.r * alpha), (uint16_t)rint(color.g * alpha),
                       (uint16_t)rint(color.b * alpha), (uint16_t)alpha}};
}

static inline void scu_pixel_to_floats(ScuPixel pixel, float floats[SCU_CHANNELS])
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        floats[channel] = (float)pixel.channel[channel] / SCU_FIX15_ONE;
}

/* The straight colour of one pixel. Transparency comes out black. */
static inline ScuColor scu_float_pixels_color(const ScuFloatPixels *pixels, int index)
{
    double alpha = pixels->plane[SCU_A][index];
    if (alpha <= 0)
        return (ScuColor){0};
    return (ScuColor){CLAMP(pixels->plane[SCU_R][index] / alpha, 0, 1),
                      CLAMP(pixels->plane[SCU_G][index] / alpha, 0, 1),
                      CLAMP(pixels->plane[SCU_B][index] / alpha, 0, 1), MIN(alpha, 1)};
}

static inline ScuPixel scu_pixels_get(const ScuPixels *pixels, int index)
{
    return (ScuPixel){{pixels->plane[SCU_R][index], pixels->plane[SCU_G][index],
                       pixels->plane[SCU_B][index], pixels->plane[SCU_A][index]}};
}

static inline bool scu_pixel_equal(ScuPixel a, ScuPixel b)
{
    return memcmp(a.channel, b.channel, sizeof a.channel) == 0;
}

/* A tile's column and row. Tile 0, 0 starts at pixel 0, 0. */
typedef struct {
    int x, y;
} ScuTilePos;

static inline ScuTilePos scu_tile_at(int x, int y)
{
    return (ScuTilePos){x >> SCU_TILE_SHIFT, y >> SCU_TILE_SHIFT};
}

/* Where a pixel of the canvas lies in its tile's planes. */
static inline int scu_index_in_tile(int x, int y)
{
    return (y & (SCU_TILE_SIDE - 1)) * SCU_TILE_SIDE + (x & (SCU_TILE_SIDE - 1));
}

static inline ScuRect scu_tile_rect(ScuTilePos pos)
{
    return (ScuRect){pos.x * SCU_TILE_SIDE, pos.y * SCU_TILE_SIDE, SCU_TILE_SIDE, SCU_TILE_SIDE};
}

/* The part of a tile that a rectangle of pixels covers, from the tile's own corner. */
static inline ScuRect scu_part_of_tile(ScuTilePos pos, ScuRect pixels)
{
    ScuRect tile = scu_tile_rect(pos);
    ScuRect part = scu_rect_intersect(tile, pixels);
    return (ScuRect){part.x - tile.x, part.y - tile.y, part.width, part.height};
}

/* The tiles that a rectangle of pixels touches, as a rectangle of tile positions. */
static inline ScuRect scu_tiles_touching(ScuRect pixels)
{
    if (scu_rect_is_empty(pixels))
        return (ScuRect){0};
    ScuTilePos first = scu_tile_at(pixels.x, pixels.y);
    ScuTilePos last = scu_tile_at(scu_rect_right(pixels) - 1, scu_rect_bottom(pixels) - 1);
    return scu_rect_from_edges(first.x, first.y, last.x + 1, last.y + 1);
}

/* The pixels of a rectangle of tile positions. */
static inline ScuRect scu_tiles_rect(ScuRect tiles)
{
    return (ScuRect){tiles.x * SCU_TILE_SIDE, tiles.y * SCU_TILE_SIDE, tiles.width * SCU_TILE_SIDE,
                     tiles.height * SCU_TILE_SIDE};
}

/* Counts through a rectangle of tile positions, row by row. */
static inline ScuTilePos scu_nth_tile(ScuRect tiles, size_t index)
{
    g_assert(tiles.width > 0);
    return (ScuTilePos){tiles.x + (int)(index % (size_t)tiles.width),
                        tiles.y + (int)(index / (size_t)tiles.width)};
}
