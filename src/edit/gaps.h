#pragma once

#include "edit/bitmap.h"

enum { SCU_MAX_GAP = 32 };

/* Like scu_bitmap_flood(), but it stops in the middle of each opening that is no wider than `gap`
 * and leads to a wider space. Corners and dead ends are still filled. */
ScuBitmap *scu_flood_closing_gaps(ScuBitmap *open, int x, int y, int gap, ScuProgress *progress,
                                  GError **error);
