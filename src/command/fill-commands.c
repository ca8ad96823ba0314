#include "command/command.h"
#include "document/target.h"

static bool layer_fill(ScuCall *call, GError **error)
{
    ScuTarget target;
    return scu_target_find(call->document, call->layer, &target, error) &&
           scu_target_fill(call->draft, &target, scu_arg_color(call, "color"), call->progress,
                           error);
}

const ScuCommand scu_fill_commands[] = {
    {"layer.fill", "Lays a colour over the layer, inside the selection.", SCU_COMMAND_EDIT,
     layer_fill, SCU_FIELDS({"color", SCU_FIELD_COLOR, "The colour.", .required = true}),
     .on_layer = true},
    {0},
};
