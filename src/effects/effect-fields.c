/* The settings of each kind of effect. */
#include "effects/effects.h"

const char *const scu_effect_kind_names[] = {"drop_shadow",
                                             "outer_glow",
                                             "pattern_overlay",
                                             "gradient_overlay",
                                             "color_overlay",
                                             "satin",
                                             "inner_glow",
                                             "inner_shadow",
                                             "outline",
                                             "bevel",
                                             "screentone",
                                             "tint",
                                             NULL};

static const char *const position_names[] = {"outside", "inside", "center", NULL};
static const char *const style_names[] = {"inner", "outer", "emboss", "pillow", NULL};
static const char *const technique_names[] = {"smooth", "chisel-hard", "chisel-soft", NULL};
static const char *const screen_names[] = {"dots", "lines", "noise", NULL};

#define SETTING(member, type, initial, ...)                                                        \
    {                                                                                              \
#member, SCU_FIELD_##type, __VA_ARGS__, .fallback = (initial),                             \
                                                .offset = offsetof(ScuEffect, member)              \
    }

#define COLOR(initial) SETTING(color, COLOR, "\"" initial "\"", "Its colour.")
#define BLEND(initial)                                                                             \
    SETTING(blend, CHOICE, "\"" initial "\"", "Its blend mode.", .choices = scu_blend_names)
#define OPACITY(initial) SETTING(opacity, NUMBER, initial, "Its opacity.", .max = 1)
#define SIZE(initial)                                                                              \
    SETTING(size, NUMBER, initial, "Its width in pixels.", .max = SCU_MAX_EFFECT_SIZE)
#define ANGLE(initial)                                                                             \
    SETTING(angle, NUMBER, initial,                                                                \
            "Where the light comes from, in degrees anticlockwise from the right.", .min = -360,   \
            .max = 360)
#define CONTOUR(name, help)                                                                        \
    {                                                                                              \
        name, SCU_FIELD_LIST, help                                                                 \
    }

static const ScuField common[] = {
    {"kind", SCU_FIELD_CHOICE, "Which effect it is.", .required = true,
     .choices = scu_effect_kind_names, .offset = offsetof(ScuEffect, kind)},
    SETTING(enabled, BOOL, "true", "Whether it shows."),
    {0},
};

static const ScuField soft[] = {
    SETTING(spread, NUMBER, "0", "The share of its size that is solid rather than blurred.",
            .max = 1),
    SETTING(noise, NUMBER, "0", "How grainy it is.", .max = 1),
    CONTOUR("contour", "How its strength falls off."),
    {0},
};

static const ScuField shadow[] = {
    COLOR("#000000"),
    BLEND("multiply"),
    OPACITY("0.75"),
    ANGLE("120"),
    SETTING(distance, NUMBER, "5", "How far it falls, in pixels.", .max = SCU_MAX_EFFECT_DISTANCE),
    SIZE("5"),
    {0},
};

static const ScuField drop_shadow[] = {
    SETTING(knocked_out, BOOL, "true", "Whether it is hidden under the paint, even at a low fill."),
    {0},
};

static const ScuField glow[] = {
    COLOR("#ffffbe"),
    BLEND("screen"),
    OPACITY("0.75"),
    SIZE("5"),
    SETTING(range, NUMBER, "0.5", "Less makes it stronger.", .min = 0.01, .max = 1),
    SETTING(precise, BOOL, "false", "Whether it follows the distance from the edge, unblurred."),
    {"stops", SCU_FIELD_LIST, "A gradient from the edge outwards, in place of the colour."},
    {0},
};

static const ScuField inner_glow[] = {
    SETTING(from_center, BOOL, "false", "Whether it fills the middle and fades at the edge."),
    {0},
};

static const ScuField overlay[] = {BLEND("normal"), OPACITY("1"), {0}};
static const ScuField color_overlay[] = {COLOR("#ff0000"), {0}};

static const ScuField gradient[] = {
    {"stops", SCU_FIELD_LIST, "A gradient's [position, colour] pairs, in order from 0 to 1."},
    SETTING(shape, CHOICE, "\"linear\"", "The gradient's shape.",
            .choices = scu_gradient_shape_names),
    SETTING(angle, NUMBER, "90", "Its direction, in degrees anticlockwise from the right.",
            .min = -360, .max = 360),
    SETTING(scale, NUMBER, "1", "Its length, as a share of the box's.", .min = 0.01, .max = 10),
    SETTING(invert, BOOL, "false", "Whether it runs backwards."),
    SETTING(offset, TUPLE, "[0, 0]", "How far its center is moved, in shares of the box's sides.",
            .count = 2, .min = -100, .max = 100),
    SETTING(box, TUPLE, NULL, "The [x, y, width, height] that it spans, if not the paint's bounds.",
            .count = 4, .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE),
    {0},
};

static const ScuField pattern[] = {
    {"pattern", SCU_FIELD_OBJECT, "The settings of a pattern fill."},
    {0},
};

static const ScuField satin[] = {
    COLOR("#000000"),
    BLEND("multiply"),
    OPACITY("0.5"),
    ANGLE("19"),
    SETTING(distance, NUMBER, "11", "How far its two copies of the shape are moved, in pixels.",
            .max = SCU_MAX_EFFECT_SIZE),
    SIZE("14"),
    SETTING(invert, BOOL, "true", "Whether it covers where the copies agree."),
    CONTOUR("contour", "How their difference becomes its strength."),
    {0},
};

static const ScuField outline[] = {
    COLOR("#000000"),
    BLEND("normal"),
    OPACITY("1"),
    SIZE("3"),
    SETTING(position, CHOICE, "\"outside\"", "Which side of the paint's edge it lies on.",
            .choices = position_names),
    SETTING(overprint, BOOL, "false", "Whether it is blended with the paint, or replaces it."),
    SETTING(burst, BOOL, "false", "Whether its gradient runs from its outer edge inwards."),
    {0},
};

static const ScuField bevel[] = {
    SETTING(style, CHOICE, "\"inner\"", "Which side of the paint's edge slopes.",
            .choices = style_names),
    SETTING(technique, CHOICE, "\"smooth\"", "The slope's shape.", .choices = technique_names),
    SETTING(depth, NUMBER, "1", "How steep it is.", .max = 10),
    SETTING(invert, BOOL, "false", "Whether the paint is sunk rather than raised."),
    SIZE("5"),
    SETTING(soften, NUMBER, "0", "How far it is blurred, in pixels.", .max = 16),
    ANGLE("120"),
    SETTING(altitude, NUMBER, "30", "How high the light is, in degrees.", .max = 90),
    COLOR("#ffffff"),
    BLEND("screen"),
    OPACITY("0.75"),
    SETTING(shadow_color, COLOR, "\"#000000\"", "The colour of the side away from the light."),
    SETTING(shadow_blend, CHOICE, "\"multiply\"", "Its blend mode.", .choices = scu_blend_names),
    SETTING(shadow_opacity, NUMBER, "0.75", "Its opacity.", .max = 1),
    CONTOUR("contour", "How the light on it becomes its brightness, for gloss."),
    CONTOUR("profile", "The slope's height from its foot to its top."),
    SETTING(range, NUMBER, "1", "The share of the slope that the profile takes.", .min = 0.01,
            .max = 1),
    SETTING(texture_depth, NUMBER, "1", "How far the dark parts of its pattern are raised.",
            .min = -10, .max = 10),
    {0},
};

static const ScuField screentone[] = {
    COLOR("#000000"),
    SETTING(screen, CHOICE, "\"dots\"", "What stands for the greys.", .choices = screen_names),
    SETTING(lpi, NUMBER, "60", "Lines an inch: how fine it is in print.", .min = 5, .max = 200),
    SETTING(angle, NUMBER, "45", "Of its rows, in degrees anticlockwise from the right.",
            .min = -360, .max = 360),
    SETTING(density, NUMBER, "1", "The share of the paper that black paint covers.", .max = 1),
    {0},
};

static const ScuField tint[] = {COLOR("#4fa8e8"), {0}};

const ScuField *const *scu_effect_fields(ScuEffectKind kind)
{
    static const ScuField *const tables[SCU_EFFECT_KIND_COUNT][5] = {
        [SCU_EFFECT_DROP_SHADOW] = {common, shadow, soft, drop_shadow},
        [SCU_EFFECT_OUTER_GLOW] = {common, glow, soft},
        [SCU_EFFECT_PATTERN_OVERLAY] = {common, overlay, pattern},
        [SCU_EFFECT_GRADIENT_OVERLAY] = {common, overlay, gradient},
        [SCU_EFFECT_COLOR_OVERLAY] = {common, color_overlay, overlay},
        [SCU_EFFECT_SATIN] = {common, satin},
        [SCU_EFFECT_INNER_GLOW] = {common, glow, soft, inner_glow},
        [SCU_EFFECT_INNER_SHADOW] = {common, shadow, soft},
        [SCU_EFFECT_OUTLINE] = {common, outline, gradient, pattern},
        [SCU_EFFECT_BEVEL] = {common, bevel, pattern},
        [SCU_EFFECT_SCREENTONE] = {common, screentone},
        [SCU_EFFECT_TINT] = {common, tint},
    };
    return tables[kind];
}

const ScuField *scu_effect_field(ScuEffectKind kind, const char *name)
{
    const ScuField *found = NULL;
    for (const ScuField *const *table = scu_effect_fields(kind); *table && !found; table++)
        found = scu_field_find(*table, name);
    return found;
}
