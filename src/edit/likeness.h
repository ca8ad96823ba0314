/* How much each pixel of a picture differs from one of them. Tiles are worked out when they are
 * first asked for, and kept as far as the memory budget allows, so that a threshold can be dragged
 * without composing again. */
#pragma once

#include "compose/plan.h"
#include "document/document.h"
#include "edit/region-kernels.h"

typedef enum { SCU_REFERENCE_LAYER, SCU_REFERENCE_ALL, SCU_REFERENCE_MARKED } ScuReference;

/* Indexed by ScuReference, and ended by NULL. */
extern const char *const scu_reference_names[];

typedef struct {
    const ScuDocument *document;
    ScuReference reference;
    ScuLayerId layer; /* for SCU_REFERENCE_LAYER: it, or its mask if that is active */
    int x, y;
    /* Compare with the paper, wherever x, y is: with nothing if the picture has clear parts, or
     * else with its lightest colour. */
    bool is_paper;
    bool is_read_once; /* so no differences are kept */
} ScuSeed;

/* The picture that a seed is in. */
ScuPlan *scu_seed_plan(const ScuSeed *seed, GError **error);

typedef struct ScuLikeness ScuLikeness;

/* It keeps a reference to the document. */
ScuLikeness *scu_likeness_new(ScuSeed seed, GError **error);
void scu_likeness_free(ScuLikeness *likeness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuLikeness, scu_likeness_free)

/* Before any tile is asked for: makes some paint an edge, whatever the picture has there. It is
 * ignored if the seed lies on it. */
bool scu_likeness_add_wall(ScuLikeness *likeness, ScuTileMap *paint, GError **error);

const ScuSeed *scu_likeness_seed(const ScuLikeness *likeness);
/* What the pixels are compared with. */
ScuPixel scu_likeness_color(const ScuLikeness *likeness);

typedef struct {
    ScuDifferenceRange range;
    const ScuDifferences *differences; /* may be NULL where the range is one value */
} ScuLikenessTile;

/* Thread-safe. Off the canvas nothing differs. A tile that cannot be read differs in everything,
 * and fails the check from then on. Differences that are not kept come in `scratch`. */
ScuLikenessTile scu_likeness_get(ScuLikeness *likeness, ScuTilePos pos, ScuDifferences *scratch);
/* The pixels of the canvas that differ by no more than a limit. */
void scu_likeness_within(ScuLikeness *likeness, ScuTilePos pos, uint16_t limit, ScuBits *bits);
bool scu_likeness_check(ScuLikeness *likeness, GError **error);
