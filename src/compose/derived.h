/* Derived tiles: pictures that are worked out from a layer's neighbouring pixels, such as a shadow,
 * and then composed like any paint, so that the kernel stays per pixel.
 *
 * A derived tile is drawn when it is first pinned, and again if the memory budget has dropped it.
 * Its revision is a signature of its place, its settings and the revisions within its reach, so it
 * is never out of date: a change gives another tile. Asking for a map therefore draws nothing, and
 * takes time in proportion to the blocks that have changed since the last time. Thread-safe. */
#pragma once

#include "compose/plan.h"

/* The source's pixels that one tile is drawn from. */
typedef struct {
    ScuTilePos pos;
    const ScuPixels *own;     /* at that position; with a base, the base's */
    ScuRect tiles;            /* the positions within reach */
    const ScuPixels **pixels; /* at each of those, row by row */
} ScuNeighborhood;

/* What is known of some tiles without reading them. */
typedef enum { SCU_ALPHA_MIXED, SCU_ALPHA_EMPTY, SCU_ALPHA_OPAQUE } ScuAlphaKind;

typedef struct {
    /* Whether the tile is all one value, which it then sets, given only what is known of the source
     * at its position and within its reach. Where both are empty it is transparent unasked.
     * It may be NULL. */
    bool (*is_flat)(const void *settings, ScuAlphaKind own, ScuAlphaKind around, ScuPixel *flat);
    void (*draw)(const void *settings, const ScuNeighborhood *source, ScuPixels *pixels);
    GDestroyNotify free_settings;
} ScuDerivationKind;

typedef struct {
    const ScuDerivationKind *kind;
    void *settings;
    uint64_t signature; /* equal only where the kind and the settings draw the same */
    int reach;          /* a pixel reads this far round the place that the offset leads to */
    int offset_x, offset_y;
} ScuDerivation;

/* The maps that were last derived for one layer, each in a numbered slot. It only saves time: any
 * slot of any cache gives the same pixels. */
typedef struct ScuDerivedCache ScuDerivedCache;

ScuDerivedCache *scu_derived_cache_new(void);
ScuDerivedCache *scu_derived_cache_ref(ScuDerivedCache *cache);
void scu_derived_cache_unref(ScuDerivedCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuDerivedCache, scu_derived_cache_unref)
/* Empties the slots from `count` on. */
void scu_derived_cache_trim(ScuDerivedCache *cache, guint count);

/* These give a new reference. */

/* Takes the derivation's settings. */
ScuTileMap *scu_derive(ScuDerivedCache *cache, guint slot, const ScuTileMap *source,
                       ScuDerivation derivation);
/* The same for a picture that is a base's, changed by the source: where that has nothing within
 * reach, it is the base's own tile. Drawing must keep opaque pixels opaque. */
ScuTileMap *scu_derive_on(ScuDerivedCache *cache, guint slot, const ScuTileMap *source,
                          const ScuTileMap *base, ScuDerivation derivation);
/* A plan's picture, as a source for the above. The plan must own all that its steps refer to, and
 * have no background. */
ScuTileMap *scu_derive_picture(ScuDerivedCache *cache, guint slot, ScuPlan *plan);
