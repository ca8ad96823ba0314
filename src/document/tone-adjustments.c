/* The adjustments that go by how light each channel or pixel is. */
#include "base/error.h"
#include "document/adjustment-compilers.h"
#include "io/values.h"

static void add_same_levels(ScuAdjustment *adjustment, ScuToneLevels levels)
{
    scu_adjustment_add_levels(adjustment, (ScuToneLevels[]){levels, levels, levels});
}

static void add_same_curve(ScuAdjustment *adjustment, const ScuCurve *curve)
{
    scu_adjustment_add_curves(adjustment, (const ScuCurve *[]){curve, curve, curve});
}

const ScuField scu_curves_fields[] = {
    {"all", SCU_FIELD_LIST, "Applies to every channel, after that channel's own setting."},
    {"red", SCU_FIELD_LIST, "Applies to the red channel."},
    {"green", SCU_FIELD_LIST, "Applies to the green channel."},
    {"blue", SCU_FIELD_LIST, "Applies to the blue channel."},
    {"spline", SCU_FIELD_CHOICE,
     "The kind of spline. A monotone spline never overshoots, and Photoshop uses a natural one.",
     .fallback = "\"monotone\"", .choices = (const char *const[]){"monotone", "natural", NULL}},
    {0},
};

bool scu_setting_curve(json_object *description, const char *name, ScuCurve *curve, GError **error)
{
    json_object *list = scu_member(description, name);
    curve->count = 0;
    if (!list)
        return true;
    size_t count = scu_json_length(list);
    double points[2 * SCU_MAX_CURVE_POINTS];
    bool sound = count >= 2 && count <= SCU_MAX_CURVE_POINTS;
    for (size_t i = 0; sound && i < 2 * count; i++) {
        json_object *pair = scu_item(list, i / 2);
        points[i] = json_object_get_double(scu_item(pair, i % 2));
        sound = scu_json_length(pair) == 2 && scu_json_is_number(scu_item(pair, i % 2)) &&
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

bool scu_compile_curves(json_object *description, ScuAdjustment *adjustment, GError **error)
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
    {"all", SCU_FIELD_TUPLE, "Applies to every channel, after that channel's own setting.", LEVELS},
    {"red", SCU_FIELD_TUPLE, "Applies to the red channel.", LEVELS},
    {"green", SCU_FIELD_TUPLE, "Applies to the green channel.", LEVELS},
    {"blue", SCU_FIELD_TUPLE, "Applies to the blue channel.", LEVELS},
    {0},
};

bool scu_compile_levels(json_object *description, ScuAdjustment *adjustment, GError **error)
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
     .fallback = "0", SCU_SIGNED_SHARE},
    {"legacy", SCU_FIELD_BOOL, "Shifts and stretches all tones alike, which clips some.",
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

bool scu_compile_brightness_contrast(json_object *description, ScuAdjustment *adjustment,
                                     G_GNUC_UNUSED GError **error)
{
    double brightness = scu_setting(description, "brightness");
    double contrast = scu_setting(description, "contrast");
    if (scu_setting(description, "legacy") == 0) {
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
    {"exposure", SCU_FIELD_NUMBER, "The change of exposure, in stops.", .fallback = "0", .min = -20,
     .max = 20},
    {"offset", SCU_FIELD_NUMBER, "An amount of light that is added afterwards.", .fallback = "0",
     .min = -0.5, .max = 0.5},
    {"gamma", SCU_FIELD_NUMBER, "The gamma, which is applied last. Above 1 it lightens.",
     .fallback = "1", .min = 0.01, .max = 9.99},
    {0},
};

bool scu_compile_exposure(json_object *description, ScuAdjustment *adjustment,
                          G_GNUC_UNUSED GError **error)
{
    const double encoding = 2.2;
    double gain = exp2(scu_setting(description, "exposure"));
    double offset = scu_setting(description, "offset");
    double gamma = scu_setting(description, "gamma");
    if (offset == 0) {
        add_same_levels(adjustment, (ScuToneLevels){0, pow(gain, -1 / encoding), gamma, 0, 1});
    } else {
        add_same_levels(adjustment, (ScuToneLevels){0, 1, 1 / encoding, offset, offset + gain});
        add_same_levels(adjustment, (ScuToneLevels){0, 1, encoding * gamma, 0, 1});
    }
    return true;
}

bool scu_compile_invert(G_GNUC_UNUSED json_object *description, ScuAdjustment *adjustment,
                        G_GNUC_UNUSED GError **error)
{
    add_same_levels(adjustment, (ScuToneLevels){0, 1, 1, 1, 0});
    return true;
}

const ScuField scu_posterize_fields[] = {
    {"levels", SCU_FIELD_INT, "The number of levels in each channel.", .fallback = "4", .min = 2,
     .max = 255},
    {"fine", SCU_FIELD_BOOL, "Places the steps as Photoshop does at 16 bits, instead of at 8."},
    {0},
};

bool scu_compile_posterize(json_object *description, ScuAdjustment *adjustment,
                           G_GNUC_UNUSED GError **error)
{
    scu_adjustment_add_stage(adjustment, SCU_STAGE_POSTERIZE);
    SCU_PUT_SETTINGS(adjustment, scu_setting(description, "levels"),
                     scu_setting(description, "fine") != 0 ? SCU_FIX15_ONE - 1 : UINT8_MAX);
    return true;
}

const ScuField scu_threshold_fields[] = {
    {"level", SCU_FIELD_NUMBER, "The least luminance that becomes white, to 8 bits.",
     .fallback = "0.5", .max = 1},
    {0},
};

bool scu_compile_threshold(json_object *description, ScuAdjustment *adjustment,
                           G_GNUC_UNUSED GError **error)
{
    /* Just short of halfway, as the luminance of 8-bit colours may lie exactly there. */
    scu_adjustment_add_stage(adjustment, SCU_STAGE_THRESHOLD);
    SCU_PUT_SETTINGS(adjustment,
                     (round(scu_setting(description, "level") * UINT8_MAX) - 0.505) / UINT8_MAX);
    return true;
}

const ScuField scu_gradient_map_fields[] = {
    {"stops", SCU_FIELD_LIST, "The stops, as [position, colour] pairs in order from 0 to 1.",
     .required = true},
    {"amount", SCU_FIELD_NUMBER, "The strength of the effect.", .fallback = "1", .max = 1},
    {0},
};

bool scu_compile_gradient_map(json_object *description, ScuAdjustment *adjustment, GError **error)
{
    ScuGradient gradient;
    if (!scu_gradient_from_json(scu_member(description, "stops"), "stops",
                                scu_setting(description, "amount"), &gradient, error))
        return false;
    scu_adjustment_add_gradient_map(adjustment, &gradient);
    return true;
}
