/* How the settings of effects are kept in Photoshop's descriptors, for reading and writing alike.
 */
#pragma once

#include "effects/effects.h"

typedef enum {
    PSD_VALUE_FLAG,
    PSD_VALUE_PIXELS,
    PSD_VALUE_PERCENT,
    PSD_VALUE_SPREAD, /* a percentage, though its unit says pixels */
    PSD_VALUE_ANGLE,
    PSD_VALUE_OPACITY, /* a percentage, which takes in the alpha of the colour */
    PSD_VALUE_COLOR,
    PSD_VALUE_BLEND,
    PSD_VALUE_CHOICE, /* of a choice, or of false and true */
    PSD_VALUE_CONTOUR,
    PSD_VALUE_OFF, /* a flag that we have no setting for */

    /* These stand for several keys, or depend on others. */
    PSD_VALUE_GLOW_PAINT,
    PSD_VALUE_PAINT_TYPE,
    PSD_VALUE_GRADIENT,
    PSD_VALUE_PATTERN,
    PSD_VALUE_PROFILE,
    PSD_VALUE_TEXTURE,
} PsdValueType;

/* A table is in Photoshop's order, and ends with a row that has no key. */
typedef struct {
    const char *key;
    PsdValueType type;
    const char *setting;
    const char *enumeration;
    const char *const *choices; /* in the order of ours, and ended by NULL */
} PsdEffectKey;

typedef struct {
    const char *key;      /* also its class */
    const char *list_key; /* for several, or NULL if Photoshop allows only one */
    const PsdEffectKey *keys;
} PsdEffectKind;

/* Photoshop has those before this one. */
enum { PSD_EFFECT_KIND_COUNT = SCU_EFFECT_SCREENTONE };

extern const PsdEffectKind scu_psd_effect_kinds[PSD_EFFECT_KIND_COUNT];
