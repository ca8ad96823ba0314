/* The present colour. A tap opens the colour panel. Dragged onto the canvas it fills where it is
 * dropped; resting there first previews the fill, and sliding then sets its threshold. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_color_button_new(Studio *studio);
