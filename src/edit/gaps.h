#pragma once

#include "edit/bitmap.h"

enum { SCU_MAX_GAP = 256 };

/* Like scu_bitmap_flood(), but it stops in the middle of each opening that is no wider than `gap`
 * and leads to a wider space. Corners and dead ends are still filled. */
ScuBitmap *scu_flood_closing_gaps(ScuBitmap *open, ScuBitmap *seeds, int gap, ScuProgress *progress,
                                  GError **error);

/* Adds a seed for each of some open pixels: the nearest place with room to tell it from a gap. */
void scu_seed_with_room(ScuBitmap *seeds, ScuBitmap *open, const ScuPoint *places, size_t count,
                        int gap);
