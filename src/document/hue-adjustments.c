/* The adjustments of hue and saturation. */
#include "base/error.h"
#include "document/adjustment-compilers.h"

const ScuField scu_hsb_fields[] = {
    {"hue", SCU_FIELD_NUMBER, "The hue shift in degrees, from red towards green.", .fallback = "0",
     .min = -360, .max = 360},
    {"saturation", SCU_FIELD_NUMBER,
     "The saturation, from grey at -1 to three times as vivid at 1.", .fallback = "0",
     SCU_SIGNED_SHARE},
    {"brightness", SCU_FIELD_NUMBER, "The change ranges from black at -1 to white at 1.",
     .fallback = "0", SCU_SIGNED_SHARE},
    {0},
};

bool scu_compile_hsb(json_object *description, ScuAdjustment *adjustment,
                     G_GNUC_UNUSED GError **error)
{
    double saturation = scu_setting(description, "saturation");
    scu_adjustment_add_stage(adjustment, SCU_STAGE_HSB);
    SCU_PUT_SETTINGS(adjustment, 1 + fmod(scu_setting(description, "hue") / 60 + 11, 6),
                     1 + saturation * (saturation > 0 ? 2 : 1),
                     scu_setting(description, "brightness"));
    return true;
}

#define HUE_RANGE(name)                                                                            \
    {                                                                                              \
        name, SCU_FIELD_TUPLE, "The [hue, saturation, lightness] of the " name ".",                \
            .count = 3, .min = -180, .max = 180                                                    \
    }

const ScuField scu_hue_saturation_fields[] = {
    {"hue", SCU_FIELD_NUMBER, "The hue shift in degrees, from red towards green.", .fallback = "0",
     .min = -360, .max = 360},
    {"saturation", SCU_FIELD_NUMBER, "The saturation, from grey at -1 to fully saturated at 1.",
     .fallback = "0", SCU_SIGNED_SHARE},
    {"lightness", SCU_FIELD_NUMBER, "The change ranges from black at -1 to white at 1.",
     .fallback = "0", SCU_SIGNED_SHARE},
    {"colorize", SCU_FIELD_BOOL,
     "Gives all colours that hue and that saturation, which is then from 0 to 1.",
     .fallback = "false"},
    HUE_RANGE("reds"),
    HUE_RANGE("yellows"),
    HUE_RANGE("greens"),
    HUE_RANGE("cyans"),
    HUE_RANGE("blues"),
    HUE_RANGE("magentas"),
    {"edges", SCU_FIELD_TUPLE,
     "For each of the six ranges, the hues at which it starts, reaches full strength, starts to "
     "fade and ends.",
     .fallback = "[315, 345, 15, 45, 15, 45, 75, 105, 75, 105, 135, 165, 135, 165, 195, 225, 195, "
                 "225, 255, 285, 255, 285, 315, 345]",
     .count = 4 * SCU_HUE_RANGES, .max = 360},
    {0},
};

static double saturation_factor(double saturation)
{
    return saturation < 0 ? 1 + saturation : 1 / fmax(1 - saturation, 1.0 / 128);
}

static double sixths_between(double from, double to)
{
    return fmod(to - from + 720, 360) / 60;
}

static bool put_hue_range(json_object *description, int range, ScuAdjustment *adjustment,
                          GError **error)
{
    const char *name = scu_color_range_names[range];
    double saturation = scu_setting_item(description, name, 1);
    double lightness = scu_setting_item(description, name, 2);
    if (fmax(fabs(saturation), fabs(lightness)) > 1)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "The saturation and lightness of \"%s\" must be from -1 to 1", name);
    double edges[4];
    for (int i = 0; i < 4; i++)
        edges[i] = scu_setting_item(description, "edges", 4 * range + i);
    SCU_PUT_SETTINGS(adjustment, edges[0] / 60, sixths_between(edges[0], edges[3]),
                     1 / fmax(sixths_between(edges[0], edges[1]), 1e-3),
                     1 / fmax(sixths_between(edges[2], edges[3]), 1e-3),
                     scu_setting_item(description, name, 0) / 60, saturation_factor(saturation) - 1,
                     lightness);
    return true;
}

bool scu_compile_hue_saturation(json_object *description, ScuAdjustment *adjustment, GError **error)
{
    bool colorizes = scu_setting(description, "colorize") != 0;
    double saturation = scu_setting(description, "saturation");
    double lightness = scu_setting(description, "lightness");
    scu_adjustment_add_stage(adjustment, colorizes ? SCU_STAGE_COLORIZE : SCU_STAGE_HUE_SATURATION);
    SCU_PUT_SETTINGS(adjustment, sixths_between(0, scu_setting(description, "hue")),
                     colorizes ? fmax(saturation, 0) : saturation_factor(saturation),
                     1 - fabs(lightness), fmax(lightness, 0),
                     scu_count_changed_ranges(description));
    for (int range = 0; range < SCU_HUE_RANGES; range++) {
        if (scu_changes_range(description, range) &&
            !put_hue_range(description, range, adjustment, error))
            return false;
    }
    return true;
}

const ScuField scu_vibrance_fields[] = {
    {"vibrance", SCU_FIELD_NUMBER, "Saturates dull colours the most, and spares skin.",
     .fallback = "0", SCU_SIGNED_SHARE},
    {"saturation", SCU_FIELD_NUMBER, "Saturates all alike, from grey at -1.", .fallback = "0",
     SCU_SIGNED_SHARE},
    {0},
};

bool scu_compile_vibrance(json_object *description, ScuAdjustment *adjustment,
                          G_GNUC_UNUSED GError **error)
{
    if (scu_setting(description, "vibrance") != 0) {
        scu_adjustment_add_stage(adjustment, SCU_STAGE_VIBRANCE);
        SCU_PUT_SETTINGS(adjustment, scu_setting(description, "vibrance"));
    }
    double more = scu_setting(description, "saturation");
    if (more != 0) {
        /* Away from the grey that has as much light. */
        double r = -0.2126 * more, g = -0.7152 * more, b = -0.0722 * more, own = 1 + more;
        scu_adjustment_add_stage(adjustment, SCU_STAGE_FILTER);
        SCU_PUT_SETTINGS(adjustment, r + own, g, b, 0, r, g + own, b, 0, r, g, b + own, 0, false);
    }
    return true;
}
