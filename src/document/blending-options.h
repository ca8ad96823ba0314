/* The rarer ways for a layer to meet what is under it: the member "blending". */
#pragma once

#include "compose/plan.h"
#include "document/layer.h"

/* In JSON, each is 8 numbers from 0 to 1. */
enum { SCU_BLEND_IF_CHANNELS = 4, SCU_BLEND_IF_NUMBERS = 8 };

typedef struct {
    int kept_channels; /* a bit for each of red, green and blue that it leaves as they are */
    bool clips_as_group;
    bool alpha_is_fill;
    bool knockout;
    bool knockout_is_deep; /* it reaches out of pass-through groups */
    bool stops_knockouts;  /* as Photoshop's Background layer does */
    bool linear_light;
    bool text_gamma;
    /* For grey, red, green and blue: of the layer and then of the backdrop, the levels at which it
     * starts to show, shows wholly, starts to fade and is gone. */
    double blend_if[SCU_BLEND_IF_CHANNELS][SCU_BLEND_IF_NUMBERS];

    bool has_ranges;
    ScuBlendRanges ranges; /* the same, for the kernel */
} ScuBlendingOptions;

/* The attachment in which a reader may keep the file's own form of them. It goes when they change.
 */
#define SCU_BLENDING_SOURCE "blending-source"

extern const ScuMemberKind scu_blending_member;
extern const ScuField scu_blending_fields[];
extern const ScuBlendingOptions scu_default_blending_options;

/* Borrowed, and never NULL. */
const ScuBlendingOptions *scu_layer_blending_options(const ScuLayer *layer);

static inline bool scu_layer_has_blending_options(const ScuLayer *layer)
{
    return scu_layer_blending_options(layer) != &scu_default_blending_options;
}

bool scu_layer_set_blending_options(ScuLayer *layer, const ScuBlendingOptions *options,
                                    GError **error);
/* Changes those that an object gives. */
bool scu_layer_change_blending_options(ScuLayer *layer, json_object *changes, GError **error);
