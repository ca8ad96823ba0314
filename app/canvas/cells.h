/* The picture as the CPU draws it, cut into a grid of render nodes. Only the cells that have
 * changed are made anew, so GTK repaints, and sends to the screen, little more than what a dab
 * touched. */
#pragma once

#include <gtk/gtk.h>
#include <scumble/display.h>

typedef struct StudioCells StudioCells;

StudioCells *studio_cells_new(void);
void studio_cells_free(StudioCells *cells);
/* `scale` is how many of the view's pixels make a unit of the snapshot. */
void studio_cells_draw(StudioCells *cells, GtkSnapshot *snapshot, ScuFrame *frame,
                       const ScuView *view, const ScuScreenStyle *style, int scale);
