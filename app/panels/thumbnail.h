/* A picture that its panel describes, drawn for the widget's size and as large as fits in it. With
 * the CSS class "checkered" it has round corners, and checks where it is clear. With a
 * GtkWidget:name, it follows that member of the panel's description by itself. */
#pragma once

#include "panels/panel.h"

G_DECLARE_FINAL_TYPE(StudioThumbnail, studio_thumbnail, STUDIO, THUMBNAIL, GtkWidget)

/* That is its least size. */
GtkWidget *studio_thumbnail_new(int width, int height);
/* The old picture shows until the new one is drawn. NULL clears it at once, as a row that is being
 * reused must. */
void studio_thumbnail_set(GtkWidget *thumbnail, json_object *picture);
