/* One brush in the library. A tap takes it up, and a tap on the one in hand opens its settings. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_brush_row_new(Studio *studio);
/* The item is a GtkStringObject with the brush's name. */
void studio_brush_row_show(GtkWidget *row, void *item);
