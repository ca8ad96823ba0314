/* The engine's latest frame, drawn through the view: with GL where the window is, and otherwise on
 * the CPU. It draws only when one of the two has changed, or ants are marching. */
#pragma once

#include "host/host.h"

G_DECLARE_FINAL_TYPE(StudioPicture, studio_picture, STUDIO, PICTURE, GtkWidget)

GtkWidget *studio_picture_new(StudioHost *host);
/* "GL", "GLES" or "CPU". */
const char *studio_picture_method(StudioPicture *self);
