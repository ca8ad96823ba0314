/* Fills outlines as coverage, on all cores. */
#pragma once

#include "base/projection.h"

#include <cairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

typedef struct {
    const cairo_path_t *path;
    ScuPoint origin;
} ScuPlacedPath;

/* Outlines that are filled at once, so that no seam shows where they meet. */
typedef struct {
    guint first, end;
    ScuRect reach;
} ScuPathGroup;

/* Draws each ScuPathGroup in turn over a surface of CAIRO_FORMAT_A8. */
cairo_status_t scu_outlines_fill(const GArray *outlines, const GArray *groups,
                                 cairo_surface_t *surface);
