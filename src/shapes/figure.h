/* A figure is one item of a shapes layer: a plain shape, a panel or a balloon. */
#pragma once

#include "base/fields.h"
#include "base/projection.h"
#include "brush/pen/plane.h"

typedef enum {
    SCU_FIGURE_RECTANGLE,
    SCU_FIGURE_ELLIPSE,
    SCU_FIGURE_POLYGON,
    SCU_FIGURE_CURVE,
    SCU_FIGURE_PANEL,
    SCU_FIGURE_SPEECH, /* the balloons, from here on */
    SCU_FIGURE_THOUGHT,
    SCU_FIGURE_SHOUT,
    SCU_FIGURE_CAPTION,
} ScuFigureKind;

/* Indexed by ScuFigureKind, and ended by NULL. */
extern const char *const scu_figure_kind_names[];

typedef enum { SCU_OUTLINE_CENTER, SCU_OUTLINE_INSIDE, SCU_OUTLINE_OUTSIDE } ScuOutlineAlign;
typedef enum { SCU_CORNERS_SHARP, SCU_CORNERS_ROUND } ScuCorners;

typedef struct {
    ScuPoint at;
    bool has_handles; /* without them, a curve passes smoothly through it */
    ScuPoint in, out; /* Bézier handles, from `at`; zero for a corner */
} ScuNode;

typedef struct {
    ScuPoint tip;
    double bend; /* how far its middle lies to one side, as a share of its length */
} ScuTail;

enum { SCU_MAX_TAILS = 8, SCU_MAX_FIGURES = 10000, SCU_MAX_NODES = 100000 };

typedef struct {
    int id;
    ScuFigureKind kind;
    ScuColor fill, outline;
    double width;
    ScuOutlineAlign align;
    ScuCorners corners;

    /* Its frame: a rectangle that is mirrored, skewed and then turned, each about its middle. */
    double rect[4];
    bool mirrored;
    double skew, angle; /* in degrees */
    double radius;

    GArray *nodes; /* of ScuNode; in place of a frame */
    bool closed;

    int tail_count;
    ScuTail tails[SCU_MAX_TAILS];
    double tail_width; /* 0 for one that suits the balloon */
    bool merge;
    bool fit; /* to its words, whenever they change */
} ScuFigure;

/* All but its id; and those of them that describe its outline. */
extern const ScuField scu_figure_fields[], scu_outline_fields[];

/* With the usual colours of its kind, and no size or nodes. */
ScuFigure *scu_figure_new(ScuFigureKind kind, double dpi);
ScuFigure *scu_figure_copy(const ScuFigure *figure);
void scu_figure_free(ScuFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFigure, scu_figure_free)
bool scu_figure_equal(const ScuFigure *a, const ScuFigure *b);

/* Takes the members that an object has, once they have been checked against the fields, and checks
 * the figure that results. */
bool scu_figure_read(ScuFigure *figure, json_object *object, GError **error);
/* A new object with all the members that its kind uses. */
json_object *scu_figure_write(const ScuFigure *figure);

static inline bool scu_figure_is_balloon(const ScuFigure *figure)
{
    return figure->kind >= SCU_FIGURE_SPEECH;
}

static inline bool scu_figure_has_nodes(const ScuFigure *figure)
{
    return figure->kind >= SCU_FIGURE_POLYGON && figure->kind <= SCU_FIGURE_PANEL;
}

static inline bool scu_figure_is_closed(const ScuFigure *figure)
{
    return figure->closed || figure->kind == SCU_FIGURE_PANEL || !scu_figure_has_nodes(figure);
}

static inline ScuNode *scu_figure_node(const ScuFigure *figure, int index)
{
    int count = (int)figure->nodes->len;
    return &g_array_index(figure->nodes, ScuNode, (index + count) % count);
}

static inline bool points_equal(ScuPoint a, ScuPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* The nearest corner of a pixel, where edges are crisp. */
static inline ScuPoint scu_point_on_grid(ScuPoint point)
{
    return point_within_reach((ScuPoint){rint(point.x), rint(point.y)});
}

/* A node with the handles that the outline has there, whether or not they are its own. */
ScuNode scu_figure_resolved_node(const ScuFigure *figure, int index);

/* From upright pixels about the frame's middle to the canvas. */
ScuMatrix scu_figure_frame(const ScuFigure *figure);
ScuPoint scu_figure_middle(const ScuFigure *figure);
/* The tips of its tails stay. */
void scu_figure_move(ScuFigure *figure, ScuPoint by);
/* For an affine matrix. The outline stays even, and its width follows the mean scale. */
void scu_figure_transform(ScuFigure *figure, const ScuMatrix *matrix);
