#include "command/command.h"
#include "document/selection.h"
#include "edit/shapes.h"

static bool select_box(ScuCall *call, __typeof__(scu_shape_ellipse) draw, GError **error)
{
    double rect[4];
    scu_arg_tuple(call, "rect", rect);
    ScuBox box =
        scu_box_around((double[]){rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]}, 2);
    g_autoptr(ScuTileMap) shape = NULL;
    if (!draw(box, scu_arg_number(call, "feather"), scu_document_rect(call->draft), &shape,
              call->progress, error))
        return false;
    scu_selection_combine(call->draft, shape, scu_arg_choice(call, "mode"));
    return true;
}

static bool select_rect(ScuCall *call, GError **error)
{
    return select_box(call, scu_shape_rectangle, error);
}

static bool select_ellipse(ScuCall *call, GError **error)
{
    return select_box(call, scu_shape_ellipse, error);
}

static bool select_none(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    scu_selection_clear(call->draft);
    return true;
}

static const ScuField shape_fields[] = {
    {"mode", SCU_FIELD_CHOICE, "How it combines with the selection.", .fallback = "\"replace\"",
     .choices = scu_select_mode_names},
    {"feather", SCU_FIELD_NUMBER, "The edge fades from this far inside to this far outside.",
     .fallback = "0", .max = 2000},
    {0},
};

static const ScuField box_fields[] = {
    {"rect", SCU_FIELD_TUPLE, "[x, y, width, height]", .required = true, .count = 4,
     .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE},
    {0},
};

const ScuCommand scu_select_commands[] = {
    {"select.rect", "Selects a rectangle.", SCU_COMMAND_EDIT, select_rect, box_fields,
     shape_fields},
    {"select.ellipse", "Selects the ellipse that fills a rectangle.", SCU_COMMAND_EDIT,
     select_ellipse, box_fields, shape_fields},
    {"select.none", "Drops the selection, so that the whole canvas takes paint.", SCU_COMMAND_EDIT,
     select_none},
    {0},
};
