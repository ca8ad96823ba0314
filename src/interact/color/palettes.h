/* The painter's palettes: GIMP palette files in a folder of their data. The one in use is the
 * preference "palette", a title. Each change emits SCU_EVENT_LIBRARY, and each failure is shown. */
#pragma once

#include "interact/core/editor.h"

#include <scumble/formats.h>

/* Without their dots, and ended by NULL. */
extern const char *const scu_palette_extensions[];
bool scu_is_palette_file(const char *path);
void scu_import_palette(ScuEditor *editor, const char *path);

/* New titles, in order. There is always at least the one that is built in. */
char **scu_palettes_list(void);
/* Stores a palette under a free title like that one, and uses it. */
bool scu_palettes_add(ScuEditor *editor, const ScuPalette *palette, const char *title);
void scu_palettes_use(ScuEditor *editor, const char *title);

/* These are of the one in use. */

const char *scu_palettes_title(ScuEditor *editor);
/* NULL if it cannot be read. */
ScuPalette *scu_palettes_load(ScuEditor *editor);
void scu_palettes_store(ScuEditor *editor, const ScuPalette *palette);
void scu_palettes_rename(ScuEditor *editor, const char *title);
void scu_palettes_trash(ScuEditor *editor);
