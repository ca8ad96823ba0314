/* The one resampler, behind transforms, warps, liquify and the resizing of the canvas. Thread-safe.
 *
 * Each pixel is a filtered sample of the source, at a place that a mapping gives. Where the picture
 * shrinks, the filter is widened to the pixel's footprint along each of the source's axes, so that
 * nothing aliases. A filter with negative lobes would ring in alpha, as a ghost outside an edge and
 * a see-through line inside it, so alpha is held within that of the pixels in the footprint. */
#pragma once

#include "base/projection.h"
#include "compose/window.h"

/* The number of each is also its radius. */
typedef enum {
    SCU_FILTER_NEAREST,
    SCU_FILTER_BILINEAR,
    SCU_FILTER_BICUBIC,
    SCU_FILTER_LANCZOS,
} ScuFilter;

/* Indexed by ScuFilter, and ended by NULL. */
extern const char *const scu_filter_names[];

/* A footprint no wider is taken as one pixel, so that rounding cannot make a turn a blur. */
#define SCU_UNIT_FOOTPRINT 1.02F

/* Along one of the source's axes, for each pixel of a tile. A vector may start at the last. */
typedef struct {
    int origin;                                  /* keeps the floats small, and so exact */
    alignas(64) float place[SCU_TILE_AREA + 16]; /* of its center, from the origin; NaN for none */
    alignas(64) float footprint[SCU_TILE_AREA + 16]; /* how many source pixels it spans */
} ScuAxisMapping;

typedef struct {
    ScuAxisMapping x, y;
} ScuMapping;

/* Some of a tile's pixels, in the rows from `first` to before `end`. Bit x is column x. */
typedef struct {
    int first, end;
    uint64_t bits[SCU_TILE_SIDE];
} ScuPixelRows;

/* A place that changes evenly, from the tile's first pixel. */
typedef struct {
    float start, across, down;
    float footprint;
} ScuSlope;

/* Leaves every pixel with no place. */
void scu_mapping_clear(ScuMapping *mapping, int origin_x, int origin_y);
void scu_mapping_set_affine(ScuMapping *mapping, const ScuPixelRows *rows, ScuSlope u, ScuSlope v);
/* Sets the footprints from how far apart the places are, but none wider than `widest`. */
void scu_mapping_measure(ScuMapping *mapping, float widest);

/* A pixel with no place is transparent. Footprints do not count for the nearest filter. */
bool scu_resample(const ScuSource *source, const ScuMapping *mapping, ScuFilter filter,
                  ScuQuads *result, GError **error);
/* The same for a tile, through a matrix. Pixels that fall outside `limit` have no place. */
bool scu_resample_projected(const ScuSource *source, const ScuMatrix *to_source, ScuBox limit,
                            ScuTilePos pos, ScuFilter filter, ScuQuads *result, GError **error);
