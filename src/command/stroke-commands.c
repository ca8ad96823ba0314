#include "command/strokes.h"

#include <scumble/stroke.h>

static bool read_point(json_object *point, ScuPenSample *sample)
{
    double *members[] = {&sample->time,   &sample->x,      &sample->y,     &sample->pressure,
                         &sample->tilt_x, &sample->tilt_y, &sample->barrel};
    size_t count =
        json_object_is_type(point, json_type_array) ? json_object_array_length(point) : 0;
    if (count < 4 || count > G_N_ELEMENTS(members))
        return false;
    for (size_t i = 0; i < count; i++) {
        json_object *number = json_object_array_get_idx(point, i);
        if (!scu_json_is_number(number))
            return false;
        *members[i] = json_object_get_double(number);
    }
    return true;
}

GArray *scu_arg_samples(const ScuCall *call, const char *name, GError **error)
{
    json_object *points = scu_arg(call, name);
    g_autoptr(GArray) samples = g_array_new(false, true, sizeof(ScuPenSample));
    g_array_set_size(samples, json_object_array_length(points));
    for (guint i = 0; i < samples->len; i++) {
        if (!read_point(json_object_array_get_idx(points, i),
                        &g_array_index(samples, ScuPenSample, i))) {
            (void)scu_fail(error, SCU_ERROR_INVALID,
                           "Point %u of \"%s\" must be the finite numbers [seconds, x, y, "
                           "pressure], with tilt x, tilt y and barrel rotation optional",
                           i + 1, name);
            return NULL;
        }
    }
    if (samples->len > 0)
        return g_steal_pointer(&samples);
    (void)scu_fail(error, SCU_ERROR_INVALID, "\"%s\" must hold at least one point", name);
    return NULL;
}

const ScuCommand scu_stroke_commands[] = {
    {0},
};
