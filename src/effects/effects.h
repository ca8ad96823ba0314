/* A layer's effects, as read from their JSON: a list of objects, each with a "kind". The settings
 * are Photoshop's where it has the effect, so that they go to and from its files whole. They never
 * change once read. */
#pragma once

#include "compose/fill.h"
#include "compose/recolor.h"
#include "effects/field-kernels.h"

#include <scumble/projection.h>

/* In the order in which they are drawn. */
typedef enum {
    SCU_EFFECT_DROP_SHADOW,
    SCU_EFFECT_OUTER_GLOW,
    SCU_EFFECT_PATTERN_OVERLAY,
    SCU_EFFECT_GRADIENT_OVERLAY,
    SCU_EFFECT_COLOR_OVERLAY,
    SCU_EFFECT_SATIN,
    SCU_EFFECT_INNER_GLOW,
    SCU_EFFECT_INNER_SHADOW,
    SCU_EFFECT_OUTLINE,
    SCU_EFFECT_BEVEL,
    /* These two come before all others: they replace the paint, and add nothing over it. */
    SCU_EFFECT_SCREENTONE,
    SCU_EFFECT_TINT,
    SCU_EFFECT_KIND_COUNT,
} ScuEffectKind;

static inline bool scu_effect_replaces_paint(ScuEffectKind kind)
{
    return kind >= SCU_EFFECT_SCREENTONE;
}

typedef enum { SCU_SCREEN_DOTS, SCU_SCREEN_LINES, SCU_SCREEN_NOISE } ScuScreenKind;

typedef enum { SCU_OUTLINE_OUTSIDE, SCU_OUTLINE_INSIDE, SCU_OUTLINE_CENTER } ScuOutlinePosition;
typedef enum { SCU_BEVEL_INNER, SCU_BEVEL_OUTER, SCU_BEVEL_EMBOSS, SCU_BEVEL_PILLOW } ScuBevelStyle;
typedef enum { SCU_BEVEL_SMOOTH, SCU_BEVEL_CHISEL_HARD, SCU_BEVEL_CHISEL_SOFT } ScuBevelTechnique;

enum { SCU_MAX_EFFECTS = 64, SCU_MAX_EFFECT_SIZE = 250, SCU_MAX_EFFECT_DISTANCE = 30000 };

/* Each kind uses the members that its fields name. */
typedef struct {
    ScuEffectKind kind;
    bool enabled;
    ScuBlend blend, shadow_blend;
    double opacity, shadow_opacity;
    ScuColor color, shadow_color;
    double size, spread, range, noise;
    double angle, distance;
    ScuOutlinePosition position;
    bool overprint, knocked_out, precise, from_center, invert;
    ScuBevelStyle style;
    ScuBevelTechnique technique;
    double depth, soften, altitude, texture_depth;
    ScuGradientShape shape;
    bool burst;
    double scale, offset[2];
    double box[4]; /* that a gradient spans; empty for the paint's bounds */
    ScuScreenKind screen;
    double lpi, density;

    /* These are NULL where they are left out. */
    ScuTable *contour, *profile;
    ScuTable *gradient; /* of a glow or a burst: one for each premultiplied channel */
    ScuFill *fill;      /* any other gradient, not yet placed, or a pattern */

    uint64_t signature; /* of all that decides its pixels before they are blended */
} ScuEffect;

typedef struct {
    int count;
    ScuEffect effects[];
} ScuEffects;

/* Indexed by ScuEffectKind, and ended by NULL. */
extern const char *const scu_effect_kind_names[];
/* The members that an effect of a kind may have, with their defaults: tables ended by NULL. */
const ScuField *const *scu_effect_fields(ScuEffectKind kind);
/* One of those, or NULL. */
const ScuField *scu_effect_field(ScuEffectKind kind, const char *name);

ScuEffects *scu_effects_parse(json_object *list, GError **error);
ScuEffects *scu_effects_ref(const ScuEffects *effects);
void scu_effects_unref(ScuEffects *effects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuEffects, scu_effects_unref)

/* By how much a change to the canvas scales lengths. */
double scu_length_factor(const ScuMatrix *matrix);
/* Fits a list that has been checked to a canvas that is moved, scaled, flipped or turned: lengths
 * are scaled, within their limits, and boxes and patterns keep their places. */
void scu_effects_follow(json_object *list, const ScuMatrix *matrix);
/* As scu_description_recolor(), for such a list. */
void scu_effects_recolor(json_object *list, ScuRecolor recolor, const void *context);
