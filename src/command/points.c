#include "command/points.h"

#include "base/error.h"

#include <math.h>

enum { MAX_POINTS = 1000000, LONGEST_PATH = 10000000 };

static bool is_list(json_object *value, size_t least, size_t most)
{
    return json_object_is_type(value, json_type_array) &&
           json_object_array_length(value) >= least && json_object_array_length(value) <= most;
}

static bool read_number(json_object *list, size_t index, double min, double max, double *number)
{
    json_object *value = json_object_array_get_idx(list, index);
    *number = json_object_get_double(value);
    return scu_json_is_number(value) && *number >= min && *number <= max;
}

static bool read_point(json_object *item, bool pressure, double point[3])
{
    point[2] = 1;
    return is_list(item, 2, 2 + pressure) &&
           read_number(item, 0, -SCU_MAX_COORDINATE, SCU_MAX_COORDINATE, &point[0]) &&
           read_number(item, 1, -SCU_MAX_COORDINATE, SCU_MAX_COORDINATE, &point[1]) &&
           (json_object_array_length(item) == 2 || read_number(item, 2, 0, 1, &point[2]));
}

GArray *scu_points_from_json(json_object *list, const char *name, size_t least, bool pressure,
                             GError **error)
{
    if (!is_list(list, least, MAX_POINTS)) {
        scu_set_error(error, SCU_ERROR_INVALID, "\"%s\" must have from %zu to %d points", name,
                      least, MAX_POINTS);
        return NULL;
    }
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < json_object_array_length(list); i++) {
        double point[3];
        if (!read_point(json_object_array_get_idx(list, i), pressure, point)) {
            scu_set_error(error, SCU_ERROR_INVALID,
                          "Point %zu of \"%s\" must be [x, y], each within %d of 0%s", i + 1, name,
                          SCU_MAX_COORDINATE,
                          pressure ? ", and perhaps a pressure from 0 to 1" : "");
            return NULL;
        }
        g_array_append_vals(numbers, point, 2 + pressure);
    }
    return g_steal_pointer(&numbers);
}

GArray *scu_path_from_json(json_object *list, const char *name, size_t least, GError **error)
{
    g_autoptr(GArray) numbers = scu_points_from_json(list, name, least, false, error);
    double length = 0;
    for (guint i = 2; numbers && i < numbers->len; i += 2) {
        const double *point = &g_array_index(numbers, double, i);
        length += hypot(point[0] - point[-2], point[1] - point[-1]);
    }
    if (length <= LONGEST_PATH)
        return g_steal_pointer(&numbers);
    scu_set_error(error, SCU_ERROR_LIMIT, "\"%s\" may run for %d pixels", name, LONGEST_PATH);
    return NULL;
}
