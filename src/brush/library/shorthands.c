#include "brush/library/shorthands.h"

#include "brush/library/dynamics.h"

#include <math.h>

#define SETTING(name) MYPAINT_BRUSH_SETTING_##name
#define AT(member) .offset = offsetof(ScuShorthands, member)

const ScuField scu_shorthand_fields[] = {
    {"spacing", SCU_FIELD_NUMBER, "The distance from one stamp to the next, in diameters.",
     .min = 0.01, .max = 10, AT(spacing)},
    {"size_pressure", SCU_FIELD_NUMBER, "How much of the size is gone at the lightest touch.",
     .max = 1, AT(size_pressure)},
    {"flow_pressure", SCU_FIELD_NUMBER, "How much of the flow is gone at the lightest touch.",
     .max = 1, AT(flow_pressure)},
    {0},
};

/* What pressure adds to a setting. Curves carry on along their end pieces. */
static double added_at(const ScuBrush *brush, MyPaintBrushSetting setting, float pressure)
{
    const ScuCurve *curve = scu_brush_curve(brush, setting, MYPAINT_BRUSH_INPUT_PRESSURE);
    if (!curve)
        return 0;
    const ScuCurvePoint *from = curve->points;
    while (from + 2 < curve->points + curve->count && from[1].x < pressure)
        from++;
    float run = from[1].x - from->x;
    return from->y + (run > 0 ? (from[1].y - from->y) * (pressure - from->x) / run : 0);
}

static double flow_at(const ScuBrush *brush, float pressure)
{
    return brush->base[SETTING(OPAQUE_MULTIPLY)] +
           added_at(brush, SETTING(OPAQUE_MULTIPLY), pressure);
}

/* Within its range, and without the noise of floats. */
static double tidied(double value, const ScuField *field)
{
    return rint(fmin(fmax(value, field->min), field->max) * 1e4) / 1e4;
}

ScuShorthands scu_brush_shorthands(const ScuBrush *brush)
{
    double shrinking = added_at(brush, SETTING(RADIUS_LOGARITHMIC), 0) -
                       added_at(brush, SETTING(RADIUS_LOGARITHMIC), 1);
    double full = flow_at(brush, 1);
    return (ScuShorthands){
        tidied(scu_brush_spacing(brush), &scu_shorthand_fields[0]),
        tidied(1 - exp(shrinking), &scu_shorthand_fields[1]),
        tidied(full > 0 ? 1 - flow_at(brush, 0) / full : 0, &scu_shorthand_fields[2])};
}

/* The two counts keep their proportion. */
static void set_spacing(ScuBrush *brush, double spacing)
{
    float *by_actual = &brush->base[SETTING(DABS_PER_ACTUAL_RADIUS)];
    float *by_basic = &brush->base[SETTING(DABS_PER_BASIC_RADIUS)];
    float dabs = (float)(0.5 / spacing);
    *by_basic = *by_basic > 0 ? dabs * *by_basic / (MAX(*by_actual, 0) + *by_basic) : 0;
    *by_actual = MAX(dabs - *by_basic, 0);
}

static void ignore_pressure(ScuBrush *brush, MyPaintBrushSetting setting)
{
    scu_brush_set_curve(brush, setting, MYPAINT_BRUSH_INPUT_PRESSURE, NULL, 0, NULL);
}

void scu_brush_apply_shorthands(ScuBrush *brush, json_object *changes, ScuShorthands before)
{
    ScuShorthands now = scu_brush_shorthands(brush), wanted = now;
    scu_fields_read(scu_shorthand_fields, changes, &wanted);
#define COUNTS(member) (now.member == before.member && wanted.member != now.member)
    if (COUNTS(spacing))
        set_spacing(brush, wanted.spacing);
    if (COUNTS(size_pressure)) {
        ignore_pressure(brush, SETTING(RADIUS_LOGARITHMIC));
        scu_brush_vary_size(brush, SCU_BY_PRESSURE, 1 - wanted.size_pressure, 1);
    }
    if (COUNTS(flow_pressure)) {
        brush->base[SETTING(OPAQUE_MULTIPLY)] = (float)CLAMP(flow_at(brush, 1), 0, 2);
        ignore_pressure(brush, SETTING(OPAQUE_MULTIPLY));
        scu_brush_vary_flow(brush, SCU_BY_PRESSURE, 1 - wanted.flow_pressure, 1);
    }
}
