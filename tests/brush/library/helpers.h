#pragma once

#include "brush/library/fixtures.h"
#include "brush/library/library.h"
#include "support/test.h"

enum { CANVAS_WIDTH = 192, CANVAS_HEIGHT = 128 };

/* Each gives the new file's path. A size of -1 reads to the NUL. */
char *write_file(const char *name, const void *content, gssize size);
char *write_bytes(const char *name, GBytes *taken);
#define write_zip(name, ...) write_bytes(name, zip_bytes(__VA_ARGS__))

/* These must succeed. */
ScuBrush *find_brush(const char *name);
ScuBrushFile *read_brushes(const char *path);
/* Whether one of the sentences holds the words. */
bool mentions(const GPtrArray *notes, const char *words);

ScuStrokeOptions options_for(const ScuBrush *brush, double radius);
/* A small canvas, of soft colours or empty. */
ScuSession *small_canvas(bool painted);
/* Paints a loop that crosses itself, with changing pressure and tilt, in the canvas's left two
 * thirds. */
void paint_loop(ScuSession *session, const ScuStrokeOptions *options, size_t batch);
const ScuTileMap *layer_of(ScuSession *session);
/* The hash of a painted canvas after that loop. */
char *hash_of_loop(const ScuBrush *brush, size_t batch, int threads);

/* That it changes a canvas, alike for any batches and threads, and only inside a selection. */
void assert_paints_soundly(const ScuBrush *brush);
/* That a file, cut anywhere before `whole_from`, is refused. */
void assert_refuses_cuts(GBytes *bytes, size_t whole_from, int cuts);
