#pragma once

#include "edit/bitmap.h"
#include "edit/likeness.h"

/* A new bitmap of the middles of the lines of every line layer in a seed's picture. */
ScuBitmap *scu_line_centers(ScuSeed seed, GError **error);
