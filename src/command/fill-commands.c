#include "command/tool.h"
#include "compose/fill.h"
#include "document/planning.h"
#include "document/relief.h"
#include "edit/sample.h"

static bool layer_fill(ScuCall *call, GError **error)
{
    ScuTarget target;
    return scu_target_find(call->document, call->layer, &target, error) &&
           scu_target_fill(call->draft, &target, scu_arg_color(call, "color"), call->progress,
                           error);
}

/* Even a coarse preview finds the area in the painting itself: in a smaller copy thin lines would
 * fade, and the fill would leak through them. */
static bool drop_color(ScuCall *call, GError **error)
{
    ScuToolJob tool;
    if (!scu_call_start_tool(call, &tool, error))
        return false;
    g_autoptr(GArray) path = NULL;
    if (scu_arg_given(call, "through") &&
        !(path = scu_path_from_json(scu_arg(call, "through"), "through", 0, error)))
        return false;
    g_autoptr(ScuBitmap) centers = NULL;
    ScuLikeness *likeness = scu_call_likeness(call, error);
    if (!likeness || !scu_arg_line_centers(call, &centers, error))
        return false;

    ScuRegionOptions options = scu_arg_region(call);
    options.path = path ? (ScuPoint *)path->data : NULL;
    options.path_length = path ? path->len / 2 : 0;
    options.centers = centers;
    return scu_region_fill(likeness, options, call->draft, &tool.target,
                           scu_arg_color(call, "color"), scu_arg_bool(call, "recolor"), tool.area,
                           call->progress, error);
}

static bool fill_gradient(ScuCall *call, GError **error)
{
    ScuFill fill = {SCU_FILL_GRADIENT, .shape = scu_arg_choice(call, "shape")};
    ScuToolJob tool;
    scu_arg_tuple(call, "from", fill.from);
    scu_arg_tuple(call, "to", fill.to);
    if (!scu_fill_read_stops(&fill, scu_arg(call, "stops"), scu_arg_number(call, "opacity"),
                             error) ||
        !scu_call_start_tool(call, &tool, error))
        return false;
    fill.zoom = tool.scale;
    g_autoptr(GArray) entries = scu_tile_map_grid(tool.target.tiles, scu_tiles_touching(tool.area));
    return scu_target_lay(call->draft, &tool.target, entries, scu_fill_make_tile, &fill,
                          call->progress, error);
}

static bool eyedropper(ScuCall *call, GError **error)
{
    ScuRect canvas = scu_document_rect(call->document);
    int x = (int)floor(scu_arg_number(call, "x"));
    int y = (int)floor(scu_arg_number(call, "y"));
    if (!scu_rect_contains(canvas, x, y))
        return scu_fail(error, SCU_ERROR_INVALID, "%d, %d is outside the canvas", x, y);
    g_autoptr(ScuDocument) unlit = scu_document_without_height(call->document);
    g_autoptr(ScuPlan) plan = scu_arg_choice(call, "from") == 0
                                  ? scu_document_plan(unlit, SCU_PLAN_PICTURE)
                                  : scu_target_plan(unlit, call->layer);
    ScuColor c;
    if (!scu_sample_color(plan, x, y, scu_arg_number(call, "radius"), canvas, &c, error))
        return false;
    scu_reply(call, "color", scu_json_numbers((double[]){c.r, c.g, c.b, c.a}, 4));
    scu_reply(call, "hex", scu_json_hex_color(c));
    return true;
}

const ScuCommand scu_fill_commands[] = {
    {"layer.fill", "Fills the layer with a colour, inside the selection.", SCU_COMMAND_EDIT,
     layer_fill, SCU_FIELDS({"color", SCU_FIELD_COLOR, "The colour.", .required = true}),
     .on_layer = true},
    {"fill", "Flood-fills the area of similar colour around a point.", SCU_COMMAND_EDIT, drop_color,
     scu_region_fields,
     SCU_FIELDS({"color", SCU_FIELD_COLOR, "The colour.", .required = true},
                {"recolor", SCU_FIELD_BOOL, "Keeps the alpha and the shading of the paint there."},
                {"through", SCU_FIELD_LIST,
                 "A path of [x, y] points that continues from the starting point. Each area of "
                 "similar colour that it crosses is filled too."},
                SCU_TO_CENTER_FIELD),
     .on_layer = true},
    {"fill.gradient", "Fills the layer with a gradient, inside the selection.", SCU_COMMAND_EDIT,
     fill_gradient, scu_gradient_fields,
     SCU_FIELDS({"opacity", SCU_FIELD_NUMBER, "The opacity of the whole gradient.", .fallback = "1",
                 .max = 1}),
     .on_layer = true},
    {"eyedropper",
     "Replies with the `color` at a point, as straight [r, g, b, a] at full precision, and its "
     "`hex`.",
     SCU_COMMAND_QUERY, eyedropper,
     SCU_FIELDS({"x", SCU_FIELD_NUMBER, "The point.", .required = true, SCU_COORDINATES},
                {"y", SCU_FIELD_NUMBER, "The point.", .required = true, SCU_COORDINATES},
                {"radius", SCU_FIELD_NUMBER, "The radius of the area to average.", .fallback = "0",
                 .max = 256},
                {"from", SCU_FIELD_CHOICE, "Whether to sample the whole picture or one layer.",
                 .fallback = "\"canvas\"",
                 .choices = (const char *const[]){"canvas", "layer", NULL}}),
     .on_layer = true},
    {0},
};
