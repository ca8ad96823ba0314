#include "interact/brushes/setting-row.h"

static void make_choice(ScuSettingRow *setting, ScuControl *control, json_object *value)
{
    json_object *words = json_object_object_get(setting->schema, "enum");
    json_object *titles = json_object_object_get(setting->schema, "enum_titles");
    g_assert(scu_json_length(words) < SCU_MOST_SETTING_CHOICES);
    for (int i = 0; i < scu_json_length(words); i++) {
        json_object *word = json_object_array_get_idx(words, i);
        setting->choices[i] =
            (ScuChoice){json_object_get_string(json_object_array_get_idx(titles, i)), NULL,
                        json_object_get_string(word)};
        if (json_object_equal(word, value))
            setting->choice = i;
    }
    control->type = SCU_CONTROL_DROP_DOWN;
    control->choices = setting->choices;
}

/* The size on show is the side bar's: a diameter, in the painting's pixels. Changing it here makes
 * it the brush's own. */
static void make_slider(ScuSettingRow *setting, ScuControl *control, double value,
                        const ScuBrush *brush, ScuKit *kit)
{
    bool is_size = g_str_equal(setting->name, "radius");
    bool is_ratio =
        g_strv_contains((const char *[]){"spacing", "grain_scale", NULL}, setting->name);
    bool is_share =
        (control->max == 1 && control->min >= -1) || (control->max == 2 && control->min == 0);
    double dpi = scu_kit_dpi(kit);
    setting->factor = is_size ? 2 * scu_brush_radius_at(brush, dpi) / scu_brush_radius(brush) : 1;
    setting->number = is_size ? 2 * scu_kit_radius(kit, scu_kit_mode(kit)) : value;
    control->min *= setting->factor;
    control->max *= setting->factor;
    if (is_size)
        control->unit = SCU_UNIT_PIXELS;
    else if (is_share || is_ratio)
        control->unit = SCU_UNIT_PERCENT;
    else if (g_str_equal(setting->name, "angle"))
        control->unit = SCU_UNIT_DEGREES;
    else if (g_str_equal(scu_json_get_text(setting->schema, "type"), "integer"))
        control->unit = SCU_UNIT_COUNT;
    if (is_size || is_ratio)
        control->scale = SCU_SCALE_LOGARITHMIC;
    else if (control->min >= 0 && control->max >= 16)
        control->scale = SCU_SCALE_CUBIC;
}

void scu_setting_row_show(ScuSettingRow *setting, size_t offset, json_object *value,
                          const ScuBrush *brush, ScuKit *kit, bool offers_extra_flow)
{
    ScuControl *control = &setting->row[0];
    *control = (ScuControl){setting->name,
                            SCU_CONTROL_SLIDER,
                            scu_json_get_text(setting->schema, "title"),
                            .help = scu_json_get_text(setting->schema, "description"),
                            .offset = offset + offsetof(ScuSettingRow, number),
                            .min = scu_json_get_number(setting->schema, "minimum"),
                            .max = scu_json_get_number(setting->schema, "maximum")};
    if (g_str_equal(setting->name, "opaque") && !offers_extra_flow)
        control->max = 1;
    double levels[SCU_CURVE_LEVELS];
    if (json_object_object_get(setting->schema, "enum")) {
        make_choice(setting, control, value);
    } else if (g_strcmp0(scu_json_get_text(setting->schema, "type"), "boolean") == 0) {
        control->type = SCU_CONTROL_TOGGLE;
        setting->flag = json_object_get_boolean(value);
    } else if (scu_json_read_numbers(value, levels, SCU_CURVE_LEVELS)) {
        control->type = SCU_CONTROL_CURVE;
        control->offset = offset + offsetof(ScuSettingRow, levels);
        scu_curve_editor_set_levels(&setting->levels, levels);
    } else {
        make_slider(setting, control, json_object_get_double(value), brush, kit);
    }
}

json_object *scu_setting_row_value(const ScuSettingRow *setting)
{
    const ScuControl *control = &setting->row[0];
    double levels[SCU_CURVE_LEVELS];
    switch (control->type) {
    case SCU_CONTROL_DROP_DOWN:
        return json_object_new_string(setting->choices[setting->choice].value);
    case SCU_CONTROL_TOGGLE:
        return json_object_new_boolean(setting->flag);
    case SCU_CONTROL_CURVE:
        scu_curve_editor_get_levels(&setting->levels, levels);
        return scu_json_numbers(levels, SCU_CURVE_LEVELS);
    default:
        return control->unit == SCU_UNIT_COUNT
                   ? json_object_new_int((int)setting->number)
                   : json_object_new_double(CLAMP(setting->number / setting->factor,
                                                  scu_json_get_number(setting->schema, "minimum"),
                                                  scu_json_get_number(setting->schema, "maximum")));
    }
}
