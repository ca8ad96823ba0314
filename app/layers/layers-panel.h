/* The list of layers, with the active one's blend mode, opacity and switches above it. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_layers_panel_new(Studio *studio);
