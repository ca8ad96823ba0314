/* A plan as the caches see it: by signatures, which are equal only where the pictures are.
 *
 * Steps that take paint or have a floating picture are hot, and the rest are cold. Nothing depends
 * on this for being right, but a change is cheapest to find and to show when only hot steps differ.
 *
 * Whatever is added to ScuStep must be mixed into sign_blending(), or no cache will see it change.
 */
#pragma once

#include "compose/plan.h"

typedef struct {
    const ScuPlan *plan;
    ScuLayerId hot_layer;
    GPtrArray *hot_steps;
    uint64_t *blendings;   /* for each step, the signature of all but its paint */
    uint64_t hot_blending; /* those of the hot steps together */
    uint64_t cold;         /* of the background and the cold steps, paint included */
    uint64_t everything;
} ScuScene;

/* Borrows the plan. */
ScuScene *scu_scene_new(const ScuPlan *plan, ScuLayerId hot_layer);
void scu_scene_free(ScuScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuScene, scu_scene_free)

bool scu_scene_is_hot(const ScuScene *scene, const ScuStep *step);

/* Of the cold steps, or the hot steps' paint, in the map block of that level that holds `pos`. */
uint64_t scu_scene_sign_cold(const ScuScene *scene, ScuTilePos pos, int level);
uint64_t scu_scene_sign_hot(const ScuScene *scene, ScuTilePos pos, int level);

/* Of what some of its ops make over a colour. */
uint64_t scu_scene_sign_ops(const ScuScene *scene, const ScuOp *ops, size_t count,
                            ScuColor background);
