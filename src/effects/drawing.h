/* The pictures that effects are made of, as derivations from a layer's shape. */
#pragma once

#include "effects/effects.h"

/* One picture of an effect. An outline or a bevel has one for each side of the shape's edge, and a
 * bevel each of those for its highlights and for its shadows. */
typedef struct {
    const ScuEffect *effect;
    bool outside; /* a picture for the inside is not cut to the shape, which is left to the plan */
    bool shadows;
    bool as_mask;   /* opaque where it covers, whatever its colours */
    ScuRect bounds; /* of the paint, if scu_effect_needs_bounds() */
    /* For the outside: the share of what is under it that opaque paint hides when it is blended. */
    double hidden;
} ScuEffectPart;

bool scu_effect_needs_bounds(const ScuEffect *effect);

/* The effect must be one of `effects`, which the derivation keeps. */
ScuDerivation scu_effect_derivation(const ScuEffects *effects, ScuEffectPart part);

/* The shape's colours, made opaque. */
ScuDerivation scu_opaque_colors_derivation(void);
