#include "interact/tools/figure-handles.h"

#include "shapes/balloon.h"

/* In screen pixels. */
enum { LEAST_GAP = 12, ROOMY_SIDE = 56, TURN_ARM = 30 };

static const double BEND_PLACE = 0.6;
static const ScuPoint frame_places[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1},
                                        {0, -1},  {1, 0},  {0, 1}, {-1, 0}};

static void add(GArray *handles, ScuFigureHandleKind kind, int index, ScuPoint at)
{
    g_array_append_vals(handles, &(ScuFigureHandle){kind, index, at}, 1);
}

static void add_frame(GArray *handles, const ScuFigure *figure, double pixel)
{
    ScuMatrix frame = scu_figure_frame(figure);
    ScuPoint half = {figure->rect[2] / 2, figure->rect[3] / 2};
    int count = 2 * fmin(half.x, half.y) < ROOMY_SIDE * pixel ? 4 : (int)G_N_ELEMENTS(frame_places);
    for (int i = 0; i < count; i++)
        add(handles, SCU_FIGURE_HANDLE_SIZE, i,
            scu_matrix_project(&frame,
                               (ScuPoint){frame_places[i].x * half.x, frame_places[i].y * half.y}));
    add(handles, SCU_FIGURE_HANDLE_TURN, 0,
        scu_matrix_project(&frame, (ScuPoint){0, -half.y - TURN_ARM * pixel}));
}

static void add_tails(GArray *handles, const ScuFigure *figure, double pixel)
{
    for (int i = 0; i < figure->tail_count; i++) {
        ScuSpine spine = scu_balloon_spine(figure, i);
        add(handles, SCU_FIGURE_HANDLE_TAIL, i, figure->tails[i].tip);
        if (point_distance(spine.points[0], spine.points[2]) > ROOMY_SIDE * pixel)
            add(handles, SCU_FIGURE_HANDLE_BEND, i, scu_spine_point(&spine, BEND_PLACE));
    }
}

static void add_nodes(GArray *handles, const ScuFigure *figure, int chosen, double pixel)
{
    int count = (int)figure->nodes->len;
    ScuPoint last = {INFINITY, INFINITY};
    for (int i = 0; i < count; i++) {
        ScuNode node = scu_figure_resolved_node(figure, i);
        ScuNode next = scu_figure_resolved_node(figure, (i + 1) % count);
        bool has_next = figure->closed || i < count - 1;
        if (i == chosen || point_distance(node.at, last) >= LEAST_GAP * pixel)
            add(handles, SCU_FIGURE_HANDLE_NODE, i, last = node.at);
        if (i == chosen && (figure->closed || i > 0) && point_length(node.in) > 0)
            add(handles, SCU_FIGURE_HANDLE_IN, i, point_add(node.at, node.in));
        if (i == chosen && has_next && point_length(node.out) > 0)
            add(handles, SCU_FIGURE_HANDLE_OUT, i, point_add(node.at, node.out));
        if (has_next && point_distance(node.at, next.at) > ROOMY_SIDE * pixel)
            add(handles, SCU_FIGURE_HANDLE_INSERT, i, scu_bezier_point(&node, &next, 0.5));
    }
}

GArray *scu_figure_handles(const ScuFigure *figure, int chosen_node, double magnification)
{
    GArray *handles = g_array_new(false, false, sizeof(ScuFigureHandle));
    add_tails(handles, figure, 1 / magnification);
    if (scu_figure_has_nodes(figure))
        add_nodes(handles, figure, chosen_node, 1 / magnification);
    else
        add_frame(handles, figure, 1 / magnification);
    return handles;
}

/* The opposite side stays where it is. */
static void resize(ScuFigure *figure, ScuPoint side, ScuPoint to, bool keeps_proportions)
{
    ScuMatrix frame = scu_figure_frame(figure), inverse;
    if (!scu_matrix_invert(frame, &inverse))
        return;
    ScuPoint place = scu_matrix_project(&inverse, to), was = {figure->rect[2], figure->rect[3]};
    ScuPoint size = {side.x != 0 ? fmax(rint(side.x * place.x + was.x / 2), 1) : was.x,
                     side.y != 0 ? fmax(rint(side.y * place.y + was.y / 2), 1) : was.y};
    if (keeps_proportions)
        size = point_scale(was, fmax(fabs(side.x) * size.x / was.x, fabs(side.y) * size.y / was.y));
    ScuPoint middle = scu_matrix_project(
        &frame, (ScuPoint){side.x * (size.x - was.x) / 2, side.y * (size.y - was.y) / 2});
    memcpy(figure->rect, (double[]){middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y},
           sizeof figure->rect);
}

static void turn(ScuFigure *figure, ScuPoint from, ScuPoint to, double step)
{
    ScuPoint middle = scu_figure_middle(figure);
    double degrees = point_turn(point_sub(from, middle), point_sub(to, middle)) / SCU_DEGREE;
    figure->angle = remainder(step * rint((figure->angle + degrees) / step), 360);
}

/* The other handle swings round to keep a smooth node so. */
static void pull_handle(ScuFigure *figure, ScuFigureHandle handle, ScuPoint to, bool breaks)
{
    ScuNode node = scu_figure_resolved_node(figure, handle.index);
    ScuPoint *own = handle.kind == SCU_FIGURE_HANDLE_IN ? &node.in : &node.out;
    ScuPoint *other = handle.kind == SCU_FIGURE_HANDLE_IN ? &node.out : &node.in;
    bool is_smooth = point_dot(point_unit(node.in), point_unit(node.out)) < -0.999;
    *own = point_sub(to, node.at);
    if (is_smooth && !breaks)
        *other = point_scale(point_unit(*own), -point_length(*other));
    *scu_figure_node(figure, handle.index) = node;
}

void scu_figure_move_handle(ScuFigure *figure, ScuFigureHandle handle, ScuPoint to, bool constrains)
{
    switch (handle.kind) {
    case SCU_FIGURE_HANDLE_TAIL:
        figure->tails[handle.index].tip = to;
        break;
    case SCU_FIGURE_HANDLE_BEND:
        scu_balloon_bend_tail(figure, handle.index, BEND_PLACE, to);
        break;
    case SCU_FIGURE_HANDLE_SIZE:
        resize(figure, frame_places[handle.index], to, constrains);
        break;
    case SCU_FIGURE_HANDLE_TURN:
        turn(figure, handle.at, to, constrains ? 15 : 1);
        break;
    case SCU_FIGURE_HANDLE_NODE:
        scu_figure_node(figure, handle.index)->at = to;
        break;
    case SCU_FIGURE_HANDLE_IN:
    case SCU_FIGURE_HANDLE_OUT:
        pull_handle(figure, handle, to, constrains);
        break;
    case SCU_FIGURE_HANDLE_INSERT:
        scu_figure_split_side(figure, handle.index);
        scu_figure_node(figure, handle.index + 1)->at = to;
        break;
    }
}

/* De Casteljau's construction. */
void scu_figure_split_side(ScuFigure *figure, int node)
{
    int next = (node + 1) % (int)figure->nodes->len;
    ScuNode from = scu_figure_resolved_node(figure, node),
            to = scu_figure_resolved_node(figure, next);
    ScuNode middle = {scu_bezier_point(&from, &to, 0.5)};
    if (figure->kind == SCU_FIGURE_CURVE) {
        ScuPoint chord = point_scale(point_sub(to.at, from.at), 2);
        middle.has_handles = true;
        middle.out = point_scale(point_add(chord, point_sub(to.in, from.out)), 1.0 / 8);
        middle.in = point_scale(middle.out, -1);
        from.out = point_scale(from.out, 0.5);
        to.in = point_scale(to.in, 0.5);
        /* A smooth end takes its handle from its neighbour, which is about to change. */
        g_autoptr(ScuFigure) before = scu_figure_copy(figure);
        for (int i = 0; i < (int)figure->nodes->len; i += (int)figure->nodes->len - 1)
            *scu_figure_node(figure, i) = scu_figure_resolved_node(before, i);
        *scu_figure_node(figure, node) = from;
        *scu_figure_node(figure, next) = to;
    }
    g_array_insert_val(figure->nodes, node + 1, middle);
}
