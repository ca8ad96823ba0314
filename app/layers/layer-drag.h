/* Dragging rows of a list of layers: between two to move them there, onto a group to put them in
 * it, or onto a layer to make a group with it. A finger must rest first, since its drag scrolls. */
#pragma once

#include "layers/layer-list.h"

void studio_let_layers_be_dragged(GtkWidget *list_view, Studio *studio, StudioLayerList *list);
