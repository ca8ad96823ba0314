#include "brush/library/dynamics.h"

#include <math.h>

#define LEAST_FACTOR 0.04

enum { STEPS = 8 };

ScuDriver scu_brush_by_distance(ScuBrush *brush, double radii)
{
    brush->base[MYPAINT_BRUSH_SETTING_STROKE_DURATION_LOGARITHMIC] = (float)log(fmax(radii, 1));
    brush->base[MYPAINT_BRUSH_SETTING_STROKE_HOLDTIME] = 10;
    return (ScuDriver){MYPAINT_BRUSH_INPUT_STROKE, 0, 1};
}

/* Curves carry on along their last piece, so each end gets a level one. */
static void set_curve(ScuBrush *brush, MyPaintBrushSetting setting, ScuDriver driver, double start,
                      double end, double (*added)(double))
{
    if (start == end)
        return;
    int steps = added ? STEPS : 1;
    ScuCurvePoint points[STEPS + 3];
    int count = 0;
    const MyPaintBrushInputInfo *range = mypaint_brush_input_info(driver.input);
    for (int i = 0; i <= steps; i++) {
        /* Closer together where the value is small, since that is where its curve bends. */
        double even = (driver.from < driver.to ? i : steps - i) / (double)steps;
        double share = start < end ? even * even : 1 - (1 - even) * (1 - even);
        double value = fmin(fmax(start + (end - start) * share, -10), 10);
        ScuCurvePoint point = {(float)(driver.from + (driver.to - driver.from) * share),
                               (float)(added ? added(value) : value)};
        if (i == 0 && point.x > range->hard_min)
            points[count++] = (ScuCurvePoint){point.x - 1, point.y};
        points[count++] = point;
        if (i == steps && point.x < range->soft_max)
            points[count++] = (ScuCurvePoint){range->soft_max, point.y};
    }
    scu_brush_set_curve(brush, setting, driver.input, points, count, NULL);
}

void scu_brush_vary(ScuBrush *brush, MyPaintBrushSetting setting, ScuDriver driver, double start,
                    double end)
{
    set_curve(brush, setting, driver, start, end, NULL);
}

static double added_to_radius(double factor)
{
    return log(fmax(factor, LEAST_FACTOR));
}

void scu_brush_vary_size(ScuBrush *brush, ScuDriver driver, double start, double end)
{
    set_curve(brush, MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC, driver, start, end, added_to_radius);
}

/* Flow is the product of two settings. Pressure has one to itself, so that it multiplies the rest.
 */
void scu_brush_vary_flow(ScuBrush *brush, ScuDriver driver, double start, double end)
{
    MyPaintBrushSetting setting = driver.input == MYPAINT_BRUSH_INPUT_PRESSURE
                                      ? MYPAINT_BRUSH_SETTING_OPAQUE_MULTIPLY
                                      : MYPAINT_BRUSH_SETTING_OPAQUE;
    double base = brush->base[setting];
    scu_brush_vary(brush, setting, driver, base * (start - 1), base * (end - 1));
}

static double added_to_ratio(double roundness)
{
    return 1 / CLAMP(roundness, 0.1, 1) - 1;
}

void scu_brush_vary_roundness(ScuBrush *brush, ScuDriver driver, double start, double end)
{
    brush->base[MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_ANGLE] = 0;
    set_curve(brush, MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_RATIO, driver, start, end,
              added_to_ratio);
}
