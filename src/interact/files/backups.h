/* Copies of a sandbox's paintings, kept by the painter. A backup is the painting's own file, or a
 * ZIP of the gallery, brushes and palettes. A painting counts as backed up for as long as it has a
 * fingerprint that has been handed over or restored, whatever it is named. */
#pragma once

#include "interact/core/editor.h"

/* No painting may be open for these two. The first takes a stack too. */
void scu_back_up_painting(ScuEditor *editor, const char *path);
void scu_back_up_gallery(ScuEditor *editor);
/* Hands over the open painting with its history, from memory, so that it works with storage full.
 */
void scu_hand_over_open_painting(ScuEditor *editor, const char *chosen);

bool scu_is_backed_up(ScuEditor *editor, uint64_t fingerprint);

/* Whether, in a sandbox, it is a painting from outside or the folder of an unpacked backup. */
bool scu_is_backup(ScuEditor *editor, const char *path);
/* Copies it in, and replaces nothing. `restored` is optional, and is given the editor and the path
 * of a single painting. */
void scu_restore_backup(ScuEditor *editor, const char *path, ScuAnswerFunc restored);
