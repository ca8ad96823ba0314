/* The painter's palettes: GIMP palette files in a folder of their data. The one in use is the
 * preference "palette", a title. */
#pragma once

#include "core/studio.h"

#include <scumble/formats.h>

/* New titles, in order. There is always at least the one that is built in. */
char **studio_list_palettes(void);
/* The one in use, or after telling of a failure, NULL. */
ScuPalette *studio_load_palette(Studio *studio);
void studio_store_palette(Studio *studio, const ScuPalette *palette);
/* Stores a palette under a free title like that one, and uses it. */
void studio_add_palette(Studio *studio, const ScuPalette *palette, const char *title);
/* Gives the one in use, which that is, another title. */
void studio_rename_palette(Studio *studio, ScuPalette *palette, const char *title);
void studio_trash_palette(Studio *studio);

GtkFileFilter *studio_palette_filter(void);
bool studio_is_palette_file(const char *path);
void studio_import_palette(Studio *studio, const char *path);
