/* Rows of colours, any of which becomes the kit's when it is tapped, or reached with the arrow
 * keys. It emits "menu" with a colour's index and place on a long press, the other button or
 * Delete. */
#pragma once

#include "core/studio.h"

#include <scumble/formats.h>

/* It has room for `least_count` even while it holds fewer. */
GtkWidget *studio_swatch_grid_new(Studio *studio, const char *name, int columns, int least_count);
/* The colours are in the painting's profile. */
void studio_swatch_grid_set(GtkWidget *grid, const ScuColor *colors, int count);
/* The palette may be NULL. */
void studio_swatch_grid_show_palette(GtkWidget *grid, const ScuPalette *palette);
