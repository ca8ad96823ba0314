#include "brush/library/edit.h"

#include "base/error.h"
#include "base/spelling.h"
#include "brush/library/shorthands.h"
#include "formats/format.h"

#include <math.h>

#define RADIUS MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC

enum { MAX_CURVE_VALUE = 1000 };

static const ScuField nested_fields[] = {
    {"curves", SCU_FIELD_OBJECT, "What inputs add to settings."},
    {"dual", SCU_FIELD_OBJECT, "The settings of a second brush, through whose marks paint shows."},
    {0},
};

/* The shortest decimal that gives the float back: 0.8, not 0.800000011920929. */
static double tidy(float value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double brief = g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.6g", value), NULL);
    return (float)brief == value ? brief : value;
}

const ScuField *scu_mapping_fields(void)
{
    static ScuField fields[MYPAINT_BRUSH_SETTINGS_COUNT + 1];
    static gsize made;
    if (g_once_init_enter(&made)) {
        ScuField *next = fields;
        *next++ = (ScuField){"radius",   SCU_FIELD_NUMBER,      "The base radius, in pixels.",
                             .min = 0.1, .max = SCU_MAX_RADIUS, .offset = RADIUS};
        for (MyPaintBrushSetting id = 0; id < MYPAINT_BRUSH_SETTINGS_COUNT; id++) {
            const MyPaintBrushSettingInfo *info = mypaint_brush_setting_info(id);
            if (id != RADIUS &&
                (id < MYPAINT_BRUSH_SETTING_COLOR_H || id > MYPAINT_BRUSH_SETTING_RESTORE_COLOR)) {
                *next++ = (ScuField){info->cname,
                                     SCU_FIELD_NUMBER,
                                     info->tooltip,
                                     .min = tidy(info->min),
                                     .max = tidy(info->max),
                                     .offset = id};
            }
        }
        g_once_init_leave(&made, 1);
    }
    return fields;
}

MyPaintBrushSetting scu_setting_named(const char *name)
{
    return MIN((unsigned)mypaint_brush_setting_from_cname(name), MYPAINT_BRUSH_SETTINGS_COUNT);
}

MyPaintBrushInput scu_input_named(const char *name)
{
    return MIN((unsigned)mypaint_brush_input_from_cname(name), MYPAINT_BRUSH_INPUTS_COUNT);
}

static double base_value(const ScuBrush *brush, const ScuField *field)
{
    float base = brush->base[field->offset];
    if (field->offset != RADIUS)
        return tidy(base);
    double radius = exp((double)base);
    double rounded = rint(radius * 100) / 100;
    return fmin(fmax((float)log(rounded) == base ? rounded : radius, field->min), field->max);
}

static void set_base_value(ScuBrush *brush, const ScuField *field, double value)
{
    brush->base[field->offset] = (float)(field->offset == RADIUS ? log(value) : value);
}

const char *scu_brush_description(const ScuBrush *brush)
{
    return brush->description ? brush->description : "";
}

ScuBrush *scu_brush_new_plain(const char *name)
{
    ScuBrush *brush = scu_brush_new(name);
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE_MULTIPLY] = 1;
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE_LINEARIZE] = 0;
    return brush;
}

ScuBrush *scu_brush_new_round(void)
{
    ScuBrush *brush = scu_brush_new_plain(NULL);
    scu_brush_set_radius(brush, 12);
    scu_brush_set_spacing(brush, 0.1);
    brush->base[MYPAINT_BRUSH_SETTING_HARDNESS] = 0.9F;
    brush->settings.follows_dpi = true;
    scu_brush_set_curve(brush, RADIUS, MYPAINT_BRUSH_INPUT_PRESSURE,
                        (ScuCurvePoint[]){{0, -1.2F}, {1, 0}}, 2, NULL);
    return brush;
}

bool scu_brush_read_curve(ScuBrush *brush, MyPaintBrushSetting setting, MyPaintBrushInput input,
                          json_object *points, GError **error)
{
    static const ScuField point_field = {"point", SCU_FIELD_TUPLE, .count = 2,
                                         .min = -MAX_CURVE_VALUE, .max = MAX_CURVE_VALUE};
    bool is_list = json_object_is_type(points, json_type_array);
    size_t count = is_list ? json_object_array_length(points) : 0;
    bool is_sound = (is_list || !points) && count <= SCU_MAX_CURVE_POINTS;
    for (size_t i = 0; i < count && is_sound; i++)
        is_sound = scu_field_check(&point_field, json_object_array_get_idx(points, i), NULL);
    if (!is_sound) {
        return scu_fail(error, SCU_ERROR_INVALID,
                        "The curve of \"%s\" by \"%s\" must be a list of up to %d points [x, y], "
                        "with numbers from -%d to %d",
                        mypaint_brush_setting_info(setting)->cname,
                        mypaint_brush_input_info(input)->cname, SCU_MAX_CURVE_POINTS,
                        MAX_CURVE_VALUE, MAX_CURVE_VALUE);
    }
    ScuCurvePoint curve[SCU_MAX_CURVE_POINTS];
    for (size_t i = 0; i < count; i++) {
        json_object *point = json_object_array_get_idx(points, i);
        curve[i] =
            (ScuCurvePoint){(float)json_object_get_double(json_object_array_get_idx(point, 0)),
                            (float)json_object_get_double(json_object_array_get_idx(point, 1))};
    }
    return scu_brush_set_curve(brush, setting, input, curve, (int)count, error);
}

static bool apply_curves_of(ScuBrush *brush, const char *name, json_object *curves, GError **error)
{
    const ScuField *field = scu_field_find(scu_mapping_fields(), name);
    if (!field || mypaint_brush_setting_info(field->offset)->constant)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" is not a setting that takes curves",
                        name);
    if (!json_object_is_type(curves, json_type_object)) {
        return scu_fail(error, SCU_ERROR_INVALID,
                        "The curves of \"%s\" must be an object, with a curve for each input",
                        name);
    }
    json_object_object_foreach(curves, input, points) {
        if (scu_input_named(input) == MYPAINT_BRUSH_INPUTS_COUNT) {
            const char *inputs[MYPAINT_BRUSH_INPUTS_COUNT + 1] = {0};
            for (MyPaintBrushInput id = 0; id < MYPAINT_BRUSH_INPUTS_COUNT; id++)
                inputs[id] = mypaint_brush_input_info(id)->cname;
            return scu_fail_unknown(error, "input", input, inputs);
        }
        if (!scu_brush_read_curve(brush, field->offset, scu_input_named(input), points, error))
            return false;
    }
    return true;
}

static bool apply_curves(ScuBrush *brush, json_object *curves, GError **error)
{
    json_object_object_foreach(curves, name, of_setting) {
        if (!apply_curves_of(brush, name, of_setting, error))
            return false;
    }
    return true;
}

static bool apply_own(ScuBrush *brush, json_object *changes, GError **error)
{
    const ScuField *const tables[] = {scu_mapping_fields(), scu_brush_fields, scu_shorthand_fields,
                                      nested_fields, NULL};
    if (!scu_fields_check(tables, changes, "brush setting", error))
        return false;
    scu_fields_read(scu_brush_fields, changes, &brush->settings);
    ScuShorthands before = scu_brush_shorthands(brush);
    for (const ScuField *field = scu_mapping_fields(); field->name; field++) {
        json_object *value = json_object_object_get(changes, field->name);
        if (value)
            set_base_value(brush, field, json_object_get_double(value));
    }
    json_object *curves = json_object_object_get(changes, "curves");
    if (curves && !apply_curves(brush, curves, error))
        return false;
    scu_brush_apply_shorthands(brush, changes, before);
    return true;
}

bool scu_brush_apply(ScuBrush *brush, json_object *changes, GError **error)
{
    if (!apply_own(brush, changes, error))
        return false;
    json_object *dual_changes = json_object_object_get(changes, "dual");
    if (!dual_changes)
        return true;
    if (json_object_object_get(dual_changes, "dual"))
        return scu_fail(error, SCU_ERROR_INVALID, "A dual brush cannot have a dual of its own");
    g_autoptr(ScuBrush) shared = brush->dual;
    brush->dual = shared ? scu_brush_copy(shared) : scu_brush_new_plain(NULL);
    return apply_own(brush->dual, dual_changes, error);
}

ScuBrush *scu_brush_with_settings(const ScuBrush *brush, json_object *changes, GError **error)
{
    g_autoptr(ScuBrush) changed = scu_brush_copy(brush);
    return scu_brush_apply(changed, changes, error) ? g_steal_pointer(&changed) : NULL;
}

/* NULL if it has none. */
static json_object *curves_of(const ScuBrush *brush, MyPaintBrushSetting setting)
{
    json_object *curves = NULL;
    for (MyPaintBrushInput input = 0; input < MYPAINT_BRUSH_INPUTS_COUNT; input++) {
        const ScuCurve *curve = scu_brush_curve(brush, setting, input);
        if (!curve || mypaint_brush_setting_info(setting)->constant)
            continue;
        json_object *points = json_object_new_array();
        for (int i = 0; i < curve->count; i++) {
            double point[] = {tidy(curve->points[i].x), tidy(curve->points[i].y)};
            json_object_array_add(points, scu_json_numbers(point, 2));
        }
        curves = curves ? curves : json_object_new_object();
        json_object_object_add(curves, mypaint_brush_input_info(input)->cname, points);
    }
    return curves;
}

static void add_shorthands(json_object *settings, const ScuBrush *brush)
{
    ScuShorthands shorthands = scu_brush_shorthands(brush);
    g_autoptr(json_object) values = scu_fields_write(scu_shorthand_fields, &shorthands, NULL);
    json_object_object_foreach(values, name, value)
        json_object_object_add(settings, name, json_object_get(value));
}

/* Given a plain brush, only the settings that differ from its. */
static json_object *write_settings(const ScuBrush *brush, const ScuBrush *plain)
{
    json_object *settings =
        scu_fields_write(scu_brush_fields, &brush->settings, plain ? &plain->settings : NULL);
    if (!plain)
        add_shorthands(settings, brush);
    json_object *curves = json_object_new_object();
    for (const ScuField *field = scu_mapping_fields(); field->name; field++) {
        if (!plain || brush->base[field->offset] != plain->base[field->offset])
            json_object_object_add(settings, field->name,
                                   scu_json_number(base_value(brush, field)));
        json_object *of_setting = curves_of(brush, field->offset);
        if (of_setting)
            json_object_object_add(curves, field->name, of_setting);
    }
    json_object_object_add(settings, "curves", curves);
    if (brush->dual)
        json_object_object_add(settings, "dual", write_settings(brush->dual, plain));
    return settings;
}

json_object *scu_brush_settings(const ScuBrush *brush)
{
    return write_settings(brush, NULL);
}

json_object *scu_brush_changes(const ScuBrush *brush)
{
    g_autoptr(ScuBrush) plain = scu_brush_new_plain(NULL);
    return write_settings(brush, plain);
}

static double clamped(const ScuField *field, double value, GPtrArray *notes)
{
    double nearest = fmin(fmax(value, field->min), field->max);
    if (!(fabs(nearest - value) < 1e-4)) {
        g_autoptr(json_object) number = scu_json_number(nearest);
        scu_note(notes, "The setting \"%s\" was out of range, and became %s.", field->name,
                 scu_json_text(number));
    }
    return nearest;
}

void scu_brush_clamp(ScuBrush *brush, GPtrArray *notes)
{
    for (const ScuField *field = scu_mapping_fields(); field->name; field++) {
        double base = brush->base[field->offset];
        double value = field->offset == RADIUS ? exp(base) : base;
        set_base_value(brush, field, clamped(field, value, notes));
    }
    for (const ScuField *field = scu_brush_fields; field->name; field++) {
        void *member = (char *)&brush->settings + field->offset;
        if (field->type == SCU_FIELD_INT)
            *(int *)member = (int)clamped(field, *(int *)member, notes);
        int numbers =
            field->type == SCU_FIELD_TUPLE ? field->count : field->type == SCU_FIELD_NUMBER;
        for (int i = 0; i < numbers; i++)
            ((double *)member)[i] = clamped(field, ((double *)member)[i], notes);
    }
    if (brush->dual)
        scu_brush_clamp(brush->dual, notes);
}
