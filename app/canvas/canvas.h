/* A studio's painting in a widget: the picture, its guides, what the tool draws, and all input. */
#pragma once

#include "canvas/input.h"

G_DECLARE_FINAL_TYPE(StudioCanvas, studio_canvas, STUDIO, CANVAS, GtkWidget)

GtkWidget *studio_canvas_new(Studio *studio);
/* Takes input as if from a device. */
void studio_canvas_feed(StudioCanvas *self, const StudioInput *input);
