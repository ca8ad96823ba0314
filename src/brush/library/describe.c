/* The settings as an editor or the manual shows them: in a painter's words first, and those of
 * libmypaint's that only a brush maker needs apart from them. */
#include "brush/library/edit.h"
#include "brush/library/shorthands.h"

#include <scumble/json.h>

/* A setting goes to the first section that has a pattern for it. */
static const struct {
    const char *group, *section;
    const char *patterns;
} sections[] = {
    {"Basics", NULL,
     "radius spacing opaque opacity hardness water concentration load pickup thickness"},
    {"Tip", NULL, "roundness angle angle_source flip_* tip_order relief pixel"},
    {"Grain", NULL, "paper grain_depth grain_scale grain_mode"},
    {"Grain", "Under the Pen", "grain_pressure grain_tilt grain_softness"},
    {"Grain", "The Picture", "grain_contrast grain_brightness grain_*"},
    {"Grain", "Second Tip", "dual_*"},
    {"Pen", NULL, "size_pressure flow_pressure opacity_pressure smoothing string pressure_curve"},
    {"Pen", "Taper", "taper_*"},
    {"Scatter", NULL, "scatter* count*"},
    {"Scatter", "From Stamp to Stamp", "size_jitter flow_jitter angle_jitter *_jitter"},
    {"Water", NULL, "wet_edge granulation mottle bleed lift absorb salt"},
    {"Bristles", NULL, "bristles bristle_* furrows"},
    {"Bristles", "The Load", "dryness thinned carry streaks dirty"},
    {"Bristles", "The Surface", "gloss banks plough scrape"},
    {"Paint", NULL, "tool blend mixing dabs_per_second follows_dpi"},
    {"Paint", "Smudging", "smudge smudge_length body"},
    {"Advanced", "Dabs",
     "dabs_* opaque_* pressure_gain_log anti_aliasing snap_to_pixel elliptical_* *_by_random"},
    {"Advanced", "Mixing", "smudge_* paint_mode eraser lock_alpha colorize posterize*"},
    {"Advanced", "Colour", "change_color_*"},
    {"Advanced", "Offsets", "offset_*"},
    {"Advanced", "Inputs", "*"},
};

/* For settings and inputs. The rest are called by their names, or by libmypaint's titles. */
typedef struct {
    const char *name, *title;
    const char *help; /* in place of libmypaint's */
} Wording;

static const Wording setting_words[] = {
    {"radius", "Size", "How large the brush is. Scripts give it as a radius, in pixels."},
    {"opaque", "Flow", "How much paint each stamp lays. It builds up where stamps overlap."},
    {"hardness", "Hardness", "How crisp the edge of a round tip is."},
    {"water", "Wetness"},
    {"concentration", "Pigment"},
    {"load", "Load of paint"},
    {"pickup", "Wet mix"},
    {"bristles", "Paint with bristles"},
    {"bristle_size", "Coarseness"},
    {"bristle_gaps", "Splay"},
    {"bristle_tip", "Rounded end"},
    {"bristle_feather", "Soft edge"},
    {"furrows", "Bristle marks"},
    {"banks", "Ridges"},
    {"dirty", "Stays dirty"},
    {"angle_source", "Turns with"},
    {"flip_x", "Flip left to right"},
    {"flip_y", "Flip top to bottom"},
    {"tip_order", "Choice of tip"},
    {"relief", "Shading"},
    {"pixel", "Whole pixels"},
    {"paper", "Use the painting's paper"},
    {"grain_depth", "Depth"},
    {"grain_scale", "Scale"},
    {"grain_mode", "Effect"},
    {"grain_pressure", "Pressure fills it"},
    {"grain_tilt", "Tilt brings it out"},
    {"grain_softness", "Softness"},
    {"grain_contrast", "Contrast"},
    {"grain_brightness", "Brightness"},
    {"grain_anchor", "Belongs to"},
    {"grain_zoom", "Grows with the brush"},
    {"grain_invert", "Invert"},
    {"grain_repeats", "Repeat as a pattern"},
    {"grain_shift", "Shift at random"},
    {"dual_mode", "Effect of the second tip"},
    {"size_pressure", "Pressure sets size"},
    {"flow_pressure", "Pressure sets flow"},
    {"opacity_pressure", "Pressure sets opacity"},
    {"smoothing", "Stabiliser"},
    {"string", "Pulled string"},
    {"taper_start", "Length at the start"},
    {"taper_end", "Length at the end"},
    {"taper_size", "Narrows"},
    {"taper_opacity", "Fades"},
    {"taper_pressure", "Lightens"},
    {"scatter", "Scatter across"},
    {"count", "Stamps at a time"},
    {"count_jitter", "Stamps left out"},
    {"tool", "Used to"},
    {"blend", "Blend mode"},
    {"dabs_per_second", "Builds up at rest", "Stamps a second, even while the pen is still."},
    {"follows_dpi", "Size follows the DPI"},
    {"smudge", "Smudge", "How much of its colour comes from the paint under it."},
    {"smudge_length", "Drag", "How far it carries what it picks up."},
    {0},
};

static const Wording input_words[] = {
    {"pressure", "Pressure"},
    {"speed1", "Speed"},
    {"speed2", "Average speed"},
    {"random", "Chance"},
    {"stroke", "Distance along the stroke"},
    {"tilt_declination", "Uprightness of the pen"},
    {"tilt_ascension", "Direction of tilt"},
    {"barrel_rotation", "Barrel roll"},
    {0},
};

/* Puts our own words, if there are any, over those that the object has. */
static void reword(json_object *described, const Wording *words, const char *name)
{
    while (words->name && !g_str_equal(words->name, name))
        words++;
    if (words->title)
        json_object_object_add(described, "title", json_object_new_string(words->title));
    if (words->help)
        json_object_object_add(described, "description", json_object_new_string(words->help));
}

static json_object *spell_out(const char *name)
{
    g_autofree char *words = g_strdelimit(g_strdup(name), "-_", ' ');
    words[0] = g_ascii_toupper(words[0]);
    return json_object_new_string(words);
}

static void add_titles(json_object *schema, const char *name)
{
    const ScuField *mapping = scu_field_find(scu_mapping_fields(), name);
    const MyPaintBrushSettingInfo *info =
        mapping ? mypaint_brush_setting_info(mapping->offset) : NULL;
    json_object_object_add(schema, "title",
                           info ? json_object_new_string(mypaint_brush_setting_info_get_name(info))
                                : spell_out(name));
    reword(schema, setting_words, name);
    if (info && !info->constant)
        json_object_object_add(schema, "curves", json_object_new_boolean(true));

    const ScuField *field = scu_field_find(scu_brush_fields, name);
    if (!field || !field->choices)
        return;
    json_object *titles = json_object_new_array();
    for (const char *const *choice = field->choices; *choice; choice++)
        json_object_array_add(titles, spell_out(*choice));
    json_object_object_add(schema, "enum_titles", titles);
}

static void describe_matches(json_object *described, const char *pattern, size_t section,
                             json_object *schemas, json_object *defaults)
{
    json_object_object_foreach(schemas, name, schema) {
        if (!g_pattern_match_simple(pattern, name) || json_object_object_get(described, name))
            continue;
        add_titles(schema, name);
        json_object_object_add(schema, "group", json_object_new_string(sections[section].group));
        if (sections[section].section)
            json_object_object_add(schema, "section",
                                   json_object_new_string(sections[section].section));
        json_object_object_add(schema, "default",
                               json_object_get(json_object_object_get(defaults, name)));
        json_object_object_add(described, name, json_object_get(schema));
    }
}

static json_object *describe_settings(void)
{
    g_autoptr(ScuBrush) plain = scu_brush_new_plain(NULL);
    g_autoptr(json_object) defaults = scu_brush_settings(plain);
    g_autoptr(json_object) schema = scu_fields_schema((const ScuField *const[]){
        scu_shorthand_fields, scu_brush_fields, scu_mapping_fields(), NULL});
    json_object *described = json_object_new_object();
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        g_auto(GStrv) patterns = g_strsplit(sections[i].patterns, " ", -1);
        for (char **pattern = patterns; *pattern; pattern++)
            describe_matches(described, *pattern, i, json_object_object_get(schema, "properties"),
                             defaults);
    }
    return described;
}

static void describe_input(json_object *inputs, const MyPaintBrushInputInfo *info)
{
    json_object *input = scu_json_format(
        "{'title': %s, 'description': %s, 'minimum': %p, 'maximum': %p}",
        mypaint_brush_input_info_get_name(info), mypaint_brush_input_info_get_tooltip(info),
        scu_json_number(info->soft_min), scu_json_number(info->soft_max));
    reword(input, input_words, info->cname);
    json_object_object_add(inputs, info->cname, input);
}

/* Those that have words of ours come first. */
static json_object *describe_inputs(void)
{
    json_object *inputs = json_object_new_object();
    for (const Wording *words = input_words; words->name; words++)
        describe_input(inputs, mypaint_brush_input_info(scu_input_named(words->name)));
    for (MyPaintBrushInput id = 0; id < MYPAINT_BRUSH_INPUTS_COUNT; id++) {
        if (!json_object_object_get(inputs, mypaint_brush_input_info(id)->cname))
            describe_input(inputs, mypaint_brush_input_info(id));
    }
    return inputs;
}

json_object *scu_brush_settings_describe(void)
{
    json_object *description = json_object_new_object();
    json_object_object_add(description, "settings", describe_settings());
    json_object_object_add(description, "inputs", describe_inputs());
    return description;
}
