/* What a card's menu does to a painting that is not open. */
#pragma once

#include "interact/core/editor.h"

/* These two take a stack too. */
void scu_ask_to_rename_painting(ScuEditor *editor, const char *path);
void scu_trash_painting(ScuEditor *editor, const char *path);

void scu_ask_for_stack(ScuEditor *editor, const char *path);
void scu_duplicate_painting(ScuEditor *editor, const char *path);
/* Puts what can be read of it in the gallery, and leaves the file alone. */
void scu_rescue_painting(ScuEditor *editor, const char *path);
