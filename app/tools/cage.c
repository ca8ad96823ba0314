#include "tools/cage.h"

#include <math.h>
#include <scumble/edit.h>

static const ScuPoint unit_corners[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static bool matrix_of(const ScuPoint corners[4], double matrix[9])
{
    double flat[8];
    memcpy(flat, corners, sizeof flat);
    return scu_matrix_from_corners((double[]){0, 0, 1, 1}, flat, matrix);
}

static ScuPoint project(const double m[9], ScuPoint p)
{
    double w = m[6] * p.x + m[7] * p.y + m[8];
    return (ScuPoint){(m[0] * p.x + m[1] * p.y + m[2]) / w, (m[3] * p.x + m[4] * p.y + m[5]) / w};
}

ScuPoint studio_cage_point(const StudioCage *cage, double u, double v)
{
    double matrix[9];
    return matrix_of(cage->corners, matrix) ? project(matrix, (ScuPoint){u, v}) : cage->corners[0];
}

ScuPoint studio_cage_place(const StudioCage *cage, ScuPoint point)
{
    double m[9];
    if (!matrix_of(cage->corners, m))
        return (ScuPoint){0};
    /* The adjugate will do for the inverse: projecting divides its scale out. */
    const double adjugate[9] = {
        m[4] * m[8] - m[5] * m[7], m[2] * m[7] - m[1] * m[8], m[1] * m[5] - m[2] * m[4],
        m[5] * m[6] - m[3] * m[8], m[0] * m[8] - m[2] * m[6], m[2] * m[3] - m[0] * m[5],
        m[3] * m[7] - m[4] * m[6], m[1] * m[6] - m[0] * m[7], m[0] * m[4] - m[1] * m[3]};
    return project(adjugate, point);
}

StudioCage studio_cage_round(const double rect[4])
{
    StudioCage cage = {0};
    for (int i = 0; i < 4; i++)
        cage.corners[i] = (ScuPoint){rect[0] + unit_corners[i].x * rect[2],
                                     rect[1] + unit_corners[i].y * rect[3]};
    for (int i = 0; i < STUDIO_MESH_POINTS; i++) {
        int column = i % STUDIO_MESH_SIDE, row = i / STUDIO_MESH_SIDE;
        cage.mesh[i] = (ScuPoint){rect[0] + rect[2] * column / (STUDIO_MESH_SIDE - 1),
                                  rect[1] + rect[3] * row / (STUDIO_MESH_SIDE - 1)};
    }
    return cage;
}

void studio_cage_extent(const StudioCage *cage, ScuPoint *low, ScuPoint *high)
{
    const ScuPoint *points = cage->warped ? cage->mesh : cage->corners;
    *low = *high = points[0];
    for (int i = 1; i < (cage->warped ? STUDIO_MESH_POINTS : 4); i++) {
        *low = (ScuPoint){fmin(low->x, points[i].x), fmin(low->y, points[i].y)};
        *high = (ScuPoint){fmax(high->x, points[i].x), fmax(high->y, points[i].y)};
    }
}

/* Arithmetic leaves dust on numbers that should be whole, which would cost a resampling. */
static double dusted(double value)
{
    return fabs(value - round(value)) < 1e-6 ? round(value) : value;
}

StudioCage studio_cage_with_corners(const StudioCage *cage, const ScuPoint corners[4])
{
    StudioCage changed = *cage;
    for (int i = 0; i < 4; i++) {
        changed.corners[i] = (ScuPoint){dusted(corners[i].x), dusted(corners[i].y)};
        if (!(fabs(corners[i].x) + fabs(corners[i].y) < SCU_MAX_COORDINATE))
            return *cage;
    }
    double matrix[9];
    if (!matrix_of(changed.corners, matrix))
        return *cage;
    for (int i = 0; i < STUDIO_MESH_POINTS; i++)
        changed.mesh[i] = project(matrix, studio_cage_place(cage, cage->mesh[i]));
    return changed;
}

StudioCage studio_cage_moved(const StudioCage *cage, double dx, double dy)
{
    ScuPoint corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (ScuPoint){cage->corners[i].x + dx, cage->corners[i].y + dy};
    return studio_cage_with_corners(cage, corners);
}

StudioCage studio_cage_turned(const StudioCage *cage, double radians)
{
    ScuPoint middle = studio_cage_point(cage, 0.5, 0.5), corners[4];
    for (int i = 0; i < 4; i++) {
        double x = cage->corners[i].x - middle.x, y = cage->corners[i].y - middle.y;
        corners[i] = (ScuPoint){middle.x + x * cos(radians) - y * sin(radians),
                                middle.y + x * sin(radians) + y * cos(radians)};
    }
    StudioCage turned = studio_cage_with_corners(cage, corners);
    if (fabs(remainder(radians, G_PI_2)) > 1e-9)
        return turned;
    /* With one side odd and the other even, it would land between pixels. */
    return studio_cage_moved(&turned, remainder(cage->corners[0].x - turned.corners[0].x, 1),
                             remainder(cage->corners[0].y - turned.corners[0].y, 1));
}

StudioCage studio_cage_scaled(const StudioCage *cage, ScuPoint place, double across, double down)
{
    ScuPoint corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = studio_cage_point(cage, place.x + (unit_corners[i].x - place.x) * across,
                                       place.y + (unit_corners[i].y - place.y) * down);
    return studio_cage_with_corners(cage, corners);
}

StudioCage studio_cage_pulled(const StudioCage *cage, ScuPoint point, double dx, double dy)
{
    ScuPoint low, high;
    studio_cage_extent(cage, &low, &high);
    double reach = hypot(high.x - low.x, high.y - low.y) / (2 * STUDIO_MESH_SIDE - 2);
    StudioCage pulled = *cage;
    pulled.warped = true;
    for (ScuPoint *node = pulled.mesh; node < pulled.mesh + STUDIO_MESH_POINTS; node++) {
        double far = hypot(node->x - point.x, node->y - point.y) / reach,
               share = exp(-far * far / 2);
        *node = (ScuPoint){node->x + share * dx, node->y + share * dy};
    }
    return pulled;
}
