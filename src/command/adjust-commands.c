#include "base/progress.h"
#include "command/descriptions.h"
#include "command/tool.h"
#include "compose/fill.h"
#include "document/adjustment-kinds.h"
#include "document/adjustment-layer.h"
#include "document/color-lookup.h"
#include "document/live-layer.h"
#include "edit/adjust.h"
#include "edit/blur.h"
#include "edit/lens.h"
#include "edit/liquify.h"
#include "edit/nearby.h"
#include "edit/sample.h"

/* Takes a layer, and makes it the active one, clipped to the call's and with a mask that hides it.
 */
static void add_hidden_layer(ScuCall *call, ScuLayer *taken)
{
    ScuPlace place = scu_document_place_of(call->draft, call->layer);
    taken->props.clip = taken->props.has_mask = true;
    taken->props.mask_unpainted = 0;
    call->draft->active =
        scu_document_insert(call->draft, (ScuPlace){place.parent, place.index + 1}, taken);
    scu_reply(call, "id", json_object_new_int64(call->draft->active));
}

static const ScuLayer *layer_to_paint_on(const ScuCall *call, GError **error)
{
    const ScuLayer *layer = scu_document_find(call->draft, call->layer);
    if (scu_layer_holds_paint(layer) && !scu_arg_given(call, "layers"))
        return layer;
    scu_set_error(error, SCU_ERROR_INVALID,
                  "An adjustment can only be painted on one layer of paint");
    return NULL;
}

/* To be painted on, it is done to a hidden copy of the layer instead. */
static bool for_each_target(ScuCall *call, ScuToolAction action, void *context, GError **error)
{
    if (!scu_arg_bool(call, "paint_on"))
        return scu_call_for_each_target(call, action, context, error);
    const ScuLayer *layer = layer_to_paint_on(call, error);
    if (!layer)
        return false;
    g_autofree char *name = g_strconcat(layer->props.name, " adjusted", NULL);
    ScuLayer *copy = scu_layer_new(SCU_LAYER_PAINT, name);
    copy->pixels = scu_tile_map_ref(layer->pixels);
    add_hidden_layer(call, copy);
    call->layer = call->draft->active;
    call->draft->mask_active = false;
    bool done = scu_call_for_each_target(call, action, context, error);
    call->draft->mask_active = true;
    return done;
}

static bool add_hidden_adjustment(ScuCall *call, json_object *description, GError **error)
{
    g_autoptr(ScuLayer) layer =
        scu_layer_new(SCU_LAYER_PAINT, scu_adjustment_kind_of(description, NULL)->title);
    if (!layer_to_paint_on(call, error) || !scu_layer_describe(layer, description, error))
        return false;
    add_hidden_layer(call, g_steal_pointer(&layer));
    call->draft->mask_active = true;
    return true;
}

static bool adjust_target(ScuCall *call, const ScuToolJob *tool, void *context, GError **error)
{
    ScuPixelChange *change = context;
    const ScuTarget *target = &tool->target;
    ScuRect tiles = scu_tiles_touching(tool->area);
    if (target->is_mask) {
        double grey = scu_document_find(call->draft, target->layer)->props.mask_unpainted;
        change->unpainted = scu_pixel_from_color((ScuColor){grey, grey, grey, 1});
    }
    g_autoptr(GArray) entries =
        (target->is_mask ? scu_tile_map_grid : scu_tile_map_list)(target->tiles, tiles);
    return scu_target_edit(call->draft, target, entries, scu_adjust_tile, change, tool->progress,
                           error);
}

static bool recolor_target(ScuCall *call, const ScuToolJob *tool, void *context, GError **error)
{
    ScuFill *fill = context;
    fill->zoom = tool->scale;
    ScuTarget target = tool->target;
    target.alpha_lock = !target.is_mask;
    g_autoptr(GArray) entries = (target.is_mask ? scu_tile_map_grid : scu_tile_map_list)(
        target.tiles, scu_tiles_touching(tool->area));
    return scu_target_lay(call->draft, &target, entries, scu_fill_make_tile, fill, tool->progress,
                          error);
}

/* Does what a layer of the kind that the command is named after would do, clipped to the paint. */
static bool adjust(ScuCall *call, GError **error)
{
    g_autoptr(json_object) given = json_object_new_object();
    json_object_object_add(given, "kind",
                           json_object_new_string(strchr(call->command->name, '.') + 1));
    for (const ScuField *field = call->command->fields; field && field->name; field++) {
        if (scu_arg_given(call, field->name))
            json_object_object_add(given, field->name, json_object_get(scu_arg(call, field->name)));
    }
    g_autoptr(json_object) description = scu_call_read_description(call, given, error);
    if (!description)
        return false;
    if (!scu_adjustment_kind_of(description, NULL)->compile) {
        g_autoptr(ScuFill) fill = scu_fill_new(description, error);
        return fill && for_each_target(call, recolor_target, fill, error);
    }
    if (scu_arg_bool(call, "paint_on"))
        return add_hidden_adjustment(call, description, error);
    g_autoptr(ScuAdjustment) adjustment = scu_adjustment_compile(description, error);
    return adjustment && for_each_target(call, adjust_target, &(ScuPixelChange){adjustment}, error);
}

static bool lightness_to_alpha(ScuCall *call, GError **error)
{
    ScuLightnessToAlpha how = {(float)scu_arg_number(call, "black"),
                               (float)scu_arg_number(call, "white"),
                               scu_arg(call, "color") != NULL};
    if (how.white - how.black < 1e-4)
        return scu_fail(error, SCU_ERROR_INVALID, "\"black\" must be below \"white\"");
    scu_pixel_to_floats(scu_pixel_from_color(scu_arg_color(call, "color")), how.color);
    return scu_call_for_each_target(call, adjust_target, &(ScuPixelChange){.to_alpha = &how},
                                    error);
}

static bool add_noise(ScuCall *call, const ScuToolJob *tool, G_GNUC_UNUSED void *context,
                      GError **error)
{
    /* A coarse pixel is the mean of several fine grains, which is that much calmer. */
    double size = scu_arg_number(call, "size") * tool->scale;
    ScuNoise grain = {(float)(scu_arg_number(call, "amount") * fmin(size, 1)),
                      (float)(1 / fmax(size, 1)), scu_arg_bool(call, "monochrome"),
                      scu_arg_int(call, "seed")};
    return adjust_target(call, tool, &(ScuPixelChange){.noise = &grain}, error);
}

static bool noise(ScuCall *call, GError **error)
{
    return for_each_target(call, add_noise, NULL, error);
}

static bool apply_gaussian(ScuCall *call, const ScuToolJob *tool, void *context, GError **error)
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
    return for_each_target(call, apply_gaussian, &(bool){false}, error);
}

static bool sharpen(ScuCall *call, GError **error)
{
    return for_each_target(call, apply_gaussian, &(bool){true}, error);
}

static bool smear(ScuCall *call, const ScuToolJob *tool, G_GNUC_UNUSED void *context,
                  GError **error)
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
    return for_each_target(call, smear, NULL, error);
}

static bool add_bloom(ScuCall *call, const ScuToolJob *tool, G_GNUC_UNUSED void *context,
                      GError **error)
{
    g_autoptr(ScuProgress) first = scu_progress_stage(tool->progress, 0, 0.2);
    g_autoptr(ScuProgress) second = scu_progress_stage(tool->progress, 0.2, 0.5);
    g_autoptr(ScuProgress) third = scu_progress_stage(tool->progress, 0.5, 1);
    double sigma = scu_arg_number(call, "sigma") * tool->scale;
    float threshold = (float)scu_arg_number(call, "threshold");
    int reach = scu_blur_reach(sigma);
    g_autoptr(GArray) sources =
        scu_tile_map_list(tool->target.tiles, scu_tiles_touching(scu_rect_grow(tool->area, reach)));
    g_autoptr(ScuTileMap) highlights = NULL;
    if (!scu_tile_map_make(&highlights, sources, scu_highlights_tile, &threshold, first, error))
        return false;
    ScuSource source = {highlights, .edge = scu_document_rect(call->draft)};
    g_autoptr(ScuBlur) glow = scu_blur_new(source, tool->area, sigma, second, error);
    if (!glow)
        return false;
    /* They take as much memory as the result will. */
    if (!scu_blur_needs_source(glow))
        scu_tile_map_replace(&highlights, NULL);
    g_autoptr(GArray) entries =
        scu_tiles_nearby(tool->target.tiles, reach, scu_tiles_touching(tool->area));
    return scu_target_edit(call->draft, &tool->target, entries, scu_bloom_tile,
                           &(ScuBloom){glow, (float)scu_arg_number(call, "amount")}, third, error);
}

static bool bloom(ScuCall *call, GError **error)
{
    return for_each_target(call, add_bloom, NULL, error);
}

/* How a channel moves that goes `distance` pixels, outwards or along the angle. */
static ScuMatrix fringe_matrix(const ScuCall *call, const ScuToolJob *tool, double distance)
{
    if (scu_arg_given(call, "angle")) {
        ScuMatrix turn = scu_matrix_turn(scu_arg_number(call, "angle"));
        ScuPoint shift = scu_matrix_project(&turn, (ScuPoint){distance * tool->scale, 0});
        return scu_matrix_move(shift.x, shift.y);
    }
    const ScuCanvas *canvas = &call->document->canvas;
    double center[] = {canvas->width / 2.0, canvas->height / 2.0};
    if (scu_arg_given(call, "center"))
        scu_arg_tuple(call, "center", center);
    double farthest = hypot(fmax(center[0], canvas->width - center[0]),
                            fmax(center[1], canvas->height - center[1]));
    double zoom = fmax(1 + distance / farthest, 0.5);
    return scu_matrix_about(scu_matrix_scale(zoom, zoom), center[0] * tool->scale,
                            center[1] * tool->scale);
}

static bool add_fringes(ScuCall *call, const ScuToolJob *tool, G_GNUC_UNUSED void *context,
                        GError **error)
{
    const ScuTileMap *tiles = tool->target.tiles;
    double distance = scu_arg_number(call, "distance");
    ScuRect canvas = scu_document_rect(call->draft);
    g_autoptr(ScuFloating) red = scu_floating_new(
        tiles, canvas, fringe_matrix(call, tool, distance), SCU_FILTER_BILINEAR, error);
    g_autoptr(ScuFloating) blue =
        red ? scu_floating_new(tiles, canvas, fringe_matrix(call, tool, -distance),
                               SCU_FILTER_BILINEAR, error)
            : NULL;
    g_autoptr(GArray) entries = scu_tiles_nearby(tiles, (int)(fabs(distance) * tool->scale) + 2,
                                                 scu_tiles_touching(tool->area));
    return blue && scu_target_edit(call->draft, &tool->target, entries, scu_fringes_tile,
                                   &(ScuFringes){red, blue}, tool->progress, error);
}

static bool chromatic_aberration(ScuCall *call, GError **error)
{
    return for_each_target(call, add_fringes, NULL, error);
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

#define ADJUSTMENT(kind, help, fields)                                                             \
    {                                                                                              \
        "adjust." kind, help, SCU_COMMAND_EDIT, adjust, fields, target_fields, .on_layer = true    \
    }

static const ScuField target_fields[] = {
    {"layers", SCU_FIELD_LIST, "The names or ids of several layers or groups to act on."},
    {"paint_on", SCU_FIELD_BOOL,
     "Puts the result on a new clipped layer, whose mask hides it until it is painted white."},
    {0},
};

enum { MAX_SIGMA = 1000 };

const ScuCommand scu_adjust_commands[] = {
    ADJUSTMENT("hsb", "Changes hue, saturation and brightness.", scu_hsb_fields),
    ADJUSTMENT(
        "hue_saturation",
        "Changes hue, saturation and lightness as Photoshop does, of all colours or of some hues.",
        scu_hue_saturation_fields),
    ADJUSTMENT("vibrance", "Changes vibrance and saturation.", scu_vibrance_fields),
    ADJUSTMENT("balance", "Shifts the colour of the dark, middle and light tones.",
               scu_balance_fields),
    ADJUSTMENT("curves",
               "Maps tones through smooth curves. Each curve is a list of [input, output] points "
               "from 0 to 1, in order of input.",
               scu_curves_fields),
    ADJUSTMENT("levels",
               "Stretches tones. Each setting is [black, white, gamma, black out, white out], with "
               "levels from 0 to 1 and a gamma that lightens above 1.",
               scu_levels_fields),
    ADJUSTMENT("brightness_contrast", "Changes brightness and contrast, and keeps black and white.",
               scu_brightness_contrast_fields),
    ADJUSTMENT("exposure", "Changes the exposure, in linear light.", scu_exposure_fields),
    ADJUSTMENT("black_white", "Converts to greyscale, with a lightness for each hue.",
               scu_black_white_fields),
    ADJUSTMENT("photo_filter", "Shows the colours as through tinted glass.",
               scu_photo_filter_fields),
    ADJUSTMENT("channel_mixer",
               "Mixes each output channel from the weights [red, green, blue, constant].",
               scu_channel_mixer_fields),
    ADJUSTMENT("selective_color",
               "Changes the [cyan, magenta, yellow, black] ink in ranges of colour.",
               scu_selective_color_fields),
    ADJUSTMENT("gradient_map", "Gives each pixel the colour that a gradient has at its luminance.",
               scu_gradient_map_fields),
    ADJUSTMENT("color_lookup", "Maps colours through a 3D lookup table.", scu_color_lookup_fields),
    ADJUSTMENT("invert", "Makes a negative of the colours.", NULL),
    ADJUSTMENT("posterize", "Reduces each channel to a few evenly spaced levels.",
               scu_posterize_fields),
    ADJUSTMENT("threshold", "Makes each pixel black or white.", scu_threshold_fields),
    ADJUSTMENT("solid", "Lays a colour on the paint, and keeps its alpha.", scu_solid_fields),
    ADJUSTMENT("gradient", "Lays a gradient on the paint, and keeps its alpha.",
               scu_gradient_fields),
    ADJUSTMENT("pattern", "Lays a repeated picture on the paint, and keeps its alpha.",
               scu_pattern_fields),
    {"adjust.lightness_to_alpha",
     "Makes white paper clear and leaves the ink, as for a scanned drawing. Over white it looks as "
     "it did.",
     SCU_COMMAND_EDIT, lightness_to_alpha,
     SCU_FIELDS({"black", SCU_FIELD_NUMBER, "The level at and below which it is opaque.",
                 .fallback = "0", .max = 1},
                {"white", SCU_FIELD_NUMBER, "The level at and above which it is clear.",
                 .fallback = "1", .max = 1},
                {"color", SCU_FIELD_COLOR, "One colour for all the ink, in place of its own."}),
     .shared_fields = scu_layers_field, .on_layer = true},
    {"adjust.bloom", "Makes bright paint glow.", SCU_COMMAND_EDIT, bloom,
     SCU_FIELDS(
         {"amount", SCU_FIELD_NUMBER, "How strong the glow is.", .fallback = "1", .max = 10},
         {"sigma", SCU_FIELD_NUMBER, "How far it spreads.", .fallback = "20", .max = MAX_SIGMA},
         {"threshold", SCU_FIELD_NUMBER, "The brightness above which paint glows.",
          .fallback = "0.7", .max = 1}),
     .shared_fields = target_fields, .on_layer = true},
    {"adjust.chromatic_aberration", "Moves red one way and blue the other, as a cheap lens does.",
     SCU_COMMAND_EDIT, chromatic_aberration,
     SCU_FIELDS({"distance", SCU_FIELD_NUMBER, "How far red goes, at the farthest corner.",
                 .fallback = "5", .min = -500, .max = 500},
                {"center", SCU_FIELD_TUPLE,
                 "The [x, y] that it spreads from. By default it is the middle of the canvas.",
                 .count = 2, SCU_COORDINATES},
                {"angle", SCU_FIELD_NUMBER,
                 "Shifts the colours evenly in this direction instead, in degrees clockwise.",
                 .min = -360, .max = 360}),
     .shared_fields = target_fields, .on_layer = true},
    {"adjust.blur", "Applies a Gaussian blur. The canvas's edge is repeated.", SCU_COMMAND_EDIT,
     blur,
     SCU_FIELDS({"sigma", SCU_FIELD_NUMBER, "The standard deviation.", .required = true,
                 .max = MAX_SIGMA}),
     .shared_fields = target_fields, .on_layer = true},
    {"adjust.motion_blur", "Smears each pixel along a line, equally both ways.", SCU_COMMAND_EDIT,
     motion_blur,
     SCU_FIELDS({"length", SCU_FIELD_NUMBER, "The whole length of the blur.", .required = true,
                 .max = 2000},
                {"angle", SCU_FIELD_NUMBER, "The direction, in degrees clockwise from horizontal.",
                 .fallback = "0", .min = -360, .max = 360}),
     .shared_fields = target_fields, .on_layer = true},
    {"adjust.sharpen", "Sharpens with an unsharp mask.", SCU_COMMAND_EDIT, sharpen,
     SCU_FIELDS(
         {"amount", SCU_FIELD_NUMBER, "How much of the detail is added again.", .fallback = "1",
          .max = 10},
         {"sigma", SCU_FIELD_NUMBER, "The size of the detail.", .fallback = "1", .max = MAX_SIGMA}),
     .shared_fields = target_fields, .on_layer = true},
    {"adjust.noise", "Adds grain to the colours.", SCU_COMMAND_EDIT, noise,
     SCU_FIELDS(
         {"amount", SCU_FIELD_NUMBER, "The most that a channel changes.", .fallback = "0.1",
          .max = 1},
         {"size", SCU_FIELD_NUMBER, "The size of a grain.", .fallback = "1", .min = 1, .max = 64},
         {"monochrome", SCU_FIELD_BOOL, "Changes all channels alike.", .fallback = "true"},
         {"seed", SCU_FIELD_INT, "The same seed gives the same grain.", .fallback = "0",
          .max = INT32_MAX}),
     .shared_fields = target_fields, .on_layer = true},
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
     "Replies with `red`, `green`, `blue` and `luminance` histograms of the selected paint, each "
     "as 256 fractions. For an adjustment layer it measures what lies underneath. A large layer is "
     "sampled.",
     SCU_COMMAND_QUERY, histogram, .shared_fields = scu_layers_field, .on_layer = true},
    {0},
};
