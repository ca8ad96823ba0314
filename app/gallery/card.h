/* One painting in the gallery: its picture, name and size, and a menu of what can be done with it.
 */
#pragma once

#include "core/studio.h"

GtkWidget *studio_card_new(Studio *studio);
void studio_card_show(GtkWidget *card, const char *path);
