#include "command/tool.h"
#include "edit/transform.h"

static bool lifted_bounds(const ScuCall *call, ScuRect *bounds, GError **error)
{
    g_autoptr(GArray) layers = scu_arg_layers(call, "layers", error);
    return layers &&
           scu_transform_bounds(call->document, layers, scu_call_memo(call), bounds, error);
}

static bool reply_bounds(ScuCall *call, GError **error)
{
    ScuRect bounds;
    if (!lifted_bounds(call, &bounds, error))
        return false;
    scu_reply_rect(call, bounds);
    return true;
}

/* The "rect" argument, or else the bounds. */
static bool frame_of(const ScuCall *call, ScuBox *box, GError **error)
{
    ScuRect bounds;
    if (scu_arg_given(call, "rect"))
        *box = scu_arg_box(call, "rect");
    else if (lifted_bounds(call, &bounds, error))
        *box =
            scu_box_of_rect(scu_rect_is_empty(bounds) ? scu_document_rect(call->document) : bounds);
    else
        return false;
    return fmin(box->right - box->left, box->bottom - box->top) >= 1e-3 ||
           scu_fail(error, SCU_ERROR_INVALID, "\"rect\" must have a width and a height");
}

/* A warp's points are scaled in place, to suit a coarse preview. */
static bool transform_by(ScuCall *call, ScuMatrix matrix, ScuWarp *warp, GArray *points,
                         GError **error)
{
    g_autoptr(GArray) layers = scu_arg_layers(call, "layers", error);
    ScuDetail detail;
    if (!layers || !scu_call_roughen(call, layers, &detail, error))
        return false;

    double scale = detail.scale;
    ScuTransform transform = {
        scu_matrix_at_scale(matrix, scale), warp, scu_arg_choice(call, "filter"),
        call->preview ? &detail.visible : NULL, scu_document_rect(call->draft)};
    if (scale < 1)
        transform.filter = MIN(transform.filter, SCU_FILTER_BILINEAR);
    if (warp) {
        ScuBox box = warp->box;
        warp->box =
            (ScuBox){box.left * scale, box.top * scale, box.right * scale, box.bottom * scale};
        for (guint i = 0; i < points->len; i++)
            g_array_index(points, double, i) *= scale;
    }
    return scu_transform_layers(call->draft, layers, &transform, scu_call_memo(call),
                                call->progress, error);
}

static bool by_matrix(ScuCall *call, GError **error)
{
    ScuMatrix matrix;
    scu_arg_tuple(call, "matrix", matrix.m);
    return transform_by(call, matrix, NULL, NULL, error);
}

static bool by_steps(ScuCall *call, GError **error)
{
    double move[2];
    double scale[2];
    double pivot[2];
    scu_arg_tuple(call, "move", move);
    scu_arg_tuple(call, "scale", scale);
    scu_arg_tuple(call, "pivot", pivot);
    double degrees = scu_arg_number(call, "rotate");
    if (!scu_arg_given(call, "pivot")) {
        ScuRect bounds;
        if (!lifted_bounds(call, &bounds, error))
            return false;
        pivot[0] = bounds.x + bounds.width / 2.0;
        pivot[1] = bounds.y + bounds.height / 2.0;
        /* A quarter turn about the very middle would leave it between the pixels. */
        if (fabs(fmod(degrees, 180)) == 90 && (bounds.width + bounds.height) % 2 != 0) {
            pivot[0] = floor(pivot[0]);
            pivot[1] = floor(pivot[1]);
        }
    }
    ScuMatrix matrix =
        scu_matrix_then(scu_matrix_scale(scale[0], scale[1]), scu_matrix_turn(degrees));
    matrix = scu_matrix_then(scu_matrix_about(matrix, pivot[0], pivot[1]),
                             scu_matrix_move(move[0], move[1]));
    return transform_by(call, matrix, NULL, NULL, error);
}

static bool by_corners(ScuCall *call, GError **error)
{
    ScuBox box;
    if (!frame_of(call, &box, error))
        return false;
    double corners[8];
    scu_arg_tuple(call, "corners", corners);
    ScuMatrix matrix;
    const double rect[] = {box.left, box.top, box.right - box.left, box.bottom - box.top};
    if (!scu_matrix_from_corners(rect, corners, matrix.m))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "The corners are degenerate: they must make a convex shape");
    return transform_by(call, matrix, NULL, NULL, error);
}

static bool by_mesh(ScuCall *call, GError **error)
{
    ScuWarp warp = {.columns = scu_arg_int(call, "columns"), .rows = scu_arg_int(call, "rows")};
    g_autoptr(GArray) points =
        scu_points_from_json(scu_arg(call, "points"), "points", 4, false, error);
    if (!points || !frame_of(call, &warp.box, error))
        return false;
    if ((int)points->len != 2 * warp.columns * warp.rows)
        return scu_fail(error, SCU_ERROR_INVALID, "A mesh of %d by %d needs %d points, not %u",
                        warp.columns, warp.rows, warp.columns * warp.rows, points->len / 2);
    warp.points = (double *)points->data;
    return transform_by(call, scu_matrix_move(0, 0), &warp, points, error);
}

static const char layers_help[] = "The names or ids of several layers or groups to transform.";
static const char rect_help[] = "The rectangle, as [x, y, width, height]. By default it is the "
                                "paint's bounds. Paint outside it is transformed too.";

static const ScuField shared_fields[] = {
    {"filter", SCU_FIELD_CHOICE, "The resampling filter.", .fallback = "\"bicubic\"",
     .choices = scu_filter_names},
    {"layers", SCU_FIELD_LIST, layers_help},
    {0},
};

const ScuCommand scu_transform_commands[] = {
    {"transform",
     "Transforms the selected paint, or with no selection the whole layer or group. Linked masks "
     "and the selection go along. Whole-pixel moves, flips and quarter turns are exact.",
     SCU_COMMAND_EDIT, by_matrix,
     SCU_FIELDS({"matrix", SCU_FIELD_TUPLE,
                 "A 3 × 3 matrix, by rows, in canvas coordinates. The corners of pixels are at "
                 "whole numbers.",
                 .required = true, .count = 9, .min = -1e15, .max = 1e15}),
     shared_fields, .on_layer = true},
    {"transform.by", "Scales, then rotates, then moves the paint, as `transform` does.",
     SCU_COMMAND_EDIT, by_steps,
     SCU_FIELDS(
         {"scale", SCU_FIELD_TUPLE, "The factors, as [across, down]. A negative factor flips.",
          .fallback = "[1, 1]", .count = 2, .min = -1e6, .max = 1e6},
         {"rotate", SCU_FIELD_NUMBER, "The angle in degrees clockwise.", .fallback = "0",
          .min = -3600, .max = 3600},
         {"move", SCU_FIELD_TUPLE, "The offset, as [right, down].", .count = 2, SCU_COORDINATES},
         {"pivot", SCU_FIELD_TUPLE,
          "The pivot, as [x, y]. By default it is the centre of the paint's bounds.", .count = 2,
          SCU_COORDINATES}),
     shared_fields, .on_layer = true},
    {"transform.corners",
     "Applies a perspective `transform` that moves a rectangle's corners to new places.",
     SCU_COMMAND_EDIT, by_corners,
     SCU_FIELDS({"corners", SCU_FIELD_TUPLE,
                 "The new x and y of each corner, clockwise from the top left.", .required = true,
                 .count = 8, SCU_COORDINATES},
                {"rect", SCU_FIELD_TUPLE, rect_help, .count = 4, SCU_COORDINATES}),
     shared_fields, .on_layer = true},
    {"transform.warp",
     "Warps the paint by a mesh. Evenly spaced points of a rectangle move to new places, and the "
     "paint bends smoothly between them.",
     SCU_COMMAND_EDIT, by_mesh,
     SCU_FIELDS({"points", SCU_FIELD_LIST, "The new [x, y] of each mesh point, row by row.",
                 .required = true},
                {"columns", SCU_FIELD_INT, "The number of points in a row.", .fallback = "4",
                 .min = 2, .max = SCU_MAX_WARP_SIDE},
                {"rows", SCU_FIELD_INT, "The number of rows of points.", .fallback = "4", .min = 2,
                 .max = SCU_MAX_WARP_SIDE},
                {"rect", SCU_FIELD_TUPLE, rect_help, .count = 4, SCU_COORDINATES}),
     shared_fields, .on_layer = true},
    {"transform.bounds",
     "Replies with the bounding `rect` of the paint that a transform would move, or null if there "
     "is none.",
     SCU_COMMAND_QUERY, reply_bounds, SCU_FIELDS({"layers", SCU_FIELD_LIST, layers_help}),
     .on_layer = true},
    {0},
};
