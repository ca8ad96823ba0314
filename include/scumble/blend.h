/* The blend modes. */
#pragma once

#include <scumble/core.h>

G_BEGIN_DECLS

/* The one list, as X(CONSTANT, formula, "name"): it yields the enum, the names, and the cases of
 * the CPU kernel and of the shader. The numbers may change; files and scripts use the names. */
#define SCU_BLEND_MODES(X)                                                                         \
    X(NORMAL, normal, "normal")                                                                    \
    X(DISSOLVE, normal, "dissolve")                                                                \
    X(DARKEN, darken, "darken")                                                                    \
    X(MULTIPLY, multiply, "multiply")                                                              \
    X(COLOR_BURN, color_burn, "color-burn")                                                        \
    X(LINEAR_BURN, linear_burn, "linear-burn")                                                     \
    X(DARKER_COLOR, darker_color, "darker-color")                                                  \
    X(LIGHTEN, lighten, "lighten")                                                                 \
    X(SCREEN, screen, "screen")                                                                    \
    X(COLOR_DODGE, color_dodge, "color-dodge")                                                     \
    X(ADD, add, "add")                                                                             \
    X(LIGHTER_COLOR, lighter_color, "lighter-color")                                               \
    X(OVERLAY, overlay, "overlay")                                                                 \
    X(SOFT_LIGHT, soft_light, "soft-light")                                                        \
    X(HARD_LIGHT, hard_light, "hard-light")                                                        \
    X(VIVID_LIGHT, vivid_light, "vivid-light")                                                     \
    X(LINEAR_LIGHT, linear_light, "linear-light")                                                  \
    X(PIN_LIGHT, pin_light, "pin-light")                                                           \
    X(HARD_MIX, hard_mix, "hard-mix")                                                              \
    X(DIFFERENCE, difference, "difference")                                                        \
    X(EXCLUSION, exclusion, "exclusion")                                                           \
    X(SUBTRACT, subtract, "subtract")                                                              \
    X(DIVIDE, divide, "divide")                                                                    \
    X(HUE, hue, "hue")                                                                             \
    X(SATURATION, saturation, "saturation")                                                        \
    X(COLOR, color, "color")                                                                       \
    X(LUMINOSITY, luminosity, "luminosity")

typedef enum {
#define SCU_BLEND_CONSTANT(constant, formula, name) SCU_BLEND_##constant,
    SCU_BLEND_MODES(SCU_BLEND_CONSTANT)
#undef SCU_BLEND_CONSTANT
    /* For groups only: their layers blend straight into what lies below the group. */
    SCU_BLEND_PASS_THROUGH,
} ScuBlend;

enum { SCU_BLEND_FORMULA_COUNT = SCU_BLEND_PASS_THROUGH };

/* Indexed by ScuBlend, and ended by NULL. */
SCU_API extern const char *const scu_blend_names[];

G_END_DECLS
