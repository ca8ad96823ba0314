#include "document/guides.h"

static const char *const kind_names[] = {"none",      "grid",        "isometric", "one-point",
                                         "two-point", "three-point", "parallel",  "radial",
                                         "curve",     NULL};

#define AT(member) .offset = offsetof(ScuGuides, member)
#define POINT .count = 2, .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE

const ScuField scu_guides_fields[] = {
    {"kind", SCU_FIELD_CHOICE, "A square or isometric grid, a kind of perspective, or a ruler.",
     .choices = kind_names, AT(kind)},
    {"assist", SCU_FIELD_BOOL, "Whether strokes run along the guides.", AT(assist)},
    {"origin", SCU_FIELD_TUPLE,
     "A place where the grid's lines cross, or the centre of a radial ruler.", POINT, AT(origin)},
    {"spacing", SCU_FIELD_NUMBER, "The side of the grid's cells.", .min = 1, .max = SCU_MAX_SIDE,
     AT(spacing)},
    {"angle", SCU_FIELD_NUMBER,
     "How far the grid or a parallel ruler is turned clockwise, in degrees.", .min = -180,
     .max = 180, AT(angle)},
    {"first_point", SCU_FIELD_TUPLE, "The first vanishing point.", POINT, AT(vanishing[0])},
    {"second_point", SCU_FIELD_TUPLE, "The second vanishing point, also on the horizon.", POINT,
     AT(vanishing[1])},
    {"third_point", SCU_FIELD_TUPLE, "The vanishing point of upright lines.", POINT,
     AT(vanishing[2])},
    {"curve", SCU_FIELD_TUPLE,
     "x and y for each of the four points that a curve ruler passes through.", .count = 8,
     .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE, AT(curve)},
    {0},
};
