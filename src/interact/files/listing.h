/* The gallery's paintings: those in its folder, and those elsewhere that have been opened. */
#pragma once

#include "interact/core/editor.h"

/* A new path in the gallery's folder that no file has. Thread-safe. */
char *scu_unused_gallery_path(const char *title);
/* New paths, the latest changed first. */
char **scu_listed_paintings(ScuEditor *editor);
bool scu_is_kept_elsewhere(const char *path);

/* These two emit SCU_EVENT_GALLERY. */

/* Has a painting show in the gallery, wherever it is kept. With NULL, one has only gone. */
void scu_list_painting(ScuEditor *editor, const char *path);
/* Leaves its file alone. */
void scu_unlist_painting(ScuEditor *editor, const char *path);
