/* PSD and OpenRaster have no background colour, so ours is exported as the lowest layer, with a
 * mark by which a reader knows it from the painter's own. */
#pragma once

#include "document/document.h"

#define SCU_BACKGROUND_NAME "Background"

/* Turns the lowest layer into the background colour of a draft that has none. It stays a layer if
 * another program has since changed it into anything that a colour cannot stand for. */
bool scu_restore_background(ScuDocument *document, GError **error);
