/* The window's content: it puts each of the studio's panels in its place around the canvas. It
 * emits "list-opened", with the panel, for one that can be worked by keys. */
#pragma once

#include "host/host.h"

G_DECLARE_FINAL_TYPE(StudioLayout, studio_layout, STUDIO, LAYOUT, AdwBin)

GtkWidget *studio_layout_new(StudioHost *host, GtkWidget *canvas);
/* Destroys the dialogs and other windows, ahead of the main one. */
void studio_layout_close_windows(GtkWidget *layout);
