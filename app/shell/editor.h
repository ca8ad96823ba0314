/* The page on which one paints: the canvas, with all else laid over it. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_editor_new(Studio *studio);
