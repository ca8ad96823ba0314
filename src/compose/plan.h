/* A plan is a layer tree made flat: a program for a stack machine whose frames are pictures.
 *
 * It starts with one frame of the background colour. LAYER blends tiles into the top frame. PUSH
 * starts a frame, transparent or (pass-through) a copy of the one below, and POP blends it down.
 * ADJUST blends in the top frame's own colours, changed by an adjustment. */
#pragma once

#include "tile/map.h"

#include <scumble/document.h>

typedef struct ScuAdjustment ScuAdjustment;
typedef struct ScuFloating ScuFloating;

typedef enum { SCU_STEP_LAYER, SCU_STEP_PUSH, SCU_STEP_POP, SCU_STEP_ADJUST } ScuStepKind;

/* A group and a clipping run within it each take a frame, a layer's effects up to four, and layers
 * that are clipped apart two more. */
enum { SCU_MAX_FRAMES = 2 * SCU_MAX_GROUP_DEPTH + 10 };

/* Blend If, as stages.h reads it: a range of levels for grey, red, green and blue of the source,
 * and then of the backdrop. Each is where it starts, how steeply, where it ends, and how steeply.
 */
enum { SCU_RANGE_NUMBERS = 4 };
typedef struct {
    float numbers[8 * SCU_RANGE_NUMBERS];
} ScuBlendRanges;

/* How a source is blended: all of a step that is the same for every tile. */
typedef struct {
    ScuBlend blend;
    bool atop; /* keeps the backdrop's alpha: clipping and alpha lock */
    float opacity;
    float fill_opacity;
    float mask_unpainted;
    float mask_density;       /* 0 where there is no mask */
    float tint[SCU_CHANNELS]; /* straight colour, and its strength */
    bool mask_is_shape;       /* the mask's paint counts as the opposite of `mask_unpainted` */
    bool alpha_is_fill;       /* in the modes where fill differs from opacity */
    bool in_linear_light;     /* both are decoded for the blend, and its result encoded */
    bool in_text_gamma;       /* the same with the milder curve that Photoshop gives to text */
    uint8_t kept_channels;    /* a bit for each of red, green and blue that stays the backdrop's */
    const ScuBlendRanges *ranges; /* borrowed, or NULL */
} ScuBlending;

#define SCU_PLAIN_BLENDING ((ScuBlending){.opacity = 1, .fill_opacity = 1})

/* Whether the result depends on the backdrop's colours otherwise than through the mode. */
static inline bool scu_blending_is_selective(const ScuBlending *how)
{
    return how->kept_channels || how->ranges || how->in_text_gamma;
}

/* Whether a source needs nothing but its mask and opacity before it is blended. */
static inline bool scu_blending_takes_source_as_is(const ScuBlending *how)
{
    return how->tint[SCU_A] == 0 && how->fill_opacity == 1 && how->blend != SCU_BLEND_DISSOLVE &&
           !how->alpha_is_fill && !how->in_linear_light && !scu_blending_is_selective(how);
}

typedef struct {
    ScuStepKind kind;
    ScuBlending how; /* of a PUSH, only whether it is pass-through counts */
    const ScuTileMap *pixels, *mask;
    ScuLayerId layer;                            /* where it came from, for caches */
    const ScuFloating *floating, *floating_mask; /* over the pixels and the mask, or NULL */
    const ScuAdjustment *adjustment;             /* of an ADJUST, which is always `atop` */
} ScuStep;

/* What the steps that are added to a plan take from their painting and from where it is shown. All
 * zero serves for paint by itself. */
typedef struct {
    bool linear_light;
    bool omits_drafts;
    bool is_shape; /* only the picture's alpha is wanted */
    ScuRect canvas;
    double dpi;  /* of the tiles */
    double zoom; /* below 1 if the picture is going to be shrunk; 0 counts as 1 */
} ScuPlanContext;

/* What it does not own is borrowed, and then it lives no longer than the document that it was made
 * from. */
typedef struct {
    ScuColor background;
    GArray *steps; /* of ScuStep */
    GArray *owned;
    ScuPlanContext context;
} ScuPlan;

ScuPlan *scu_plan_new(ScuColor background);
/* Each reference is dropped by scu_plan_free(). A plan that is shared is not changed. */
ScuPlan *scu_plan_ref(ScuPlan *plan);
void scu_plan_free(ScuPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPlan, scu_plan_free)

void scu_plan_add(ScuPlan *plan, ScuStep step);
/* These take something that the steps refer to. The second gives it back, borrowed. */
void scu_plan_own(ScuPlan *plan, void *taken, GDestroyNotify release);
const ScuTileMap *scu_plan_own_map(ScuPlan *plan, ScuTileMap *taken);

/* Whether any step is an adjustment. */
bool scu_plan_adjusts(const ScuPlan *plan);
/* Whether the picture may differ from the background colour even where there is no paint. */
static inline bool scu_plan_adjusts_background(const ScuPlan *plan)
{
    return plan->background.a > 0 && scu_plan_adjusts(plan);
}

/* The smallest rectangle of tile positions outside which no step has paint. */
ScuRect scu_plan_bounds(const ScuPlan *plan);
/* A ScuTileEntry, with no tile, for each position within `tiles` where some step has paint.
 * An adjusted background counts as paint, unless `tiles` is SCU_ALL_TILES. */
GArray *scu_plan_painted_tiles(const ScuPlan *plan, ScuRect tiles);

/* A step at one position. */
typedef struct {
    const ScuStep *step;
    ScuTile *tile; /* of a LAYER; borrowed, like the mask */
    ScuTile *mask; /* NULL if it is the same all over, and then it is part of `opacity` */
    float opacity; /* takes the place of the step's */
    /* The step's, where they reach. They go over `tile` and `mask`, which may then be NULL. */
    const ScuFloating *floating, *floating_mask;
} ScuOp;

/* Replaces the contents of an array of ScuOp with what is left of the plan at one position: no
 * absent or hidden tiles, nothing under an opaque one, no empty frames. The CPU and the GPU both
 * run these. */
void scu_plan_resolve(const ScuPlan *plan, ScuTilePos pos, GArray *ops);

/* Whether an op replaces all that is in its frame with opaque paint. */
bool scu_op_covers(const ScuOp *op);
