/* Apart from "hsb" and the defaults of "curves" and "balance", each kind follows Photoshop's
 * adjustment of that name, with 1 for its 100%. docs/layered-files.md says how closely. */
#include "document/adjustment-kinds.h"

#include "base/error.h"
#include "base/spelling.h"
#include "compose/fill.h"
#include "document/adjustment-compilers.h"
#include "document/color-lookup.h"
#include "io/values.h"

const char *const scu_tone_channel_names[] = {"all", "red", "green", "blue", NULL};
const char *const scu_color_range_names[] = {"reds",     "yellows", "greens",   "cyans",  "blues",
                                             "magentas", "whites",  "neutrals", "blacks", NULL};

double scu_setting(json_object *description, const char *name)
{
    return scu_member_number(description, name, 0);
}

double scu_setting_item(json_object *description, const char *name, int index)
{
    return json_object_get_double(scu_item(scu_member(description, name), index));
}

ScuColor scu_setting_color(json_object *description, const char *name)
{
    ScuColor color = {0};
    scu_color_from_json(scu_member(description, name), &color);
    return color;
}

bool scu_setting_is(json_object *description, const char *name, const char *choice)
{
    return g_str_equal(scu_member_text(description, name, ""), choice);
}

bool scu_changes_range(json_object *description, int range)
{
    bool changes = false;
    for (int i = 0; i < 4; i++)
        changes |= scu_setting_item(description, scu_color_range_names[range], i) != 0;
    return changes;
}

int scu_count_changed_ranges(json_object *description)
{
    int count = 0;
    for (int range = 0; range < SCU_COLOR_RANGES; range++)
        count += scu_changes_range(description, range);
    return count;
}

static const ScuAdjustmentKind kinds[] = {
    {"brightness_contrast", "Brightness and Contrast", scu_brightness_contrast_fields,
     scu_compile_brightness_contrast},
    {"levels", "Levels", scu_levels_fields, scu_compile_levels},
    {"curves", "Curves", scu_curves_fields, scu_compile_curves},
    {"exposure", "Exposure", scu_exposure_fields, scu_compile_exposure},
    {"vibrance", "Vibrance", scu_vibrance_fields, scu_compile_vibrance},
    {"hue_saturation", "Hue and Saturation", scu_hue_saturation_fields, scu_compile_hue_saturation},
    {"hsb", "Hue, Saturation, Brightness", scu_hsb_fields, scu_compile_hsb},
    {"balance", "Colour Balance", scu_balance_fields, scu_compile_balance},
    {"black_white", "Black and White", scu_black_white_fields, scu_compile_black_white},
    {"photo_filter", "Photo Filter", scu_photo_filter_fields, scu_compile_photo_filter},
    {"channel_mixer", "Channel Mixer", scu_channel_mixer_fields, scu_compile_channel_mixer},
    {"selective_color", "Selective Colour", scu_selective_color_fields,
     scu_compile_selective_color},
    {"gradient_map", "Gradient Map", scu_gradient_map_fields, scu_compile_gradient_map},
    {"color_lookup", "Colour Lookup", scu_color_lookup_fields, scu_compile_color_lookup},
    {"invert", "Invert", (const ScuField[]){{0}}, scu_compile_invert},
    {"posterize", "Posterize", scu_posterize_fields, scu_compile_posterize},
    {"threshold", "Threshold", scu_threshold_fields, scu_compile_threshold},
    {"solid", "Solid Colour", scu_solid_fields},
    {"gradient", "Gradient", scu_gradient_fields},
    {"pattern", "Pattern", scu_pattern_fields},
};

const ScuAdjustmentKind *scu_adjustment_kind_of(json_object *description, GError **error)
{
    const char *name = scu_member_text(description, "kind", NULL);
    const char *names[G_N_ELEMENTS(kinds) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        names[i] = kinds[i].name;
        if (g_strcmp0(name, names[i]) == 0)
            return &kinds[i];
    }
    if (name)
        scu_fail_unknown(error, "kind of adjustment", name, names);
    else
        scu_set_error(error, SCU_ERROR_INVALID,
                      "An adjustment needs a \"kind\", such as \"curves\"");
    return NULL;
}

json_object *scu_adjustment_complete(json_object *description, GError **error)
{
    static const ScuField kind_field[] = {{"kind", SCU_FIELD_TEXT}, {0}};
    const ScuAdjustmentKind *kind = scu_adjustment_kind_of(description, error);
    if (!kind || !scu_fields_check((const ScuField *[]){kind->fields, kind_field, NULL},
                                   description, "setting", error))
        return NULL;
    json_object *complete = json_object_new_object();
    json_object_object_add(complete, "kind", json_object_new_string(kind->name));
    for (const ScuField *field = kind->fields; field->name; field++) {
        json_object *value = json_object_get(scu_member(description, field->name));
        if (field->fallback && !json_object_object_get_ex(description, field->name, NULL))
            value = json_tokener_parse(field->fallback);
        if (value || field->fallback)
            json_object_object_add(complete, field->name, value);
    }
    return complete;
}

ScuAdjustment *scu_adjustment_compile(json_object *description, GError **error)
{
    g_autoptr(json_object) complete = scu_adjustment_complete(description, error);
    if (!complete)
        return NULL;
    g_autoptr(ScuAdjustment) adjustment = scu_adjustment_new();
    return scu_adjustment_kind_of(complete, NULL)->compile(complete, adjustment, error)
               ? g_steal_pointer(&adjustment)
               : NULL;
}
