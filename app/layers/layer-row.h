/* One layer in the list: its thumbnail and its mask's, its name, what is special about it, and an
 * eye. A click chooses it, a double click renames it, and a long press opens its menu. */
#pragma once

#include "layers/layer-list.h"

G_DECLARE_FINAL_TYPE(StudioLayerRow, studio_layer_row, STUDIO, LAYER_ROW, GtkBox)

GtkWidget *studio_layer_row_new(Studio *studio, StudioLayerList *list);
void studio_layer_row_show(GtkWidget *row, void *item);
ScuLayerId studio_layer_row_id(StudioLayerRow *self);
void studio_layer_row_rename(StudioLayerRow *self);
