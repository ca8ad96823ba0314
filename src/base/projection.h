/* Geometry between the pixels: boxes and projective matrices. Pixels' corners are at integers. */
#pragma once

#include "base/geometry.h"

#include <scumble/projection.h>

typedef struct {
    double left, top, right, bottom;
} ScuBox;

ScuBox scu_box_of_rect(ScuRect rect);
/* Round some x, y pairs. */
ScuBox scu_box_around(const double *points, size_t count);
ScuBox scu_box_union(ScuBox a, ScuBox b);
ScuBox scu_box_grow(ScuBox box, double margin_x, double margin_y);
/* As x, y pairs, clockwise from the top left. */
void scu_box_corners(ScuBox box, double corners[8]);
/* The pixels that it touches, as far as coordinates reach. */
ScuRect scu_box_pixels(ScuBox box);

/* A point whose w is no greater is at or behind the horizon. */
#define SCU_HORIZON 1e-6

/* The same change for a picture that has been scaled. */
ScuMatrix scu_matrix_at_scale(ScuMatrix matrix, double scale);

static inline bool scu_matrix_is_affine(const ScuMatrix *matrix)
{
    return matrix->m[6] == 0 && matrix->m[7] == 0;
}

/* Moves an x, y pair, and gives its w. */
double scu_matrix_apply(const ScuMatrix *matrix, double point[2]);
/* The box round a box's image. False if part of it is behind the horizon. */
bool scu_matrix_apply_to_box(const ScuMatrix *matrix, ScuBox box, ScuBox *image);

/* Cuts a rectangle across its longer side. */
static inline void scu_rect_halve(ScuRect rect, ScuRect halves[2])
{
    int x = rect.width > rect.height ? rect.width / 2 : 0;
    int y = x ? 0 : rect.height / 2;
    halves[0] = (ScuRect){rect.x, rect.y, x ? x : rect.width, y ? y : rect.height};
    halves[1] = (ScuRect){rect.x + x, rect.y + y, rect.width - x, rect.height - y};
}
