/* The buttons along the top of the canvas. It is the window's title bar too. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_top_bar_new(Studio *studio);
