/* From the layer tree to compose plans. */
#pragma once

#include "compose/plan.h"
#include "document/document.h"

typedef enum {
    SCU_PLAN_PICTURE,     /* what an export holds; of an animation, the active frame */
    SCU_PLAN_PAINT_ONLY,  /* the same without the background colour */
    SCU_PLAN_WITH_DRAFTS, /* the picture with its draft layers */
    SCU_PLAN_SCREEN,      /* the same with onion skins */
} ScuPlanPurpose;

ScuPlan *scu_document_plan(const ScuDocument *document, ScuPlanPurpose purpose);
/* For a picture that is going to be shown at so many pixels to one of the painting's. */
ScuPlan *scu_document_zoomed_plan(const ScuDocument *document, ScuPlanPurpose purpose, double zoom);
/* The picture when the top-level layer `frame` is the frame that shows. */
ScuPlan *scu_document_frame_plan(const ScuDocument *document, ScuLayerId frame);
/* The same on screen. */
ScuPlan *scu_document_playing_plan(const ScuDocument *document, ScuLayerId frame, double zoom);
/* With no background and no steps yet, for some of the document's layers. Drafts show in it. */
ScuPlan *scu_document_blank_plan(const ScuDocument *document);

/* A layer or group by itself, even if hidden: normal, at full opacity, through its mask or not. */
ScuPlan *scu_layer_plan(const ScuLayer *layer, bool masked);
/* Its mask as a picture: the paint over a grey for where there is none. */
ScuPlan *scu_mask_plan(const ScuLayer *layer);

/* Adds siblings, lowest first, as they look in their group. */
void scu_plan_add_layers(ScuPlan *plan, const ScuLayer *const *layers, int count);
/* The same for all of a group's. */
void scu_plan_add_children(ScuPlan *plan, const ScuLayer *group);
/* Adds siblings of which those after `base` are clipped apart to it, as they look before the base's
 * shape, mask and opacity fade them. */
void scu_plan_add_layers_uncut(ScuPlan *plan, const ScuLayer *const *layers, int base, int count);
/* Adds what scu_layer_plan() shows. */
void scu_plan_add_alone(ScuPlan *plan, const ScuLayer *layer, bool masked);
/* How a layer's properties have it blended. */
ScuBlending scu_layer_blending(const ScuLayer *layer);
/* Whether the layers after a base, which are clipped to it, each blend in their own mode. */
bool scu_clips_apart(const ScuLayer *const *layers, int count);
/* Makes the layer visible, normal and at full opacity, so that only its mask takes effect. */
void scu_layer_show_plainly(ScuLayer *layer);

/* A step that goes through the layer's mask, with its feather, if the blending has a mask. */
ScuStep scu_plan_masked_step(ScuPlan *plan, ScuStepKind kind, ScuBlending how,
                             const ScuLayer *layer);
/* For a plan that outlives the document: makes it own what a layer's steps refer to. */
void scu_plan_keep_layer(ScuPlan *plan, const ScuLayer *layer);

/* What each slot of a layer's cache of derived tiles is for. */
enum {
    SCU_SLOT_RELIEF,
    SCU_SLOT_FLOATING_MASK,
    SCU_SLOT_FEATHER,
    SCU_SLOT_OPAQUE_COLORS,
    SCU_SLOT_SHAPE,
    SCU_FIRST_EFFECT_SLOT,
};
