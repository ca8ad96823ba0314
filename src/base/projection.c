#include "base/projection.h"

#include <math.h>

ScuBox scu_box_of_rect(ScuRect rect)
{
    return (ScuBox){rect.x, rect.y, scu_rect_right(rect), scu_rect_bottom(rect)};
}

ScuBox scu_box_around(const double *points, size_t count)
{
    ScuBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const double *point = points; point < points + 2 * count; point += 2)
        box = (ScuBox){MIN(box.left, point[0]), MIN(box.top, point[1]), MAX(box.right, point[0]),
                       MAX(box.bottom, point[1])};
    return box;
}

ScuBox scu_box_union(ScuBox a, ScuBox b)
{
    return (ScuBox){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right),
                    fmax(a.bottom, b.bottom)};
}

ScuBox scu_box_grow(ScuBox box, double margin_x, double margin_y)
{
    return (ScuBox){box.left - margin_x, box.top - margin_y, box.right + margin_x,
                    box.bottom + margin_y};
}

void scu_box_corners(ScuBox box, double corners[8])
{
    const double clockwise[] = {box.left,  box.top,    box.right, box.top,
                                box.right, box.bottom, box.left,  box.bottom};
    memcpy(corners, clockwise, sizeof clockwise);
}

static int coordinate(double value)
{
    return (int)fmin(fmax(value, -SCU_MAX_COORDINATE), SCU_MAX_COORDINATE);
}

ScuRect scu_box_pixels(ScuBox box)
{
    return scu_rect_from_edges(coordinate(floor(box.left)), coordinate(floor(box.top)),
                               coordinate(ceil(box.right)), coordinate(ceil(box.bottom)));
}

ScuMatrix scu_matrix_move(double x, double y)
{
    return (ScuMatrix){{1, 0, x, 0, 1, y, 0, 0, 1}};
}

ScuMatrix scu_matrix_scale(double x, double y)
{
    return (ScuMatrix){{x, 0, 0, 0, y, 0, 0, 0, 1}};
}

ScuMatrix scu_matrix_turn(double degrees)
{
    double sine = sin(degrees * G_PI / 180);
    double cosine = cos(degrees * G_PI / 180);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    return (ScuMatrix){{cosine, -sine, 0, sine, cosine, 0, 0, 0, 1}};
}

ScuMatrix scu_matrix_then(ScuMatrix first, ScuMatrix second)
{
    ScuMatrix product = {0};
    for (int i = 0; i < 9; i++) {
        for (int k = 0; k < 3; k++)
            product.m[i] += second.m[i / 3 * 3 + k] * first.m[k * 3 + i % 3];
    }
    return product;
}

ScuMatrix scu_matrix_about(ScuMatrix matrix, double x, double y)
{
    return scu_matrix_then(scu_matrix_then(scu_matrix_move(-x, -y), matrix), scu_matrix_move(x, y));
}

ScuMatrix scu_matrix_at_scale(ScuMatrix matrix, double scale)
{
    return scu_matrix_then(scu_matrix_then(scu_matrix_scale(1 / scale, 1 / scale), matrix),
                           scu_matrix_scale(scale, scale));
}

static double cofactor(const double *m, int row, int column)
{
    const double *second = m + (row + 1) % 3 * 3;
    const double *third = m + (row + 2) % 3 * 3;
    return second[(column + 1) % 3] * third[(column + 2) % 3] -
           second[(column + 2) % 3] * third[(column + 1) % 3];
}

bool scu_matrix_invert(ScuMatrix matrix, ScuMatrix *inverse)
{
    double determinant = 0;
    for (int column = 0; column < 3; column++)
        determinant += matrix.m[column] * cofactor(matrix.m, 0, column);
    if (!isnormal(determinant))
        return false;
    for (int i = 0; i < 9; i++)
        inverse->m[i] = cofactor(matrix.m, i % 3, i / 3) / determinant;
    return true;
}

double scu_matrix_apply(const ScuMatrix *matrix, double point[2])
{
    const double *m = matrix->m;
    double x = point[0];
    double y = point[1];
    double w = m[6] * x + m[7] * y + m[8];
    point[0] = (m[0] * x + m[1] * y + m[2]) / w;
    point[1] = (m[3] * x + m[4] * y + m[5]) / w;
    return w;
}

ScuPoint scu_matrix_project(const ScuMatrix *matrix, ScuPoint point)
{
    double pair[] = {point.x, point.y};
    scu_matrix_apply(matrix, pair);
    return (ScuPoint){pair[0], pair[1]};
}

bool scu_matrix_apply_to_box(const ScuMatrix *matrix, ScuBox box, ScuBox *image)
{
    double corners[8];
    scu_box_corners(box, corners);
    bool in_front = true;
    for (int i = 0; i < 8; i += 2)
        in_front &= scu_matrix_apply(matrix, &corners[i]) > SCU_HORIZON;
    *image = scu_box_around(corners, 4);
    return in_front;
}

bool scu_matrix_from_corners(const double rect[4], const double corners[8], double matrix[9])
{
    const double x[] = {corners[0], corners[2], corners[4], corners[6]};
    const double y[] = {corners[1], corners[3], corners[5], corners[7]};

    /* From the unit square, w is 1 + g x + h y. The third corner decides g and h. */
    double skew_x = x[0] - x[1] + x[2] - x[3];
    double skew_y = y[0] - y[1] + y[2] - y[3];
    double area = (x[1] - x[2]) * (y[3] - y[2]) - (x[3] - x[2]) * (y[1] - y[2]);
    double g = (skew_x * (y[3] - y[2]) - (x[3] - x[2]) * skew_y) / area;
    double h = ((x[1] - x[2]) * skew_y - skew_x * (y[1] - y[2])) / area;
    bool convex = 1 + g > SCU_HORIZON && 1 + h > SCU_HORIZON && 1 + g + h > SCU_HORIZON;

    ScuMatrix to_square = scu_matrix_then(scu_matrix_move(-rect[0], -rect[1]),
                                          scu_matrix_scale(1 / rect[2], 1 / rect[3]));
    ScuMatrix from_square = {{x[1] * (1 + g) - x[0], x[3] * (1 + h) - x[0], x[0],
                              y[1] * (1 + g) - y[0], y[3] * (1 + h) - y[0], y[0], g, h, 1}};
    ScuMatrix whole = scu_matrix_then(to_square, from_square);
    memcpy(matrix, whole.m, sizeof whole.m);
    return convex && scu_matrix_invert(whole, &whole);
}
