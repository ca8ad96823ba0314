#include "brush/symmetry.h"

#include <math.h>

const char *const scu_symmetry_names[] = {"none",   "vertical",     "horizontal", "quadrant",
                                          "radial", "kaleidoscope", NULL};

/* Takes the x axis to an angle, about the symmetry's centre. */
static ScuSymmetryCopy copy_at(const ScuSymmetry *symmetry, double angle, bool mirrors)
{
    double hand = mirrors ? -1 : 1;
    ScuSymmetryCopy copy = {
        {cos(angle), sin(angle)}, {-hand * sin(angle), hand * cos(angle)}, .mirrors = mirrors};
    ScuPoint moved = scu_symmetry_copy_direction(&copy, symmetry->x, symmetry->y);
    copy.shift = (ScuPoint){symmetry->x - moved.x, symmetry->y - moved.y};
    return copy;
}

int scu_symmetry_copies(const ScuSymmetry *symmetry,
                        ScuSymmetryCopy copies[SCU_MAX_SYMMETRY_COPIES])
{
    ScuSymmetryKind kind = symmetry->kind;
    int turns = kind >= SCU_SYMMETRY_RADIAL     ? symmetry->count
                : kind == SCU_SYMMETRY_QUADRANT ? 2
                                                : 1;
    bool has_mirrors = kind != SCU_SYMMETRY_NONE && kind != SCU_SYMMETRY_RADIAL;
    double mirror = (symmetry->angle + (kind == SCU_SYMMETRY_HORIZONTAL ? 0 : 90)) * G_PI / 180;
    int count = 0;
    for (int turn = 0; turn < turns; turn++) {
        double angle = 2 * G_PI * turn / turns;
        copies[count++] = turn == 0 ? SCU_SAME_PLACE : copy_at(symmetry, angle, false);
        if (has_mirrors)
            copies[count++] = copy_at(symmetry, 2 * mirror + angle, true);
    }
    return count;
}
