/* PNG, to and from memory or an output. Thread-safe. */
#pragma once

#include "formats/picture.h"
#include "io/output.h"

/* Streams, and compresses on all cores. `depth` is 8 or 16. */
bool scu_png_write(const ScuPicture *picture, int depth, ScuOutput *output, ScuProgress *progress,
                   GError **error);
GBytes *scu_png_encode(const ScuPicture *picture, int depth, ScuProgress *progress, GError **error);

/* Any PNG, with its top left corner put at x, y. Of an animation, the still picture. */
ScuImage *scu_png_decode(GBytes *bytes, int x, int y, ScuProgress *progress, GError **error);
/* Its size from its header alone, at 0, 0. */
bool scu_png_measure(GBytes *bytes, ScuRect *rect, GError **error);
