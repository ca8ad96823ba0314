/* Size, opacity, the eyedropper, undo and redo, at the edge where the free hand is. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_side_bar_new(Studio *studio);

void studio_tell_brush_size(Studio *studio);
void studio_tell_brush_opacity(Studio *studio);
