/* Changes to the brush library. Each tells the painter if it fails, and otherwise emits
 * SCU_EVENT_LIBRARY. */
#pragma once

#include "interact/core/editor.h"

void scu_brushes_import_file(ScuEditor *editor, const char *path);
void scu_ask_to_import_brushes(ScuEditor *editor);
/* Is told of the set that an import has made. */
void scu_library_show_set(ScuEditor *editor, const char *set);

/* Both have the kit take it up. */
bool scu_choose_brush(ScuEditor *editor, const char *name);
bool scu_save_brush(ScuEditor *editor, const char *name, const ScuBrush *brush);
/* A new string. */
char *scu_brush_set_of(const char *name);

/* These two take the new brush in hand. The first opens its editor. */
void scu_make_brush(ScuEditor *editor, const char *set);
void scu_make_brush_of_selection(ScuEditor *editor, const char *set, bool keeps_colors);
void scu_ask_for_new_set(ScuEditor *editor);
/* Only an empty one. */
void scu_remove_set(ScuEditor *editor, const char *set);

/* These act on the brush in hand. */
const char *scu_brush_in_hand(ScuEditor *editor);
void scu_duplicate_brush(ScuEditor *editor);
/* One that came with the program is copied. */
void scu_move_brush(ScuEditor *editor, const char *set);
void scu_ask_to_rename_brush(ScuEditor *editor);
void scu_ask_to_export_brush(ScuEditor *editor);
/* Deletes the painter's own, or undoes their edits to one that came with the program. */
void scu_ask_to_remove_brush(ScuEditor *editor);
