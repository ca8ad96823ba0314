/* A stroke of the kit's brush, painted again whenever that changes: what an edit has done. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_sample_stroke_new(Studio *studio, int width, int height);
