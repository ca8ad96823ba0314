/* Symmetry as a list of the ways in which a stroke is repeated. */
#pragma once

#include <scumble/guides.h>
#include <scumble/stroke.h>

enum { SCU_MAX_ECHOES = 2 * SCU_MAX_SYMMETRY_COUNT };

/* A turn or a reflection. */
typedef struct {
    ScuPoint x_axis, y_axis; /* where it takes them */
    ScuPoint shift;
    bool mirrors;
} ScuEcho;

#define SCU_SAME_PLACE ((ScuEcho){{1, 0}, {0, 1}})

/* Indexed by ScuSymmetryKind, and ended by NULL. */
extern const char *const scu_symmetry_names[];

/* Gives how many there are. The first is the stroke itself. */
int scu_symmetry_echoes(const ScuSymmetry *symmetry, ScuEcho echoes[SCU_MAX_ECHOES]);

static inline ScuPoint scu_echo_direction(const ScuEcho *echo, double x, double y)
{
    return (ScuPoint){x * echo->x_axis.x + y * echo->y_axis.x,
                      x * echo->x_axis.y + y * echo->y_axis.y};
}

static inline ScuPoint scu_echo_place(const ScuEcho *echo, double x, double y)
{
    ScuPoint turned = scu_echo_direction(echo, x, y);
    return (ScuPoint){turned.x + echo->shift.x, turned.y + echo->shift.y};
}
