/* Projective maps of the plane, as transforms use them. Pixels' corners are at whole numbers. Any
 * thread may call any function. */
#pragma once

#include <scumble/guides.h>

G_BEGIN_DECLS

/* By rows. It takes x, y to x'/w, y'/w, where x', y', w is its product with x, y, 1. */
typedef struct {
    double m[9];
} ScuMatrix;

SCU_API ScuMatrix scu_matrix_move(double x, double y);
SCU_API ScuMatrix scu_matrix_scale(double x, double y);
/* Clockwise on the screen. Quarter turns are exact. */
SCU_API ScuMatrix scu_matrix_turn(double degrees);
/* Does the first, then the second. */
SCU_API ScuMatrix scu_matrix_then(ScuMatrix first, ScuMatrix second);
/* The same change with x, y as its origin. */
SCU_API ScuMatrix scu_matrix_about(ScuMatrix matrix, double x, double y);
/* False if there is none. */
SCU_API bool scu_matrix_invert(ScuMatrix matrix, ScuMatrix *inverse);

/* The matrix, by rows, that takes the corners of [x, y, width, height] to four points, clockwise
 * from the top left. False if they do not make a convex shape. */
SCU_API bool scu_matrix_from_corners(const double rect[4], const double corners[8],
                                     double matrix[9]);

SCU_API ScuPoint scu_matrix_project(const ScuMatrix *matrix, ScuPoint point);

G_END_DECLS
