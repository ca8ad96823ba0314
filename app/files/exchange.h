/* Files that come into the open painting, and files that are made from it. */
#pragma once

#include "core/studio.h"

/* A picture becomes a layer, ready to be placed; brushes and palettes go to their libraries. */
void studio_insert_file(Studio *studio, const char *path);

/* Takes an export command, whose "path" is set, and runs it while painting goes on. It exports the
 * open painting as it is now, or else the native file `from`. */
void studio_export(Studio *studio, const char *from, json_object *command);
/* The same for a native copy without the history, at a path that the painter has chosen. */
void studio_share(Studio *studio, const char *from, const char *chosen);

/* Shows the "notes" of a reply, on what could not be kept, if it has any. */
void studio_tell_notes(Studio *studio, json_object *reply);
/* A new path that ends in the extension. If adding that gives the name of a file that the painter
 * has not agreed to replace, it says so and gives NULL. */
char *studio_ensure_extension(Studio *studio, const char *path, const char *extension);
