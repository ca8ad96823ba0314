/* Arranges the open panels and the tool's options over the canvas, and makes each panel when its
 * action is first turned on. */
#pragma once

#include "core/studio.h"

/* As the style sheet makes it. */
enum { STUDIO_DOCK_WIDTH = 316 };

GtkWidget *studio_panels_new(Studio *studio);
/* Closes those that are not pinned. False if there were none. */
bool studio_close_loose_panels(Studio *studio);
