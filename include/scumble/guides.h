/* Drawing guides, and the shapes that a stroke can snap to. All are plain values in canvas pixels,
 * with angles in degrees, clockwise. Any thread may call any function. */
#pragma once

#include <scumble/core.h>

G_BEGIN_DECLS

typedef struct {
    double x, y;
} ScuPoint;

typedef enum {
    SCU_GUIDES_NONE,
    SCU_GUIDES_GRID,
    SCU_GUIDES_ISOMETRIC,
    SCU_GUIDES_ONE_POINT, /* perspective */
    SCU_GUIDES_TWO_POINT,
    SCU_GUIDES_THREE_POINT,
    SCU_GUIDES_PARALLEL, /* rulers */
    SCU_GUIDES_RADIAL,
    SCU_GUIDES_CURVE,
} ScuGuidesKind;

/* A painting keeps one in its ScuCanvas; the command guides.set changes it. */
typedef struct ScuGuides {
    ScuGuidesKind kind;
    bool assist;           /* each stroke runs along one of the guides' directions */
    ScuPoint origin;       /* a place where a grid's lines cross, or the center of a radial ruler */
    double spacing, angle; /* of a grid or a parallel ruler */
    ScuPoint vanishing[3]; /* the horizon runs through the first two */
    ScuPoint curve[4];     /* a curve ruler passes through these */
} ScuGuides;

typedef struct {
    ScuPoint from, to;
    int family;      /* 0 to 2: lines of one direction or one vanishing point share it */
    bool is_horizon; /* worth drawing more boldly */
} ScuGuideLine;

/* Guides of that kind, laid out to suit a canvas. */
SCU_API ScuGuides scu_guides_for_canvas(ScuGuidesKind kind, int width, int height);

/* A new array of the ScuGuideLine that cross an area, cut to it. A grid is thinned until its lines
 * are at least `least_gap` apart, so that a far view stays clear. */
SCU_API GArray *scu_guides_lines(const ScuGuides *guides, ScuRect area, double least_gap);

/* The places to drag: the origin and, unless the ruler is radial, a point that sets the angle and
 * spacing; or else the vanishing points, or those of the curve. */
SCU_API int scu_guides_handle_count(const ScuGuides *guides);
SCU_API ScuPoint scu_guides_handle(const ScuGuides *guides, int index);
SCU_API void scu_guides_move_handle(ScuGuides *guides, int index, ScuPoint to);

typedef enum {
    SCU_SHAPE_LINE,      /* its two ends */
    SCU_SHAPE_ARC,       /* of a circle: its start, a point on the way, and its end */
    SCU_SHAPE_ELLIPSE,   /* the four ends of its axes, in the order that they are drawn */
    SCU_SHAPE_RECTANGLE, /* its four corners */
    SCU_SHAPE_POLYGON,   /* its corners */
    SCU_SHAPE_POLYLINE,  /* an open polygon: its ends and corners */
} ScuShapeKind;

/* Indexed by ScuShapeKind, and ended by NULL. */
SCU_API extern const char *const scu_shape_names[];

enum { SCU_MAX_SHAPE_HANDLES = 16 };

typedef struct ScuShape {
    ScuShapeKind kind;
    int count;
    ScuPoint handles[SCU_MAX_SHAPE_HANDLES];
} ScuShape;

/* The shape that a freehand path was meant to be. False if it is like none, or is only a dot. */
SCU_API bool scu_shape_fit(const ScuPoint *path, size_t count, ScuShape *shape);
/* The other handles follow as far as they must for an ellipse or a rectangle to stay one. */
SCU_API void scu_shape_move_handle(ScuShape *shape, int index, ScuPoint to);
/* Makes a circle, a square or a regular polygon of it, or turns a line to a multiple of 15°. */
SCU_API void scu_shape_make_regular(ScuShape *shape);
/* A new array of ScuPoint: straight pieces that keep within a twentieth of a pixel of the shape. */
SCU_API GArray *scu_shape_outline(const ScuShape *shape);

G_END_DECLS
