/* What lies under a place in the layer tree, and how to have plain paint look over it as layers in
 * any blend modes did. */
#pragma once

#include "compose/plan.h"
#include "document/document.h"

/* Whether a child of a group blends its own layers straight into what is under it. */
bool scu_passes_through(const ScuLayer *group, int index);
/* Whether the layers that are clipped to a child of a group each blend in their own mode. */
bool scu_child_clips_apart(const ScuLayer *group, int index);
/* Whether a blend mode or an adjustment within a group looks at what is under the group. */
bool scu_blends_with_backdrop(const ScuLayer *group);

typedef struct {
    const ScuDocument *document;
    ScuPlace place;
    bool clipped; /* the backdrop is only the base there and what is clipped to it */
    bool shows_drafts;
    /* In place of `clipped`: layers there are clipped apart, and so are blended into the whole
     * picture with the base at full strength. */
    bool is_uncut;
} ScuBackdrop;

/* What a layer is blended into. */
ScuBackdrop scu_backdrop_of(const ScuDocument *document, ScuLayerId id);

/* The picture that layers make over the backdrop, at its place. There may be none. */
ScuPlan *scu_backdrop_plan(ScuBackdrop backdrop, const ScuLayer *const *layers, int count);

/* Whether two plans give the same picture, but for rounding, where `paint` has tiles. */
bool scu_plans_agree(const ScuPlan *a, const ScuPlan *b, const ScuTileMap *paint, bool *agree,
                     ScuProgress *progress, GError **error);

/* Recolours paint so that in the normal mode, over the backdrop, it gives the picture of `wanted`.
 * Its alpha rises only where no colour would do. With `everywhere`, paint is also added on the rest
 * of the canvas. */
bool scu_backdrop_match(ScuBackdrop backdrop, const ScuPlan *wanted, bool everywhere,
                        ScuTileMap **paint, ScuProgress *progress, GError **error);
