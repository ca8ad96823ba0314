#include "interact/brushes/input-curve.h"

#include <math.h>

void scu_input_curve_show(ScuInputCurve *curve, json_object *setting, json_object *input,
                          json_object *points)
{
    const double widest_by_default = 2;
    curve->least = scu_json_get_number(input, "minimum");
    curve->most = scu_json_get_number(input, "maximum");
    curve->reach =
        fmin(scu_json_get_number(setting, "maximum") - scu_json_get_number(setting, "minimum"),
             widest_by_default);
    ScuPoint places[SCU_MOST_CURVE_POINTS];
    int count = MIN(scu_json_length(points), SCU_MOST_CURVE_POINTS);
    for (int i = 0; i < count; i++) {
        double pair[2] = {0};
        scu_json_read_numbers(json_object_array_get_idx(points, i), pair, 2);
        places[i] = (ScuPoint){pair[0], pair[1]};
        curve->least = fmin(curve->least, pair[0]);
        curve->most = fmax(curve->most, pair[0]);
        curve->reach = fmax(curve->reach, fabs(pair[1]));
    }
    for (int i = 0; i < count; i++)
        places[i] = (ScuPoint){(places[i].x - curve->least) / (curve->most - curve->least),
                               (places[i].y / curve->reach + 1) / 2};
    curve->editor.kind = SCU_CURVE_STRAIGHT;
    if (count >= 2)
        scu_curve_editor_set(&curve->editor, places, count);
    else
        scu_curve_editor_set(&curve->editor, (ScuPoint[]){{0, 0.5}, {1, 0.5}}, 2);
}

json_object *scu_input_curve_points(const ScuInputCurve *curve)
{
    ScuPoint points[SCU_MOST_CURVE_POINTS];
    for (int i = 0; i < curve->editor.count; i++)
        points[i] =
            (ScuPoint){curve->least + curve->editor.points[i].x * (curve->most - curve->least),
                       (2 * curve->editor.points[i].y - 1) * curve->reach};
    return scu_json_points(points, curve->editor.count);
}
