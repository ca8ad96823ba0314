/* The adjustments that shift or mix the channels. */
#include "base/srgb.h"
#include "document/adjustment-compilers.h"

#include <scumble/projection.h>

static const char shift_help[] = "The shifts, as [cyan to red, magenta to green, yellow to blue].";

const ScuField scu_balance_fields[] = {
    {"shadows", SCU_FIELD_TUPLE, shift_help, .count = 3, SCU_SIGNED_SHARE},
    {"midtones", SCU_FIELD_TUPLE, shift_help, .count = 3, SCU_SIGNED_SHARE},
    {"highlights", SCU_FIELD_TUPLE, shift_help, .count = 3, SCU_SIGNED_SHARE},
    {"keep_luminosity", SCU_FIELD_BOOL, "Preserves each pixel's luminosity.", .fallback = "true"},
    {"method", SCU_FIELD_CHOICE,
     "Whether to shift colours by their luminance, or to set each channel's levels as Photoshop "
     "does.",
     .fallback = "\"shift\"", .choices = (const char *const[]){"shift", "levels", NULL}},
    {0},
};

static double least_of(const double values[3])
{
    return fmin(fmin(values[0], values[1]), values[2]);
}

static double most_of(const double values[3])
{
    return fmax(fmax(values[0], values[1]), values[2]);
}

/* Shadows move the black point, midtones the gamma and highlights the white point. To keep the
 * luminosity, only the differences between the channels count. */
static ScuToneLevels balanced_levels(const double shift[9], int channel, bool keeps)
{
    const double step = 100.0 / UINT8_MAX;
    double low = shift[channel], middle = shift[3 + channel], high = shift[6 + channel];
    if (keeps) {
        low -= most_of(shift);
        middle -= (least_of(shift + 3) + most_of(shift + 3)) / 2;
        high -= least_of(shift + 6);
    } else {
        middle += (low + high) / 2;
    }
    return (ScuToneLevels){fmax(-low, 0) * step, 1 - fmax(high, 0) * step, exp2(middle), 0, 1};
}

bool scu_compile_balance(json_object *description, ScuAdjustment *adjustment,
                         G_GNUC_UNUSED GError **error)
{
    bool keeps = scu_setting(description, "keep_luminosity") != 0;
    double shift[9];
    for (int i = 0; i < 9; i++)
        shift[i] = scu_setting_item(description, scu_balance_fields[i / 3].name, i % 3);
    if (scu_setting_is(description, "method", "levels")) {
        scu_adjustment_add_levels(adjustment,
                                  (ScuToneLevels[]){balanced_levels(shift, SCU_R, keeps),
                                                    balanced_levels(shift, SCU_G, keeps),
                                                    balanced_levels(shift, SCU_B, keeps)});
        return true;
    }
    scu_adjustment_add_stage(adjustment, SCU_STAGE_BALANCE);
    scu_adjustment_put(adjustment, shift, G_N_ELEMENTS(shift));
    SCU_PUT_SETTINGS(adjustment, keeps);
    return true;
}

#define GREY_OF(name, usual)                                                                       \
    {                                                                                              \
        name, SCU_FIELD_NUMBER, "How light pure " name " become.", .fallback = #usual, .min = -2,  \
                                                                   .max = 3                        \
    }

const ScuField scu_black_white_fields[] = {
    GREY_OF("reds", 0.4),
    GREY_OF("yellows", 0.6),
    GREY_OF("greens", 0.4),
    GREY_OF("cyans", 0.6),
    GREY_OF("blues", 0.2),
    GREY_OF("magentas", 0.8),
    {"tint", SCU_FIELD_COLOR, "A colour whose hue and saturation the greys take."},
    {0},
};

bool scu_compile_black_white(json_object *description, ScuAdjustment *adjustment,
                             G_GNUC_UNUSED GError **error)
{
    scu_adjustment_add_stage(adjustment, SCU_STAGE_BLACK_WHITE);
    for (int range = 0; range < SCU_HUE_RANGES; range++)
        SCU_PUT_SETTINGS(adjustment, scu_setting(description, scu_color_range_names[range]));
    ScuColor tint = scu_setting_color(description, "tint");
    SCU_PUT_SETTINGS(adjustment, tint.r * tint.a, tint.g * tint.a, tint.b * tint.a);
    return true;
}

const ScuField scu_photo_filter_fields[] = {
    {"color", SCU_FIELD_COLOR, "The filter's colour.", .fallback = "\"#ec8a00\""},
    {"density", SCU_FIELD_NUMBER, "How strong it is.", .fallback = "0.25", .max = 1},
    {"keep_luminosity", SCU_FIELD_BOOL, "Preserves each pixel's luminosity.", .fallback = "true"},
    {0},
};

/* The glass scales X, Y and Z, each by the share of white's that its colour has. */
bool scu_compile_photo_filter(json_object *description, ScuAdjustment *adjustment,
                              G_GNUC_UNUSED GError **error)
{
    static const ScuMatrix to_xyz = {{0.4360747, 0.3850649, 0.1430804, 0.2225045, 0.7168786,
                                      0.0606169, 0.0139322, 0.0971045, 0.7141733}};
    ScuColor color = scu_setting_color(description, "color");
    double density = scu_setting(description, "density") * color.a;
    ScuMatrix filtered = to_xyz;
    for (double *row = filtered.m; row < filtered.m + 9; row += 3) {
        double passed = (row[0] * scu_srgb_decode(color.r) + row[1] * scu_srgb_decode(color.g) +
                         row[2] * scu_srgb_decode(color.b)) /
                        (row[0] + row[1] + row[2]);
        for (int i = 0; i < 3; i++)
            row[i] *= 1 + (passed - 1) * density;
    }
    static const ScuMatrix from_xyz = {{3.1338561, -1.6168667, -0.4906146, -0.9787684, 1.9161415,
                                        0.0334540, 0.0719453, -0.2289914, 1.4052427}};
    filtered = scu_matrix_then(filtered, from_xyz);
    scu_adjustment_add_stage(adjustment, SCU_STAGE_FILTER);
    for (const double *row = filtered.m; row < filtered.m + 9; row += 3) {
        /* The stage's light is only roughly linear, so each row is set right for white. */
        double white = fmax(row[0] + row[1] + row[2], 1e-6);
        double gain = pow(scu_srgb_encode(white), 2) / white;
        SCU_PUT_SETTINGS(adjustment, row[0] * gain, row[1] * gain, row[2] * gain, 0);
    }
    SCU_PUT_SETTINGS(adjustment, scu_setting(description, "keep_luminosity"));
    return true;
}

#define MIXTURE .count = 4, .min = -2, .max = 2

const ScuField scu_channel_mixer_fields[] = {
    {"red", SCU_FIELD_TUPLE, "The weights for the red channel.", .fallback = "[1, 0, 0, 0]",
     MIXTURE},
    {"green", SCU_FIELD_TUPLE, "The weights for the green channel.", .fallback = "[0, 1, 0, 0]",
     MIXTURE},
    {"blue", SCU_FIELD_TUPLE, "The weights for the blue channel.", .fallback = "[0, 0, 1, 0]",
     MIXTURE},
    {"monochrome", SCU_FIELD_BOOL, "Uses the weights of `red` for all three channels.",
     .fallback = "false"},
    {0},
};

bool scu_compile_channel_mixer(json_object *description, ScuAdjustment *adjustment,
                               G_GNUC_UNUSED GError **error)
{
    scu_adjustment_add_stage(adjustment, SCU_STAGE_MATRIX);
    for (int i = 0; i < 12; i++) {
        int row = scu_setting(description, "monochrome") != 0 ? 0 : i / 4;
        SCU_PUT_SETTINGS(adjustment,
                         scu_setting_item(description, scu_tone_channel_names[1 + row], i % 4));
    }
    return true;
}

#define INKS(name)                                                                                 \
    {                                                                                              \
        name, SCU_FIELD_TUPLE, "The changes for the " name ".", .count = 4, SCU_SIGNED_SHARE       \
    }

const ScuField scu_selective_color_fields[] = {
    INKS("reds"),
    INKS("yellows"),
    INKS("greens"),
    INKS("cyans"),
    INKS("blues"),
    INKS("magentas"),
    INKS("whites"),
    INKS("neutrals"),
    INKS("blacks"),
    {"absolute", SCU_FIELD_BOOL,
     "Adds absolute amounts of ink, instead of amounts relative to what is there.",
     .fallback = "false"},
    {0},
};

bool scu_compile_selective_color(json_object *description, ScuAdjustment *adjustment,
                                 G_GNUC_UNUSED GError **error)
{
    scu_adjustment_add_stage(adjustment, SCU_STAGE_SELECTIVE_COLOR);
    SCU_PUT_SETTINGS(adjustment, scu_setting(description, "absolute") == 0,
                     scu_count_changed_ranges(description));
    for (int range = 0; range < SCU_COLOR_RANGES; range++) {
        if (!scu_changes_range(description, range))
            continue;
        const char *name = scu_color_range_names[range];
        double black = scu_setting_item(description, name, 3);
        SCU_PUT_SETTINGS(adjustment, range);
        for (int ink = 0; ink < 3; ink++)
            SCU_PUT_SETTINGS(adjustment,
                             (1 + scu_setting_item(description, name, ink)) * (1 + black) - 1);
    }
    return true;
}
