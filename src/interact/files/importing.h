/* Files that come in: as layers of the open painting, as paintings of the gallery, or as brushes
 * and palettes. */
#pragma once

#include "interact/core/messages.h"

/* Brushes and palettes go to their libraries. A picture becomes a layer, ready to be placed. With
 * no painting open, one file is opened, and several that come together join the gallery. */
void scu_drop_file(ScuEditor *editor, const char *path);
/* The file's layers stay apart, and join the painting above the active one. */
void scu_insert_layers(ScuEditor *editor, const char *path);
/* Takes up the transform tool for a layer that has just come in. */
void scu_place_new_layer(ScuEditor *editor);
