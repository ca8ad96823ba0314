/* Files that come into the open painting, and files that are made from it. */
#pragma once

#include "core/studio.h"

/* A picture becomes a layer, ready to be placed; brushes and palettes go to their libraries. */
void studio_insert_file(Studio *studio, const char *path);
/* The file's layers stay apart, and join the painting above the active one. */
void studio_insert_layers(Studio *studio, const char *path);

/* Takes a list of commands, and runs them on a copy while painting goes on; the last is an export,
 * and is given the path. The copy is of the open painting as it is now, or of the native file
 * `from`. */
void studio_export(Studio *studio, const char *from, json_object *commands, const char *path);

/* A new path that ends in the extension. If adding that gives the name of a file that the painter
 * has not agreed to replace, it says so and gives NULL. */
char *studio_ensure_extension(Studio *studio, const char *path, const char *extension);
