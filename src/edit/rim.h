/* What a fill must take besides the pixels that it floods, for it to look whole: the grain of
 * pencil lines and the soft edges of others, up to their middle, and the specks that they cut off.
 */
#pragma once

#include "edit/bitmap.h"

typedef struct {
    ScuBitmap *inside;
    ScuBitmap *like;        /* the pixels like those inside, wherever they are */
    ScuBitmap *see_through; /* those, and the ink that does not hide what is under it */
    ScuBitmap *even;        /* the pixels that are nearly the same as their neighbours */
    /* Optional: the middles of lines. The rim then goes under solid ink too, as far as these. */
    ScuBitmap *centers;
} ScuRimSources;

/* It borrows the sources. */
ScuBitmap *scu_rim_new(ScuRimSources sources);
