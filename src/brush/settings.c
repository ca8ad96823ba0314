#include "brush/settings.h"

const char *const scu_tool_names[] = {"brush", "paint", "erase", "smudge", "clone", NULL};

static const char *const tip_orders[] = {"random", "cycle", "pressure", "direction", NULL};
static const char *const angle_sources[] = {"fixed", "direction", "initial-direction",
                                            "tilt",  "barrel",    NULL};
static const char *const flips[] = {"never", "always", "random", NULL};
static const char *const grain_anchors[] = {"canvas", "stamp", "stroke", NULL};
static const char *const texture_modes[] = {"multiply", "subtract", "height", "screen", NULL};
static const char *const mixings[] = {"usual", "paint", "libmypaint", NULL};

/* The layers' modes, less pass-through. */
#define NAME_MODE(constant, formula, name) name,
static const char *const blends[] = {SCU_BLEND_MODES(NAME_MODE) NULL};

const ScuBrushSettings scu_default_brush_settings = {
    .pen = SCU_DEFAULT_PEN_SETTINGS,
    .roundness = 1,
    .count = 1,
    .grain_scale = 1,
    .grain_contrast = 1,
    .grain_depth = 1,
    .grain_softness = 0.25,
    .bristles = SCU_DEFAULT_BRISTLE_SETTINGS,
    .opacity = 1,
    .wet = {.concentration = 0.7, .granulation = 0.25},
};

#define AT(member) .offset = offsetof(ScuBrushSettings, member)
#define NUMBER(member, least, most)                                                                \
    G_STRINGIFY(member), SCU_FIELD_NUMBER, .min = (least), .max = (most), AT(member)
#define PEN(member, most) G_STRINGIFY(member), SCU_FIELD_NUMBER, .max = (most), AT(pen.member)
#define BRISTLES(name, member, least, most)                                                        \
    name, SCU_FIELD_NUMBER, .min = (least), .max = (most), AT(bristles.member)
#define WET(member, most) G_STRINGIFY(member), SCU_FIELD_NUMBER, .max = (most), AT(wet.member)
#define CHOICE(member, names) G_STRINGIFY(member), SCU_FIELD_CHOICE, .choices = (names), AT(member)
#define SWITCH(member) G_STRINGIFY(member), SCU_FIELD_BOOL, AT(member)

const ScuField scu_brush_fields[] = {
    {CHOICE(tool, scu_tool_names), .help = "What it does unless a stroke says otherwise."},
    {SWITCH(follows_dpi),
     .help = "Its size and grain are those at 300 dpi, and grow with the painting's resolution."},

    {"pressure_curve", SCU_FIELD_TUPLE, "What the pressures 0, 0.25, 0.5, 0.75 and 1 become.",
     .max = 1, .count = SCU_PRESSURE_CURVE_POINTS, AT(pen.pressure_curve)},
    {PEN(smoothing, 1), .help = "How much of the hand's shake is averaged away."},
    {PEN(string, 500), .help = "How far the brush trails the pen, in screen pixels."},
    {PEN(taper_start, 100), .help = "The length of the taper at the start, in diameters."},
    {PEN(taper_end, 100), .help = "The length of the taper at the end, in diameters."},
    {PEN(taper_size, 1), .help = "How much of the size is gone at the tip of a taper."},
    {PEN(taper_opacity, 1), .help = "How much of the flow is gone at the tip of a taper."},
    {PEN(taper_pressure, 1), .help = "How much of the pressure is gone at the tip of a taper."},

    {SWITCH(pixel), .help = "Paints whole pixels, with no antialiasing."},
    {CHOICE(tip_order, tip_orders), .help = "How each stamp chooses among several tips."},
    {NUMBER(angle, -360, 360), .help = "Turns the tip clockwise, in degrees."},
    {CHOICE(angle_source, angle_sources), .help = "What the tip turns with."},
    {NUMBER(angle_jitter, 0, 1), .help = "Turns each stamp by chance; 1 is any angle."},
    {NUMBER(roundness, 0.01, 1), .help = "Squeezes the tip's height to this share."},
    {NUMBER(roundness_jitter, 0, 1), .help = "Squeezes each stamp further, by chance."},
    {CHOICE(flip_x, flips), .help = "Mirrors the tip from left to right."},
    {CHOICE(flip_y, flips), .help = "Mirrors the tip from top to bottom."},
    {NUMBER(scatter, 0, 20), .help = "How far stamps may stray across the stroke, in diameters."},
    {NUMBER(scatter_along, 0, 20),
     .help = "How far stamps may stray along the stroke, in diameters."},
    {"count", SCU_FIELD_INT, "Stamps for each dab.", .min = 1, .max = 64, AT(count)},
    {NUMBER(count_jitter, 0, 1), .help = "Leaves out up to this share of them, by chance."},
    {NUMBER(size_jitter, 0, 1), .help = "Shrinks each stamp by up to this share."},
    {NUMBER(flow_jitter, 0, 1), .help = "Thins each stamp's paint by up to this share."},
    {NUMBER(hue_jitter, 0, 1), .help = "Shifts each stamp's hue; 1 is any hue."},
    {NUMBER(saturation_jitter, 0, 1), .help = "Shifts each stamp's saturation by up to this much."},
    {NUMBER(brightness_jitter, 0, 1), .help = "Shifts each stamp's brightness by up to this much."},
    {NUMBER(relief, 0, 1),
     .help = "Above 0, a tip in colour only shades the paint, this strongly."},
    {NUMBER(body, 0, 1), .help = "How far paint that mixes stays thick where the layer is bare."},

    {SWITCH(paper), .help = "Takes the painting's paper as its grain, in place of its own."},
    {CHOICE(grain_anchor, grain_anchors),
     .help = "Whether the grain lies on the canvas under each stamp, moves with the stamp, or is "
             "applied once to the whole stroke."},
    {CHOICE(grain_mode, texture_modes),
     .help = "Whether the grain thins the paint, eats into its soft parts, takes it on its peaks "
             "alone, or turns its tone into solid marks as a printer's screen does."},
    {NUMBER(grain_scale, 0.01, 100), .help = "Canvas pixels to one of the grain's."},
    {NUMBER(grain_zoom, 0, 1), .help = "How much the grain grows with the brush."},
    {NUMBER(grain_contrast, 0, 16), .help = "Spreads the grain's values about their middle."},
    {NUMBER(grain_brightness, -1, 1), .help = "Raises the grain, so that more paint stays."},
    {SWITCH(grain_invert), .help = "Swaps the grain's peaks and hollows."},
    {SWITCH(grain_repeats),
     .help = "Lays the grain side by side as a pattern, instead of hiding its repeats."},
    {SWITCH(grain_shift),
     .help = "Shifts the grain by chance, for each stamp if it moves with them and "
             "otherwise for each stroke."},
    {NUMBER(grain_depth, 0, 1), .help = "How strongly the grain shows."},
    {NUMBER(grain_pressure, 0, 1), .help = "How far pressure pushes paint into the grain."},
    {NUMBER(grain_tilt, -1, 1), .help = "What laying the pen flat adds to the depth."},
    {NUMBER(grain_softness, 0.01, 1),
     .help = "In height mode, how gradually the peaks take paint."},

    {CHOICE(dual_mode, texture_modes), .help = "How the dual brush's marks act on the stroke."},

    {CHOICE(mixing, mixings),
     .help = "Whether colours mix as paint does, or as libmypaint's settings say. Usually the "
             "smudge tool does the first, and other tools the second."},
    {"bristles", SCU_FIELD_BOOL,
     "Drags a row of bristles that holds paint, in place of stamping a tip.", AT(bristles.enabled)},
    {"dirty", SCU_FIELD_BOOL, "Starts with the paint that the last stroke left on the bristles.",
     AT(bristles.dirty)},
    {BRISTLES("load", load, 0, 200),
     .help = "How far the paint lasts, in diameters. With none, the bristles only blend."},
    {BRISTLES("dryness", dryness, 0, 1),
     .help = "How much of the load is gone before the stroke starts."},
    {BRISTLES("pickup", pickup, 0, 1),
     .help = "How much of what the bristles lay is paint that they have crossed."},
    {BRISTLES("carry", carry, 0.05, 10), .help = "How far that paint travels, in diameters."},
    {BRISTLES("thinned", thinned, 0, 1),
     .help = "Thins the paint, so that what is under it shows through its furrows."},
    {BRISTLES("streaks", streaks, 0, 1), .help = "Lighter and darker threads in the colour."},
    {BRISTLES("thickness", thickness, 0, 2), .help = "How high a full load of paint stands."},
    {BRISTLES("gloss", gloss, 0, 1), .help = "How the paint shines, from matt to wet."},
    {BRISTLES("plough", plough, 0, 1),
     .help = "How far the stroke's marks replace the ridges under it."},
    {BRISTLES("scrape", scrape, 0, 1), .help = "How much of the thickness under it is taken away."},
    {BRISTLES("banks", banks, 0, 2), .help = "The ridges that it pushes up along its outline."},
    {BRISTLES("furrows", furrows, 0, 1),
     .help = "How deeply bristles mark the paint. A blade has none."},
    {BRISTLES("bristle_size", coarseness, 0, 1), .help = "From fine hair to coarse hog."},
    {BRISTLES("bristle_gaps", splay, 0, 1), .help = "Splits the bristles into tufts, as in a fan."},
    {BRISTLES("bristle_tip", tip, 0, 1),
     .help = "The shape of the stroke's ends, from square to round."},
    {BRISTLES("bristle_feather", feather, 0, 1),
     .help = "The share of the radius over which the stroke's edge fades."},

    {NUMBER(opacity, 0, 1),
     .help = "The most that a stroke covers, however often it crosses itself."},
    {NUMBER(opacity_pressure, 0, 1), .help = "How far pressure sets that ceiling."},
    {NUMBER(wet_edge, 0, 1), .help = "Gives the stroke a sharp, darker rim and a thinner body."},
    {CHOICE(blend, blends), .help = "How the stroke mixes with the layer."},

    {WET(water, 2), .help = "How much water it lays. Above 0, the paint flows and dries."},
    {WET(concentration, 2),
     .help = "How much pigment comes with that. At 1, a stroke on white has the colour itself."},
    {WET(granulation, 1), .help = "The share of that pigment that settles in the paper's tooth."},
    {WET(mottle, 1), .help = "How unevenly it lays its water and pigment."},
    {WET(bleed, 1), .help = "Wets the paper beyond the pigment, which then creeps out."},
    {WET(lift, 1), .help = "How much dry paint its water loosens."},
    {WET(absorb, 1), .help = "How much wet paint it soaks up."},
    {WET(salt, 1), .help = "How much salt it leaves in wet paint."},
    {0},
};

ScuWetSettings scu_wet_settings_for_tool(const ScuBrushSettings *settings, ScuTool tool)
{
    if (tool != SCU_TOOL_PAINT || settings->wet.concentration > 0)
        return settings->wet;
    ScuWetSettings colored = scu_default_brush_settings.wet;
    colored.water = MAX(settings->wet.water, 0.5);
    colored.bleed = settings->wet.bleed;
    return colored;
}
