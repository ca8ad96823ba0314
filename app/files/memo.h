/* What the app notes in a painting besides its paint: where the view was, and the symmetry. */
#pragma once

#include "core/studio.h"

char *studio_write_memo(Studio *studio);
/* The memo may be NULL, or nonsense. */
void studio_read_memo(Studio *studio, const char *memo, bool with_view);
/* Keeps the open painting's memo up to date from now on. */
void studio_keep_memo(Studio *studio);
