/* Importing fonts, and telling of those that are missing. */
#pragma once

#include "interact/core/editor.h"

bool scu_is_font_file(const char *path);
/* These emit SCU_EVENT_LIBRARY, and the Text tool takes up the font if it is in hand. */
void scu_import_font(ScuEditor *editor, const char *path);
void scu_ask_for_fonts(ScuEditor *editor);

/* A list of names, which may be empty or NULL. */
void scu_tell_of_missing_fonts(ScuEditor *editor, json_object *names);
