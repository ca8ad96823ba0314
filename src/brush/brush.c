#include "brush/brush.h"

#include "base/error.h"
#include "paper/paper.h"

#include <math.h>

static ScuBrush *brush_alloc(void)
{
    ScuBrush *brush = g_new0(ScuBrush, 1);
    g_atomic_ref_count_init(&brush->references);
    brush->curves = g_array_new(false, false, sizeof(ScuCurve));
    brush->tips = g_ptr_array_new_with_free_func((GDestroyNotify)scu_brush_image_unref);
    return brush;
}

ScuBrush *scu_brush_new(const char *name)
{
    ScuBrush *brush = brush_alloc();
    brush->name = g_strdup(name);
    for (MyPaintBrushSetting setting = 0; setting < MYPAINT_BRUSH_SETTINGS_COUNT; setting++)
        brush->base[setting] = mypaint_brush_setting_info(setting)->def;
    /* libmypaint's default would turn every brush from before pigment into a pigment brush. */
    brush->base[MYPAINT_BRUSH_SETTING_PAINT_MODE] = 0;
    brush->settings = scu_default_brush_settings;
    return brush;
}

ScuBrush *scu_brush_copy(const ScuBrush *brush)
{
    ScuBrush *copy = brush_alloc();
    copy->name = g_strdup(brush->name);
    copy->description = g_strdup(brush->description);
    memcpy(copy->base, brush->base, sizeof copy->base);
    g_array_append_vals(copy->curves, brush->curves->data, brush->curves->len);
    copy->settings = brush->settings;
    for (guint i = 0; i < brush->tips->len; i++)
        g_ptr_array_add(copy->tips, scu_brush_image_ref(brush->tips->pdata[i]));
    copy->grain = brush->grain ? scu_brush_image_ref(brush->grain) : NULL;
    copy->dual = brush->dual ? scu_brush_ref(brush->dual) : NULL;
    return copy;
}

ScuBrush *scu_brush_ref(const ScuBrush *brush)
{
    ScuBrush *shared = (ScuBrush *)brush;
    g_atomic_ref_count_inc(&shared->references);
    return shared;
}

void scu_brush_unref(ScuBrush *brush)
{
    if (!brush || !g_atomic_ref_count_dec(&brush->references))
        return;
    g_free(brush->name);
    g_free(brush->description);
    g_array_unref(brush->curves);
    g_ptr_array_unref(brush->tips);
    scu_brush_image_unref(brush->grain);
    scu_brush_unref(brush->dual);
    g_free(brush);
}

const char *scu_brush_name(const ScuBrush *brush)
{
    return brush->name ? brush->name : "";
}

ScuTool scu_brush_tool(const ScuBrush *brush)
{
    return brush->settings.tool;
}

double scu_brush_radius(const ScuBrush *brush)
{
    double radius = exp((double)brush->base[MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC]);
    return CLAMP(radius, SCU_MIN_RADIUS, SCU_MAX_RADIUS);
}

void scu_brush_set_radius(ScuBrush *brush, double radius)
{
    brush->base[MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC] =
        (float)log(CLAMP(radius, SCU_MIN_RADIUS, SCU_MAX_RADIUS));
}

void scu_brush_grow(ScuBrush *brush, double growth)
{
    if (growth != 1)
        scu_brush_set_radius(brush, growth * scu_brush_radius(brush));
    /* libmypaint fades a dab away as it gets narrower than its antialiasing. */
    float *antialiasing = &brush->base[MYPAINT_BRUSH_SETTING_ANTI_ALIASING];
    if (growth < 1)
        *antialiasing = MIN(*antialiasing, (float)scu_brush_radius(brush));
}

static double growth_at(const ScuBrush *brush, double dpi)
{
    return brush->settings.follows_dpi ? scu_dpi_scale(dpi) : 1;
}

double scu_brush_radius_at(const ScuBrush *brush, double dpi)
{
    return CLAMP(growth_at(brush, dpi) * scu_brush_radius(brush), SCU_MIN_RADIUS, SCU_MAX_RADIUS);
}

ScuBrush *scu_brush_at_dpi(const ScuBrush *brush, double dpi)
{
    if (!brush->settings.follows_dpi)
        return scu_brush_ref(brush);
    ScuBrush *scaled = scu_brush_copy(brush);
    double growth = scu_brush_radius_at(brush, dpi) / scu_brush_radius(brush);
    scu_brush_grow(scaled, growth);
    scaled->settings.grain_scale *= growth_at(brush, dpi);
    scaled->settings.follows_dpi = false;
    if (brush->dual) {
        scu_brush_unref(scaled->dual);
        scaled->dual = scu_brush_copy(brush->dual);
        scu_brush_grow(scaled->dual, growth);
    }
    return scaled;
}

double scu_brush_spacing(const ScuBrush *brush)
{
    return 0.5 / fmax(brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS] +
                          brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_BASIC_RADIUS],
                      1e-6);
}

void scu_brush_set_spacing(ScuBrush *brush, double spacing)
{
    float most = mypaint_brush_setting_info(MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS)->max;
    brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS] =
        (float)(0.5 / fmax(spacing, 0.5 / most));
    brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_BASIC_RADIUS] = 0;
}

const ScuCurve *scu_brush_curve(const ScuBrush *brush, MyPaintBrushSetting setting,
                                MyPaintBrushInput input)
{
    for (guint i = 0; i < brush->curves->len; i++) {
        const ScuCurve *curve = &g_array_index(brush->curves, ScuCurve, i);
        if (curve->setting == setting && curve->input == input)
            return curve;
    }
    return NULL;
}

int scu_brush_curve_count(const ScuBrush *brush, MyPaintBrushSetting setting)
{
    int count = 0;
    for (guint i = 0; i < brush->curves->len; i++)
        count += g_array_index(brush->curves, ScuCurve, i).setting == setting;
    return count;
}

bool scu_brush_uses(const ScuBrush *brush, MyPaintBrushSetting setting)
{
    return brush->base[setting] != 0 || scu_brush_curve_count(brush, setting) > 0;
}

ScuRange scu_brush_range(const ScuBrush *brush, MyPaintBrushSetting setting)
{
    ScuRange range = {brush->base[setting], brush->base[setting]};
    for (guint i = 0; i < brush->curves->len; i++) {
        const ScuCurve *curve = &g_array_index(brush->curves, ScuCurve, i);
        if (curve->setting != setting)
            continue;
        ScuRange own = {INFINITY, -INFINITY};
        for (const ScuCurvePoint *point = curve->points; point < curve->points + curve->count;
             point++)
            own = (ScuRange){MIN(own.least, point->y), MAX(own.most, point->y)};
        range = (ScuRange){range.least + own.least, range.most + own.most};
    }
    return range;
}

void scu_brush_fix(ScuBrush *brush, MyPaintBrushSetting setting, float value)
{
    brush->base[setting] = value;
    for (guint i = brush->curves->len; i-- > 0;) {
        if (g_array_index(brush->curves, ScuCurve, i).setting == setting)
            g_array_remove_index(brush->curves, i);
    }
}

void scu_brush_ease_flow(ScuBrush *brush)
{
    const float most_flow = 0.98F;
    ScuRange flow = scu_brush_range(brush, MYPAINT_BRUSH_SETTING_OPAQUE);
    ScuRange factor = scu_brush_range(brush, MYPAINT_BRUSH_SETTING_OPAQUE_MULTIPLY);
    float most = flow.most * factor.most;
    if (!scu_brush_uses(brush, MYPAINT_BRUSH_SETTING_OPAQUE_LINEARIZE) || most <= most_flow ||
        (flow.least == flow.most && factor.least == factor.most))
        return;
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE] *= most_flow / most;
    for (guint i = 0; i < brush->curves->len; i++) {
        ScuCurve *curve = &g_array_index(brush->curves, ScuCurve, i);
        for (int point = 0; curve->setting == MYPAINT_BRUSH_SETTING_OPAQUE && point < curve->count;
             point++)
            curve->points[point].y *= most_flow / most;
    }
}

/* What is wrong with the points, to follow "The curve of ...", or NULL. */
static const char *curve_fault(const ScuCurvePoint *points, int count)
{
    if (count < 0 || count == 1 || count > SCU_MAX_CURVE_POINTS)
        return "must have from 2 to 64 points";
    for (int i = 0; i < count; i++) {
        if (!isfinite(points[i].x) || !isfinite(points[i].y))
            return "has a number that is too large";
        if (i > 0 && points[i].x < points[i - 1].x)
            return "must run from left to right";
    }
    return NULL;
}

bool scu_brush_set_curve(ScuBrush *brush, MyPaintBrushSetting setting, MyPaintBrushInput input,
                         const ScuCurvePoint *points, int count, GError **error)
{
    const char *fault = curve_fault(points, count);
    if (fault) {
        return scu_fail(error, SCU_ERROR_INVALID, "The curve of \"%s\" by \"%s\" %s",
                        mypaint_brush_setting_info(setting)->cname,
                        mypaint_brush_input_info(input)->cname, fault);
    }
    ScuCurve curve = {setting, input, count};
    for (int i = 0; i < count; i++)
        curve.points[i] = points[i];

    const ScuCurve *old = scu_brush_curve(brush, setting, input);
    if (old)
        g_array_remove_index(brush->curves, old - (ScuCurve *)brush->curves->data);
    if (count > 0)
        g_array_append_val(brush->curves, curve);
    return true;
}

void scu_brush_load(const ScuBrush *brush, MyPaintBrush *engine)
{
    for (MyPaintBrushSetting setting = 0; setting < MYPAINT_BRUSH_SETTINGS_COUNT; setting++)
        mypaint_brush_set_base_value(engine, setting, brush->base[setting]);
    for (guint i = 0; i < brush->curves->len; i++) {
        const ScuCurve *curve = &g_array_index(brush->curves, ScuCurve, i);
        mypaint_brush_set_mapping_n(engine, curve->setting, curve->input, curve->count);
        for (int point = 0; point < curve->count; point++) {
            mypaint_brush_set_mapping_point(engine, curve->setting, curve->input, point,
                                            curve->points[point].x, curve->points[point].y);
        }
    }
}
