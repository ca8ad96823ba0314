/* The platform's trash or, in a sandbox, a folder of the studio's own. That one is emptied only by
 * the painter. */
#pragma once

#include "interact/core/editor.h"

/* For a file in one of the data folders, or a stack. The answer is empty if it worked, or else says
 * why not. */
void scu_move_to_trash(ScuEditor *editor, const char *path, ScuAnswerFunc answer, void *owner);

/* New paths of what is in the studio's own, in order of name. */
char **scu_list_trash(void);
/* To the data folder that it came from, under a name that is free. These two set errno. */
bool scu_put_back(const char *trashed);
bool scu_delete_for_good(const char *trashed);
