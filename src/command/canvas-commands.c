#include "command/tool.h"
#include "document/guides.h"
#include "edit/canvas.h"
#include "edit/coverage.h"

static bool change(ScuCall *call, ScuCanvasChange how, GError **error)
{
    ScuDetail detail;
    if (!scu_canvas_check_size(how.width, how.height, error) ||
        !scu_call_roughen_for(call, SCU_ROOT_ID, &detail, error))
        return false;
    how.width = (int64_t)ceil((double)how.width * detail.scale);
    how.height = (int64_t)ceil((double)how.height * detail.scale);
    how.matrix = scu_matrix_at_scale(how.matrix, detail.scale);
    return scu_canvas_change(call->draft, &how, call->progress, error);
}

static bool crop(ScuCall *call, GError **error)
{
    ScuRect rect = scu_rect_intersect(scu_coverage_bounds(call->draft->selection),
                                      scu_document_rect(call->draft));
    if (scu_arg_given(call, "rect")) {
        ScuBox box = scu_arg_box(call, "rect");
        rect = scu_rect_from_edges((int)rint(box.left), (int)rint(box.top), (int)rint(box.right),
                                   (int)rint(box.bottom));
    } else if (scu_rect_is_empty(rect)) {
        return scu_fail(error, SCU_ERROR_INVALID, "Give a \"rect\", or select what is to be kept");
    }
    ScuMatrix turn = scu_matrix_about(scu_matrix_turn(-scu_arg_number(call, "angle")),
                                      rect.width / 2.0, rect.height / 2.0);
    return change(call,
                  (ScuCanvasChange){rect.width, rect.height,
                                    scu_matrix_then(scu_matrix_move(-rect.x, -rect.y), turn),
                                    scu_arg_choice(call, "filter"),
                                    .trim = scu_arg_bool(call, "trim")},
                  error);
}

static bool extend(ScuCall *call, GError **error)
{
    const ScuCanvas *canvas = &call->document->canvas;
    int left = scu_arg_int(call, "left");
    int top = scu_arg_int(call, "top");
    int right = scu_arg_int(call, "right");
    int bottom = scu_arg_int(call, "bottom");
    bool cuts = MIN(MIN(left, top), MIN(right, bottom)) < 0;
    return change(call,
                  (ScuCanvasChange){left + canvas->width + right, top + canvas->height + bottom,
                                    scu_matrix_move(left, top),
                                    .trim = cuts && scu_arg_bool(call, "trim")},
                  error);
}

static bool resample(ScuCall *call, GError **error)
{
    const ScuCanvas *canvas = &call->document->canvas;
    double width = scu_arg_int(call, "width");
    double height = scu_arg_int(call, "height");
    if (width == 0 && height == 0)
        return scu_fail(error, SCU_ERROR_INVALID, "Give a \"width\", a \"height\" or both");
    if (width == 0)
        width = fmax(rint(height * canvas->width / canvas->height), 1);
    if (height == 0)
        height = fmax(rint(width * canvas->height / canvas->width), 1);
    return change(
        call,
        (ScuCanvasChange){(int64_t)width, (int64_t)height,
                          scu_matrix_scale(width / canvas->width, height / canvas->height),
                          scu_arg_choice(call, "filter"), .keeps_edges = true},
        error);
}

static bool flip(ScuCall *call, GError **error)
{
    const ScuCanvas *canvas = &call->document->canvas;
    double across = scu_arg_choice(call, "axis") == 0 ? -1 : 1;
    ScuMatrix mirror = scu_matrix_about(scu_matrix_scale(across, -across), canvas->width / 2.0,
                                        canvas->height / 2.0);
    return change(call, (ScuCanvasChange){canvas->width, canvas->height, mirror}, error);
}

static bool rotate(ScuCall *call, GError **error)
{
    ScuMatrix turn = scu_matrix_turn(scu_arg_number(call, "angle"));
    ScuBox box;
    scu_matrix_apply_to_box(&turn, scu_box_of_rect(scu_document_rect(call->document)), &box);
    double width = ceil(box.right - box.left);
    double height = ceil(box.bottom - box.top);
    ScuMatrix center =
        scu_matrix_move((width - box.left - box.right) / 2, (height - box.top - box.bottom) / 2);
    return change(call,
                  (ScuCanvasChange){(int64_t)width, (int64_t)height, scu_matrix_then(turn, center),
                                    scu_arg_choice(call, "filter")},
                  error);
}

static bool set_dpi(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    call->draft->canvas.dpi = scu_arg_number(call, "dpi");
    return true;
}

static bool set_blending(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    call->draft->canvas.linear_light = scu_arg_bool(call, "linear_light");
    return true;
}

static bool set_guides(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    ScuCanvas *canvas = &call->draft->canvas;
    ScuGuides asked = canvas->guides;
    scu_fields_read(scu_guides_fields, call->args, &asked);
    if (asked.kind != canvas->guides.kind) {
        canvas->guides = scu_guides_for_canvas(asked.kind, canvas->width, canvas->height);
        canvas->guides.assist = asked.assist;
    }
    scu_fields_read(scu_guides_fields, call->args, &canvas->guides);
    scu_reply_members(call, scu_fields_write(scu_guides_fields, &canvas->guides, NULL));
    return true;
}

static const ScuField filter_field[] = {
    {"filter", SCU_FIELD_CHOICE, "The resampling filter.", .fallback = "\"bicubic\"",
     .choices = scu_filter_names},
    {0},
};

#define MARGIN                                                                                     \
    SCU_FIELD_INT, "The number of pixels to add, or if it is negative, to remove.",                \
        .min = -SCU_MAX_SIDE, .max = SCU_MAX_SIDE
#define TRIM                                                                                       \
    SCU_FIELD_BOOL,                                                                                \
        "Whether paint outside the new canvas is deleted. False keeps it out of sight.",           \
        .fallback = "true"
#define SIDE                                                                                       \
    SCU_FIELD_INT, "The new size. If one side is left out, the aspect ratio is kept.",             \
        .min = 1, .max = SCU_MAX_SIDE

const ScuCommand scu_canvas_commands[] = {
    {"canvas.crop",
     "Crops the canvas to a rectangle, which may reach outside it. Like all changes to the canvas, "
     "this moves locked layers, masks, selections and guides too.",
     SCU_COMMAND_EDIT, crop,
     SCU_FIELDS(
         {"rect", SCU_FIELD_TUPLE,
          "The rectangle, as [x, y, width, height]. By default it is the selection's bounds.",
          .count = 4, SCU_COORDINATES},
         {"angle", SCU_FIELD_NUMBER, "The rectangle's rotation, in degrees clockwise.",
          .fallback = "0", .min = -360, .max = 360},
         {"trim", TRIM}),
     filter_field},
    {"canvas.extend", "Adds margins to the canvas. A negative one crops it.", SCU_COMMAND_EDIT,
     extend,
     SCU_FIELDS({"left", MARGIN}, {"top", MARGIN}, {"right", MARGIN}, {"bottom", MARGIN},
                {"trim", TRIM})},
    {"canvas.resample", "Scales the whole painting to another size.", SCU_COMMAND_EDIT, resample,
     SCU_FIELDS({"width", SIDE}, {"height", SIDE}), filter_field},
    {"canvas.flip", "Mirrors the whole painting, exactly.", SCU_COMMAND_EDIT, flip,
     SCU_FIELDS({"axis", SCU_FIELD_CHOICE, "Horizontal swaps left and right.",
                 .fallback = "\"horizontal\"",
                 .choices = (const char *const[]){"horizontal", "vertical", NULL}})},
    {"canvas.rotate",
     "Turns the whole painting. Quarter turns are exact, and for others the canvas grows to hold "
     "it.",
     SCU_COMMAND_EDIT, rotate,
     SCU_FIELDS({"angle", SCU_FIELD_NUMBER, "The angle in degrees clockwise.", .required = true,
                 .min = -360, .max = 360}),
     filter_field},
    {"canvas.blending",
     "Sets whether all layers blend in [linear light](live-layers.md#linear-light). No paint "
     "changes.",
     SCU_COMMAND_EDIT, set_blending,
     SCU_FIELDS({"linear_light", SCU_FIELD_BOOL, "False blends their encoded values instead.",
                 .required = true})},
    {"canvas.dpi", "Sets the size at which the painting prints. No pixel changes.",
     SCU_COMMAND_EDIT, set_dpi,
     SCU_FIELDS({"dpi", SCU_FIELD_NUMBER, "The resolution, in pixels per inch.", .required = true,
                 .min = 0.01, .max = 1e6})},
    {"guides.set",
     "Changes the painting's drawing guides. Those of a new kind are first laid out to suit the "
     "canvas. The reply has all their values.",
     SCU_COMMAND_EDIT, set_guides, scu_guides_fields},
    {0},
};
