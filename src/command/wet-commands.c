#include "command/command.h"
#include "document/board.h"
#include "wet/flow.h"

static bool wait_a_while(ScuCall *call, GError **error)
{
    int64_t ticks = llround(scu_arg_number(call, "seconds") * SCU_TICKS_A_SECOND);
    if (!scu_painting_flow(call->painting, ticks, SCU_AMEND_AND_SAVE, call->progress, error))
        return false;
    bool is_wet = scu_document_is_wet(scu_painting_document(call->painting));
    scu_reply(call, "wet", json_object_new_boolean(is_wet));
    return true;
}

static bool dry(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GPtrArray) layers = scu_layer_descendants(call->document->root);
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        if (scu_layer_is_wet(layer))
            scu_layer_dry(scu_document_edit_layer(call->draft, layer->id));
    }
    return true;
}

static bool tilt(ScuCall *call, GError **error)
{
    ScuBoard board;
    scu_fields_read(scu_board_fields, call->args, &board);
    return scu_document_set_board(call->draft, board, error);
}

const ScuCommand scu_wet_commands[] = {
    {"paint.wait",
     "Lets wet paint flow and dry, as part of the last undo step. The reply's `wet` says whether "
     "any paint is still wet.",
     SCU_COMMAND_PAINTING, wait_a_while,
     SCU_FIELDS({"seconds", SCU_FIELD_NUMBER,
                 "The time to wait, which is rounded to sixtieths of a second.", .required = true,
                 .max = 86400})},
    {"paint.dry", "Dries all wet paint at once, just where it is.", SCU_COMMAND_EDIT, dry},
    {"paint.tilt", "Tilts the board, so that water runs and drips.", SCU_COMMAND_EDIT, tilt,
     scu_board_fields},
    {0},
};
