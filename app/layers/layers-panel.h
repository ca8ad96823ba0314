/* The list of layers, with the active one's blend mode, opacity and switches above it. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_layers_panel_new(Studio *studio);
/* Opens the panel if need be, with the active layer's name ready to be typed over. */
void studio_rename_active_layer(Studio *studio);
