/* The gallery's paintings: those in its folder, and those elsewhere that have been opened. */
#pragma once

#include "core/studio.h"

/* New paths, the latest changed first. */
char **studio_list_paintings(Studio *studio);
/* Has a painting that is kept elsewhere show in the gallery too. */
void studio_note_painting(Studio *studio, const char *path);
