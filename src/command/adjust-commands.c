#include "base/progress.h"
#include "command/tool.h"
#include "edit/adjust.h"
#include "edit/blur.h"
#include "edit/liquify.h"
#include "edit/nearby.h"
#include "edit/sample.h"

static bool adjust_target(ScuCall *call, const ScuTool *tool, void *context, GError **error)
{
    ScuAdjustment *adjustment = context;
    const ScuTarget *target = &tool->target;
    ScuRect tiles = scu_tiles_touching(tool->area);
    if (target->is_mask) {
        double grey = scu_document_find(call->draft, target->layer)->props.mask_unpainted;
        adjustment->unpainted = scu_pixel_from_color((ScuColor){grey, grey, grey, 1});
    }
    g_autoptr(GArray) entries =
        (target->is_mask ? scu_tile_map_grid : scu_tile_map_list)(target->tiles, tiles);
    return scu_target_edit(call->draft, target, entries, scu_adjust_tile, adjustment,
                           tool->progress, error);
}

static bool adjust(ScuCall *call, ScuAdjustment *adjustment, GError **error)
{
    return scu_call_for_each_target(call, adjust_target, adjustment, error);
}

static bool hsb(ScuCall *call, GError **error)
{
    double saturation = scu_arg_number(call, "saturation");
    ScuAdjustment adjustment = {SCU_ADJUST_HSB};
    adjustment.hsb.hue = (float)(1 + fmod(scu_arg_number(call, "hue") / 60 + 11, 6));
    adjustment.hsb.saturation = (float)(1 + saturation * (saturation > 0 ? 2 : 1));
    adjustment.hsb.brightness = (float)scu_arg_number(call, "brightness");
    return adjust(call, &adjustment, error);
}

static bool balance(ScuCall *call, GError **error)
{
    static const char *const ranges[] = {"shadows", "midtones", "highlights"};
    ScuAdjustment adjustment = {SCU_ADJUST_BALANCE};
    adjustment.balance.keep_luminosity = scu_arg_bool(call, "keep_luminosity");
    for (size_t range = 0; range < G_N_ELEMENTS(ranges); range++) {
        double shift[3];
        scu_arg_tuple(call, ranges[range], shift);
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            adjustment.balance.shift[range][channel] = (float)shift[channel];
    }
    return adjust(call, &adjustment, error);
}

static bool read_curve(const ScuCall *call, const char *name, ScuCurve *curve, GError **error)
{
    curve->count = 0;
    if (!scu_arg_given(call, name))
        return true;
    g_autoptr(GArray) numbers = scu_points_from_json(scu_arg(call, name), name, 2, false, error);
    if (!numbers)
        return false;
    const double *points = (double *)numbers->data;
    bool sound = numbers->len <= 2 * SCU_MAX_CURVE_POINTS;
    for (guint i = 0; sound && i < numbers->len; i++)
        sound = points[i] >= 0 && points[i] <= 1 &&
                (i % 2 || i == 0 || points[i] > points[i - 2] + 1e-9);
    if (!sound)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" must be at most %d pairs of [in, out] from 0 to 1, with rising ins",
                        name, SCU_MAX_CURVE_POINTS);
    scu_curve_through(curve, points, (int)numbers->len / 2);
    return true;
}

static bool curves(ScuCall *call, GError **error)
{
    ScuAdjustment adjustment = {SCU_ADJUST_CURVES};
    return read_curve(call, "red", &adjustment.curves.channel[SCU_R], error) &&
           read_curve(call, "green", &adjustment.curves.channel[SCU_G], error) &&
           read_curve(call, "blue", &adjustment.curves.channel[SCU_B], error) &&
           read_curve(call, "all", &adjustment.curves.all, error) &&
           adjust(call, &adjustment, error);
}

static bool gradient_map(ScuCall *call, GError **error)
{
    ScuAdjustment adjustment = {SCU_ADJUST_GRADIENT_MAP};
    return scu_arg_gradient(call, "stops", scu_arg_number(call, "amount"), &adjustment.map,
                            error) &&
           adjust(call, &adjustment, error);
}

static bool invert(ScuCall *call, GError **error)
{
    return adjust(call, &(ScuAdjustment){SCU_ADJUST_INVERT}, error);
}

static bool add_noise(ScuCall *call, const ScuTool *tool, G_GNUC_UNUSED void *context,
                      GError **error)
{
    /* A coarse pixel is the mean of several fine grains, which is that much calmer. */
    double size = scu_arg_number(call, "size") * tool->scale;
    ScuAdjustment adjustment = {SCU_ADJUST_NOISE};
    adjustment.noise.amount = (float)(scu_arg_number(call, "amount") * fmin(size, 1));
    adjustment.noise.frequency = (float)(1 / fmax(size, 1));
    adjustment.noise.monochrome = scu_arg_bool(call, "monochrome");
    adjustment.noise.seed = scu_arg_int(call, "seed");
    return adjust_target(call, tool, &adjustment, error);
}

static bool noise(ScuCall *call, GError **error)
{
    return scu_call_for_each_target(call, add_noise, NULL, error);
}

static bool apply_gaussian(ScuCall *call, const ScuTool *tool, void *context, GError **error)
{
    const bool *sharpens = context;
    const ScuTarget *target = &tool->target;
    g_autoptr(ScuProgress) first = scu_progress_stage(tool->progress, 0, 0.4);
    g_autoptr(ScuProgress) second = scu_progress_stage(tool->progress, 0.4, 1);
    double sigma = scu_arg_number(call, "sigma") * tool->scale;
    ScuSource source = {target->tiles, .edge = scu_document_rect(call->draft)};
    g_autoptr(ScuBlur) blur = scu_blur_new(source, tool->area, sigma, first, error);
    if (!blur)
        return false;
    ScuRect tiles = scu_tiles_touching(tool->area);
    g_autoptr(GArray) entries = *sharpens
                                    ? scu_tile_map_list(target->tiles, tiles)
                                    : scu_tiles_nearby(target->tiles, scu_blur_reach(sigma), tiles);
    if (!*sharpens)
        return scu_target_edit(call->draft, target, entries, scu_blur_tile, blur, second, error);
    return scu_target_edit(call->draft, target, entries, scu_sharpen_tile,
                           &(ScuSharpening){blur, scu_arg_number(call, "amount")}, second, error);
}

static bool blur(ScuCall *call, GError **error)
{
    return scu_call_for_each_target(call, apply_gaussian, &(bool){false}, error);
}

static bool sharpen(ScuCall *call, GError **error)
{
    return scu_call_for_each_target(call, apply_gaussian, &(bool){true}, error);
}

static bool smear(ScuCall *call, const ScuTool *tool, G_GNUC_UNUSED void *context, GError **error)
{
    const ScuTarget *target = &tool->target;
    double length = scu_arg_number(call, "length") * tool->scale;
    ScuMatrix turn = scu_matrix_turn(scu_arg_number(call, "angle"));
    ScuPoint streak = scu_matrix_project(&turn, (ScuPoint){length, 0});
    ScuMotionBlur motion = {
        {target->tiles, .edge = scu_document_rect(call->draft)}, streak.x, streak.y};
    g_autoptr(GArray) entries =
        scu_tiles_nearby(target->tiles, (int)(length / 2) + 3, scu_tiles_touching(tool->area));
    return scu_target_edit(call->draft, target, entries, scu_motion_blur_tile, &motion,
                           tool->progress, error);
}

static bool motion_blur(ScuCall *call, GError **error)
{
    return scu_call_for_each_target(call, smear, NULL, error);
}

static bool histogram(ScuCall *call, GError **error)
{
    static const char *const names[] = {"red", "green", "blue", "luminance"};
    double shares[G_N_ELEMENTS(names)][SCU_HISTOGRAM_BINS];
    g_autoptr(GArray) layers = scu_arg_layers(call, "layers", error);
    if (!layers || !scu_sample_histogram(call->document, layers, shares, call->progress, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        scu_reply(call, names[i], scu_json_numbers(shares[i], SCU_HISTOGRAM_BINS));
    return true;
}

/* Liquify */

typedef struct {
    ScuLiquifyTool tool;
    double radius, strength;
} LiquifyBrush;

static const ScuField liquify_stroke_fields[] = {
    {"tool", SCU_FIELD_CHOICE, .required = true, .choices = scu_liquify_tool_names,
     .offset = offsetof(LiquifyBrush, tool)},
    {"radius", SCU_FIELD_NUMBER, .required = true, .min = 2, .max = 2000,
     .offset = offsetof(LiquifyBrush, radius)},
    {"strength", SCU_FIELD_NUMBER, .min = -1, .max = 1, .offset = offsetof(LiquifyBrush, strength)},
    {"points", SCU_FIELD_LIST, .required = true},
    {0},
};

static bool add_liquify_stroke(GArray *dabs, json_object *stroke, GError **error)
{
    if (!scu_fields_check((const ScuField *[]){liquify_stroke_fields, NULL}, stroke,
                          "member of a stroke", error))
        return false;
    LiquifyBrush brush = {.strength = 0.5};
    scu_fields_read(liquify_stroke_fields, stroke, &brush);
    if (brush.strength < 0 && brush.tool != SCU_LIQUIFY_TWIRL)
        return scu_fail(error, SCU_ERROR_INVALID, "Only a twirl may have a negative \"strength\"");
    g_autoptr(GArray) points =
        scu_points_from_json(json_object_object_get(stroke, "points"), "points", 1, true, error);
    ScuLiquifyDab dab = {brush.tool, .radius = (float)brush.radius,
                         .strength = (float)brush.strength};
    return points &&
           scu_liquify_add_stroke(dabs, dab, (double *)points->data, points->len / 3, error);
}

static bool liquify(ScuCall *call, GError **error)
{
    json_object *strokes = scu_arg(call, "strokes");
    g_autoptr(GArray) dabs = g_array_new(false, false, sizeof(ScuLiquifyDab));
    for (size_t i = 0; i < json_object_array_length(strokes); i++) {
        if (!add_liquify_stroke(dabs, json_object_array_get_idx(strokes, i), error))
            return false;
    }

    g_autoptr(GArray) layers = scu_arg_layers(call, "layers", error);
    g_autoptr(GArray) targets = layers ? scu_targets_find(call->document, layers, error) : NULL;
    if (!targets)
        return false;
    ScuLiquifier **kept = &scu_call_kept(call)->liquifier;
    if (*kept && !scu_liquifier_continues(*kept, call->document, targets, dabs))
        g_clear_pointer(kept, scu_liquifier_free);
    if (!*kept)
        *kept = scu_liquifier_new(call->document, targets);
    return scu_liquifier_apply(*kept, dabs, call->draft, call->progress, error);
}

#define SIGNED_SHARE .min = -1, .max = 1

static const char shift_help[] = "[cyan to red, magenta to green, yellow to blue]";

enum { MAX_SIGMA = 1000 };

const ScuCommand scu_adjust_commands[] = {
    {"adjust.hsb", "Changes hue, saturation and brightness.", SCU_COMMAND_EDIT, hsb,
     SCU_FIELDS({"hue", SCU_FIELD_NUMBER, "Degrees round the colour wheel, from red towards green.",
                 .fallback = "0", .min = -360, .max = 360},
                {"saturation", SCU_FIELD_NUMBER, "From grey, at -1, to three times as vivid.",
                 .fallback = "0", SIGNED_SHARE},
                {"brightness", SCU_FIELD_NUMBER, "From black, at -1, to white.", .fallback = "0",
                 SIGNED_SHARE}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.balance", "Shifts the colour of the dark, middle and light tones.", SCU_COMMAND_EDIT,
     balance,
     SCU_FIELDS({"shadows", SCU_FIELD_TUPLE, shift_help, .count = 3, SIGNED_SHARE},
                {"midtones", SCU_FIELD_TUPLE, shift_help, .count = 3, SIGNED_SHARE},
                {"highlights", SCU_FIELD_TUPLE, shift_help, .count = 3, SIGNED_SHARE},
                {"keep_luminosity", SCU_FIELD_BOOL, "Leave each pixel as light as it was.",
                 .fallback = "true"}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.curves",
     "Takes colours through smooth curves. Each is a list of [in, out] from 0 to 1, with rising "
     "ins.",
     SCU_COMMAND_EDIT, curves,
     SCU_FIELDS({"all", SCU_FIELD_LIST, "For every channel, after its own."},
                {"red", SCU_FIELD_LIST, "For red."}, {"green", SCU_FIELD_LIST, "For green."},
                {"blue", SCU_FIELD_LIST, "For blue."}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.gradient_map", "Gives each pixel the colour that a gradient has at its luminance.",
     SCU_COMMAND_EDIT, gradient_map,
     SCU_FIELDS({"stops", SCU_FIELD_LIST, "[position, colour] pairs, in order from 0 to 1.",
                 .required = true},
                {"amount", SCU_FIELD_NUMBER, "How far it goes.", .fallback = "1", .max = 1}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.invert", "Makes a negative of the colours.", SCU_COMMAND_EDIT, invert,
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.blur", "Gaussian blur. The canvas's edge is repeated.", SCU_COMMAND_EDIT, blur,
     SCU_FIELDS({"sigma", SCU_FIELD_NUMBER, "The standard deviation.", .required = true,
                 .max = MAX_SIGMA}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.motion_blur", "Smears each pixel along a line, equally both ways.", SCU_COMMAND_EDIT,
     motion_blur,
     SCU_FIELDS({"length", SCU_FIELD_NUMBER, "Of the whole line.", .required = true, .max = 2000},
                {"angle", SCU_FIELD_NUMBER, "Degrees clockwise from level.", .fallback = "0",
                 .min = -360, .max = 360}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.sharpen", "Sharpens with an unsharp mask.", SCU_COMMAND_EDIT, sharpen,
     SCU_FIELDS(
         {"amount", SCU_FIELD_NUMBER, "How much of the detail is added again.", .fallback = "1",
          .max = 10},
         {"sigma", SCU_FIELD_NUMBER, "The size of the detail.", .fallback = "1", .max = MAX_SIGMA}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.noise", "Adds grain to the colours.", SCU_COMMAND_EDIT, noise,
     SCU_FIELDS({"amount", SCU_FIELD_NUMBER, "The most that a channel changes.", .fallback = "0.1",
                 .max = 1},
                {"size", SCU_FIELD_NUMBER, "Of a grain.", .fallback = "1", .min = 1, .max = 64},
                {"monochrome", SCU_FIELD_BOOL, "Change all channels alike.", .fallback = "true"},
                {"seed", SCU_FIELD_INT, "The same one gives the same grain.", .fallback = "0",
                 .max = INT32_MAX}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"liquify", "Pushes paint about with strokes, and then resamples it once.", SCU_COMMAND_EDIT,
     liquify,
     SCU_FIELDS(
         {"strokes", SCU_FIELD_LIST,
          "Objects with `tool` (push, twirl, pinch, expand or reconstruct), `radius` (2 to "
          "2000), `strength` (0 to 1, and 0.5 by default; a negative twirl goes "
          "anticlockwise) and `points` ([x, y] or [x, y, pressure]; repeat one to stay there).",
          .required = true}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.histogram",
     "Replies with `red`, `green`, `blue` and `luminance`: for each of 256 levels, the share of "
     "the selected paint that has it. A large layer is sampled.",
     SCU_COMMAND_QUERY, histogram, .shared_fields = scu_layers_field, .on_layer = true},
    {0},
};
