/* A row of the layer list. */
#pragma once

#include "panels/panel.h"

GtkWidget *studio_layer_row_new(void);
void studio_layer_row_show(GtkWidget *row, json_object *description, bool is_another);
/* Which part of its row a widget is, as the request "click" names it, or NULL. */
const char *studio_layer_row_part(GtkWidget *widget);
