/* Moving paintings and stacks that are not open, with the order of pages kept true. The moves run
 * one at a time on the engine's thread, and the gallery is listed again after each. */
#pragma once

#include "interact/core/editor.h"

/* A painting or a stack, to a path that must be free. */
void scu_rename_in_gallery(ScuEditor *editor, const char *path, const char *new_path);
/* To the end of a stack, which is made if need be, or with NULL out of its stack. A stack gives all
 * its pages. One that is left empty goes. */
void scu_move_to_stack(ScuEditor *editor, const char *path, const char *stack);
/* Within its stack, to the place that another page has. */
void scu_move_page_onto(ScuEditor *editor, const char *path, const char *other);
/* Or by so many places. The page may be the open painting. */
void scu_move_page_by(ScuEditor *editor, const char *path, int places);

/* Folds in what a crash left beside a painting, or beside a stack's pages, and fails if another
 * program has one. */
bool scu_make_ready_to_move(const char *path, GError **error);
