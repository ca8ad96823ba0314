/* A small window over the canvas, which can be moved and resized. It shows the whole painting, or
 * a picture from a file that can be zoomed and have its colours picked. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_reference_panel_new(Studio *studio);
