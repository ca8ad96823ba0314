/* Symmetry as a list of the ways in which a stroke is repeated. */
#pragma once

#include <scumble/guides.h>
#include <scumble/stroke.h>

enum { SCU_MAX_SYMMETRY_COPIES = 2 * SCU_MAX_SYMMETRY_COUNT };

/* A turn or a reflection. */
typedef struct {
    ScuPoint x_axis, y_axis; /* where it takes them */
    ScuPoint shift;
    bool mirrors;
} ScuSymmetryCopy;

#define SCU_SAME_PLACE ((ScuSymmetryCopy){{1, 0}, {0, 1}})

/* Indexed by ScuSymmetryKind, and ended by NULL. */
extern const char *const scu_symmetry_names[];

/* Gives how many there are. The first is the stroke itself. */
int scu_symmetry_copies(const ScuSymmetry *symmetry,
                        ScuSymmetryCopy copies[SCU_MAX_SYMMETRY_COPIES]);

static inline ScuPoint scu_symmetry_copy_direction(const ScuSymmetryCopy *copy, double x, double y)
{
    return (ScuPoint){x * copy->x_axis.x + y * copy->y_axis.x,
                      x * copy->x_axis.y + y * copy->y_axis.y};
}

static inline ScuPoint scu_symmetry_copy_place(const ScuSymmetryCopy *copy, double x, double y)
{
    ScuPoint turned = scu_symmetry_copy_direction(copy, x, y);
    return (ScuPoint){turned.x + copy->shift.x, turned.y + copy->shift.y};
}
