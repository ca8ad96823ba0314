#include "interact/tools/cage.h"

#include "brush/pen/plane.h"

#include <scumble/projection.h>

const ScuPoint scu_cage_handle_places[SCU_CAGE_HANDLES] = {{0, 0},   {1, 0},   {1, 1},   {0, 1},
                                                           {0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}};

/* From places to points. */
static bool matrix_of(const ScuCage *cage, ScuMatrix *matrix)
{
    double corners[8];
    memcpy(corners, cage->corners, sizeof corners);
    return scu_matrix_from_corners((double[]){0, 0, 1, 1}, corners, matrix->m);
}

ScuPoint scu_cage_point(const ScuCage *cage, ScuPoint place)
{
    ScuMatrix matrix;
    return matrix_of(cage, &matrix) ? scu_matrix_project(&matrix, place) : cage->corners[0];
}

ScuPoint scu_cage_place(const ScuCage *cage, ScuPoint point)
{
    ScuMatrix matrix, inverse;
    return matrix_of(cage, &matrix) && scu_matrix_invert(matrix, &inverse)
               ? scu_matrix_project(&inverse, point)
               : (ScuPoint){0};
}

void scu_cage_handles(const ScuCage *cage, ScuPoint handles[SCU_CAGE_HANDLES])
{
    for (int i = 0; i < SCU_CAGE_HANDLES; i++)
        handles[i] = scu_cage_point(cage, scu_cage_handle_places[i]);
}

ScuCage scu_cage_round(const double rect[4])
{
    ScuCage cage = {0};
    for (int i = 0; i < 4; i++)
        cage.corners[i] = (ScuPoint){rect[0] + scu_cage_handle_places[i].x * rect[2],
                                     rect[1] + scu_cage_handle_places[i].y * rect[3]};
    for (int i = 0; i < SCU_MESH_POINTS; i++) {
        int column = i % SCU_MESH_SIDE, row = i / SCU_MESH_SIDE;
        cage.mesh[i] = (ScuPoint){rect[0] + rect[2] * column / (SCU_MESH_SIDE - 1),
                                  rect[1] + rect[3] * row / (SCU_MESH_SIDE - 1)};
    }
    return cage;
}

void scu_cage_extent(const ScuCage *cage, ScuPoint *low, ScuPoint *high)
{
    const ScuPoint *points = cage->warped ? cage->mesh : cage->corners;
    *low = *high = points[0];
    for (int i = 1; i < (cage->warped ? SCU_MESH_POINTS : 4); i++) {
        *low = (ScuPoint){fmin(low->x, points[i].x), fmin(low->y, points[i].y)};
        *high = (ScuPoint){fmax(high->x, points[i].x), fmax(high->y, points[i].y)};
    }
}

/* A rounding error in a number that should be whole would cost a resampling. */
static double whole_if_nearly(double value)
{
    return fabs(value - round(value)) < 1e-6 ? round(value) : value;
}

ScuCage scu_cage_with_corners(const ScuCage *cage, const ScuPoint corners[4])
{
    ScuCage changed = *cage;
    for (int i = 0; i < 4; i++) {
        changed.corners[i] =
            (ScuPoint){whole_if_nearly(corners[i].x), whole_if_nearly(corners[i].y)};
        if (!(fabs(corners[i].x) + fabs(corners[i].y) < SCU_MAX_COORDINATE))
            return *cage;
    }
    ScuMatrix matrix;
    if (!matrix_of(&changed, &matrix))
        return *cage;
    for (int i = 0; i < SCU_MESH_POINTS; i++)
        changed.mesh[i] = scu_matrix_project(&matrix, scu_cage_place(cage, cage->mesh[i]));
    return changed;
}

static ScuCage mapped(const ScuCage *cage, ScuMatrix matrix)
{
    ScuPoint corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = scu_matrix_project(&matrix, cage->corners[i]);
    return scu_cage_with_corners(cage, corners);
}

ScuCage scu_cage_moved(const ScuCage *cage, ScuPoint by)
{
    return mapped(cage, scu_matrix_move(by.x, by.y));
}

ScuCage scu_cage_turned(const ScuCage *cage, double degrees)
{
    ScuPoint middle = scu_cage_point(cage, (ScuPoint){0.5, 0.5});
    ScuCage turned = mapped(cage, scu_matrix_about(scu_matrix_turn(degrees), middle.x, middle.y));
    if (fabs(remainder(degrees, 90)) > 1e-7)
        return turned;
    /* With one side odd and the other even, it would land between pixels. */
    ScuPoint back = point_sub(cage->corners[0], turned.corners[0]);
    return scu_cage_moved(&turned, (ScuPoint){remainder(back.x, 1), remainder(back.y, 1)});
}

ScuCage scu_cage_scaled(const ScuCage *cage, ScuPoint place, double across, double down)
{
    ScuMatrix within = scu_matrix_about(scu_matrix_scale(across, down), place.x, place.y);
    ScuPoint corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = scu_cage_point(cage, scu_matrix_project(&within, scu_cage_handle_places[i]));
    return scu_cage_with_corners(cage, corners);
}

ScuCage scu_cage_fitted(const ScuCage *cage, double width, double height)
{
    ScuPoint low, high;
    scu_cage_extent(cage, &low, &high);
    ScuPoint middle = point_between(low, high, 0.5);
    double factor = fmin(width / (high.x - low.x), height / (high.y - low.y));
    ScuMatrix grow = scu_matrix_about(scu_matrix_scale(factor, factor), middle.x, middle.y);
    return mapped(
        cage, scu_matrix_then(grow, scu_matrix_move(width / 2 - middle.x, height / 2 - middle.y)));
}

ScuCage scu_cage_pulled(const ScuCage *cage, ScuPoint point, ScuPoint by)
{
    ScuPoint low, high;
    scu_cage_extent(cage, &low, &high);
    double reach = point_distance(low, high) / (2 * SCU_MESH_SIDE - 2);
    ScuCage pulled = *cage;
    pulled.warped = true;
    for (ScuPoint *node = pulled.mesh; node < pulled.mesh + SCU_MESH_POINTS; node++) {
        double far = point_distance(*node, point) / reach;
        *node = point_along(*node, by, exp(-far * far / 2));
    }
    return pulled;
}
