/* A patch of colour. The style sheet gives it its size and its corners. */
#pragma once

#include "widgets/basics.h"

G_DECLARE_FINAL_TYPE(StudioSwatch, studio_swatch, STUDIO, SWATCH, GtkWidget)

GtkWidget *studio_swatch_new(void);
/* A described colour: [r, g, b, a]. Anything else clears it. */
void studio_swatch_set(GtkWidget *swatch, json_object *color);
