/* Changes to the brush library. Each tells the painter if it fails, and otherwise has the studio
 * emit "brushes-changed" with the set to show. */
#pragma once

#include "core/studio.h"

bool studio_is_brush_file(const char *path);
void studio_import_brushes(Studio *studio, const char *path);
void studio_ask_to_import_brushes(Studio *studio);

/* Has the kit take it up. */
bool studio_choose_brush(Studio *studio, const char *name);
bool studio_save_brush(Studio *studio, const char *name, const ScuBrush *brush);

/* These act on the brush in hand. */
const char *studio_brush_in_hand(Studio *studio);
void studio_duplicate_brush(Studio *studio);
void studio_ask_to_rename_brush(Studio *studio);
void studio_ask_to_export_brush(Studio *studio);
/* Deletes the painter's own, or undoes their edits to one that came with the program. */
void studio_ask_to_remove_brush(Studio *studio);
