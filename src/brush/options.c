#include "brush/options.h"

#include "base/error.h"
#include "brush/pen/pressure.h"

static bool check_range(const char *what, double value, double least, double most, GError **error)
{
    return (value >= least && value <= most) ||
           scu_fail(error, SCU_ERROR_INVALID, "The stroke's %s must be from %.10g to %.10g", what,
                    least, most);
}

bool scu_stroke_options_check(const ScuStrokeOptions *options, GError **error)
{
    const double far = SCU_MAX_COORDINATE;
    const ScuSymmetry *symmetry = &options->symmetry;
    const double *curve = options->pressure_curve;
    bool turns = symmetry->kind >= SCU_SYMMETRY_RADIAL;
    const struct {
        const char *what;
        double value, least, most;
    } ranges[] = {
        {"radius", options->radius, 0, SCU_MAX_RADIUS},
        {"opacity", options->opacity, 0, 1},
        {"colour", options->color.r, 0, 1},
        {"colour", options->color.g, 0, 1},
        {"colour", options->color.b, 0, 1},
        {"colour", options->color.a, 0, 1},
        {"centre of symmetry", symmetry->x, -far, far},
        {"centre of symmetry", symmetry->y, -far, far},
        {"angle of symmetry", symmetry->angle, -far, far},
        {"number of copies", turns ? symmetry->count : 1, 1, SCU_MAX_SYMMETRY_COUNT},
        {"clone offset", options->clone_x, -far, far},
        {"clone offset", options->clone_y, -far, far},
        {"view zoom", options->view_zoom, 1 / far, far},
        {"view rotation", options->view_rotation, -far, far},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        if (!check_range(ranges[i].what, ranges[i].value, ranges[i].least, ranges[i].most, error))
            return false;
    }
    for (int i = 0; i < SCU_PRESSURE_CURVE_POINTS; i++) {
        if (!check_range("pressure curve", curve[i], 0, 1, error))
            return false;
    }
    return options->brush || scu_fail(error, SCU_ERROR_INVALID, "A stroke needs a brush");
}
