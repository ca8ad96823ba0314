/* The wheel zooms at the pointer, and with Shift rotates. On a touchpad two fingers pan, or with
 * Ctrl zoom, and a pinch zooms and rotates. */
#pragma once

#include "core/studio.h"

void studio_add_wheel(GtkWidget *canvas, Studio *studio);
