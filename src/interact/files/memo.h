/* What the studio keeps in a painting besides its paint, as a JSON object: the "view", the
 * "symmetry" and the "notes". It comes from a file, so it may be nonsense. */
#pragma once

#include "interact/files/painting-file.h"

/* For the thread that has the painting. A memo is new, and always an object. */
json_object *scu_read_memo(ScuPainting *painting);
/* Takes an object of members to replace; a null removes one. */
void scu_update_memo(ScuPainting *painting, json_object *members);

/* The members for the view and the symmetry as they are now. */
json_object *scu_memo_of_editor(ScuEditor *editor);
void scu_restore_from_memo(ScuEditor *editor, json_object *memo, bool with_view);
/* Keeps the open painting's memo up to date from now on. */
void scu_keep_memo(ScuPaintingFile *file);
/* Writes now what would be written in a moment. */
void scu_flush_memo(ScuPaintingFile *file);
