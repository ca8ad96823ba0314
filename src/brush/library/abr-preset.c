/* One function for each panel of Photoshop's brush settings. */
#include "brush/library/abr.h"
#include "brush/library/dynamics.h"
#include "brush/library/generated.h"
#include "formats/format.h"
#include "formats/layered/blend-names.h"
#include "io/values.h"

#include <math.h>

/* What drives a dynamic: the value of its "bVTy". */
enum {
    CONTROL_OFF,
    CONTROL_FADE,
    CONTROL_PRESSURE,
    CONTROL_TILT,
    CONTROL_WHEEL,
    CONTROL_ROTATION,
    CONTROL_INITIAL_DIRECTION,
    CONTROL_DIRECTION,
};

static double percent(json_object *object, const char *key, double fallback)
{
    return scu_member_number(object, key, fallback) / 100;
}

static bool is_on(json_object *object, const char *key)
{
    return scu_member_flag(object, key, false);
}

static bool text_is(json_object *object, const char *key, const char *text)
{
    return g_str_equal(scu_member_text(object, key, ""), text);
}

static int control_of(json_object *dynamic)
{
    return (int)CLAMP(scu_member_number(dynamic, "bVTy", CONTROL_OFF), 0, 100);
}

static double jitter_of(json_object *panel, const char *dynamic)
{
    return percent(scu_member(panel, dynamic), "jitter", 0);
}

static void lose_control(ScuFileBrush to, json_object *dynamic, const char *what)
{
    if (control_of(dynamic) != CONTROL_OFF)
        scu_note(to.lost, "The control of its %s was left out.", what);
}

/* A driver that runs from where the value is least to where it is full. */
static bool find_driver(ScuFileBrush to, json_object *dynamic, const char *what, ScuDriver *driver)
{
    double radii_a_step = 1 / to.brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS];
    switch (control_of(dynamic)) {
    case CONTROL_PRESSURE:
        *driver = SCU_BY_PRESSURE;
        return true;
    case CONTROL_TILT:
        *driver = SCU_BY_LEAN;
        break;
    case CONTROL_FADE:
        *driver =
            scu_brush_by_distance(to.brush, scu_member_number(dynamic, "fStp", 25) * radii_a_step);
        break;
    default:
        lose_control(to, dynamic, what);
        return false;
    }
    *driver = (ScuDriver){driver->input, driver->to, driver->from};
    return true;
}

static bool read_sampled_tip(ScuFileBrush to, json_object *shape, ScuAbrPictures *pictures,
                             GError **error)
{
    ScuBrushImage *tip;
    if (!scu_abr_picture(pictures, scu_member_text(shape, "sampledData", ""), &tip, error))
        return false;
    if (tip)
        g_ptr_array_add(to.brush->tips, tip);
    else
        scu_note(to.lost, "Its tip is not in the file, so it is round.");
    return true;
}

static bool read_tip_shape(ScuFileBrush to, json_object *shape, ScuAbrPictures *pictures,
                           GError **error)
{
    ScuBrushSettings *settings = &to.brush->settings;
    scu_brush_set_radius(to.brush, fmax(scu_member_number(shape, "Dmtr", 20), 1) / 2);
    bool is_spaced = scu_member_flag(shape, "Intr", true);
    scu_brush_set_spacing(to.brush, is_spaced ? fmax(percent(shape, "Spcn", 25), 0.01) : 0.25);
    if (!is_spaced)
        scu_note(to.lost, "Its stamps are evenly spaced, not by the speed of the pen.");
    double hardness = CLAMP(percent(shape, "Hrdn", 100), 0, 1);
    to.brush->base[MYPAINT_BRUSH_SETTING_HARDNESS] = (float)(0.3 + 0.7 * hardness);
    settings->angle = remainder(-scu_member_number(shape, "Angl", 0), 360);
    settings->roundness = percent(shape, "Rndn", 100);
    settings->flip_x = is_on(shape, "flipX") ? SCU_FLIP_ALWAYS : SCU_FLIP_NEVER;
    settings->flip_y = is_on(shape, "flipY") ? SCU_FLIP_ALWAYS : SCU_FLIP_NEVER;

    if (text_is(shape, "$class", "sampledBrush"))
        return read_sampled_tip(to, shape, pictures, error);
    if (text_is(shape, "$class", "dBrush")) {
        scu_add_generated_tips(to.brush, SCU_TIP_DRY_BRISTLES);
        settings->tip_order = SCU_TIP_ORDER_PRESSURE;
        settings->angle_source = SCU_ANGLE_DIRECTION;
        scu_note(to.lost, "Its simulated bristles became a tip that pressure fills with hairs.");
    } else if (text_is(shape, "$class", "dTips")) {
        bool sprays = scu_member_number(shape, "dtipsType", 0) == 1;
        scu_add_generated_tips(to.brush, sprays ? SCU_TIP_SPRAY : SCU_TIP_CHUNK);
        scu_brush_vary_flow(to.brush, SCU_BY_PRESSURE, 0, 1);
        scu_note(to.lost, "Its %s tip became a fixed one.", sprays ? "airbrush" : "erodible");
    } else if (hardness < 0.1) {
        scu_add_generated_tips(to.brush, SCU_TIP_MIST);
    }
    return true;
}

static void read_angle_dynamics(ScuFileBrush to, json_object *dynamic)
{
    ScuBrushSettings *settings = &to.brush->settings;
    settings->angle_jitter = percent(dynamic, "jitter", 0);
    switch (control_of(dynamic)) {
    case CONTROL_TILT:
        settings->angle_source = SCU_ANGLE_TILT;
        break;
    case CONTROL_ROTATION:
        settings->angle_source = SCU_ANGLE_BARREL;
        break;
    case CONTROL_INITIAL_DIRECTION:
        settings->angle_source = SCU_ANGLE_INITIAL_DIRECTION;
        break;
    case CONTROL_DIRECTION:
        settings->angle_source = SCU_ANGLE_DIRECTION;
        break;
    default:
        lose_control(to, dynamic, "angle");
    }
}

static void read_shape_dynamics(ScuFileBrush to, json_object *preset)
{
    ScuBrushSettings *settings = &to.brush->settings;
    double least_size = percent(preset, "minimumDiameter", 0);
    double least_roundness = percent(preset, "minimumRoundness", 25);
    ScuDriver driver;
    if (find_driver(to, scu_member(preset, "szVr"), "size", &driver))
        scu_brush_vary_size(to.brush, driver, least_size, 1);
    if (find_driver(to, scu_member(preset, "roundnessDynamics"), "roundness", &driver))
        scu_brush_vary_roundness(to.brush, driver, least_roundness, 1);
    settings->size_jitter = fmin(jitter_of(preset, "szVr"), 1 - least_size);
    settings->roundness_jitter = fmin(jitter_of(preset, "roundnessDynamics"), 1 - least_roundness);
    read_angle_dynamics(to, scu_member(preset, "angleDynamics"));
    if (is_on(preset, "flipX"))
        settings->flip_x = SCU_FLIP_RANDOM;
    if (is_on(preset, "flipY"))
        settings->flip_y = SCU_FLIP_RANDOM;
    if (is_on(preset, "brushProjection"))
        scu_note(to.lost, "Brush projection was left out.");
}

static void read_scattering(ScuFileBrush to, json_object *panel)
{
    ScuBrushSettings *settings = &to.brush->settings;
    /* Photoshop gives the width of the whole band. */
    settings->scatter = jitter_of(panel, "scatterDynamics") / 2;
    settings->scatter_along = is_on(panel, "bothAxes") ? settings->scatter : 0;
    settings->count = (int)CLAMP(scu_member_number(panel, "Cnt ", 1), 1, 1000);
    settings->count_jitter = jitter_of(panel, "countDynamics");
    lose_control(to, scu_member(panel, "scatterDynamics"), "scatter");
    lose_control(to, scu_member(panel, "countDynamics"), "count");
}

static ScuTextureMode texture_mode(ScuFileBrush to, const char *id, const char *what)
{
    ScuBlend blend = SCU_BLEND_NORMAL;
    if (!scu_blend_from_descriptor(id, &blend) &&
        (g_str_has_suffix(id, "eight") || g_str_equal(id, "Hght")))
        return SCU_TEXTURE_HEIGHT;
    if (blend == SCU_BLEND_SUBTRACT || blend == SCU_BLEND_LINEAR_BURN)
        return SCU_TEXTURE_SUBTRACT;
    bool burns = blend == SCU_BLEND_COLOR_BURN || blend == SCU_BLEND_HARD_MIX;
    if (blend != SCU_BLEND_MULTIPLY) {
        scu_note(to.lost, "Its %s's mode, %s, became %s.", what, scu_blend_names[blend],
                 burns ? "subtract" : "multiply");
    }
    return burns ? SCU_TEXTURE_SUBTRACT : SCU_TEXTURE_MULTIPLY;
}

static bool read_texture(ScuFileBrush to, json_object *preset, ScuAbrPictures *pictures,
                         GError **error)
{
    const char *id = scu_member_text(scu_member(preset, "Txtr"), "Idnt", "");
    if (!scu_abr_picture(pictures, id, &to.brush->grain, error))
        return false;
    if (!to.brush->grain) {
        to.brush->settings.paper = true;
        scu_note(to.lost, "Its texture is not in the file, so it has the paper's.");
    }
    ScuBrushSettings *settings = &to.brush->settings;
    settings->grain_anchor = is_on(preset, "TxtC") ? SCU_GRAIN_CANVAS : SCU_GRAIN_STROKE;
    settings->grain_mode =
        texture_mode(to, scu_member_text(preset, "textureBlendMode", "Mltp"), "texture");
    settings->grain_scale = percent(preset, "textureScale", 100);
    settings->grain_invert = is_on(preset, "InvT");
    settings->grain_brightness = scu_member_number(preset, "textureBrightness", 0) / 255;
    settings->grain_contrast = exp2(scu_member_number(preset, "textureContrast", 0) / 50);

    /* In the height modes, depth is how far the paint goes down into the paper, and a fifth fills
     * it. Simulated tips press harder by themselves. */
    double depth = percent(preset, "textureDepth", 100);
    json_object *dynamic = scu_member(preset, "textureDepthDynamics");
    json_object *shape = scu_member(preset, "Brsh");
    bool is_pressed = control_of(dynamic) == CONTROL_PRESSURE;
    settings->grain_depth = depth;
    if (settings->grain_mode == SCU_TEXTURE_HEIGHT) {
        double filled = CLAMP(5 * depth, 0.1, 1);
        is_pressed |= text_is(shape, "$class", "dTips") || text_is(shape, "$class", "dBrush");
        settings->grain_depth = is_pressed ? 0.8 : 0.8 * (1 - filled);
        settings->grain_pressure = is_pressed ? filled : 0;
    } else if (is_pressed && settings->grain_mode == SCU_TEXTURE_SUBTRACT) {
        settings->grain_pressure = 1 - percent(preset, "minimumDepth", 0);
    }
    if (!is_pressed || settings->grain_mode == SCU_TEXTURE_MULTIPLY)
        lose_control(to, dynamic, "texture's depth");
    if (percent(dynamic, "jitter", 0) > 0)
        scu_note(to.lost, "The jitter of its texture's depth was left out.");
    return true;
}

static bool read_dual_brush(ScuFileBrush to, json_object *panel, ScuAbrPictures *pictures,
                            GError **error)
{
    ScuFileBrush dual = {scu_brush_new_plain(NULL), to.lost};
    to.brush->dual = dual.brush;
    ScuTextureMode mode = texture_mode(to, scu_member_text(panel, "BlnM", "Mltp"), "dual brush");
    to.brush->settings.dual_mode = mode == SCU_TEXTURE_HEIGHT ? SCU_TEXTURE_SUBTRACT : mode;
    if (!read_tip_shape(dual, scu_member(panel, "Brsh"), pictures, error))
        return false;
    if (is_on(panel, "useScatter"))
        read_scattering(dual, panel);
    if (is_on(panel, "Flip"))
        dual.brush->settings.flip_x = dual.brush->settings.flip_y = SCU_FLIP_RANDOM;
    return true;
}

static void read_color_dynamics(ScuFileBrush to, json_object *preset)
{
    ScuBrushSettings *settings = &to.brush->settings;
    if (scu_member_flag(preset, "colorDynamicsPerTip", true)) {
        settings->hue_jitter = percent(preset, "H   ", 0);
        settings->saturation_jitter = percent(preset, "Strt", 0);
        settings->brightness_jitter = percent(preset, "Brgh", 0);
    } else {
        scu_note(to.lost, "Colour that changes from stroke to stroke was left out.");
    }
    to.brush->base[MYPAINT_BRUSH_SETTING_CHANGE_COLOR_HSV_S] =
        (float)CLAMP(percent(preset, "purity", 0), -1, 1);
    if (jitter_of(preset, "clVr") > 0 || control_of(scu_member(preset, "clVr")) != CONTROL_OFF)
        scu_note(to.lost, "Mixing with the background colour was left out.");
}

static void read_transfer(ScuFileBrush to, json_object *preset)
{
    json_object *flow = scu_member(preset, "prVr");
    json_object *opacity = scu_member(preset, "opVr");
    to.brush->settings.flow_jitter = fmax(jitter_of(preset, "prVr"), jitter_of(preset, "opVr"));
    ScuDriver driver;
    if (control_of(opacity) == CONTROL_PRESSURE)
        to.brush->settings.opacity_pressure = 1 - percent(opacity, "Mnm ", 0);
    else if (find_driver(to, opacity, "opacity", &driver))
        scu_brush_vary_flow(to.brush, driver, percent(opacity, "Mnm ", 0), 1);
    if (find_driver(to, flow, "flow", &driver))
        scu_brush_vary_flow(to.brush, driver, percent(flow, "Mnm ", 0), 1);
    lose_control(to, scu_member(preset, "wtVr"), "wetness");
    lose_control(to, scu_member(preset, "mxVr"), "mixing");
}

static void read_tool_options(ScuFileBrush to, json_object *tool)
{
    ScuBrushSettings *settings = &to.brush->settings;
    float *base = to.brush->base;
    base[MYPAINT_BRUSH_SETTING_OPAQUE] = (float)CLAMP(percent(tool, "flow", 100), 0, 1);
    settings->opacity = percent(tool, "Opct", 100);
    if (is_on(tool, "smoothing"))
        settings->pen.smoothing = percent(tool, "smoothingValue", 0);
    if (is_on(tool, "smoothingRadiusMode"))
        settings->pen.string = 100 * settings->pen.smoothing;
    if (!scu_blend_from_descriptor(scu_member_text(tool, "Md  ", "Nrml"), &settings->blend))
        scu_note(to.lost, "Its blend mode became normal.");
    if (is_on(tool, "usePressureOverridesSize"))
        scu_brush_vary_size(to.brush, SCU_BY_PRESSURE, 0, 1);
    if (is_on(tool, "usePressureOverridesOpacity"))
        settings->opacity_pressure = 1;

    if (text_is(tool, "$class", "ErTl"))
        settings->tool = SCU_TOOL_ERASE;
    if (text_is(tool, "$class", "SmTl"))
        settings->tool = SCU_TOOL_SMUDGE;
    if (text_is(tool, "$class", "MixB")) {
        base[MYPAINT_BRUSH_SETTING_SMUDGE] =
            (float)sqrt(CLAMP(percent(tool, "wetness", 50) * percent(tool, "mix", 50), 0, 1));
        scu_note(to.lost, "Its wetness and mix became smudging, and its load never runs out.");
    }
}

bool scu_abr_read_preset(ScuFileBrush to, json_object *preset, ScuAbrPictures *pictures,
                         GError **error)
{
    json_object *dual = scu_member(preset, "dualBrush");
    if (!read_tip_shape(to, scu_member(preset, "Brsh"), pictures, error) ||
        (is_on(preset, "useTexture") && !read_texture(to, preset, pictures, error)) ||
        (is_on(dual, "useDualBrush") && !read_dual_brush(to, dual, pictures, error)))
        return false;
    read_tool_options(to, scu_member(preset, "toolOptions"));
    if (is_on(preset, "useTipDynamics"))
        read_shape_dynamics(to, preset);
    if (is_on(preset, "useScatter"))
        read_scattering(to, preset);
    if (is_on(preset, "useColorDynamics"))
        read_color_dynamics(to, preset);
    if (is_on(preset, "usePaintDynamics"))
        read_transfer(to, preset);
    if (is_on(preset, "Wtdg"))
        to.brush->settings.wet_edge = 0.5;
    if (is_on(preset, "Rpt "))
        to.brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_SECOND] = 30;
    if (is_on(preset, "Nose"))
        scu_note(to.lost, "Noise was left out.");
    if (is_on(preset, "useBrushPose"))
        scu_note(to.lost, "Its fixed pose was left out.");
    return true;
}
