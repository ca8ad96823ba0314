/* Five ways to choose a colour, with the recent ones under them. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_color_panel_new(Studio *studio);
