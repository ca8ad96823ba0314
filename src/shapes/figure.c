#include "shapes/figure.h"

#include "base/error.h"
#include "io/values.h"

#include <scumble/json.h>

const char *const scu_figure_kind_names[] = {"rectangle", "ellipse", "polygon", "curve",   "panel",
                                             "speech",    "thought", "shout",   "caption", NULL};

#define AT(member) .offset = offsetof(ScuFigure, member)

/* clang-format off */
#define OUTLINE_FIELDS \
    {"outline", SCU_FIELD_COLOR, "The outline's colour, or null. It is black at first.", \
     AT(outline)}, \
    {"width", SCU_FIELD_NUMBER, "The outline's width, at first about 0.4 mm.", .max = SCU_MAX_SIDE, \
     AT(width)}, \
    {"align", SCU_FIELD_CHOICE, \
     "Where a closed shape's outline lies. Panels and balloons always have it inside.", \
     .choices = (const char *const[]){"center", "inside", "outside", NULL}, AT(align)}, \
    {"corners", SCU_FIELD_CHOICE, \
     "How the outline is joined at corners. A corner under 29° is always round.", \
     .choices = (const char *const[]){"sharp", "round", NULL}, AT(corners)}
/* clang-format on */

const ScuField scu_outline_fields[] = {OUTLINE_FIELDS, {0}};

const ScuField scu_figure_fields[] = {
    {"kind", SCU_FIELD_CHOICE, "The kind of shape. The last four are balloons.",
     .choices = scu_figure_kind_names, AT(kind)},
    {"rect", SCU_FIELD_TUPLE,
     "The frame of a rectangle, an ellipse or a balloon, as [x, y, width, height].", .count = 4,
     .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE, AT(rect)},
    {"angle", SCU_FIELD_NUMBER, "The frame's rotation about its centre, in degrees clockwise.",
     .min = -360, .max = 360, AT(angle)},
    {"skew", SCU_FIELD_NUMBER, "The frame's skew in degrees, which moves its bottom to the right.",
     .min = -89.99, .max = 89.99, AT(skew)},
    {"mirrored", SCU_FIELD_BOOL, "Whether its left and right are swapped.", AT(mirrored)},
    {"radius", SCU_FIELD_NUMBER, "The corner radius of a rectangle or a caption.",
     .max = SCU_MAX_COORDINATE, AT(radius)},
    {"points", SCU_FIELD_LIST,
     "[x, y] for each node of a polygon, a curve or a panel. A curve passes smoothly through "
     "them, unless one is followed by the offsets of its two Bézier handles: [x, y, 0, 0, 0, 0] is "
     "a corner."},
    {"closed", SCU_FIELD_BOOL,
     "Whether the last point joins the first. A new polygon's does, and a new curve's does not.",
     AT(closed)},
    {"fill", SCU_FIELD_COLOR, "The colour inside, or null. A new balloon is white.", AT(fill)},
    OUTLINE_FIELDS,
    {"tails", SCU_FIELD_LIST,
     "A balloon's tails. Each is the [x, y] of its tip, with an optional bend from -1 to 1."},
    {"tail_width", SCU_FIELD_NUMBER, "The tails' width at the root. 0 suits the balloon's size.",
     .max = SCU_MAX_COORDINATE, AT(tail_width)},
    {"merge", SCU_FIELD_BOOL,
     "Whether a balloon joins those in its layer that it overlaps. At first all but captions do.",
     AT(merge)},
    {"fit", SCU_FIELD_BOOL,
     "Whether a balloon takes its size from its words, whenever they change. Giving it another "
     "size ends that.",
     AT(fit)},
    {0},
};

ScuFigure *scu_figure_new(ScuFigureKind kind, double dpi)
{
    ScuFigure *figure = g_new(ScuFigure, 1);
    *figure = (ScuFigure){
        .kind = kind,
        .outline = {0, 0, 0, 1},
        .width = 2 * CLAMP(rint(dpi / (kind == SCU_FIGURE_PANEL ? 85 : 128)), 1, 50),
        .nodes = g_array_new(false, false, sizeof(ScuNode)),
        .closed = kind != SCU_FIGURE_CURVE,
        .merge = kind != SCU_FIGURE_CAPTION,
    };
    if (scu_figure_is_balloon(figure))
        figure->fill = (ScuColor){1, 1, 1, 1};
    return figure;
}

ScuFigure *scu_figure_copy(const ScuFigure *figure)
{
    ScuFigure *copy = g_memdup2(figure, sizeof *figure);
    copy->nodes = g_array_copy(figure->nodes);
    return copy;
}

void scu_figure_free(ScuFigure *figure)
{
    if (figure)
        g_array_unref(figure->nodes);
    g_free(figure);
}

bool scu_figure_equal(const ScuFigure *a, const ScuFigure *b)
{
    bool equal = a->nodes->len == b->nodes->len && a->tail_count == b->tail_count &&
                 scu_fields_equal(scu_figure_fields, a, b);
    for (int i = 0; equal && i < (int)a->nodes->len; i++) {
        const ScuNode *first = scu_figure_node(a, i), *second = scu_figure_node(b, i);
        equal = points_equal(first->at, second->at) && first->has_handles == second->has_handles &&
                points_equal(first->in, second->in) && points_equal(first->out, second->out);
    }
    for (int i = 0; equal && i < a->tail_count; i++)
        equal =
            points_equal(a->tails[i].tip, b->tails[i].tip) && a->tails[i].bend == b->tails[i].bend;
    return equal;
}

/* --- JSON --- */

/* Two coordinates, or `most`. Gives how many there are, or 0. */
static int read_coordinates(json_object *item, double *numbers, size_t most)
{
    size_t count = scu_json_length(item);
    if (count != 2 && count != most)
        return 0;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = json_object_get_double(scu_item(item, i));
        if (!scu_json_is_number(scu_item(item, i)) || fabs(numbers[i]) > SCU_MAX_COORDINATE)
            return 0;
    }
    return (int)count;
}

static bool read_nodes(ScuFigure *figure, json_object *list, GError **error)
{
    if (scu_json_length(list) > SCU_MAX_NODES)
        return scu_fail(error, SCU_ERROR_LIMIT, "A layer's shapes can have at most %d points",
                        SCU_MAX_NODES);
    g_array_set_size(figure->nodes, 0);
    for (int i = 0; i < scu_json_length(list); i++) {
        double n[6] = {0};
        int count = read_coordinates(scu_item(list, i), n, G_N_ELEMENTS(n));
        if (count == 0)
            return scu_fail(error, SCU_ERROR_INVALID,
                            "Point %d of \"points\" must be 2 or 6 numbers, each within %d of 0",
                            i + 1, SCU_MAX_COORDINATE);
        ScuNode node = {{n[0], n[1]}, count > 2, {n[2], n[3]}, {n[4], n[5]}};
        g_array_append_val(figure->nodes, node);
    }
    return true;
}

static bool read_tails(ScuFigure *figure, json_object *list, GError **error)
{
    if (scu_json_length(list) > SCU_MAX_TAILS)
        return scu_fail(error, SCU_ERROR_LIMIT, "A balloon can have at most %d tails",
                        SCU_MAX_TAILS);
    figure->tail_count = scu_json_length(list);
    for (int i = 0; i < figure->tail_count; i++) {
        double n[3] = {0};
        if (read_coordinates(scu_item(list, i), n, G_N_ELEMENTS(n)) == 0 || fabs(n[2]) > 1)
            return scu_fail(error, SCU_ERROR_INVALID,
                            "Tail %d must be [x, y], each within %d of 0, and perhaps a bend from "
                            "-1 to 1",
                            i + 1, SCU_MAX_COORDINATE);
        figure->tails[i] = (ScuTail){{n[0], n[1]}, n[2]};
    }
    return true;
}

static bool is_used(const ScuFigure *figure, const char *name)
{
    ScuFigureKind kind = figure->kind;
    bool is_plain = kind < SCU_FIGURE_PANEL;
    if (g_strv_contains((const char *[]){"rect", "angle", "skew", "mirrored", NULL}, name))
        return !scu_figure_has_nodes(figure);
    if (g_strv_contains((const char *[]){"tails", "tail_width", "merge", "fit", NULL}, name))
        return scu_figure_is_balloon(figure);
    if (g_str_equal(name, "radius"))
        return kind == SCU_FIGURE_RECTANGLE || kind == SCU_FIGURE_CAPTION;
    if (g_str_equal(name, "points"))
        return scu_figure_has_nodes(figure);
    if (g_str_equal(name, "closed"))
        return is_plain && scu_figure_has_nodes(figure);
    if (g_str_equal(name, "fill"))
        return kind != SCU_FIGURE_PANEL;
    return is_plain || !g_str_equal(name, "align");
}

static bool check_geometry(const ScuFigure *figure, GError **error)
{
    const char *kind = scu_figure_kind_names[figure->kind];
    guint least = figure->kind == SCU_FIGURE_PANEL ? 3 : 2;
    if (scu_figure_has_nodes(figure))
        return figure->nodes->len >= least ||
               scu_fail(error, SCU_ERROR_INVALID, "A %s needs at least %u \"points\"", kind, least);
    return (figure->rect[2] > 0 && figure->rect[3] > 0) ||
           scu_fail(error, SCU_ERROR_INVALID,
                    "A shape of the kind \"%s\" needs a \"rect\" with a width and a height", kind);
}

bool scu_figure_read(ScuFigure *figure, json_object *object, GError **error)
{
    scu_fields_read(scu_figure_fields, object, figure);
    for (const ScuField *field = scu_figure_fields; field->name; field++) {
        if (scu_member(object, field->name) && !is_used(figure, field->name))
            return scu_fail(error, SCU_ERROR_INVALID, "A shape of the kind \"%s\" has no \"%s\"",
                            scu_figure_kind_names[figure->kind], field->name);
    }
    for (int axis = 0; axis < 2; axis++) {
        figure->rect[axis] += fmin(figure->rect[axis + 2], 0);
        figure->rect[axis + 2] = fabs(figure->rect[axis + 2]);
    }
    json_object *points = scu_member(object, "points"), *tails = scu_member(object, "tails");
    return (!points || read_nodes(figure, points, error)) &&
           (!tails || read_tails(figure, tails, error)) && check_geometry(figure, error);
}

static json_object *write_nodes(const ScuFigure *figure)
{
    json_object *list = json_object_new_array();
    for (int i = 0; i < (int)figure->nodes->len; i++) {
        const ScuNode *node = scu_figure_node(figure, i);
        double n[] = {node->at.x, node->at.y, node->in.x, node->in.y, node->out.x, node->out.y};
        json_object_array_add(list, scu_json_numbers(n, node->has_handles ? 6 : 2));
    }
    return list;
}

static json_object *write_tails(const ScuFigure *figure)
{
    json_object *list = json_object_new_array();
    for (int i = 0; i < figure->tail_count; i++) {
        const ScuTail *tail = &figure->tails[i];
        json_object_array_add(
            list, scu_json_numbers((double[]){tail->tip.x, tail->tip.y, tail->bend}, 3));
    }
    return list;
}

json_object *scu_figure_write(const ScuFigure *figure)
{
    json_object *object = scu_fields_write(scu_figure_fields, figure, NULL);
    json_object_object_add(object, "points", write_nodes(figure));
    json_object_object_add(object, "tails", write_tails(figure));
    for (const ScuField *field = scu_figure_fields; field->name; field++) {
        if (!is_used(figure, field->name))
            json_object_object_del(object, field->name);
    }
    return object;
}

/* --- Geometry --- */

/* The handles of a circle's arcs, so that evenly spaced nodes on a circle give that circle. */
static ScuNode smooth_node(ScuPoint before, ScuPoint at, ScuPoint after)
{
    ScuPoint arriving = point_sub(at, before), leaving = point_sub(after, at);
    ScuPoint way = point_unit(point_add(point_unit(arriving), point_unit(leaving)));
    double turn = fmin(fabs(point_turn(arriving, leaving)), 2 * G_PI / 3);
    double share = 1 / (3 * pow(cos(turn / 4), 2));
    return (ScuNode){at, true, point_scale(way, -share * point_length(arriving)),
                     point_scale(way, share * point_length(leaving))};
}

/* An end's handle mirrors its neighbour's, so the piece between them is an even arc. */
static ScuPoint mirrored_handle(ScuPoint end, ScuPoint neighbor, ScuPoint handle)
{
    ScuPoint chord = point_unit(point_sub(neighbor, end));
    return point_along(handle, chord, -2 * point_dot(handle, chord));
}

ScuNode scu_figure_resolved_node(const ScuFigure *figure, int index)
{
    const ScuNode *node = scu_figure_node(figure, index);
    int last = (int)figure->nodes->len - 1;
    if (figure->kind != SCU_FIGURE_CURVE || (last < 2 && !node->has_handles))
        return (ScuNode){node->at, true};
    if (node->has_handles)
        return *node;
    if (figure->closed || (index > 0 && index < last))
        return smooth_node(scu_figure_node(figure, index - 1)->at, node->at,
                           scu_figure_node(figure, index + 1)->at);
    ScuNode next = scu_figure_resolved_node(figure, index == 0 ? 1 : last - 1);
    return index == 0
               ? (ScuNode){node->at, true, .out = mirrored_handle(node->at, next.at, next.in)}
               : (ScuNode){node->at, true, .in = mirrored_handle(node->at, next.at, next.out)};
}

ScuPoint scu_figure_middle(const ScuFigure *figure)
{
    const double *rect = figure->rect;
    return (ScuPoint){rect[0] + rect[2] / 2, rect[1] + rect[3] / 2};
}

ScuMatrix scu_figure_frame(const ScuFigure *figure)
{
    ScuMatrix slant = {
        {figure->mirrored ? -1 : 1, tan(figure->skew * SCU_DEGREE), 0, 0, 1, 0, 0, 0, 1}};
    ScuPoint middle = scu_figure_middle(figure);
    return scu_matrix_then(scu_matrix_then(slant, scu_matrix_turn(figure->angle)),
                           scu_matrix_move(middle.x, middle.y));
}

void scu_figure_move(ScuFigure *figure, ScuPoint by)
{
    figure->rect[0] += by.x;
    figure->rect[1] += by.y;
    for (int i = 0; i < (int)figure->nodes->len; i++)
        scu_figure_node(figure, i)->at = point_add(scu_figure_node(figure, i)->at, by);
}

static ScuPoint project_offset(const ScuMatrix *matrix, ScuPoint offset)
{
    const double *m = matrix->m;
    return (ScuPoint){(m[0] * offset.x + m[1] * offset.y) / m[8],
                      (m[3] * offset.x + m[4] * offset.y) / m[8]};
}

static double without_noise(double degrees)
{
    return rint(degrees * 1e9) / 1e9 + 0.0;
}

static void transform_frame(ScuFigure *figure, const ScuMatrix *matrix)
{
    ScuMatrix frame = scu_matrix_then(scu_figure_frame(figure), *matrix);
    ScuPoint across = project_offset(&frame, (ScuPoint){figure->rect[2], 0});
    ScuPoint down = project_offset(&frame, (ScuPoint){0, figure->rect[3]});
    ScuPoint middle = scu_matrix_project(&frame, (ScuPoint){0});
    figure->mirrored = point_cross(across, down) < 0;
    ScuPoint way = point_unit(figure->mirrored ? point_scale(across, -1) : across);
    double width = point_length(across), height = point_cross(way, down);
    figure->angle = without_noise(point_angle(way) / SCU_DEGREE);
    figure->skew = without_noise(atan2(point_dot(way, down), height) / SCU_DEGREE);
    memcpy(figure->rect, (double[]){middle.x - width / 2, middle.y - height / 2, width, height},
           sizeof figure->rect);
}

/* Smooth nodes keep their curve by themselves only where angles are kept. */
static void transform_nodes(ScuFigure *figure, const ScuMatrix *matrix, bool keeps_angles)
{
    g_autoptr(ScuFigure) before = scu_figure_copy(figure);
    for (int i = 0; i < (int)figure->nodes->len; i++) {
        ScuNode *node = scu_figure_node(figure, i);
        if (!keeps_angles && figure->kind == SCU_FIGURE_CURVE)
            *node = scu_figure_resolved_node(before, i);
        *node = (ScuNode){scu_matrix_project(matrix, node->at), node->has_handles,
                          project_offset(matrix, node->in), project_offset(matrix, node->out)};
    }
}

void scu_figure_transform(ScuFigure *figure, const ScuMatrix *matrix)
{
    ScuPoint across = project_offset(matrix, (ScuPoint){1, 0});
    ScuPoint down = project_offset(matrix, (ScuPoint){0, 1});
    double area = point_cross(across, down), scale = sqrt(fabs(area));
    double stretch = (point_dot(across, across) + point_dot(down, down)) / (2 * fabs(area));
    if (scu_figure_has_nodes(figure))
        transform_nodes(figure, matrix, stretch < 1 + 1e-6);
    else
        transform_frame(figure, matrix);
    for (int i = 0; i < figure->tail_count; i++) {
        ScuTail *tail = &figure->tails[i];
        *tail =
            (ScuTail){scu_matrix_project(matrix, tail->tip), area < 0 ? -tail->bend : tail->bend};
    }
    figure->width *= scale;
    figure->radius *= scale;
    figure->tail_width *= scale;
}
