/* Apart from "hsb" and the defaults of "curves" and "balance", each kind follows Photoshop's
 * adjustment of that name, with 1 for its 100%. docs/live-layers.md says how closely. */
#include "document/adjustment-kinds.h"

#include "base/error.h"
#include "base/spelling.h"
#include "base/srgb.h"
#include "compose/fill.h"
#include "io/values.h"

#include <scumble/projection.h>

#define SIGNED_SHARE .min = -1, .max = 1

const char *const scu_tone_channel_names[] = {"all", "red", "green", "blue", NULL};
const char *const scu_color_range_names[] = {"reds",     "yellows", "greens",   "cyans",  "blues",
                                             "magentas", "whites",  "neutrals", "blacks", NULL};

static double setting(json_object *description, const char *name)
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

static void add_same_levels(ScuAdjustment *adjustment, ScuToneLevels levels)
{
    scu_adjustment_add_levels(adjustment, (ScuToneLevels[]){levels, levels, levels});
}

static void add_same_curve(ScuAdjustment *adjustment, const ScuCurve *curve)
{
    scu_adjustment_add_curves(adjustment, (const ScuCurve *[]){curve, curve, curve});
}

/* Tones */

const ScuField scu_curves_fields[] = {
    {"all", SCU_FIELD_LIST, "For every channel, after its own."},
    {"red", SCU_FIELD_LIST, "For red."},
    {"green", SCU_FIELD_LIST, "For green."},
    {"blue", SCU_FIELD_LIST, "For blue."},
    {"spline", SCU_FIELD_CHOICE, "A monotone one never overshoots. Photoshop's is natural.",
     .fallback = "\"monotone\"", .choices = (const char *const[]){"monotone", "natural", NULL}},
    {0},
};

bool scu_setting_curve(json_object *description, const char *name, ScuCurve *curve, GError **error)
{
    json_object *list = scu_member(description, name);
    curve->count = 0;
    if (!list)
        return true;
    size_t count = scu_item_count(list);
    double points[2 * SCU_MAX_CURVE_POINTS];
    bool sound = count >= 2 && count <= SCU_MAX_CURVE_POINTS;
    for (size_t i = 0; sound && i < 2 * count; i++) {
        json_object *pair = scu_item(list, i / 2);
        points[i] = json_object_get_double(scu_item(pair, i % 2));
        sound = scu_item_count(pair) == 2 && scu_json_is_number(scu_item(pair, i % 2)) &&
                points[i] >= 0 && points[i] <= 1 &&
                (i % 2 || i == 0 || points[i] > points[i - 2] + 1e-9);
    }
    if (!sound)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" must have from 2 to %d points, which are pairs of [in, out] from 0 "
                        "to 1, with rising ins",
                        name, SCU_MAX_CURVE_POINTS);
    bool natural = scu_setting_is(description, "spline", "natural");
    (natural ? scu_curve_spline_through : scu_curve_through)(curve, points, (int)count);
    return true;
}

static bool curves(json_object *description, ScuAdjustment *adjustment, GError **error)
{
    ScuCurve read[4];
    for (int i = 0; scu_tone_channel_names[i]; i++) {
        if (!scu_setting_curve(description, scu_tone_channel_names[i], &read[i], error))
            return false;
    }
    scu_adjustment_add_curves(adjustment, (const ScuCurve *[]){&read[1], &read[2], &read[3]});
    add_same_curve(adjustment, &read[0]);
    return true;
}

#define LEVELS .fallback = "[0, 1, 1, 0, 1]", .count = 5, .max = 9.99

const ScuField scu_levels_fields[] = {
    {"all", SCU_FIELD_TUPLE, "For every channel, after its own.", LEVELS},
    {"red", SCU_FIELD_TUPLE, "For red.", LEVELS},
    {"green", SCU_FIELD_TUPLE, "For green.", LEVELS},
    {"blue", SCU_FIELD_TUPLE, "For blue.", LEVELS},
    {0},
};

static bool levels(json_object *description, ScuAdjustment *adjustment, GError **error)
{
    ScuToneLevels read[4];
    for (int i = 0; scu_tone_channel_names[i]; i++) {
        const char *name = scu_tone_channel_names[i];
        read[i] = (ScuToneLevels){
            scu_setting_item(description, name, 0), scu_setting_item(description, name, 1),
            scu_setting_item(description, name, 2), scu_setting_item(description, name, 3),
            scu_setting_item(description, name, 4)};
        if (read[i].black >= read[i].white || read[i].gamma < 0.01 ||
            fmax(read[i].white, fmax(read[i].out_black, read[i].out_white)) > 1)
            return scu_fail(error, SCU_ERROR_INVALID,
                            "\"%s\" must have its black below its white, a gamma of at least 0.01, "
                            "and no level above 1",
                            name);
    }
    scu_adjustment_add_levels(adjustment, read + 1);
    add_same_levels(adjustment, read[0]);
    return true;
}

const ScuField scu_brightness_contrast_fields[] = {
    {"brightness", SCU_FIELD_NUMBER, "Below 0 it darkens.", .fallback = "0", .min = -1.5,
     .max = 1.5},
    {"contrast", SCU_FIELD_NUMBER, "Unless `legacy` is on, it goes no lower than -0.5.",
     .fallback = "0", SIGNED_SHARE},
    {"legacy", SCU_FIELD_BOOL, "Shift and stretch all tones alike, which clips some.",
     .fallback = "false"},
    {0},
};

/* A gain up to the middle, and from there a cubic to white. Beyond 1 it is applied twice. */
static double brightened(double in, double amount)
{
    if (amount > 1)
        return brightened(brightened(in, 1), amount - 1);
    double gain = exp2(amount / 1.1);
    double knee = 0.5 / gain;
    if (in <= knee)
        return in * gain;
    double t = (in - knee) / (1 - knee);
    double leaving = gain * (1 - knee);
    double arriving = fmax(0.1, 1 / (1 + 12 * (gain - 1))) * (1 - knee);
    return fmin(0.5 + t * t * (1.5 - t) + t * (1 - t) * (leaving * (1 - t) - arriving * t), 1);
}

/* Darkening is the inverse of brightening. */
static double darkened(double in, double amount)
{
    double low = 0;
    for (int bit = 1; bit <= 24; bit++) {
        if (brightened(low + ldexp(1, -bit), amount) < in)
            low += ldexp(1, -bit);
    }
    return low;
}

static double toned(double in, const void *context)
{
    const double *amounts = context;
    double value = amounts[0] < 0 ? darkened(in, -amounts[0]) : brightened(in, amounts[0]);
    /* Two parabolas that meet in the middle. */
    double slope = 1 - 0.76 * fmax(amounts[1], -0.5);
    double near = fmin(value, 1 - value);
    near *= slope + (2 - 2 * slope) * near;
    return value < 0.5 ? near : 1 - near;
}

static bool brightness_contrast(json_object *description, ScuAdjustment *adjustment,
                                G_GNUC_UNUSED GError **error)
{
    double brightness = setting(description, "brightness");
    double contrast = setting(description, "contrast");
    if (setting(description, "legacy") == 0) {
        ScuCurve curve = {0};
        if (brightness != 0 || contrast != 0)
            scu_curve_fit(&curve, toned, (double[]){brightness, contrast});
        add_same_curve(adjustment, &curve);
        return true;
    }
    /* The shift comes before a stretch about the middle, but after a squeeze. */
    double shift = brightness * 100 / UINT8_MAX;
    double gain = contrast > 0 ? 1 / fmax(1 - contrast, 1e-3) : fmax(1 + contrast, 1e-3);
    double black = 0.5 - (contrast > 0 ? shift : shift / gain) - 0.5 / gain;
    add_same_levels(adjustment, (ScuToneLevels){black, black + 1 / gain, 1, 0, 1});
    return true;
}

const ScuField scu_exposure_fields[] = {
    {"exposure", SCU_FIELD_NUMBER, "In stops.", .fallback = "0", .min = -20, .max = 20},
    {"offset", SCU_FIELD_NUMBER, "Light that is then added.", .fallback = "0", .min = -0.5,
     .max = 0.5},
    {"gamma", SCU_FIELD_NUMBER, "Applied last. Above 1 it lightens.", .fallback = "1", .min = 0.01,
     .max = 9.99},
    {0},
};

static bool exposure(json_object *description, ScuAdjustment *adjustment,
                     G_GNUC_UNUSED GError **error)
{
    const double encoding = 2.2;
    double gain = exp2(setting(description, "exposure"));
    double offset = setting(description, "offset");
    double gamma = setting(description, "gamma");
    if (offset == 0) {
        add_same_levels(adjustment, (ScuToneLevels){0, pow(gain, -1 / encoding), gamma, 0, 1});
    } else {
        add_same_levels(adjustment, (ScuToneLevels){0, 1, 1 / encoding, offset, offset + gain});
        add_same_levels(adjustment, (ScuToneLevels){0, 1, encoding * gamma, 0, 1});
    }
    return true;
}

static bool invert(G_GNUC_UNUSED json_object *description, ScuAdjustment *adjustment,
                   G_GNUC_UNUSED GError **error)
{
    add_same_levels(adjustment, (ScuToneLevels){0, 1, 1, 1, 0});
    return true;
}

const ScuField scu_posterize_fields[] = {
    {"levels", SCU_FIELD_INT, "How many each channel keeps.", .fallback = "4", .min = 2,
     .max = 255},
    {0},
};

static bool posterize(json_object *description, ScuAdjustment *adjustment,
                      G_GNUC_UNUSED GError **error)
{
    scu_adjustment_add_stage(adjustment, SCU_STAGE_POSTERIZE);
    SCU_PUT_SETTINGS(adjustment, setting(description, "levels"));
    return true;
}

const ScuField scu_threshold_fields[] = {
    {"level", SCU_FIELD_NUMBER, "The least luminance that becomes white, to 8 bits.",
     .fallback = "0.5", .max = 1},
    {0},
};

static bool threshold(json_object *description, ScuAdjustment *adjustment,
                      G_GNUC_UNUSED GError **error)
{
    /* Just short of halfway, as the luminance of 8-bit colours may lie exactly there. */
    scu_adjustment_add_stage(adjustment, SCU_STAGE_THRESHOLD);
    SCU_PUT_SETTINGS(adjustment,
                     (round(setting(description, "level") * UINT8_MAX) - 0.505) / UINT8_MAX);
    return true;
}

const ScuField scu_gradient_map_fields[] = {
    {"stops", SCU_FIELD_LIST, "[position, colour] pairs, in order from 0 to 1.", .required = true},
    {"amount", SCU_FIELD_NUMBER, "How far it goes.", .fallback = "1", .max = 1},
    {0},
};

static bool gradient_map(json_object *description, ScuAdjustment *adjustment, GError **error)
{
    ScuGradient gradient;
    if (!scu_gradient_from_json(scu_member(description, "stops"), "stops",
                                setting(description, "amount"), &gradient, error))
        return false;
    scu_adjustment_add_gradient_map(adjustment, &gradient);
    return true;
}

/* Hue and saturation */

const ScuField scu_hsb_fields[] = {
    {"hue", SCU_FIELD_NUMBER, "Degrees round the colour wheel, from red towards green.",
     .fallback = "0", .min = -360, .max = 360},
    {"saturation", SCU_FIELD_NUMBER, "From grey, at -1, to three times as vivid.", .fallback = "0",
     SIGNED_SHARE},
    {"brightness", SCU_FIELD_NUMBER, "From black, at -1, to white.", .fallback = "0", SIGNED_SHARE},
    {0},
};

static bool hsb(json_object *description, ScuAdjustment *adjustment, G_GNUC_UNUSED GError **error)
{
    double saturation = setting(description, "saturation");
    scu_adjustment_add_stage(adjustment, SCU_STAGE_HSB);
    SCU_PUT_SETTINGS(adjustment, 1 + fmod(setting(description, "hue") / 60 + 11, 6),
                     1 + saturation * (saturation > 0 ? 2 : 1), setting(description, "brightness"));
    return true;
}

#define HUE_RANGE(name)                                                                            \
    {                                                                                              \
        name, SCU_FIELD_TUPLE, "[hue, saturation, lightness] for the " name " alone.",             \
            .count = 3, .min = -180, .max = 180                                                    \
    }

const ScuField scu_hue_saturation_fields[] = {
    {"hue", SCU_FIELD_NUMBER, "Degrees round the colour wheel, from red towards green.",
     .fallback = "0", .min = -360, .max = 360},
    {"saturation", SCU_FIELD_NUMBER, "From grey, at -1, to as vivid as can be.", .fallback = "0",
     SIGNED_SHARE},
    {"lightness", SCU_FIELD_NUMBER, "From black, at -1, to white.", .fallback = "0", SIGNED_SHARE},
    {"colorize", SCU_FIELD_BOOL, "Give all colours that hue and that saturation, from 0 to 1.",
     .fallback = "false"},
    HUE_RANGE("reds"),
    HUE_RANGE("yellows"),
    HUE_RANGE("greens"),
    HUE_RANGE("cyans"),
    HUE_RANGE("blues"),
    HUE_RANGE("magentas"),
    {"edges", SCU_FIELD_TUPLE,
     "For each of those six, the hues at which it starts, is whole, starts to fade and ends.",
     .fallback = "[315, 345, 15, 45, 15, 45, 75, 105, 75, 105, 135, 165, 135, 165, 195, 225, 195, "
                 "225, 255, 285, 255, 285, 315, 345]",
     .count = 4 * SCU_HUE_RANGES, .max = 360},
    {0},
};

static double saturation_factor(double saturation)
{
    return saturation < 0 ? 1 + saturation : 1 / fmax(1 - saturation, 1.0 / 128);
}

static bool changes_range(json_object *description, int range)
{
    bool changes = false;
    for (int i = 0; i < 4; i++)
        changes |= scu_setting_item(description, scu_color_range_names[range], i) != 0;
    return changes;
}

static int count_changed_ranges(json_object *description)
{
    int count = 0;
    for (int range = 0; range < SCU_COLOR_RANGES; range++)
        count += changes_range(description, range);
    return count;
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

static bool hue_saturation(json_object *description, ScuAdjustment *adjustment, GError **error)
{
    bool colorizes = setting(description, "colorize") != 0;
    double saturation = setting(description, "saturation");
    double lightness = setting(description, "lightness");
    scu_adjustment_add_stage(adjustment, colorizes ? SCU_STAGE_COLORIZE : SCU_STAGE_HUE_SATURATION);
    SCU_PUT_SETTINGS(adjustment, sixths_between(0, setting(description, "hue")),
                     colorizes ? fmax(saturation, 0) : saturation_factor(saturation),
                     1 - fabs(lightness), fmax(lightness, 0), count_changed_ranges(description));
    for (int range = 0; range < SCU_HUE_RANGES; range++) {
        if (changes_range(description, range) &&
            !put_hue_range(description, range, adjustment, error))
            return false;
    }
    return true;
}

const ScuField scu_vibrance_fields[] = {
    {"vibrance", SCU_FIELD_NUMBER, "Saturates dull colours the most, and spares skin.",
     .fallback = "0", SIGNED_SHARE},
    {"saturation", SCU_FIELD_NUMBER, "Saturates all alike, from grey at -1.", .fallback = "0",
     SIGNED_SHARE},
    {0},
};

static bool vibrance(json_object *description, ScuAdjustment *adjustment,
                     G_GNUC_UNUSED GError **error)
{
    if (setting(description, "vibrance") != 0) {
        scu_adjustment_add_stage(adjustment, SCU_STAGE_VIBRANCE);
        SCU_PUT_SETTINGS(adjustment, setting(description, "vibrance"));
    }
    double more = setting(description, "saturation");
    if (more != 0) {
        /* Away from the grey that has as much light. */
        double r = -0.2126 * more, g = -0.7152 * more, b = -0.0722 * more, own = 1 + more;
        scu_adjustment_add_stage(adjustment, SCU_STAGE_FILTER);
        SCU_PUT_SETTINGS(adjustment, r + own, g, b, 0, r, g + own, b, 0, r, g, b + own, 0, false);
    }
    return true;
}

/* Colour */

static const char shift_help[] = "[cyan to red, magenta to green, yellow to blue]";

const ScuField scu_balance_fields[] = {
    {"shadows", SCU_FIELD_TUPLE, shift_help, .count = 3, SIGNED_SHARE},
    {"midtones", SCU_FIELD_TUPLE, shift_help, .count = 3, SIGNED_SHARE},
    {"highlights", SCU_FIELD_TUPLE, shift_help, .count = 3, SIGNED_SHARE},
    {"keep_luminosity", SCU_FIELD_BOOL, "Leave each pixel as light as it was.", .fallback = "true"},
    {"method", SCU_FIELD_CHOICE,
     "Shift colours by their luminance, or set each channel's levels as Photoshop does.",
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

static bool balance(json_object *description, ScuAdjustment *adjustment,
                    G_GNUC_UNUSED GError **error)
{
    bool keeps = setting(description, "keep_luminosity") != 0;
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

static bool black_white(json_object *description, ScuAdjustment *adjustment,
                        G_GNUC_UNUSED GError **error)
{
    scu_adjustment_add_stage(adjustment, SCU_STAGE_BLACK_WHITE);
    for (int range = 0; range < SCU_HUE_RANGES; range++)
        SCU_PUT_SETTINGS(adjustment, setting(description, scu_color_range_names[range]));
    ScuColor tint = scu_setting_color(description, "tint");
    SCU_PUT_SETTINGS(adjustment, tint.r * tint.a, tint.g * tint.a, tint.b * tint.a);
    return true;
}

const ScuField scu_photo_filter_fields[] = {
    {"color", SCU_FIELD_COLOR, "Of the glass.", .fallback = "\"#ec8a00\""},
    {"density", SCU_FIELD_NUMBER, "How strong it is.", .fallback = "0.25", .max = 1},
    {"keep_luminosity", SCU_FIELD_BOOL, "Leave each pixel as light as it was.", .fallback = "true"},
    {0},
};

/* The glass scales X, Y and Z, each by the share of white's that its colour has. */
static bool photo_filter(json_object *description, ScuAdjustment *adjustment,
                         G_GNUC_UNUSED GError **error)
{
    static const ScuMatrix to_xyz = {{0.4360747, 0.3850649, 0.1430804, 0.2225045, 0.7168786,
                                      0.0606169, 0.0139322, 0.0971045, 0.7141733}};
    ScuColor color = scu_setting_color(description, "color");
    double density = setting(description, "density") * color.a;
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
    SCU_PUT_SETTINGS(adjustment, setting(description, "keep_luminosity"));
    return true;
}

#define MIXTURE .count = 4, .min = -2, .max = 2

const ScuField scu_channel_mixer_fields[] = {
    {"red", SCU_FIELD_TUPLE, "What makes red.", .fallback = "[1, 0, 0, 0]", MIXTURE},
    {"green", SCU_FIELD_TUPLE, "What makes green.", .fallback = "[0, 1, 0, 0]", MIXTURE},
    {"blue", SCU_FIELD_TUPLE, "What makes blue.", .fallback = "[0, 0, 1, 0]", MIXTURE},
    {"monochrome", SCU_FIELD_BOOL, "Make all three as `red` says.", .fallback = "false"},
    {0},
};

static bool channel_mixer(json_object *description, ScuAdjustment *adjustment,
                          G_GNUC_UNUSED GError **error)
{
    scu_adjustment_add_stage(adjustment, SCU_STAGE_MATRIX);
    for (int i = 0; i < 12; i++) {
        int row = setting(description, "monochrome") != 0 ? 0 : i / 4;
        SCU_PUT_SETTINGS(adjustment,
                         scu_setting_item(description, scu_tone_channel_names[1 + row], i % 4));
    }
    return true;
}

#define INKS(name)                                                                                 \
    {                                                                                              \
        name, SCU_FIELD_TUPLE, "For the " name ".", .count = 4, SIGNED_SHARE                       \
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
    {"absolute", SCU_FIELD_BOOL, "Add that much ink, and not that share of what is there.",
     .fallback = "false"},
    {0},
};

static bool selective_color(json_object *description, ScuAdjustment *adjustment,
                            G_GNUC_UNUSED GError **error)
{
    scu_adjustment_add_stage(adjustment, SCU_STAGE_SELECTIVE_COLOR);
    SCU_PUT_SETTINGS(adjustment, setting(description, "absolute") == 0,
                     count_changed_ranges(description));
    for (int range = 0; range < SCU_COLOR_RANGES; range++) {
        if (!changes_range(description, range))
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

/* The table */

static const ScuAdjustmentKind kinds[] = {
    {"brightness_contrast", "Brightness and Contrast", scu_brightness_contrast_fields,
     brightness_contrast},
    {"levels", "Levels", scu_levels_fields, levels},
    {"curves", "Curves", scu_curves_fields, curves},
    {"exposure", "Exposure", scu_exposure_fields, exposure},
    {"vibrance", "Vibrance", scu_vibrance_fields, vibrance},
    {"hue_saturation", "Hue and Saturation", scu_hue_saturation_fields, hue_saturation},
    {"hsb", "Hue, Saturation, Brightness", scu_hsb_fields, hsb},
    {"balance", "Colour Balance", scu_balance_fields, balance},
    {"black_white", "Black and White", scu_black_white_fields, black_white},
    {"photo_filter", "Photo Filter", scu_photo_filter_fields, photo_filter},
    {"channel_mixer", "Channel Mixer", scu_channel_mixer_fields, channel_mixer},
    {"selective_color", "Selective Colour", scu_selective_color_fields, selective_color},
    {"gradient_map", "Gradient Map", scu_gradient_map_fields, gradient_map},
    {"invert", "Invert", (const ScuField[]){{0}}, invert},
    {"posterize", "Posterize", scu_posterize_fields, posterize},
    {"threshold", "Threshold", scu_threshold_fields, threshold},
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
