/* The area that a colour drop fills and the wand selects: the pixels like the seed that can be
 * reached from it, and a rim that has grown from those under the lines around them. */
#pragma once

#include "document/target.h"
#include "edit/likeness.h"

enum {
    SCU_MAX_GROWTH = SCU_HALO,
    /* On a clear ground, under the soft parts of lines alone. On paint, not at all. */
    SCU_GROW_UNDER_SOFT_INK = -1,
};

typedef struct {
    double threshold; /* from 0 to 1 */
    int gap, grow;
    bool contiguous;
    bool confined; /* a flood that starts inside the selection stops at its edge */

    /* The rest are optional. */
    const ScuPoint *path; /* goes on from the seed, and floods each area that it crosses */
    size_t path_length;
    /* Coverage. In place of the seed's area, it takes each one that lies wholly in this. */
    const ScuTileMap *enclosure;
    bool encloses;
    ScuBitmap *centers; /* of lines, up to which it reaches under any ink */
} ScuRegionOptions;

/* The draft may be coarse. `visible`, in its pixels, is all that need be painted. */
bool scu_region_fill(ScuLikeness *likeness, ScuRegionOptions options, ScuDocument *draft,
                     const ScuTarget *target, ScuColor color, bool recolor, ScuRect visible,
                     ScuProgress *progress, GError **error);
bool scu_region_coverage(ScuLikeness *likeness, ScuRegionOptions options, ScuTileMap **made,
                         ScuProgress *progress, GError **error);
