/* A live picture of a layer, its mask or the whole painting. Pictures are made off the engine's
 * thread, one at a time, only for thumbnails that are drawn, and only when their paint changes. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_thumbnail_new(Studio *studio, int width, int height);
/* Layer 0 is the whole painting. */
void studio_thumbnail_show(GtkWidget *thumbnail, ScuLayerId layer, bool mask);
