/* One painting in the gallery. */
#pragma once

#include "panels/panel.h"

G_DECLARE_FINAL_TYPE(StudioCard, studio_card, STUDIO, CARD, GtkBox)

/* It follows the row at that place from now on. */
void studio_card_set_row(StudioCard *self, int row);
