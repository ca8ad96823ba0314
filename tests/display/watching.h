/* Helpers for the display's tests. */
#pragma once

#include "document/painting.h"
#include "support/test.h"

#include <scumble/display.h>

/* Updates until the frame is complete. */
ScuFrame *settled_frame(ScuDisplay *display, ScuPainting *painting, const ScuView *view);
/* What a screen that has seen nothing else draws. Free it with g_free(). */
uint32_t *draw_frame(ScuFrame *frame, const ScuView *view, const ScuScreenStyle *style);
/* The same through a new display on the CPU, in the default style. */
uint32_t *draw_afresh(ScuPainting *painting, const ScuView *view);

/* With the canvas's corner in the window's. */
ScuView corner_view(int width, int height, double zoom);
/* One undo step that replaces a tile of the active layer, or of its mask. */
void put_tile(ScuPainting *painting, ScuTilePos pos, ScuTile *taken);

void select_rect(ScuPainting *painting, ScuRect pixels);
/* The nth of a round of changes to the view, and to the paint and the selection within it. */
void wander(ScuPainting *painting, ScuView *view, int step);

/* The greatest difference in any channel. */
int pixel_difference(uint32_t a, uint32_t b);
int window_difference(const uint32_t *a, const uint32_t *b, const ScuView *view);
