/* A real stroke of a brush in the library, painted off the engine's thread when first drawn. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_brush_preview_new(Studio *studio, int height);
void studio_brush_preview_show(GtkWidget *preview, const char *name);

/* The same picture of any brush, on any thread. */
GdkTexture *studio_paint_brush_preview(const ScuBrush *brush, int width, int height,
                                       GError **error);
