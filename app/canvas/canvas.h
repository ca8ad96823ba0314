/* A studio's picture with the shapes over it. It passes on the pen, the mouse and fingers. */
#pragma once

#include "host/host.h"

G_DECLARE_FINAL_TYPE(StudioCanvas, studio_canvas, STUDIO, CANVAS, GtkWidget)

GtkWidget *studio_canvas_new(StudioHost *host);
