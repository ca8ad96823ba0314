/* The pictures that effects are made of, as derivations from a layer's shape. */
#pragma once

#include "effects/effects.h"

/* One picture of an effect. An outline or a bevel has one for each side of the shape's edge, and a
 * bevel each of those for its highlights and for its shadows. */
typedef struct {
    const ScuEffect *effect;
    bool outside; /* a picture for the inside is not cut to the shape, which is left to the plan */
    bool shadows;
    /* Opaque, and neutral for the effect's mode where it does not cover: see below. */
    bool over_neutral;
    bool as_mask;   /* black where it covers, whatever its colours */
    ScuRect bounds; /* of the paint, if scu_effect_needs_bounds() */
    /* For the outside: the share of what is under it that opaque paint hides when it is blended. */
    double hidden;
} ScuEffectPart;

/* In the dodge and burn modes Photoshop weakens an effect's colour rather than thinning it, as it
 * does for fill opacity. This is the grey that changes nothing in such a mode, or else -1. */
float scu_effect_neutral(ScuBlend blend);
bool scu_effect_needs_bounds(const ScuEffect *effect);

/* The effect must be one of `effects`, which the derivation keeps. */
ScuDerivation scu_effect_derivation(const ScuEffects *effects, ScuEffectPart part);

/* The shape in white, as a mask. */
ScuDerivation scu_stencil_derivation(void);
/* The shape's colours, made opaque. */
ScuDerivation scu_opaque_colors_derivation(void);
