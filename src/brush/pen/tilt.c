#include "brush/pen/tilt.h"

#include "brush/pen/plane.h"

static double radians_from_upright(double degrees)
{
    return isnan(degrees) ? 0 : CLAMP(degrees, -90, 90) * SCU_DEGREE;
}

void scu_pen_sample_set_tilt(ScuPenSample *sample, double degrees_x, double degrees_y)
{
    /* The pen points along (tan x, tan y, 1), which is scaled here to stay finite when it is flat.
     */
    double x = radians_from_upright(degrees_x), y = radians_from_upright(degrees_y);
    ScuPoint shadow = {sin(x) * cos(y), cos(x) * sin(y)};
    double degrees = atan2(point_length(shadow), cos(x) * cos(y)) / SCU_DEGREE;
    ScuPoint tilt = point_scale(point_unit(shadow), fmin(degrees / SCU_FULL_TILT_DEGREES, 1));
    sample->tilt_x = tilt.x;
    sample->tilt_y = tilt.y;
}
