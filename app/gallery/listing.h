/* The gallery's paintings: those in its folder, and those elsewhere that have been opened. */
#pragma once

#include "core/studio.h"

/* New paths, the latest changed first. */
char **studio_list_paintings(Studio *studio);
bool studio_is_kept_elsewhere(const char *path);

/* These two have the studio emit "paintings-changed". */

/* Has a painting show in the gallery, wherever it is kept. With NULL, one has only gone. */
void studio_note_painting(Studio *studio, const char *path);
/* Leaves its file alone. */
void studio_forget_painting(Studio *studio, const char *path);
