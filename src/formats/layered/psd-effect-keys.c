#include "formats/layered/psd-effect-keys.h"

#define KEYS(...) ((const PsdEffectKey[]){__VA_ARGS__, {0}})
#define KEY(key, type, ...)                                                                        \
    {                                                                                              \
        key, PSD_VALUE_##type, __VA_ARGS__                                                         \
    }
#define CHOICE(key, setting, enumeration, ...)                                                     \
    KEY(key, CHOICE, setting, enumeration, (const char *const[]){__VA_ARGS__, NULL})

#define BLEND KEY("Md  ", BLEND, "blend")
#define COLOR KEY("Clr ", COLOR, "color")
#define OPACITY KEY("Opct", OPACITY, "opacity")
#define SIZE KEY("blur", PIXELS, "size")
#define ANGLE KEY("lagl", ANGLE, "angle")
#define DISTANCE KEY("Dstn", PIXELS, "distance")
#define FALLOFF                                                                                    \
    KEY("Ckmt", SPREAD, "spread"), SIZE, KEY("Nose", PERCENT, "noise"), KEY("AntA", OFF, NULL),    \
        KEY("TrnS", CONTOUR, "contour")
#define SHADOW BLEND, COLOR, OPACITY, KEY("uglg", OFF, NULL), ANGLE, DISTANCE, FALLOFF
#define GLOW                                                                                       \
    BLEND, KEY("Grad", GLOW_PAINT, "color"), OPACITY,                                              \
        CHOICE("GlwT", "precise", "BETE", "SfBL", "PrBL"), FALLOFF, KEY("Inpr", PERCENT, "range")

const PsdEffectKind scu_psd_effect_kinds[PSD_EFFECT_KIND_COUNT] = {
    [SCU_EFFECT_DROP_SHADOW] = {"DrSh", "dropShadowMulti",
                                KEYS(SHADOW, KEY("layerConceals", FLAG, "knocked_out"))},
    [SCU_EFFECT_INNER_SHADOW] = {"IrSh", "innerShadowMulti", KEYS(SHADOW)},
    [SCU_EFFECT_OUTER_GLOW] = {"OrGl", NULL, KEYS(GLOW)},
    [SCU_EFFECT_INNER_GLOW] = {"IrGl", NULL,
                               KEYS(GLOW, CHOICE("glwS", "from_center", "IGSr", "SrcE", "SrcC"))},
    [SCU_EFFECT_COLOR_OVERLAY] = {"SoFi", "solidFillMulti", KEYS(BLEND, COLOR, OPACITY)},
    [SCU_EFFECT_GRADIENT_OVERLAY] = {"GrFl", "gradientFillMulti",
                                     KEYS(BLEND, OPACITY, KEY("Grad", GRADIENT, NULL))},
    [SCU_EFFECT_PATTERN_OVERLAY] = {"patternFill", NULL,
                                    KEYS(BLEND, OPACITY, KEY("Ptrn", PATTERN, NULL))},
    [SCU_EFFECT_SATIN] = {"ChFX", NULL,
                          KEYS(BLEND, COLOR, KEY("AntA", OFF, NULL), KEY("Invr", FLAG, "invert"),
                               OPACITY, ANGLE, DISTANCE, SIZE, KEY("MpgS", CONTOUR, "contour"))},
    [SCU_EFFECT_OUTLINE] = {"FrFX", "frameFXMulti",
                            KEYS(CHOICE("Styl", "position", "FStl", "OutF", "InsF", "CtrF"),
                                 KEY("PntT", PAINT_TYPE, NULL), BLEND, OPACITY,
                                 KEY("Sz  ", PIXELS, "size"), COLOR, KEY("Grad", GRADIENT, NULL),
                                 KEY("Ptrn", PATTERN, NULL), KEY("overprint", FLAG, "overprint"))},
    [SCU_EFFECT_BEVEL] = {"ebbl", NULL,
                          KEYS(KEY("hglM", BLEND, "blend"), KEY("hglC", COLOR, "color"),
                               KEY("hglO", OPACITY, "opacity"), KEY("sdwM", BLEND, "shadow_blend"),
                               KEY("sdwC", COLOR, "shadow_color"),
                               KEY("sdwO", OPACITY, "shadow_opacity"),
                               CHOICE("bvlT", "technique", "bvlT", "SfBL", "PrBL", "Slmt"),
                               CHOICE("bvlS", "style", "BESl", "InrB", "OtrB", "Embs", "PlEb"),
                               KEY("uglg", OFF, NULL), ANGLE, KEY("Lald", ANGLE, "altitude"),
                               KEY("srgR", PERCENT, "depth"), SIZE,
                               CHOICE("bvlD", "invert", "BESs", "In  ", "Out "),
                               KEY("TrnS", CONTOUR, "contour"), KEY("antialiasGloss", OFF, NULL),
                               KEY("Sftn", PIXELS, "soften"), KEY("useShape", PROFILE, NULL),
                               KEY("useTexture", TEXTURE, NULL))},
};
