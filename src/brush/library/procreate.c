/* Procreate's brushes. A .brush is a ZIP of Brush.archive, Shape.png and Grain.png, with a dual
 * brush's second half in Sub01/. A .brushset has a folder like that for each, and brushset.plist.
 *
 * The format has no public description. The units below are estimates. */
#include "brush/library/dynamics.h"
#include "brush/library/file.h"
#include "brush/library/pictures.h"
#include "formats/format.h"
#include "formats/layered/blend-names.h"
#include "formats/png.h"
#include "io/property-list.h"

#include <fnmatch.h>
#include <math.h>

#define ARCHIVE "Brush.archive"
#define PIXELS_A_SIZE 256.0
#define PIXELS_A_GRAIN_SCALE 512.0
#define DIAMETERS_A_TAPER 16.0
/* The file keeps where the size slider was left, which may be anywhere. */
#define LARGEST_FIRST_RADIUS 100.0
#define LEAST_SPACING 0.03

enum { MAX_PICTURE_FILE_SIZE = 256 << 20, GRAIN_HEIGHT = 27, GRAIN_LINEAR_HEIGHT = 28 };

/* Settings that carry over as they are, or by a factor. */
#define AT(member) offsetof(ScuBrushSettings, member)
static const struct {
    const char *key;
    size_t offset;
    double factor;
} carried[] = {
    {"plotJitter", AT(scatter), 0.5},
    {"plotJitterLongitudinal", AT(scatter_along), 0.5},
    {"shapeAngle", AT(angle), -180 / G_PI},
    {"shapeScatter", AT(angle_jitter), 0.5},
    {"shapeRoundness", AT(roundness), 1},
    {"jitterShapeRoundness", AT(roundness_jitter), 1},
    {"shapeCountJitter", AT(count_jitter), 1},
    {"dynamicsJitterSize", AT(size_jitter), 1},
    {"dynamicsJitterOpacity", AT(flow_jitter), 1},
    {"dynamicsJitterHue", AT(hue_jitter), 1},
    {"dynamicsJitterSaturation", AT(saturation_jitter), 1},
    {"dynamicsPressureOpacityTransfer", AT(opacity_pressure), 1},
    {"grainDepth", AT(grain_depth), 1},
    {"textureBrightness", AT(grain_brightness), 1},
    {"wetEdgesAmount", AT(wet_edge), 0.6},
    /* The taper for a finger, unless there is one for the pencil. */
    {"taperStartLength", AT(pen.taper_start), DIAMETERS_A_TAPER},
    {"taperEndLength", AT(pen.taper_end), DIAMETERS_A_TAPER},
    {"taperSize", AT(pen.taper_size), 1},
    {"taperOpacity", AT(pen.taper_opacity), 1},
    {"pencilTaperStartLength", AT(pen.taper_start), DIAMETERS_A_TAPER},
    {"pencilTaperEndLength", AT(pen.taper_end), DIAMETERS_A_TAPER},
    {"pencilTaperSize", AT(pen.taper_size), 1},
    {"pencilTaperOpacity", AT(pen.taper_opacity), 1},
};

/* Settings that have no counterpart, as patterns for their keys. Each is off at 0. */
static const struct {
    const char *pattern, *what;
} uncarried[] = {
    {"plotSpacingJitter", "Spacing jitter"},
    {"plotSpacingSpeed", "Spacing by speed"},
    {"plotJitter*Tilt", "Jitter by tilt"},
    {"shapeCountTilt", "Count by tilt"},
    {"shapeRandomise", "A random angle for each stroke"},
    {"textureRotation", "Grain rotation"},
    {"grainDepthJitter", "Grain depth jitter"},
    {"burntEdgesAmount", "The burnt edge"},
    {"alphaThreshold", "The alpha threshold"},
    {"dynamics*Bleed", "Bleed"},
    {"dynamicsBlur", "Wet blur"},
    {"dynamicsLoad", "The charge of paint"},
    {"dynamicsWetnessJitter", "Wetness jitter"},
    {"dynamicsTiltGradation", "Gradation by tilt"},
    {"dynamicsJitterStroke*", "Colour that changes from stroke to stroke"},
    {"jitter*Secondary", "The secondary colour"},
    {"dynamics*SecondaryColor", "The secondary colour"},
    {"dynamicsRoll*", "The effect of barrel roll"},
    {"metallicAmount", "The metallic finish"},
};

static double number(json_object *archive, const char *key)
{
    return CLAMP(scu_member_number(archive, key, 0), -100, 100);
}

static bool find_blend(int mode, ScuBlend *blend)
{
    g_autofree char *name = g_strdup_printf("%d", mode);
    return scu_blend_from_foreign(name, SCU_NAMING_PROCREATE, blend);
}

/* GLib's patterns abort on text that is not UTF-8. */
static bool matches(const char *text, const char *pattern)
{
    return fnmatch(pattern, text, 0) == 0;
}

static void read_tables(ScuFileBrush to, json_object *archive)
{
    for (size_t i = 0; i < G_N_ELEMENTS(carried); i++) {
        if (scu_member(archive, carried[i].key)) {
            *(double *)((char *)&to.brush->settings + carried[i].offset) =
                number(archive, carried[i].key) * carried[i].factor;
        }
    }
    json_object_object_foreach(archive, key, value) {
        for (size_t i = 0; i < G_N_ELEMENTS(uncarried) && value; i++) {
            if (number(archive, key) != 0 && matches(key, uncarried[i].pattern))
                scu_note(to.lost, "%s was left out.", uncarried[i].what);
        }
    }
}

static void read_stamp(ScuBrush *brush, json_object *archive)
{
    ScuBrushSettings *settings = &brush->settings;
    double least = number(archive, "minSize");
    double size = least + (scu_member_number(archive, "maxSize", 1) - least) *
                              pow(scu_member_number(archive, "paintSize", 0.3), 2);
    scu_brush_set_radius(brush, fmin(fmax(size * PIXELS_A_SIZE / 2, 0.5), LARGEST_FIRST_RADIUS));
    scu_brush_set_spacing(brush, fmax(number(archive, "plotSpacing"), LEAST_SPACING));

    settings->angle = remainder(settings->angle, 360);
    settings->count = (int)fmax(rint(16 * number(archive, "shapeCount")), 1);
    settings->flip_x = number(archive, "shapeFlipXJitter") != 0 ? SCU_FLIP_RANDOM : SCU_FLIP_NEVER;
    settings->flip_y = number(archive, "shapeFlipYJitter") != 0 ? SCU_FLIP_RANDOM : SCU_FLIP_NEVER;
    settings->angle_source = number(archive, "shapeRoll") != 0              ? SCU_ANGLE_BARREL
                             : number(archive, "shapeAzimuth") != 0         ? SCU_ANGLE_TILT
                             : fabs(number(archive, "shapeRotation")) > 0.5 ? SCU_ANGLE_DIRECTION
                                                                            : SCU_ANGLE_FIXED;
    settings->brightness_jitter =
        fmax(number(archive, "dynamicsJitterLightness"), number(archive, "dynamicsJitterDarkness"));
}

/* An amount above 0 takes that share off at the driver's start, and one below, at its end. */
static void follow(ScuBrush *brush, void (*vary)(ScuBrush *, ScuDriver, double, double),
                   ScuDriver driver, double amount)
{
    vary(brush, driver, 1 - CLAMP(amount, 0, 1), 1 + CLAMP(amount, -1, 0));
}

/* Its points are strings such as "{0.5, 0.25}". Ours has five evenly spaced ones. */
static bool read_pressure_curve(json_object *curve, double *heights)
{
    json_object *points = scu_member(curve, "points");
    double last_x = 0, last_y = 0;
    bool is_bent = false;
    for (int i = 0; i < scu_json_length(points); i++) {
        const char *text = json_object_is_type(scu_item(points, i), json_type_string)
                               ? json_object_get_string(scu_item(points, i))
                               : "";
        char *rest;
        double x = g_ascii_strtod(text + strspn(text, "{ "), &rest);
        double y = g_ascii_strtod(rest + strspn(rest, ", "), NULL);
        for (int j = 0; j < SCU_PRESSURE_CURVE_POINTS; j++) {
            double at = j / (SCU_PRESSURE_CURVE_POINTS - 1.0);
            if (at >= last_x)
                heights[j] =
                    i > 0 && at < x ? last_y + (y - last_y) * (at - last_x) / (x - last_x) : y;
        }
        is_bent |= fabs(x - y) > 0.01;
        last_x = x;
        last_y = y;
    }
    return is_bent;
}

static void read_pen(ScuFileBrush to, json_object *archive)
{
    ScuPenSettings *pen = &to.brush->settings.pen;
    pen->smoothing =
        fmax(fmax(number(archive, "plotSmoothing"), number(archive, "plotFFTSmoothingAmount")),
             number(archive, "plotMovingAverageStabilization"));
    int bent = 0;
    for (const char *const *key =
             (const char *const[]){"dynamicsPressureOverall", "dynamicsPressureSizeCurve",
                                   "dynamicsPressureOpacityCurve", NULL};
         *key; key++) {
        double curve[SCU_PRESSURE_CURVE_POINTS] = {0};
        if (read_pressure_curve(scu_member(archive, *key), curve) && bent++ == 0)
            memcpy(pen->pressure_curve, curve, sizeof curve);
    }
    if (bent > 1)
        scu_note(to.lost, "Size and flow share one pressure curve.");
}

static void read_dynamics(ScuBrush *brush, json_object *archive)
{
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE] =
        (float)CLAMP(scu_member_number(archive, "dynamicsGlazedFlow", 1), 0.02, 1);
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE_LINEARIZE] = 0.9F;
    follow(brush, scu_brush_vary_size, SCU_BY_PRESSURE, number(archive, "dynamicsPressureSize"));
    /* As a ceiling, opacity follows the pressure evenly, however closely the stamps lie. */
    double by_pressure = number(archive, "dynamicsPressureOpacity");
    brush->settings.opacity_pressure =
        1 - (1 - brush->settings.opacity_pressure) * (1 - CLAMP(by_pressure, 0, 1));
    follow(brush, scu_brush_vary_flow, SCU_BY_PRESSURE, fmin(by_pressure, 0));
    follow(brush, scu_brush_vary_size, SCU_BY_SPEED, number(archive, "dynamicsSpeedSize"));
    follow(brush, scu_brush_vary_flow, SCU_BY_SPEED, number(archive, "dynamicsSpeedOpacity"));
    follow(brush, scu_brush_vary_flow, SCU_BY_LEAN, -0.8 * number(archive, "dynamicsTiltOpacity"));
    scu_brush_vary_size(brush, SCU_BY_LEAN, 1, 1 + 4 * number(archive, "dynamicsTiltSize"));
    scu_brush_vary_roundness(brush, SCU_BY_PRESSURE,
                             scu_member_number(archive, "dynamicsPressureShapeRoundnessMinimum", 1),
                             1);
    scu_brush_vary_roundness(brush, SCU_BY_LEAN, 1,
                             scu_member_number(archive, "dynamicsTiltShapeRoundnessMinimum", 1));
    if (number(archive, "dynamicsFalloff") > 0)
        scu_brush_vary_flow(
            brush, scu_brush_by_distance(brush, 8 / number(archive, "dynamicsFalloff")), 1, 0);
    scu_brush_ease_flow(brush);

    static const struct {
        const char *by_pressure, *by_tilt;
        MyPaintBrushSetting setting;
    } colors[] = {
        {"dynamicsPressureHue", "dynamicsTiltHue", MYPAINT_BRUSH_SETTING_CHANGE_COLOR_H},
        {"dynamicsPressureSaturation", "dynamicsTiltSaturation",
         MYPAINT_BRUSH_SETTING_CHANGE_COLOR_HSV_S},
        {"dynamicsPressureBrightness", "dynamicsTiltBrightness",
         MYPAINT_BRUSH_SETTING_CHANGE_COLOR_V},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
        scu_brush_vary(brush, colors[i].setting, SCU_BY_PRESSURE, 0,
                       number(archive, colors[i].by_pressure));
        scu_brush_vary(brush, colors[i].setting, SCU_BY_LEAN, 0,
                       number(archive, colors[i].by_tilt));
    }
}

static void read_rendering(ScuFileBrush to, json_object *archive)
{
    ScuBrushSettings *settings = &to.brush->settings;
    double least = number(archive, "minOpacity");
    settings->opacity = least + (scu_member_number(archive, "maxOpacity", 1) - least) *
                                    scu_member_number(archive, "paintOpacity", 1);
    int blend = (int)fmax(number(archive, "blendMode"), number(archive, "extendedBlend"));
    if (!find_blend(blend, &settings->blend) &&
        !find_blend((int)number(archive, "blendMode"), &settings->blend))
        scu_note(to.lost, "Its blend mode became normal.");
    if (number(archive, "dynamicsMix") > 0) {
        to.brush->base[MYPAINT_BRUSH_SETTING_SMUDGE] =
            (float)fmin(number(archive, "dynamicsMix"), 0.9);
        to.brush->base[MYPAINT_BRUSH_SETTING_SMUDGE_LENGTH] =
            (float)CLAMP(number(archive, "dynamicsWetAccumulation"), 0, 0.95);
        scu_note(to.lost, "Its wet mix became smudging.");
    }
}

static void read_grain_settings(ScuBrush *brush, json_object *archive)
{
    ScuBrushSettings *settings = &brush->settings;
    bool moves = number(archive, "textureApplication") == 0;
    bool rolls = scu_member_number(archive, "textureMovement", 1) >= 0.5;
    /* In a glaze, overlapping stamps do not fill the grain in. */
    bool builds_up = moves && number(archive, "renderingRecursiveMixing") != 0;
    settings->grain_anchor = moves && !rolls ? SCU_GRAIN_STAMP
                             : builds_up     ? SCU_GRAIN_CANVAS
                                             : SCU_GRAIN_STROKE;
    settings->grain_shift = moves && number(archive, "textureOffsetJitter") != 0;
    settings->grain_zoom = moves ? 1 - scu_member_number(archive, "textureZoom", 1) : 0;
    if (brush->grain)
        settings->grain_scale = scu_member_number(archive, "textureScale", 1) *
                                PIXELS_A_GRAIN_SCALE / brush->grain->width;
    settings->grain_contrast = exp2(2 * number(archive, "textureContrast"));

    int mode = (int)number(archive, "grainBlendMode");
    ScuBlend blend = SCU_BLEND_NORMAL;
    find_blend(mode, &blend);
    if (blend == SCU_BLEND_SUBTRACT || blend == SCU_BLEND_LINEAR_BURN ||
        blend == SCU_BLEND_COLOR_BURN)
        settings->grain_mode = SCU_TEXTURE_SUBTRACT;
    if (mode == GRAIN_HEIGHT || mode == GRAIN_LINEAR_HEIGHT) {
        settings->grain_mode = SCU_TEXTURE_HEIGHT;
        settings->grain_pressure = 0.8;
    }
}

/* Gives NULL, without failing, if the file has no such picture. */
static bool read_picture(ScuBrushFile *file, ScuZip *zip, const char *folder, const char *name,
                         bool inverted, ScuBrushImage **image, GError **error)
{
    g_autofree char *entry = g_strconcat(folder, name, NULL);
    if (!scu_zip_has(zip, entry))
        return true;
    g_autoptr(GBytes) bytes = scu_zip_read(zip, entry, MAX_PICTURE_FILE_SIZE, error);
    /* A PNG counts even if it turns out to be damaged, as it takes as long. */
    ScuRect rect;
    bool is_png = bytes && scu_png_measure(bytes, &rect, NULL);
    bool admitted =
        is_png ? scu_brush_file_admit(file, rect.width, rect.height, 1, error) : bytes != NULL;
    g_autoptr(ScuBrushImage) rgba = admitted ? scu_brush_image_decode(bytes, error) : NULL;
    if (!rgba || (!is_png && !scu_brush_file_admit(file, rgba->width, rgba->height, 1, error))) {
        g_prefix_error(error, _("In %s: "), entry);
        return false;
    }
    *image = scu_brush_image_lightness(rgba, inverted);
    return true;
}

/* A brush may name a picture that comes with Procreate, and is in no file. */
static bool read_pictures(ScuBrushFile *file, ScuZip *zip, const char *folder, ScuFileBrush to,
                          json_object *archive, GError **error)
{
    g_autoptr(ScuBrushImage) tip = NULL;
    if (!read_picture(file, zip, folder, "Shape.png", number(archive, "shapeInverted") != 0, &tip,
                      error) ||
        !read_picture(file, zip, folder, "Grain.png", number(archive, "textureInverted") != 0,
                      &to.brush->grain, error))
        return false;
    const char *shape = scu_member_text(archive, "bundledShapePath", "");
    const char *grain = scu_member_text(archive, "bundledGrainPath", "");
    if (tip) {
        g_ptr_array_add(to.brush->tips, g_steal_pointer(&tip));
    } else {
        to.brush->base[MYPAINT_BRUSH_SETTING_HARDNESS] = strstr(shape, "Soft") ? 0.25F : 0.9F;
        scu_note(to.lost, "Its shape is one of Procreate's own, so it is round.");
    }
    if (!to.brush->grain && *grain && !strstr(grain, "Blank")) {
        to.brush->settings.paper = true;
        scu_note(to.lost, "Its grain is one of Procreate's own, so it has the paper's.");
    }
    if (scu_brush_has_grain(to.brush))
        read_grain_settings(to.brush, archive);
    return true;
}

static json_object *read_plist(ScuZip *zip, const char *folder, const char *name, GError **error)
{
    g_autofree char *entry = g_strconcat(folder, name, NULL);
    g_autoptr(GBytes) bytes = scu_zip_read(zip, entry, 1 << 20, error);
    g_autoptr(json_object) root = bytes ? scu_plist_read(bytes, error) : NULL;
    if (root && !json_object_is_type(root, json_type_object)) {
        scu_set_error(error, SCU_ERROR_DAMAGED, "%s holds no settings", entry);
        return NULL;
    }
    return g_steal_pointer(&root);
}

static bool read_half(ScuBrushFile *file, ScuZip *zip, const char *folder, ScuFileBrush to,
                      json_object *archive, GError **error)
{
    read_tables(to, archive);
    read_stamp(to.brush, archive);
    read_pen(to, archive);
    read_dynamics(to.brush, archive);
    read_rendering(to, archive);
    return read_pictures(file, zip, folder, to, archive, error);
}

static bool read_brush(ScuBrushFile *file, ScuZip *zip, const char *folder, GError **error)
{
    g_autoptr(json_object) archive = read_plist(zip, folder, ARCHIVE, error);
    ScuFileBrush to;
    if (!archive || !scu_brush_file_add(file, scu_member_text(archive, "name", NULL), &to, error))
        return false;
    if (!to.brush)
        return true;
    if (!read_half(file, zip, folder, to, archive, error))
        return false;

    g_autofree char *second = g_strconcat(folder, "Sub01/", NULL);
    g_autofree char *entry = g_strconcat(second, ARCHIVE, NULL);
    if (!scu_zip_has(zip, entry))
        return true;
    ScuBlend blend;
    if (!find_blend((int)number(archive, "dualBlendMode"), &blend) || blend != SCU_BLEND_MULTIPLY)
        scu_note(to.lost, "Its two halves are multiplied, whatever their mode was.");
    to.brush->dual = scu_brush_new_plain(NULL);
    g_autoptr(json_object) other = read_plist(zip, second, ARCHIVE, error);
    if (!other ||
        !read_half(file, zip, second, (ScuFileBrush){to.brush->dual, to.lost}, other, error))
        return false;
    if (scu_brush_has_grain(to.brush->dual))
        scu_note(to.lost, "The grain of its second half was left out.");
    g_clear_pointer(&to.brush->dual->grain, scu_brush_image_unref);
    return true;
}

/* One whose very settings are damaged has no name but its folder's. */
static bool try_brush(ScuBrushFile *file, ScuZip *zip, const char *folder, GError **error)
{
    guint count = file->brushes->len;
    GError *fault = NULL;
    return read_brush(file, zip, folder, &fault) ||
           scu_brush_file_leave_out(
               file, count, file->brushes->len > count || !*folder ? NULL : folder, fault, error);
}

/* Not a dual brush's second half, nor the copy that Procreate keeps to reset one. */
static bool is_brush(const char *entry)
{
    return g_str_equal(entry, ARCHIVE) ||
           (g_str_has_suffix(entry, "/" ARCHIVE) && !matches(entry, "*Sub0?/" ARCHIVE) &&
            !g_str_has_suffix(entry, "Reset/" ARCHIVE));
}

bool scu_procreate_brushes_recognize(const ScuZip *zip)
{
    const char *const *name = scu_zip_names(zip);
    while (*name && !is_brush(*name))
        name++;
    return *name != NULL;
}

bool scu_procreate_brushes_read(ScuBrushFile *file, ScuZip *zip, GError **error)
{
    g_autoptr(json_object) set = read_plist(zip, "", "brushset.plist", NULL);
    if (*scu_member_text(set, "name", "") && file->brushes->len == 0) {
        g_free(file->title);
        file->title = g_utf8_make_valid(scu_member_text(set, "name", ""), -1);
    }
    json_object *listed = scu_member(set, "brushes");
    for (int i = 0; i < scu_json_length(listed); i++) {
        if (!json_object_is_type(scu_item(listed, i), json_type_string)) {
            scu_note(file->lost, "The set's list of brushes is damaged.");
            continue;
        }
        g_autofree char *folder =
            g_strconcat(json_object_get_string(scu_item(listed, i)), "/", NULL);
        g_autofree char *entry = g_strconcat(folder, ARCHIVE, NULL);
        if (!scu_zip_has(zip, entry))
            scu_note(file->lost, "The set lists brushes that are not in it.");
        else if (!try_brush(file, zip, folder, error))
            return false;
    }
    for (const char *const *name = scu_zip_names(zip); *name && !scu_json_length(listed); name++) {
        g_autofree char *folder =
            is_brush(*name) ? g_strndup(*name, strlen(*name) - strlen(ARCHIVE)) : NULL;
        if (folder && !try_brush(file, zip, folder, error))
            return false;
    }
    return true;
}
