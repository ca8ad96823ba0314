/* A row of the layer list. */
#pragma once

#include "panels/panel.h"

GtkWidget *studio_layer_row_new(void);
void studio_layer_row_show(GtkWidget *row, json_object *description, bool is_another);
