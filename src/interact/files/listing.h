/* The gallery's paintings: those in its folder, those in its stacks, which are the folders in that,
 * and those elsewhere that have been opened. */
#pragma once

#include "interact/core/editor.h"

/* A new path that no file has, in a stack or with NULL in the gallery's own folder. Thread-safe. */
char *scu_unused_gallery_path(const char *stack, const char *title);
char *scu_unused_stack_path(void);

/* These three give new paths in no order: of the paintings in no stack, of the stacks' folders,
 * some of which may hold no painting, and of every painting. */
char **scu_loose_paintings(ScuEditor *editor);
char **scu_listed_stacks(void);
char **scu_listed_paintings(ScuEditor *editor);

/* New paths, or NULL: the stack that a painting is in; and that or any other book's folder. */
char *scu_stack_of(const char *path);
char *scu_book_of(const char *path);
bool scu_is_kept_elsewhere(const char *path);

/* The stack that the gallery shows or will show next, as a new path; or NULL. */
char *scu_shown_stack(ScuEditor *editor);
void scu_show_stack(ScuEditor *editor, const char *stack);

/* These two emit SCU_EVENT_GALLERY. */

/* Has a painting show in the gallery, wherever it is kept. With NULL, one has only gone. */
void scu_list_painting(ScuEditor *editor, const char *path);
/* Leaves its file alone. */
void scu_unlist_painting(ScuEditor *editor, const char *path);
