#include "brush/setup.h"

#include "base/hsv.h"

#define SETTING(name) MYPAINT_BRUSH_SETTING_##name

/* All that makes a dab do more than lay the stroke's colour. */
static const MyPaintBrushSetting effects[] = {
    SETTING(SMUDGE),         SETTING(ERASER),
    SETTING(LOCK_ALPHA),     SETTING(COLORIZE),
    SETTING(POSTERIZE),      SETTING(PAINT_MODE),
    SETTING(CHANGE_COLOR_H), SETTING(CHANGE_COLOR_HSV_S),
    SETTING(CHANGE_COLOR_V), SETTING(CHANGE_COLOR_HSL_S),
    SETTING(CHANGE_COLOR_L),
};

static void remove_effects(ScuBrush *brush, MyPaintBrushSetting spared)
{
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        if (effects[i] != spared)
            scu_brush_fix(brush, effects[i], 0);
    }
    ScuBrushSettings *settings = &brush->settings;
    settings->hue_jitter = settings->saturation_jitter = settings->brightness_jitter = 0;
    settings->relief = settings->body = 0;
    if (spared != SETTING(PAINT_MODE))
        settings->mixing = SCU_MIXING_LIBMYPAINT;
}

static bool lays_one_color(const ScuBrush *brush)
{
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        if (scu_brush_uses(brush, effects[i]))
            return false;
    }
    for (guint i = 0; i < brush->tips->len; i++) {
        if (((const ScuBrushImage *)brush->tips->pdata[i])->channels > 1)
            return false;
    }
    const ScuBrushSettings *settings = &brush->settings;
    return settings->mixing != SCU_MIXING_PAINT &&
           settings->hue_jitter + settings->saturation_jitter + settings->brightness_jitter == 0;
}

static void make_smudge(ScuBrush *brush)
{
    /* One that never smudged carries what it picks up for about a radius. */
    if (!scu_brush_uses(brush, SETTING(SMUDGE)) || brush->base[SETTING(SMUDGE_LENGTH)] >= 1) {
        float dabs_a_radius = brush->base[SETTING(DABS_PER_ACTUAL_RADIUS)] +
                              brush->base[SETTING(DABS_PER_BASIC_RADIUS)];
        scu_brush_fix(brush, SETTING(SMUDGE_LENGTH), expf(-1 / MAX(dabs_a_radius, 1)));
    }
    remove_effects(brush, SETTING(PAINT_MODE));
    scu_brush_fix(brush, SETTING(SMUDGE), 1);
    if (brush->settings.mixing == SCU_MIXING_USUAL)
        brush->settings.mixing = SCU_MIXING_PAINT;
}

/* A brush that always lays some colour as it blends goes on blending. */
static void make_paint(ScuBrush *brush)
{
    const float nearly_all = 0.9F;
    const MyPaintBrushSetting competing[] = {SETTING(SMUDGE), SETTING(POSTERIZE)};
    for (size_t i = 0; i < G_N_ELEMENTS(competing); i++) {
        if (scu_brush_range(brush, competing[i]).most >= nearly_all)
            scu_brush_fix(brush, competing[i], 0);
    }
    scu_brush_fix(brush, SETTING(ERASER), 0);
}

/* Of libmypaint, bristles need only the path, the radius and the flow. */
static void fit_bristles(ScuBrush *brush, ScuTool tool)
{
    const ScuBristleSettings usual = SCU_DEFAULT_BRISTLE_SETTINGS;
    ScuBrushSettings *settings = &brush->settings;
    ScuBristleSettings *bristles = &settings->bristles;
    remove_effects(brush, MYPAINT_BRUSH_SETTINGS_COUNT);
    brush->base[SETTING(ERASER)] = tool == SCU_TOOL_ERASE;
    if (tool == SCU_TOOL_PAINT && bristles->load == 0) {
        bristles->load = usual.load;
        bristles->pickup /= 2;
    } else if ((tool == SCU_TOOL_SMUDGE || tool == SCU_TOOL_ERASE) && bristles->load > 0) {
        bristles->load = 0;
        bristles->pickup = 0.85;
    }

    /* Two dabs to a step of the row, whose length grows as the root of the radius. */
    scu_brush_fix(brush, SETTING(DABS_PER_BASIC_RADIUS),
                  (float)MIN(5 * sqrt(scu_brush_radius(brush)), 2 * scu_brush_radius(brush)));
    const MyPaintBrushSetting unused[] = {SETTING(DABS_PER_ACTUAL_RADIUS), SETTING(DABS_PER_SECOND),
                                          SETTING(OPAQUE_LINEARIZE), SETTING(ANTI_ALIASING),
                                          SETTING(OFFSET_BY_RANDOM)};
    for (size_t i = 0; i < G_N_ELEMENTS(unused); i++)
        scu_brush_fix(brush, unused[i], 0);
    scu_brush_fix(brush, SETTING(HARDNESS), 1);
    settings->opacity_pressure = settings->wet_edge = 0;
    settings->grain_anchor = SCU_GRAIN_CANVAS;
    g_clear_pointer(&brush->dual, scu_brush_unref);
}

static void fit_to_tool(ScuBrush *brush, ScuTool tool)
{
    brush->settings.bristles.enabled &= tool != SCU_TOOL_CLONE;
    if (brush->settings.bristles.enabled) {
        fit_bristles(brush, tool);
    } else if (tool == SCU_TOOL_SMUDGE) {
        make_smudge(brush);
    } else if (tool == SCU_TOOL_PAINT) {
        make_paint(brush);
    } else if (tool != SCU_TOOL_BRUSH) {
        remove_effects(brush, MYPAINT_BRUSH_SETTINGS_COUNT);
        brush->base[SETTING(ERASER)] = tool == SCU_TOOL_ERASE;
    }
}

/* Many brushes carry curves that add nothing, and libmypaint would work them out for every dab. To
 * it, though, any curve at all switches smudging or pigment on. */
static void drop_idle_curves(ScuBrush *brush)
{
    for (guint i = brush->curves->len; i-- > 0;) {
        const ScuCurve *curve = &g_array_index(brush->curves, ScuCurve, i);
        bool idle = curve->setting != SETTING(PAINT_MODE) &&
                    (curve->setting != SETTING(SMUDGE) ||
                     !scu_brush_uses(brush, SETTING(SMUDGE_TRANSPARENCY)));
        for (int point = 0; point < curve->count; point++)
            idle &= curve->points[point].y == 0;
        if (idle)
            g_array_remove_index(brush->curves, i);
    }
}

/* Curves carry on past their ends. This levels a setting's off there, and bounds their points. */
static void confine(ScuBrush *brush, MyPaintBrushSetting setting, float least, float most)
{
    for (guint i = 0; i < brush->curves->len; i++) {
        ScuCurve *curve = &g_array_index(brush->curves, ScuCurve, i);
        if (curve->setting != setting)
            continue;
        int count = MIN(curve->count, SCU_MAX_CURVE_POINTS - 2);
        memmove(curve->points + 1, curve->points, count * sizeof *curve->points);
        curve->points[count + 1] = curve->points[count];
        curve->count = count + 2;
        for (int point = 0; point < curve->count; point++)
            curve->points[point].y = CLAMP(curve->points[point].y, least, most);
    }
}

/* Outside their ranges, these two make libmypaint read stale or unwritten memory. */
static void confine_settings(ScuBrush *brush)
{
    float *bucket = &brush->base[SETTING(SMUDGE_BUCKET)],
          *pigment = &brush->base[SETTING(PAINT_MODE)];
    float last_bucket = mypaint_brush_setting_info(SETTING(SMUDGE_BUCKET))->max;
    *bucket = CLAMP(*bucket, 0, last_bucket);
    confine(brush, SETTING(SMUDGE_BUCKET), -last_bucket, last_bucket);
    *pigment = CLAMP(*pigment, 0, 1);
    int curves = scu_brush_curve_count(brush, SETTING(PAINT_MODE));
    confine(brush, SETTING(PAINT_MODE), -*pigment / (float)MAX(curves, 1), 1);
}

static ScuBrush *adapt_brush(const ScuBrush *original, ScuTool tool, double growth)
{
    ScuBrush *brush = scu_brush_copy(original);
    scu_brush_grow(brush, growth);
    if (brush->settings.paper) {
        g_clear_pointer(&brush->grain, scu_brush_image_unref);
        if (brush->settings.grain_anchor == SCU_GRAIN_STAMP)
            brush->settings.grain_anchor = SCU_GRAIN_CANVAS;
    }
    if (brush->settings.grain_mode == SCU_TEXTURE_SCREEN)
        brush->settings.grain_anchor = SCU_GRAIN_STROKE;
    drop_idle_curves(brush);
    fit_to_tool(brush, tool);
    if (brush->settings.mixing == SCU_MIXING_PAINT)
        scu_brush_fix(brush, SETTING(PAINT_MODE), 0);
    confine_settings(brush);
    if (brush->tips->len > 0 || brush->settings.pixel) {
        /* Both shape only the round tip's edge, but would change the radius or drop the dab. */
        scu_brush_fix(brush, SETTING(HARDNESS), 1);
        scu_brush_fix(brush, SETTING(ANTI_ALIASING), 0);
    }
    if (brush->settings.pixel)
        scu_brush_fix(brush, SETTING(OPAQUE_LINEARIZE), 0);
    /* MyPaint's own brushes, which have no tips, were tuned to the leap. */
    if (brush->tips->len > 0)
        scu_brush_ease_flow(brush);
    return brush;
}

static void set_color(ScuStrokeSetup *setup, ScuColor color)
{
    const double channels[] = {color.r, color.g, color.b};
    for (int channel = SCU_R; channel <= SCU_B; channel++)
        setup->finish.color[channel] = (float)channels[channel];
    ScuHsv hsv = scu_hsv_from_rgb(color.r, color.g, color.b);
    scu_brush_fix(setup->brush, SETTING(COLOR_H), (float)hsv.hue);
    scu_brush_fix(setup->brush, SETTING(COLOR_S), (float)hsv.saturation);
    scu_brush_fix(setup->brush, SETTING(COLOR_V), (float)hsv.value);
}

static void plan_textures(ScuFinish *finish, const ScuBrush *brush, const ScuPaper *paper,
                          double growth, uint32_t seed)
{
    const ScuBrushSettings *settings = &brush->settings;
    if (scu_brush_has_grain(brush) && settings->grain_anchor != SCU_GRAIN_STAMP) {
        finish->has_plane[SCU_PLANE_GRAIN] = true;
        finish->canvas_grain = scu_canvas_grain(brush, paper, growth, seed);
        finish->grain =
            (ScuTexturing){settings->grain_anchor == SCU_GRAIN_STROKE,
                           scu_grain_curve(settings, 0, 0), scu_grain_curve(settings, 1, 0)};
    }
    if (brush->dual) {
        const double softness = 0.25;
        double depth_when_thick = settings->dual_mode >= SCU_TEXTURE_HEIGHT ? 0.25 : 1;
        finish->has_plane[SCU_PLANE_MARKS] = true;
        finish->dual =
            (ScuTexturing){true, scu_texture_curve(settings->dual_mode, 1, softness),
                           scu_texture_curve(settings->dual_mode, depth_when_thick, softness)};
    }
}

/* Dabs go straight on the layer where they can. Otherwise they only build up coverage if they all
 * lay the same thing, which is less work than mixing four channels. */
static void plan_finish(ScuFinish *finish, const ScuBrush *brush, ScuTool tool)
{
    bool has_ceiling = brush->settings.opacity_pressure > 0;
    bool shapes_coverage =
        has_ceiling || finish->wet_edge > 0 || finish->grain.acts || finish->dual.acts;
    finish->as_painted = !shapes_coverage && finish->opacity == 1 &&
                         finish->blend == SCU_BLEND_NORMAL && tool != SCU_TOOL_CLONE;
    finish->mixes_as_paint = brush->settings.mixing == SCU_MIXING_PAINT;
    if (finish->as_painted || brush->settings.bristles.enabled)
        return;
    finish->lays = tool == SCU_TOOL_CLONE   ? SCU_LAYS_CLONE
                   : tool == SCU_TOOL_ERASE ? (finish->alpha_lock ? SCU_LAYS_DABS : SCU_LAYS_CLEAR)
                   : lays_one_color(brush)  ? SCU_LAYS_COLOR
                                            : SCU_LAYS_DABS;
    finish->has_plane[SCU_PLANE_COVER] = shapes_coverage || finish->lays != SCU_LAYS_DABS;
    finish->has_plane[SCU_PLANE_WET] = has_ceiling && finish->wet_edge > 0;
}

ScuStrokeSetup scu_stroke_setup_make(const ScuStrokeOptions *options, const ScuPaper *paper,
                                     bool alpha_lock)
{
    const ScuBrush *original = options->brush;
    const ScuBrushSettings *settings = &original->settings;
    ScuTool tool = options->tool == SCU_TOOL_BRUSH ? settings->tool : options->tool;
    double growth = options->radius > 0 ? options->radius / scu_brush_radius(original) : 1;
    bool takes_color = tool == SCU_TOOL_BRUSH || tool == SCU_TOOL_PAINT;
    float opacity =
        (float)(options->opacity * settings->opacity * (takes_color ? options->color.a : 1));
    /* Where it can lay no water, a wet brush lays just its pigment. */
    if (takes_color && scu_brush_is_wet(settings))
        opacity *= (float)MIN(scu_wet_settings_for_tool(settings, tool).concentration, 1);

    /* A smudge that was faded as a whole would leave a ghost of the picture, so it is weakened. */
    ScuStrokeSetup setup = {
        .brush = adapt_brush(original, tool, growth),
        .paper = paper ? scu_paper_ref(paper) : NULL,
        .flow = tool == SCU_TOOL_SMUDGE ? opacity : 1,
        .finish = {.adds_no_paint = alpha_lock || tool == SCU_TOOL_ERASE,
                   .clone_x = options->clone_x,
                   .clone_y = options->clone_y,
                   .wet_edge = (float)settings->wet_edge,
                   .opacity = tool == SCU_TOOL_SMUDGE ? 1 : opacity,
                   .blend =
                       takes_color || tool == SCU_TOOL_CLONE ? settings->blend : SCU_BLEND_NORMAL,
                   .alpha_lock = alpha_lock},
    };
    if (setup.brush->dual) {
        setup.dual = adapt_brush(original->dual, SCU_TOOL_CLONE, growth);
        g_clear_pointer(&setup.dual->grain, scu_brush_image_unref);
        setup.dual->settings.paper = false;
    }
    set_color(&setup, options->color);
    plan_textures(&setup.finish, setup.brush, paper, growth, options->seed);
    plan_finish(&setup.finish, setup.brush, tool);
    setup.loaded = setup.brush->settings.bristles.enabled;
    setup.smudges = setup.loaded || scu_brush_uses(setup.brush, SETTING(SMUDGE));
    setup.locks_dabs = alpha_lock && setup.finish.blend == SCU_BLEND_NORMAL;
    return setup;
}

void scu_stroke_setup_clear(ScuStrokeSetup *setup)
{
    g_clear_pointer(&setup->brush, scu_brush_unref);
    g_clear_pointer(&setup->dual, scu_brush_unref);
    g_clear_pointer(&setup->paper, scu_paper_unref);
}
