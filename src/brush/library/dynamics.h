/* Other programs say "size follows pressure, down to 20%". These make libmypaint's curves of that.
 */
#pragma once

#include "brush/brush.h"

/* An input, with its values at the start and at the end of a change. */
typedef struct {
    MyPaintBrushInput input;
    float from, to;
} ScuDriver;

#define SCU_BY_PRESSURE ((ScuDriver){MYPAINT_BRUSH_INPUT_PRESSURE, 0, 1})
#define SCU_BY_LEAN ((ScuDriver){MYPAINT_BRUSH_INPUT_TILT_DECLINATION, 90, 20})
#define SCU_BY_SPEED ((ScuDriver){MYPAINT_BRUSH_INPUT_SPEED1, 0, 3})

/* A driver that runs its course over that many radii of a stroke. */
ScuDriver scu_brush_by_distance(ScuBrush *brush, double radii);

/* What is added to a setting goes evenly from `start` to `end`, and stays there. */
void scu_brush_vary(ScuBrush *brush, MyPaintBrushSetting setting, ScuDriver driver, double start,
                    double end);
/* The same for factors. */
void scu_brush_vary_size(ScuBrush *brush, ScuDriver driver, double start, double end);
void scu_brush_vary_flow(ScuBrush *brush, ScuDriver driver, double start, double end);
void scu_brush_vary_roundness(ScuBrush *brush, ScuDriver driver, double start, double end);
