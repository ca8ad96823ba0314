/* Brushes, pen input and ways to play it, for tests and benchmarks. Nothing here can fail. */
#pragma once

#include "brush/brush.h"
#include "brush/stroke.h"
#include "support/pictures.h"

/* Round, hard and opaque at any pressure above 0. The caller may change it. */
ScuBrush *strokes_round_brush(double radius);
/* Values at random. As a tip it is cut to a disc. */
ScuBrushImage *strokes_noise_image(int side, int channels, bool disc);
ScuBrush *strokes_find_brush(const char *name);

/* The names of MyPaint's installed brushes, or of the built-in ones. */
char **strokes_brush_names(bool mypaint);

/* These give new arrays of ScuPenSample. */

/* At full pressure, 100 samples a second. */
GArray *strokes_line(ScuPoint from, ScuPoint to, int count);
/* Loops within an area, with changing pressure and tilt, and lifts once on the way. */
GArray *strokes_scribble(ScuRect area, int count);

/* Paints a whole stroke, with its pixels brought up to date after each batch. */
ScuStrokeStats strokes_play(ScuSession *session, const ScuStrokeOptions *options,
                            const GArray *samples, size_t batch);
/* The active layer's, borrowed. */
const ScuTileMap *strokes_tiles(ScuSession *session);
