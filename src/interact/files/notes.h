/* What the painter must be able to read later: what an import could not keep, and what has befallen
 * a painting's file. Notes are kept in the painting's memo. */
#pragma once

#include "interact/files/painting-file.h"

/* For the thread that has the painting. Lines that are NULL, or are kept already, add nothing. */
void scu_add_notes(ScuPainting *painting, const char *heading, const char *lines);
/* The same with a heading for what was lost from that file. */
void scu_add_losses(ScuPainting *painting, const char *from_path, const char *lines);
/* A new string, or NULL if it has none. */
char *scu_read_notes(ScuPainting *painting);

/* Takes the open painting's notes as they are now, and tells of the losses, if any, that have just
 * joined them. */
void scu_take_notes(ScuPaintingFile *file, char *notes, const char *losses);
bool scu_has_notes(ScuEditor *editor);
void scu_show_notes(ScuEditor *editor);

/* Shows a sentence until it is dismissed, in this run or a later one. NULL does nothing. */
void scu_alert(ScuEditor *editor, const char *sentence);
/* Shows any that an earlier run left. */
void scu_show_alerts(ScuEditor *editor);
