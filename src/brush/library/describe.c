/* The settings as an editor or the manual shows them. */
#include "brush/library/edit.h"

/* A setting goes to the first group that has a pattern for it. */
static const struct {
    const char *title;
    const char *patterns;
} groups[] = {
    {"Basics", "radius opacity opaque hardness dabs_per_actual_radius blend tool follows_dpi"},
    {"Pen", "pressure_curve smoothing string taper_* pressure_gain_log"},
    {"Tip", "tip_* angle* roundness* flip_* pixel anti_aliasing snap_to_pixel elliptical_*"},
    {"Scatter", "scatter* count* size_jitter flow_jitter *_by_random dabs_*"},
    {"Grain", "paper grain_* dual_*"},
    {"Paint", "opacity_* opaque_* wet_* smudge* paint_mode eraser lock_alpha colorize posterize*"},
    {"Colour", "*_jitter change_color_*"},
    {"Offsets", "offset_*"},
    {"Inputs", "*"},
};

static char *spell_out(const char *name)
{
    char *words = g_strdelimit(g_strdup(name), "-_", ' ');
    words[0] = g_ascii_toupper(words[0]);
    return words;
}

static json_object *choice_titles(const ScuField *field)
{
    json_object *titles = json_object_new_array();
    for (const char *const *choice = field->choices; *choice; choice++) {
        g_autofree char *title = spell_out(*choice);
        json_object_array_add(titles, json_object_new_string(title));
    }
    return titles;
}

static char *title_of(const ScuField *field, bool is_mapping)
{
    if (g_str_equal(field->name, "opaque"))
        return g_strdup("Flow");
    if (is_mapping)
        return g_strdup(
            mypaint_brush_setting_info_get_name(mypaint_brush_setting_info(field->offset)));
    return spell_out(field->name);
}

static void describe_matches(json_object *described, const char *pattern, const char *group,
                             json_object *schemas, json_object *defaults)
{
    json_object_object_foreach(schemas, name, schema) {
        if (!g_pattern_match_simple(pattern, name) || json_object_object_get(described, name))
            continue;
        const ScuField *mapping = scu_field_find(scu_mapping_fields(), name);
        const ScuField *field = mapping ? mapping : scu_field_find(scu_brush_fields, name);
        g_autofree char *title = title_of(field, mapping != NULL);
        json_object_object_add(schema, "title", json_object_new_string(title));
        if (field->choices)
            json_object_object_add(schema, "enum_titles", choice_titles(field));
        json_object_object_add(schema, "group", json_object_new_string(group));
        json_object_object_add(schema, "default",
                               json_object_get(json_object_object_get(defaults, name)));
        if (mapping && !mypaint_brush_setting_info(mapping->offset)->constant)
            json_object_object_add(schema, "curves", json_object_new_boolean(true));
        json_object_object_add(described, name, json_object_get(schema));
    }
}

static json_object *describe_settings(void)
{
    g_autoptr(ScuBrush) plain = scu_brush_new_plain(NULL);
    g_autoptr(json_object) defaults = scu_brush_settings(plain);
    g_autoptr(json_object) schema =
        scu_fields_schema((const ScuField *const[]){scu_brush_fields, scu_mapping_fields(), NULL});
    json_object *described = json_object_new_object();
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        g_auto(GStrv) patterns = g_strsplit(groups[i].patterns, " ", -1);
        for (char **pattern = patterns; *pattern; pattern++) {
            describe_matches(described, *pattern, groups[i].title,
                             json_object_object_get(schema, "properties"), defaults);
        }
    }
    return described;
}

static json_object *describe_inputs(void)
{
    json_object *inputs = json_object_new_object();
    for (MyPaintBrushInput id = 0; id < MYPAINT_BRUSH_INPUTS_COUNT; id++) {
        const MyPaintBrushInputInfo *info = mypaint_brush_input_info(id);
        json_object *input = json_object_new_object();
        json_object_object_add(input, "title",
                               json_object_new_string(mypaint_brush_input_info_get_name(info)));
        json_object_object_add(input, "description",
                               json_object_new_string(mypaint_brush_input_info_get_tooltip(info)));
        json_object_object_add(input, "minimum", scu_json_number(info->soft_min));
        json_object_object_add(input, "maximum", scu_json_number(info->soft_max));
        json_object_object_add(inputs, info->cname, input);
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
