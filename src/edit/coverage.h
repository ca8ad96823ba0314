/* Work on maps of coverage tiles, and between them and paint. After a failure, a map that was to be
 * changed is as it was. Thread-safe. */
#pragma once

#include "tile/map.h"

/* From 0 to 255. */
int scu_coverage_at(const ScuTileMap *coverage, int x, int y);
/* The smallest rectangle of pixels that holds all that is covered. */
ScuRect scu_coverage_bounds(const ScuTileMap *coverage);

/* Paint of one colour wherever it covers. */
ScuTileMap *scu_coverage_to_paint(const ScuTileMap *coverage, ScuPixel color);
/* The same in white, to put coverage through what is made for paint. Its alpha brings it back. */
ScuTileMap *scu_coverage_as_paint(const ScuTileMap *coverage);
bool scu_coverage_from_alpha(const ScuTileMap *paint, ScuTileMap **made, ScuProgress *progress,
                             GError **error);

/* A straight edge comes to fade from `radius` inside it to as far outside. */
bool scu_coverage_feather(ScuTileMap **coverage, double radius, ScuRect canvas,
                          ScuProgress *progress, GError **error);
/* A negative radius shrinks it, from the canvas's edge too. Soft edges stay soft. */
bool scu_coverage_grow(ScuTileMap **coverage, double radius, ScuRect canvas, ScuProgress *progress,
                       GError **error);

/* These two part paint into shares that add up to it exactly. */
bool scu_paint_keep(ScuTileMap **paint, const ScuTileMap *coverage, ScuProgress *progress,
                    GError **error);
bool scu_paint_remove(ScuTileMap **paint, const ScuTileMap *coverage, ScuProgress *progress,
                      GError **error);
/* Keeps what lies inside a rectangle of pixels, or else what lies outside it. */
bool scu_paint_crop(ScuTileMap **paint, ScuRect rect, bool inside, GError **error);
