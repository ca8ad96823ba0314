#pragma once

#include <gtk/gtk.h>

/* The pad of the panel that it is put in. A .ui file names it StudioPad. */
GtkWidget *studio_pad_new(void);
