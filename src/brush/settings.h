/* What a brush has beyond libmypaint's settings.
 *
 * Size, flow, spacing, hardness, smudging and how they follow the pen are libmypaint's to decide.
 * Angles here are in degrees, clockwise on the canvas. A jitter of j takes up to that share off its
 * value, afresh for each stamp. */
#pragma once

#include "base/fields.h"
#include "brush/bristle-settings.h"
#include "brush/pen/pen.h"

#include <scumble/stroke.h>

typedef enum {
    SCU_TIP_ORDER_RANDOM,
    SCU_TIP_ORDER_CYCLE,
    SCU_TIP_ORDER_PRESSURE,
    SCU_TIP_ORDER_DIRECTION, /* the first is for going up, and the rest follow clockwise */
} ScuTipOrder;

typedef enum {
    SCU_ANGLE_FIXED,
    SCU_ANGLE_DIRECTION, /* the tip's x axis points along the stroke */
    SCU_ANGLE_INITIAL_DIRECTION,
    SCU_ANGLE_TILT,   /* it points the way that the pen leans */
    SCU_ANGLE_BARREL, /* it turns with the pen's barrel */
} ScuAngleSource;

typedef enum { SCU_FLIP_NEVER, SCU_FLIP_ALWAYS, SCU_FLIP_RANDOM } ScuFlip;

typedef enum {
    SCU_GRAIN_CANVAS, /* fixed to the canvas, and applied to each stamp */
    SCU_GRAIN_STAMP,  /* moves and turns with each stamp */
    SCU_GRAIN_STROKE, /* fixed to the canvas, and applied once to the whole stroke */
} ScuGrainAnchor;

/* How a texture t (a grain, or the dual brush's marks) acts on coverage c. */
typedef enum {
    SCU_TEXTURE_MULTIPLY, /* c t */
    SCU_TEXTURE_SUBTRACT, /* c - (1 - t): faint parts go first, so soft edges turn rough */
    SCU_TEXTURE_HEIGHT,   /* c where t is above a level that pressure lowers, and 0 elsewhere */
    SCU_TEXTURE_SCREEN,   /* the same with solid paint for c: the tone only sets that level */
} ScuTextureMode;

/* How the colours of dabs mix with those under them. */
typedef enum {
    SCU_MIXING_USUAL, /* as paint for the smudge tool, and otherwise as libmypaint has it */
    SCU_MIXING_PAINT,
    SCU_MIXING_LIBMYPAINT,
} ScuMixing;

/* What a brush brings to wet paper: see wet/kernels.h. */
typedef struct {
    double water, concentration, granulation, mottle, bleed;
    double lift, absorb, salt;
} ScuWetSettings;

typedef struct {
    ScuTool tool;     /* what the brush does unless a stroke says otherwise */
    bool follows_dpi; /* its radius and grain_scale are those at SCU_REFERENCE_DPI */

    /* Before the mapping. */
    ScuPenSettings pen;

    /* In the stamp. All of it holds for the round tip too. A tip's longer side is the diameter. */
    bool pixel; /* whole pixels, with no antialiasing */
    ScuTipOrder tip_order;
    double angle;
    ScuAngleSource angle_source;
    double angle_jitter; /* 1 is any angle */
    double roundness;    /* squeezes the tip's y axis */
    double roundness_jitter;
    ScuFlip flip_x, flip_y;
    double scatter, scatter_along; /* the farthest across and along the stroke, in diameters */
    int count;                     /* stamps for each dab */
    double count_jitter, size_jitter, flow_jitter;
    double hue_jitter, saturation_jitter, brightness_jitter;
    /* Above 0, a tip's colours are not painted. Its green, where darker or lighter than half,
     * takes the dab's colour up to this far towards black or white. */
    double relief;
    double body; /* at 1, smudging picks up the stroke's colour where the layer is bare */

    /* The grain's value g becomes (g - 0.5) * contrast + 0.5 + brightness, within 0 to 1. */
    bool paper; /* the painting's takes the place of its own, and always lies on the canvas */
    ScuGrainAnchor grain_anchor;
    ScuTextureMode grain_mode;
    double grain_scale; /* canvas pixels to one of the grain's */
    double grain_zoom;  /* at 1, the grain grows with the brush from its size at the own radius */
    double grain_contrast, grain_brightness;
    bool grain_invert;
    bool grain_repeats; /* see brush/grain.h */
    bool grain_shift;   /* by chance: for each stamp if it moves, or else for each stroke */
    /* The depth at work is depth * (1 - grain_pressure * pressure) + grain_tilt * tilt, within 0 to
     * 1, where tilt is 0 for an upright pen and 1 for a flat one. Multiply and subtract use
     * t = 1 - depth * (1 - g). Height lays paint where g > depth, over a ramp of grain_softness. */
    double grain_depth, grain_pressure, grain_tilt, grain_softness;

    ScuTextureMode dual_mode;

    ScuMixing mixing;
    ScuBristleSettings bristles; /* take the place of the stamp, but for its angle and grain */

    /* After the batch. */
    double opacity;          /* of the whole stroke, however often it crosses itself */
    double opacity_pressure; /* at 1, paint builds up no further than the pressure */
    double wet_edge;         /* gives the stroke a sharp, darker rim and a thinner body */
    ScuBlend blend;

    ScuWetSettings wet;
} ScuBrushSettings;

static inline bool scu_brush_is_wet(const ScuBrushSettings *settings)
{
    const ScuWetSettings *wet = &settings->wet;
    return !settings->bristles.enabled && (wet->water > 0 || wet->absorb > 0 || wet->salt > 0);
}

/* The paint tool gives colour to a brush that has none, such as clean water. */
ScuWetSettings scu_wet_settings_for_tool(const ScuBrushSettings *settings, ScuTool tool);

/* With these, a brush paints exactly as libmypaint has it. */
extern const ScuBrushSettings scu_default_brush_settings;
/* Every member of ScuBrushSettings: the brush file, scripts, the manual and the editor read it. */
extern const ScuField scu_brush_fields[];
/* Indexed by ScuTool, and ended by NULL. */
extern const char *const scu_tool_names[];
